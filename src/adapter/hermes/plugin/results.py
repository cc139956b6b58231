"""What tools return, screened before the model sees it. In middleware: among result hooks, another plugin's can win."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from contextvars import ContextVar

from .chat import Foreign
from .child import Child
from .failures import withheld
from .notices import Notices
from .reminders import Reminders

Event = Mapping[str, object]

# The tool and the id of the call that is running. A script's calls get a copy.
_running: ContextVar[tuple[object, object]] = ContextVar("hermes_guard_running", default=(None, None))


class Results:
    def __init__(self, child: Child, reminders: Reminders) -> None:
        self._child = child
        self._reminders = reminders
        self._notices = Notices(child)

    def screen(self, run: Callable[[], object], event: Event, described: Event, conversation: str) -> object:
        """`described` is the call as it was before it ran, which may move the shell."""
        outer, this = _running.get(), (event["tool_name"], event.get("tool_call_id"))
        # Hermes passes some calls through its middleware twice.
        if this[1] and this == outer:
            return run()
        token = _running.set(this)
        try:
            result = run()
        finally:
            _running.reset(token)
        try:
            for_script = outer[0] == "execute_code"
            request = {"op": "result", **described, "texts": _texts_of(result), "forScript": for_script}
            answer = self._child.ask_twice({**request, **self._reminders.occasion(event, conversation)}, dict)
            self._reminders.follow(event, answer.get("reminder"))
            if process := answer.get("process"):
                self._notices.expect(process, described)
            return _with_texts(result, answer["texts"])
        except Exception as error:
            return json.dumps({"error": withheld("the result of this call, which did run,", error)})


def _texts_of(result: Foreign) -> list[str]:
    """A result is text, or else pictures with text between them and a summary for models that cannot see."""
    if isinstance(result, str):
        return [result]
    return [result.get("text_summary") or "", *(part["text"] for part in result["content"] if "text" in part)]


def _with_texts(result: Foreign, texts: list[str]) -> object:
    first, *rest = texts
    if isinstance(result, str):
        return first
    parts = [{**part, "text": rest.pop(0)} if "text" in part else part for part in result["content"]]
    return {**result, "content": parts, "text_summary": first}
