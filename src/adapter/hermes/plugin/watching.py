"""The Watcher's errands. A review runs in a process of its own, so that only its call waits for the model."""

from __future__ import annotations

import json
import logging
import os
import re
import subprocess
import time
from collections.abc import Mapping

from .callers import Caller
from .chat import Foreign
from .child import Child
from .internals import command_folder, in_background_review, module, process_folder

# Later Hermes releases abandon a hook after 30 seconds.
REVIEW_BY_SECONDS = 20.0
DECIDE_BY_SECONDS = 27.0
START_SECONDS = 3.0
# The reviewer gets these variables alone.
TRUST_VARIABLES = ("NODE_EXTRA_CA_CERTS",)
# Hermes delivers a job's output and a subagent's report as messages from the user. A name or a marker may come first.
NOTICE = re.compile(r"\[(IMPORTANT: (Background process|Watch)|Background process \S+ heartbeat|ASYNC DELEGATION)")


def note_request(child: Child, caller: Caller, event: Foreign) -> None:
    """Only a person's words say what the task is. A subagent's goal and a background review's prompt are not."""
    if event.get("platform") == "subagent" or in_background_review():
        return
    try:
        message = event.get("user_message") or ""
        text = message if isinstance(message, str) else "\n".join(part.get("text", "(picture)") for part in message)
        if not NOTICE.search(text):
            who = {**caller.wire, "cwd": command_folder(caller.task_id) or process_folder()}
            child.ask_twice({"op": "request", "home": caller.home, "caller": who, "text": text}, bool)
    except Exception:
        logging.getLogger(__name__).exception("Hermes Guard could not note the user's request for the Watcher")


def decide(child: Child, described: Mapping[str, Foreign]) -> dict[str, object]:
    """The child's ruling on a call, after a review if it asks for one."""
    start = time.monotonic()
    ruling = child.ask({"op": "decide", **described}, dict)
    if ruling.get("verdict") != "review":
        return ruling
    call = {**described["call"], "opinion": _opinion(ruling, start + REVIEW_BY_SECONDS)}
    return child.ask({"op": "decide", **described, "call": call}, dict, by=start + DECIDE_BY_SECONDS)


def _opinion(order: Foreign, deadline: float) -> object:
    try:
        review = order["review"]
        output = subprocess.run(
            order["command"],
            input=json.dumps({"review": review, "key": _key(review.get("keyName"))}).encode(),
            capture_output=True,
            check=True,
            cwd="/",
            env={name: os.environ[name] for name in TRUST_VARIABLES if name in os.environ},
            timeout=min(review["timeoutMs"] / 1000 + START_SECONDS, deadline - time.monotonic()),
        ).stdout
        return dict(json.loads(output))
    except subprocess.TimeoutExpired:
        reason = "it gave no answer in time"
    except Exception as error:
        reason = f"its process failed ({type(error).__name__}); the user can run `guard doctor`"
    return {"verdict": "confirm", "reason": reason, "failed": True}


def _key(name: str | None) -> object:
    """In a gateway that serves several profiles, the process's own environment may hold another's key."""
    if not name:
        return None
    try:
        secrets = module("agent.secret_scope")
    except ImportError:
        return os.environ.get(name)
    return secrets.get_secret(name)
