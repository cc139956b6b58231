"""Puts a confirm to the person who is there. Where nobody is, or no answer counts, the ruling stays a block."""

from __future__ import annotations

import logging
from collections.abc import Callable, Mapping

from .callers import Caller
from .chat import Foreign, current_chat
from .chat_prompt import ask_in_chat
from .child import Child
from .question import Person, Question, Reply, redacted
from .second_prompt import spare_second_prompt
from .terminal_prompt import ask_at_terminal

Ruling = dict[str, object]

# Hermes's prompts cut a longer command short.
MAX_SHOWN_COMMAND = 160
REJECTED = "Hermes Guard: the user rejected this call. Do not look for a way round."


def confirm(
    ruling: Ruling, event: Mapping[str, object], caller: Caller, child: Child, decide: Callable[[], Ruling]
) -> Ruling:
    """Returns the ruling to go by. An answer allows nothing itself: it issues grants, and the gate decides again."""
    if not caller.attended:
        return ruling
    command = _whole_command(event, ruling["pending"])
    question = _question(ruling["pending"], command, caller.channel)
    reply = _ask(question, caller)
    if not reply:
        return ruling

    outcome: Ruling = {"approved": False, "message": REJECTED if reply.choice == "deny" else ruling["message"]}
    if reply.by:
        answer = {"op": "answer", "home": caller.home, "code": question.code, "choice": reply.choice}
        outcome = child.ask({**answer, "by": reply.by._asdict()}, dict)
    if reply.choice == "deny":
        reason = f" The user's reason: {reply.reason}" if reply.reason else ""
        return {"verdict": "deny", "message": f"{outcome['message']}{reason}"}

    # Also when not approved here: the request may have been approved elsewhere while the prompt waited.
    final = decide()
    if final.get("verdict") != "allow":
        return final if outcome["approved"] else {**final, "message": outcome["message"]}
    if command and command == redacted(command):
        spare_second_prompt(command)
    return final


def _ask(question: Question, caller: Caller) -> Reply | None:
    try:
        return (ask_in_chat if current_chat.get() else ask_at_terminal)(question, caller)
    except Exception:
        logging.getLogger(__name__).exception("Hermes Guard could not prompt, so the call is blocked")
        return None


def _question(pending: Foreign, command: str | None, channel: str) -> Question:
    code = pending["code"]
    owners = tuple(Person(channel, user) for user in pending["owners"])
    heading = command or f"Request {code}"
    return Question(code, heading, pending["prompt"], pending["preview"], pending["ownersOnly"] is not False, owners)


def _whole_command(event: Mapping[str, object], pending: Foreign) -> str | None:
    """A terminal call's command, if a prompt can show it just as it is."""
    if pending["holdsSecret"]:
        return None
    args = event["args"]
    command = args.get("command") if event["tool_name"] == "terminal" and isinstance(args, dict) else None
    return command if isinstance(command, str) and command.isprintable() and len(command) <= MAX_SHOWN_COMMAND else None
