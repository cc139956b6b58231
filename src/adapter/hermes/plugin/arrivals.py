"""A call passes both the hook and the middleware. Whichever it reaches first has it judged, and the other lets it by.

Up to Hermes 0.19.0 the hook is first. Later releases run it inside the middleware, on a thread that they abandon after
`plugins.hook_callback_timeout`. There the middleware can wait for a person, and has the ruling in time to confine.
"""

from __future__ import annotations

import json
import threading
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from copy import deepcopy
from typing import NamedTuple, Protocol
from weakref import WeakValueDictionary

from .callers import texts
from .recent import Recent

Event = Mapping[str, object]
NextCall = Callable[..., object]


class Judge(Protocol):
    def __call__(self, event: Event, *, in_hook: bool) -> str | None:
        """Why the call is blocked, if it is. Never raises."""


class Passage(NamedTuple):
    """A call that is inside the middleware. `args` are those that it passed on, if it had the call judged."""

    call: tuple[str, ...]
    args: object = None


OUTSIDE = Passage(())
_passage: ContextVar[Passage] = ContextVar("hermes_guard_passage", default=OUTSIDE)


class Arrivals:
    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self._past_hook: Recent[bool] = Recent()
        self._lock = threading.Lock()
        self._queues: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()

    def at_hook(self, event: Event) -> str | None:
        call, passage = _identity(event), _passage.get()
        # Arguments that another plugin has changed on the way are judged afresh.
        if passage.args is not None and passage == (call, event.get("args")):
            return None
        refusal = self._judge(event, in_hook=True)
        if not refusal and passage.call != call:
            self._past_hook.put(call, True)
        return refusal

    def at_middleware(self, event: Event, next_call: NextCall, run: Callable[[NextCall], object]) -> object:
        call = _identity(event)
        # Hermes passes some calls through its middleware twice.
        if _passage.get().call == call:
            return run(next_call)
        is_first = not self._past_hook.take(call)
        if is_first and (refusal := self._judge_in_turn(event)):
            return json.dumps({"error": refusal}, ensure_ascii=False)

        def pass_on(args: object = event.get("args")) -> object:
            token = _passage.set(Passage(call, deepcopy(args) if is_first else None))
            try:
                return next_call(args)
            finally:
                _passage.reset(token)

        return run(pass_on)

    def _judge_in_turn(self, event: Event) -> str | None:
        """The calls of a batch arrive at once. One prompt shows at a time, and its answer may settle the next."""
        with self._lock:
            queue = self._queues.setdefault(str(event.get("task_id")), threading.Lock())
        with queue:
            return self._judge(event, in_hook=False)


def _identity(event: Event) -> tuple[str, ...]:
    return tuple(texts(event, "task_id", "tool_call_id", "tool_name"))
