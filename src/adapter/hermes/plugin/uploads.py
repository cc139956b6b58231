"""Hermes uploads the files that a reply names. Each is judged as a read by whoever the reply is for."""

from __future__ import annotations

import asyncio
import logging
import os
import re
import sys
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field

from .callers import UNKNOWN, Caller, local_channel
from .chat import Chat, Foreign
from .child import Child
from .failures import withheld
from .folders import request_by
from .internals import hermes_home
from .question import fenced
from .seams import lacks, wrap

PLATFORMS = "gateway.platforms.base"
API_SERVER = "gateway.platforms.api_server"
# Where a word joiner keeps Hermes from seeing a tag or a path.
_NAMES_A_FILE = re.compile(r"MEDIA(?=:)|(?<![\w/:.])~?/(?=\S)")

Validate = Callable[..., str | None]


@dataclass
class Delivery:
    """The reply to one message. Its turn runs in a copy of the context, and so can fill in the caller."""

    caller: Caller
    tell: Callable[[str], Coroutine[object, object, object]] | None = None
    # Hermes asks about a path several times, and a grant may be good for one.
    judged: dict[str, bool] = field(default_factory=dict)


_delivery: ContextVar[Delivery | None] = ContextVar("hermes_guard_delivery", default=None)


class Uploads:
    def __init__(self, child: Child) -> None:
        self._child = child
        self._telling: set[asyncio.Task[object]] = set()  # The loop keeps only weak references to its tasks.

    def attach(self) -> None:
        if lacks("uploads"):
            return
        wrap(f"{PLATFORMS}:validate_media_delivery_path", self._validate)
        wrap(f"{PLATFORMS}:BasePlatformAdapter._process_message_background", _for_message)
        wrap("cron.scheduler:_deliver_result", _for_cron)
        if hasattr(sys.modules.get(API_SERVER), "validate_media_delivery_path"):
            wrap(f"{API_SERVER}:validate_media_delivery_path", self._validate_for_api)

    def pre_gateway_dispatch(self, event: Foreign, gateway: Foreign, **_: object) -> None:
        """The first message is under way before anything is wrapped."""
        self.attach()
        if not _delivery.get():
            _delivery.set(_reply_to(Chat(gateway, event).adapter, event.source))

    def start_turn(self, caller: Caller) -> None:
        if _may_upload(caller):
            self.attach()
        if (delivery := _delivery.get()) and delivery.caller.channel == caller.channel and caller.is_own:
            delivery.caller, delivery.judged = caller, {}

    def _validate(self, validate: Validate, path: str, *args: object, **options: object) -> str | None:
        real = validate(path, *args, **options)
        if not real:
            return None
        delivery = _delivery.get() or _on_channel(UNKNOWN)
        # A denial may name the link, and not its target.
        spelt = os.path.expanduser(path)
        spelt = spelt if os.path.realpath(spelt) == real else real
        if spelt not in delivery.judged:
            delivery.judged[spelt] = self._allows(spelt, delivery)
        return real if delivery.judged[spelt] else None

    def _validate_for_api(self, validate: Validate, path: str, *args: object, **options: object) -> str | None:
        """The API server has a name of its own for Hermes's check, which may or may not be the wrapped one."""
        token = _delivery.set(_on_channel("api_server"))
        try:
            return self._validate(validate, path, *args, **options)
        finally:
            _delivery.reset(token)

    def _allows(self, path: str, delivery: Delivery) -> bool:
        try:
            refusal = self._child.ask_twice({"op": "upload", **request_by(delivery.caller), "path": path}, str)
        except Exception as error:
            refusal = withheld("a file", error)
        if refusal:
            self._tell(delivery, refusal)
        return not refusal

    def _tell(self, delivery: Delivery, refusal: str) -> None:
        logging.getLogger(__name__).warning("%s", refusal)
        if delivery.tell:
            with suppress(RuntimeError):  # A tool's thread has no loop, and its result says that nothing was sent.
                task = asyncio.get_running_loop().create_task(delivery.tell(fenced(refusal).lstrip()))
                self._telling.add(task)
                task.add_done_callback(self._telling.discard)


def without_uploads(reply: str, caller: Caller) -> str:
    """For a Hermes in which uploads cannot be judged."""
    if not (_may_upload(caller) and lacks("uploads")):
        return reply
    return _NAMES_A_FILE.sub("\\g<0>\N{WORD JOINER}", reply)


def _may_upload(caller: Caller) -> bool:
    return caller.channel != local_channel() or "cron.scheduler" in sys.modules


async def _for_message(
    handle: Callable[..., Awaitable[object]], adapter: Foreign, event: Foreign, *args: object, **options: object
) -> object:
    """Each message has a task of its own, which starts with the context of whichever message came before."""
    _delivery.set(_reply_to(adapter, event.source))
    return await handle(adapter, event, *args, **options)


def _for_cron(deliver: Callable[..., object], *args: object, **options: object) -> object:
    token = _delivery.set(_on_channel("cron"))
    try:
        return deliver(*args, **options)
    finally:
        _delivery.reset(token)


def _reply_to(adapter: Foreign, source: Foreign) -> Delivery:
    caller = Caller(hermes_home(), source.platform.value.lower(), "", str(source.user_id or ""))
    thread = {"thread_id": source.thread_id} if source.thread_id else None
    return Delivery(caller, lambda text: adapter.send(source.chat_id, text, metadata=thread))


def _on_channel(channel: str) -> Delivery:
    return Delivery(Caller(hermes_home(), channel, "", one_shot=True))
