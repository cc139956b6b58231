"""What Hermes reports of a background job, to the model or to a chat. It quotes the job, and is no tool's result."""

from __future__ import annotations

import asyncio
import re
import sys
from collections.abc import Callable, Mapping
from weakref import WeakSet

from .chat import Foreign, current_chat
from .child import Child
from .failures import withheld
from .recent import Recent
from .seams import lacks, wrap

Event = Mapping[str, object]

_POSTED = re.compile(r"\[Background process (\S+)")


class Notices:
    def __init__(self, child: Child) -> None:
        self._child = child
        self._calls: Recent[Event] = Recent()
        self._latest: Event = {}  # Stands in for a job that Guard did not see start.
        self._adapters: WeakSet[object] = WeakSet()

    def expect(self, process: str, described: Event) -> None:
        self._calls.put(process, described)
        self._latest = described
        if (chat := current_chat.get()) and chat.adapter not in self._adapters:
            self._adapters.add(chat.adapter)
            self._screen_posts(chat.adapter)
        if not lacks("notices"):
            wrap("tools.process_registry:format_process_notification", self._for_model)
            # Later releases define it here, and their gateway takes it from here.
            if "tools.process_registry_notifications" in sys.modules:
                wrap("tools.process_registry_notifications:format_process_notification", self._for_model)
            if hasattr(sys.modules.get("gateway.run"), "_format_gateway_process_notification"):
                wrap("gateway.run:_format_gateway_process_notification", self._for_model)

    def _for_model(self, format_notice: Callable[[Foreign], str | None], notice: Foreign) -> str | None:
        text = format_notice(notice)
        return text and self._screened(notice.get("session_id"), text, marks=True)

    def _screen_posts(self, adapter: Foreign) -> None:
        send = adapter.send

        async def send_screened(chat_id: object, content: str, *args: object, **options: object) -> object:
            if isinstance(content, str) and (posted := _POSTED.match(content)):
                content = await asyncio.to_thread(self._screened, posted[1], content, marks=False)
            return await send(chat_id, content, *args, **options)

        adapter.send = send_screened

    def _screened(self, process: object, text: str, marks: bool) -> str:
        described = self._calls.get(process) or self._latest
        try:
            return self._child.ask_twice({"op": "notice", **described, "text": text, "marks": marks}, str)
        except Exception as error:
            return withheld("the output of a background job", error)
