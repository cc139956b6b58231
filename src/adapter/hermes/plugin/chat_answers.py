"""Who answered a prompt in a chat. Hermes passes on only the choice."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from functools import cache

from .chat import Chat, Foreign
from .question import Person
from .seams import approval

# A plain "yes" or "no" skips every hook, but ends in these as `/approve` and `/deny` do.
HANDLERS = ("_handle_approve_command", "_handle_deny_command")
NOT_COUNTED = "Hermes Guard: only an owner's answer counts here."

_answering: ContextVar[Person | None] = ContextVar("hermes_guard_answering", default=None)


class Signed(str):
    """A choice that carries its sender through Hermes's queue. A button's choice is a plain string."""

    by: Person

    def __new__(cls, choice: str, by: Person) -> Signed:
        signed = super().__new__(cls, choice)
        signed.by = by
        return signed


def screen_answers(gateway: Foreign, may_answer: Callable[[Chat], bool]) -> None:
    """Turns away typed answers that do not count, which leaves the prompt waiting, and signs the others."""

    def screened(handle: Callable[[Foreign], Awaitable[object]]) -> Callable[[Foreign], Awaitable[object]]:
        async def handler(event: Foreign) -> object:
            chat = Chat(gateway, event)
            if not await asyncio.to_thread(may_answer, chat):
                return NOT_COUNTED
            token = _answering.set(chat.sender)
            try:
                return await handle(event)
            finally:
                _answering.reset(token)

        return handler

    _sign_choices()
    for name in HANDLERS:
        setattr(gateway, name, screened(getattr(gateway, name)))


@cache
def _sign_choices() -> None:
    resolve = approval().resolve_gateway_approval

    def signing(session_key: str, choice: str, *args: object, **options: object) -> object:
        sender = _answering.get()
        return resolve(session_key, Signed(choice, sender) if sender else choice, *args, **options)

    vars(approval())["resolve_gateway_approval"] = signing
