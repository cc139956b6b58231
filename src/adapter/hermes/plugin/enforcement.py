"""Carries each decision from the hook that made it to the middleware that runs the call, confined."""

from __future__ import annotations

import json
import logging
import os
import sys
import threading
from collections.abc import Callable, Mapping

from .callers import Caller
from .chat import Foreign
from .child import Child
from .internals import installed_code
from .job import Job, cannot_confine, current_job
from .recent import Recent
from .seams import lacks, scripts_share_a_process
from .shells import wrap_shells
from .spawning import Spawn, rewriting, wrap_spawning

Event = Mapping[str, object]

CONFINED_TOOLS = ("terminal", "execute_code")
JOB_TOOLS = ("process", "process_manage")
MAX_EXPLAINED = 32 * 1024


class Enforcement:
    """Touches nothing of Hermes until a ruling says that `enforce` is on."""

    def __init__(self, child: Child, caller_of: Callable[[Event], Caller]) -> None:
        self._child = child
        self._caller_of = caller_of
        self._lock = threading.Lock()
        self._wrapped = False
        self._tickets: Recent[str] = Recent()
        self._background: Recent[Job] = Recent()

    def admit(self, event: Event, sandbox: Foreign) -> str | None:
        """For every allowed call, since a file tool can start the shell. Returns why it is blocked, if it is."""
        ticket = sandbox.get("ticket")
        must_confine = ticket and sandbox["required"]
        if missing := lacks("confinement"):
            return _required_but(f"lacks {', '.join(missing)}") if must_confine else None
        if must_confine and event["tool_name"] == "execute_code" and scripts_share_a_process():
            return _required_but("runs many scripts in one process")
        with self._lock:
            if not self._wrapped:
                wrap_spawning()
                wrap_shells(sandbox["shells"])
                self._wrapped = True
        if ticket:
            self._tickets.put(_key(event), ticket)
        return None

    def run(self, next_call: Callable[[], object], event: Event, described: Event) -> object:
        if not self._wrapped:
            return next_call()
        try:
            job = self._job(event, described) if event["tool_name"] in CONFINED_TOOLS else None
        except Exception as error:
            return json.dumps({"error": cannot_confine(error)})
        outer = current_job.get()
        # Hermes passes some calls through its middleware twice.
        if job and outer and job.key == outer.key:
            return next_call()

        is_script = event["tool_name"] == "execute_code"
        token = current_job.set(None if is_script else job)
        try:
            with rewriting((lambda spawn: _confine_script(job, spawn)) if job and is_script else None):
                result = next_call()
        finally:
            current_job.reset(token)
        try:
            return self._explained(result, job, event) if job or event["tool_name"] in JOB_TOOLS else result
        except Exception:
            logging.getLogger(__name__).exception("Hermes Guard could not explain a result")
            return result

    def _job(self, event: Event, described: Event) -> Job:
        """A call that has changed since it was decided has no ticket, and gets nothing that was approved."""
        key, caller = _key(event), self._caller_of(event)
        ticket = self._tickets.take(key) or os.urandom(16).hex()
        owner = json.dumps([caller.home, caller.channel, caller.user])
        return Job(self._child, key, {**described, "ticket": ticket}, owner)

    def _explained(self, result: Foreign, job: Job | None, event: Foreign) -> object:
        """Tells the agent when the sandbox is why a command failed. A background job's failure comes later."""
        fields = json.loads(result)
        if job and "session_id" in fields:
            self._background.put(fields["session_id"], job)
            return result
        job = job or self._background.get(event["args"].get("session_id"))
        status, output = fields.get("exit_code"), fields.get("output") or fields.get("output_preview") or ""
        if not job or not isinstance(status, int):
            return result
        ran = {"output": output[-MAX_EXPLAINED:], "status": status}
        note = self._child.ask({"op": "explain", **job.request, **ran}, str)
        return json.dumps({**fields, "hermes_guard": note}, ensure_ascii=False) if note else result


def _confine_script(job: Job, spawn: Spawn) -> Spawn:
    """The script needs its own folder, Hermes's Python, and the socket and token for its tool calls."""
    socket = spawn.env.get("HERMES_RPC_SOCKET")
    folders = [sys.base_prefix, *installed_code(), *([os.path.dirname(spawn.argv[-1])] if socket else [])]
    judged = {name: value for name, value in spawn.env.items() if name != "HERMES_RPC_TOKEN"}
    launch = job.launch(spawn.cwd, judged, readable=folders, socket=socket)
    return launch.apply(spawn) if launch else spawn


def _key(event: Foreign) -> str:
    """Not all arguments: Hermes converts numbers and flags between the hook and the middleware."""
    ids = [event.get(name) or "" for name in ("task_id", "tool_call_id", "tool_name")]
    return repr([ids, [event["args"].get(name) for name in ("command", "workdir", "code")]])


def _required_but(fault: str) -> str:
    return (
        f"Hermes Guard blocked this call: the policy says `enforce: required`, and this Hermes {fault}. "
        "Do not look for a way round: ask the user to run `guard doctor`."
    )
