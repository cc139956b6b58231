"""Hermes's hooks. Hermes runs the tool when a hook raises, so every failure here is turned into a block."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Protocol

from .arrivals import Arrivals
from .callers import Callers, texts
from .child import Child, ChildError
from .commands import USAGE, Commands
from .confirm import Ruling, confirm
from .enforcement import Enforcement
from .failures import unchecked
from .folders import place_of
from .internals import installed_code
from .reminders import Reminders
from .replies import Replies
from .results import Results
from .seams import hooks_are_cut_off
from .uploads import Uploads
from .watching import decide, note_request

Event = Mapping[str, object]


class PluginContext(Protocol):
    def register_hook(self, name: str, callback: Callable[..., object], /) -> None: ...
    def register_middleware(self, kind: str, callback: Callable[..., object], /) -> None: ...
    def register_command(self, name: str, handler: Callable[[str], object], description: str, hint: str, /) -> None: ...


def attach(ctx: PluginContext) -> None:
    child = Child(Path(__file__).absolute().parent, installed_code())
    hooks, commands = Hooks(child), Commands(child)
    ctx.register_command("guard", commands.guard, "Hermes Guard's requests and grants", USAGE)
    ctx.register_hook("pre_gateway_dispatch", commands.pre_gateway_dispatch)
    ctx.register_hook("pre_gateway_dispatch", hooks.uploads.pre_gateway_dispatch)
    ctx.register_hook("post_api_request", hooks.replies.post_api_request)
    ctx.register_hook("transform_llm_output", hooks.replies.transform_llm_output)
    ctx.register_middleware("tool_execution", hooks.tool_execution)
    ctx.register_hook("pre_llm_call", hooks.pre_llm_call)
    ctx.register_hook("subagent_start", hooks.subagent_start)
    ctx.register_hook("on_session_end", hooks.on_session_end)
    ctx.register_hook("on_session_finalize", hooks.on_session_finalize)
    ctx.register_hook("pre_tool_call", hooks.pre_tool_call)


class Hooks:
    def __init__(self, child: Child) -> None:
        self._child = child
        self._arrivals = Arrivals(self._judge)
        self._callers = Callers()
        self._enforcement = Enforcement(child, self._callers.behind)
        self._reminders = Reminders(child, self._callers)
        self._results = Results(child, self._reminders)
        self.replies = Replies(child, self._callers)
        self.uploads = Uploads(child)

    def pre_tool_call(self, **event: object) -> dict[str, str] | None:
        refusal = self._arrivals.at_hook(event)
        return {"action": "block", "message": refusal} if refusal else None

    def tool_execution(self, next_call: Callable[..., object], **event: object) -> object:
        return self._arrivals.at_middleware(event, next_call, lambda pass_on: self._screen(pass_on, event))

    def _judge(self, event: Event, *, in_hook: bool) -> str | None:
        try:
            ruling = self._decide(event)
            if ruling.get("verdict") == "confirm" and "pending" in ruling and not (in_hook and hooks_are_cut_off()):
                ruling = confirm(ruling, event, self._callers.behind(event), self._child, lambda: self._decide(event))
            if ruling.get("verdict") == "allow":
                return self._enforcement.admit(event, ruling["sandbox"]) if "sandbox" in ruling else None
            message = ruling.get("message")
            # Hermes ignores a block that has no message.
            if not (isinstance(message, str) and message):
                self._child.stop()
                raise ChildError("its Node process gave an answer that makes no sense")
            return message
        except Exception as error:
            return unchecked("blocked this call", error)

    def _screen(self, next_call: Callable[..., object], event: Event) -> object:
        try:
            described, conversation = self._describe(event), self._callers.behind(event).conversation
        except Exception as error:
            return json.dumps({"error": unchecked("blocked this call", error)})
        return self._results.screen(lambda: self._run(next_call, event, described), event, described, conversation)

    def _run(self, next_call: Callable[..., object], event: Event, described: Event) -> object:
        if event.get("tool_name") == "search_files":
            return self._search(next_call, described)
        return self._enforcement.run(next_call, event, described)

    def _search(self, next_call: Callable[..., object], search: Event) -> object:
        """Filters searches. A result hook would not do: it cannot change the paging, and another plugin's can win."""
        try:
            result = next_call(self._child.ask({"op": "widen-search", **search}, dict))
            return self._child.ask({"op": "filter-search", "result": result, **search}, str)
        except Exception as error:
            return json.dumps({"error": unchecked("withheld this search result", error)})

    def pre_llm_call(self, **event: object) -> dict[str, str] | None:
        caller = self._callers.start_turn(*texts(event, "platform", "sender_id", "session_id", "task_id", "turn_id"))
        self.uploads.start_turn(caller)
        self.replies.start_turn(caller)
        note_request(self._child, caller, event)
        return self._reminders.start_turn(event)

    def subagent_start(self, **event: object) -> None:
        self._callers.start_subagent(*texts(event, "parent_session_id", "parent_turn_id", "child_session_id"))

    def on_session_end(self, **event: object) -> None:
        """Fires after every turn, and is the only sign that a cron or `-z` session is over."""
        if self._callers.behind(event).one_shot:
            self.on_session_finalize(**event)

    def on_session_finalize(self, **event: object) -> None:
        caller = self._callers.behind(event)
        # A subagent borrows its parent's session, and does not end it.
        if caller.session_id and caller.session_id == event.get("session_id"):
            self._child.ask({"op": "end-session", "home": caller.home, "sessionId": caller.session_id}, bool)

    def _decide(self, event: Event) -> Ruling:
        return decide(self._child, self._describe(event))

    def _describe(self, event: Event) -> dict[str, object]:
        tool, args = event["tool_name"], event["args"]
        if not (isinstance(tool, str) and isinstance(args, dict)):
            raise TypeError("Hermes passed a call of an unknown shape")
        caller = self._callers.behind(event)
        call = {
            "tool": tool,
            "args": args,
            **caller.wire,
            **place_of(tool, args, str(event.get("task_id") or "default")),
        }
        return {"home": caller.home, "call": call}
