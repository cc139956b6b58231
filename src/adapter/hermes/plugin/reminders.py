"""Carries pinned rules to the model. When they are due is the child's to say."""

from __future__ import annotations

import logging
from collections.abc import Callable, Mapping
from contextlib import suppress

from .callers import Callers
from .chat import Foreign
from .child import Child
from .recent import Recent
from .seams import lacks, wrap

Event = Mapping[str, object]

CHARACTERS_PER_TOKEN = 4


class Reminders:
    def __init__(self, child: Child, callers: Callers) -> None:
        self._child = child
        self._callers = callers
        self._compressed: Recent[bool] = Recent()  # By Hermes's session id, until the child has been told.
        self._due: Recent[str] = Recent()  # By the id of the call whose result it is to follow.

    def start_turn(self, event: Foreign) -> dict[str, str] | None:
        """The answer to `pre_llm_call`."""
        if not lacks("reminders"):
            wrap("agent.tool_executor:make_tool_result_message", self._result_message)
            wrap("agent.conversation_compression:compress_context", self._compress)
        history = event.get("conversation_history") or []
        tokens = sum(map(_length, history)) // CHARACTERS_PER_TOKEN
        moment = {"at": "turn", "isFirst": bool(event.get("is_first_turn")), "tokens": tokens}
        reminder = self._ask(event.get("session_id"), event.get("turn_id"), moment)
        if not reminder:
            return None
        # Hermes drops a hook's context from a message that has pictures.
        if history and history[-1].get("role") == "user" and isinstance(history[-1].get("content"), list):
            history[-1]["content"] = _followed_by(history[-1]["content"], reminder)
            return None
        return {"context": reminder}

    def occasion(self, event: Event, conversation: str) -> dict[str, object]:
        """For the request that screens a result, if a reminder could follow that result."""
        if lacks("reminders") or not event.get("tool_call_id"):
            return {}
        return {"remind": {"conversation": conversation, "isCompressed": self._was_compressed(event.get("session_id"))}}

    def follow(self, event: Event, reminder: str | None) -> None:
        if reminder:
            self._due.put(event["tool_call_id"], reminder)

    def _result_message(self, make: Callable[..., Foreign], *args: object, **options: object) -> object:
        """Only here is the result past being parsed, cut short and marked as text that the model must not obey."""
        message = make(*args, **options)
        if reminder := self._due.take(message.get("tool_call_id")):
            message["content"] = _followed_by(message["content"], reminder)
        return message

    def _compress(self, compress: Callable[..., Foreign], agent: Foreign, *args: Foreign, **options: object) -> object:
        outcome = compress(agent, *args, **options)
        with suppress(Exception):
            (before, *_), (after, *_) = args, outcome
            if after is not before:
                self._note_compression(agent.session_id, getattr(agent, "_current_turn_id", ""), after[-1])
        return outcome

    def _note_compression(self, session_id: str, turn_id: str, last: Foreign) -> None:
        self._compressed.put(session_id, True)
        # In the middle of a turn, the model acts again before any hook could tell it.
        if last["role"] == "tool" and (reminder := self._ask(session_id, turn_id, {"at": "result", "text": ""})):
            last["content"] = _followed_by(last["content"], reminder)

    def _ask(self, session_id: str, turn_id: str, moment: Event) -> str:
        caller = self._callers.find(session_id, turn_id=turn_id)
        request = {"op": "remind", "home": caller.home, "caller": {**caller.wire, "sessionId": caller.conversation}}
        try:
            moment = {**moment, "isCompressed": self._was_compressed(session_id)}
            return self._child.ask_twice({**request, "moment": moment}, str)
        except Exception:
            logging.getLogger(__name__).exception("Hermes Guard could not give the pinned rules")
            return ""

    def _was_compressed(self, session_id: object) -> bool:
        return bool(self._compressed.take(session_id))


def _length(message: Foreign) -> int:
    """Of its text. A picture's bytes say nothing of its tokens."""
    content = message.get("content") or ""
    texts = [content] if isinstance(content, str) else [part.get("text", "") for part in content]
    return sum(map(len, texts)) + len(str(message.get("tool_calls") or ""))


def _followed_by(content: Foreign, text: str) -> object:
    return [*content, {"type": "text", "text": text}] if isinstance(content, list) else f"{content}\n\n{text}"
