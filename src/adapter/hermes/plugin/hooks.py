"""Hermes's hooks. Hermes runs the tool when a hook raises, so every failure here is turned into a block."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Protocol

from .callers import Caller, Callers
from .child import Child, ChildError
from .commands import USAGE, Commands
from .confirm import Ruling, confirm
from .enforcement import Enforcement
from .folders import place_of
from .internals import installed_code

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
    ctx.register_middleware("tool_execution", hooks.tool_execution)
    ctx.register_hook("pre_llm_call", hooks.pre_llm_call)
    ctx.register_hook("subagent_start", hooks.subagent_start)
    ctx.register_hook("on_session_end", hooks.on_session_end)
    ctx.register_hook("on_session_finalize", hooks.on_session_finalize)
    ctx.register_hook("pre_tool_call", hooks.pre_tool_call)


class Hooks:
    def __init__(self, child: Child) -> None:
        self._child = child
        self._callers = Callers()
        self._enforcement = Enforcement(child, self._caller)

    def pre_tool_call(self, **event: object) -> dict[str, str] | None:
        try:
            ruling = self._decide(event)
            if ruling.get("verdict") == "confirm" and "pending" in ruling:
                # Asked here, since a call that the hook lets by would run if the middleware failed to know it again.
                ruling = confirm(ruling, event, self._caller(event), self._child, lambda: self._decide(event))
            if ruling.get("verdict") == "allow":
                refusal = self._enforcement.admit(event, ruling["sandbox"]) if "sandbox" in ruling else None
                return {"action": "block", "message": refusal} if refusal else None
            message = ruling.get("message")
            # Hermes ignores a block that has no message.
            if not (isinstance(message, str) and message):
                self._child.stop()
                raise ChildError("its Node process gave an answer that makes no sense")
        except Exception as error:
            message = _failure("blocked this call", error)
        return {"action": "block", "message": message}

    def tool_execution(self, next_call: Callable[..., object], **event: object) -> object:
        if event.get("tool_name") == "search_files":
            return self._search(next_call, event)
        return self._enforcement.run(next_call, event, self._describe)

    def _search(self, next_call: Callable[..., object], event: Event) -> object:
        """Filters searches. A result hook would not do: it cannot change the paging, and another plugin's can win."""
        try:
            search = self._describe(event)
            result = next_call(self._child.ask({"op": "widen-search", **search}, dict))
            return self._child.ask({"op": "filter-search", "result": result, **search}, str)
        except Exception as error:
            return json.dumps({"error": _failure("withheld this search result", error)})

    def pre_llm_call(self, **event: object) -> None:
        self._callers.start_turn(*_texts(event, "platform", "sender_id", "session_id", "task_id", "turn_id"))

    def subagent_start(self, **event: object) -> None:
        self._callers.start_subagent(*_texts(event, "parent_session_id", "parent_turn_id", "child_session_id"))

    def on_session_end(self, **event: object) -> None:
        """Fires after every turn, and is the only sign that a cron or `-z` session is over."""
        if self._caller(event).one_shot:
            self.on_session_finalize(**event)

    def on_session_finalize(self, **event: object) -> None:
        caller = self._caller(event)
        # A subagent borrows its parent's session, and does not end it.
        if caller.session_id and caller.session_id == event.get("session_id"):
            self._child.ask({"op": "end-session", "home": caller.home, "sessionId": caller.session_id}, bool)

    def _decide(self, event: Event) -> Ruling:
        return self._child.ask({"op": "decide", **self._describe(event)}, dict)

    def _caller(self, event: Event) -> Caller:
        return self._callers.find(*_texts(event, "session_id", "task_id", "turn_id"))

    def _describe(self, event: Event) -> dict[str, object]:
        tool, args = event["tool_name"], event["args"]
        if not (isinstance(tool, str) and isinstance(args, dict)):
            raise TypeError("Hermes passed a call of an unknown shape")
        caller = self._caller(event)
        call = {
            "tool": tool,
            "args": args,
            "channel": caller.channel,
            "sessionId": caller.session_id,
            "user": caller.user,
            "oneShot": caller.one_shot,
            **place_of(tool, args, str(event.get("task_id") or "default")),
        }
        return {"home": caller.home, "call": call}


def _texts(event: Event, *names: str) -> list[str]:
    return [str(event.get(name) or "") for name in names]


def _failure(outcome: str, error: Exception) -> str:
    cause = str(error) if isinstance(error, ChildError) else repr(error)
    return (
        f"Hermes Guard {outcome} because it could not check it ({cause}). It restarts on the next call, so try once "
        "more. If that fails too, do not look for a way round: ask the user to run `guard doctor`, which names the fix."
    )
