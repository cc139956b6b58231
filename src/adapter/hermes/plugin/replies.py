"""What the model says, masked before anyone reads it."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from .callers import Caller, Callers
from .chat import Foreign
from .child import Child
from .failures import withheld
from .folders import request_by
from .seams import lacks, wrap
from .streaming import holding_back
from .uploads import without_uploads


class Replies:
    def __init__(self, child: Child, callers: Callers) -> None:
        self._child = child
        self._callers = callers
        self._unmasked_homes: set[str] = set()

    def start_turn(self, caller: Caller) -> None:
        """Learns whether the policy masks secrets. If that cannot be learnt, it does."""
        self._unmasked_homes.discard(caller.home)
        with suppress(Exception):
            if not self._child.ask_twice({"op": "masks", "home": caller.home}, bool):
                self._unmasked_homes.add(caller.home)
        if not lacks("streams"):
            wrap("agent.chat_completion_helpers:interruptible_streaming_api_call", self._stream)
            wrap("agent.chat_completion_helpers:interruptible_api_call", self._stream)

    def post_api_request(self, assistant_message: Foreign = None, usage: Foreign = None, **event: object) -> None:
        """Changes the message itself, so that remarks between calls and the saved conversation are masked too."""
        caller = self._callers.behind(event)
        if text := getattr(assistant_message, "content", None):
            assistant_message.content = self._screened(caller, text)
        if tokens := (usage or {}).get("total_tokens"):
            self._child.ask_twice({"op": "tokens", "home": caller.home, "tokens": tokens}, bool)

    def transform_llm_output(self, response_text: str, **event: object) -> str | None:
        """For replies that Hermes puts together in other ways, such as the summary when a turn runs out of steps."""
        caller = self._callers.behind(event)
        text = without_uploads(self._screened(caller, response_text), caller)
        return None if text == response_text else text

    def _stream(self, request: Callable[..., object], agent: Foreign, *args: object, **options: object) -> object:
        caller = self._callers.find(agent.session_id or "")
        if caller.home in self._unmasked_homes:
            return request(agent, *args, **options)
        with holding_back(agent, lambda text: self._ask("mask", caller, text)):
            return request(agent, *args, **options)

    def _screened(self, caller: Caller, text: str) -> str:
        if caller.home in self._unmasked_homes:
            return text
        try:
            return self._ask("reply", caller, text)
        except Exception as error:
            return withheld("this reply", error)

    def _ask(self, op: str, caller: Caller, text: str) -> str:
        return self._child.ask_twice({"op": op, **request_by(caller), "text": text}, str)
