"""Streamed text is shown as it comes, and a secret comes in pieces. So it is passed on in whole lines, masked."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from .chat import Foreign
from .failures import withheld

REASONING = "reasoning_callback"
TEXT = ("stream_delta_callback", "_stream_callback")
TOOL_CALL = "tool_gen_callback"
KEY_START, KEY_END = "-----BEGIN ", "-----END "

Mask = Callable[[str], str]


class Lines:
    """Stands in for one of the agent's callbacks. What `earlier` ones still hold is shown first."""

    def __init__(self, show: Callable[[object], object], mask: Mask, earlier: Sequence[Lines]) -> None:
        self.show = show
        self._mask, self._earlier = mask, earlier
        self._lock = threading.RLock()
        self._held = ""
        self._has_failed = False

    def __call__(self, piece: object) -> None:
        for lines in self._earlier:
            lines.flush()
        with self._lock:
            if isinstance(piece, str):
                self._held += piece
                if "\n" in piece:
                    self._release(_end_of_whole_lines(self._held))
            else:  # The end of a passage.
                self.flush()
                self.show(piece)

    def flush(self) -> None:
        with self._lock, suppress(Exception):  # As Hermes does when a display fails.
            self._release(len(self._held))

    def _release(self, end: int) -> None:
        text, self._held = self._held[:end], self._held[end:]
        if not text or self._has_failed:
            return
        try:
            text = self._mask(text) if text.strip() else text
        except Exception as error:
            text, self._has_failed = withheld("the rest of this reply", error), True
        self.show(text)


@contextmanager
def holding_back(agent: Foreign, mask: Mask) -> Iterator[None]:
    """For one request to the model. The stand-ins stay: an interrupted stream can go on after the request returns."""
    reasoning = _stand_in(agent, REASONING, mask, [])
    held = [*reasoning, *(lines for name in TEXT for lines in _stand_in(agent, name, mask, reasoning))]

    def flush() -> None:
        for lines in held:
            lines.flush()

    def announce_call(tool: str) -> None:
        flush()
        announce(tool)

    announce: Foreign = getattr(agent, TOOL_CALL, None)
    setattr(agent, TOOL_CALL, announce and announce_call)
    try:
        yield
    finally:
        setattr(agent, TOOL_CALL, announce)
        flush()


def _stand_in(agent: Foreign, name: str, mask: Mask, earlier: Sequence[Lines]) -> list[Lines]:
    show = getattr(agent, name, None)
    if not show:
        return []
    if isinstance(show, Lines):
        show.flush()
        show = show.show
    lines = Lines(show, mask, earlier)
    setattr(agent, name, lines)
    return [lines]


def _end_of_whole_lines(text: str) -> int:
    """A private key can be told only as a whole, so one that has begun is held until it ends."""
    end = text.rfind("\n") + 1
    key = text.rfind(KEY_START, 0, end)
    return end if key < 0 or text.find(KEY_END, key, end) >= 0 else text.rfind("\n", 0, key) + 1
