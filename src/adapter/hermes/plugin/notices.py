"""The notice that a background job has ended or printed a watched line. It quotes the job, and is no tool result."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping

from .chat import Foreign
from .failures import withheld
from .recent import Recent
from .seams import lacks, wrap

Event = Mapping[str, object]


class Notices:
    def __init__(self, screen: Callable[[Event, str], str]) -> None:
        self._screen = screen
        self._calls: Recent[Event] = Recent()
        self._latest: Event = {}

    def expect(self, process: str, described: Event) -> None:
        self._calls.put(process, described)
        self._latest = described
        if not lacks("notices"):
            wrap("tools.process_registry:format_process_notification", self._screened)
            if hasattr(sys.modules.get("gateway.run"), "_format_gateway_process_notification"):
                wrap("gateway.run:_format_gateway_process_notification", self._screened)

    def _screened(self, format_notice: Callable[[Foreign], str | None], notice: Foreign) -> str | None:
        text = format_notice(notice)
        try:
            return text and self._screen(self._calls.get(notice.get("session_id")) or self._latest, text)
        except Exception as error:
            return withheld("a notice from a background job", error)
