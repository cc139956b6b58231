"""The gateway message that is being handled. Hermes tells neither a slash command nor a prompt who sent it."""

from __future__ import annotations

from contextvars import ContextVar
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias

from .internals import hermes_home
from .question import Person

# Hermes's own objects, whose types are there only when the code runs.
Foreign: TypeAlias = Any

MACHINE_PLATFORMS = ("api_server", "homeassistant", "msgraph_webhook", "webhook")


class Chat(NamedTuple):
    gateway: Foreign
    event: Foreign

    @property
    def sender(self) -> Person:
        source = self.event.source
        return Person(source.platform.value.lower(), str(source.user_id or ""))

    @property
    def adapter(self) -> Foreign:
        """Hermes's look-up, which knows of profiles, came with 0.18.0 and was renamed later."""
        for name in ("_delivery_adapter_for", "_adapter_for_source"):
            if find := getattr(self.gateway, name, None):
                return find(self.event.source)
        return self.gateway.adapters.get(self.event.source.platform)

    @property
    def session_key(self) -> str:
        return str(self.gateway._session_key_for_source(self.event.source))

    @property
    def home(self) -> str:
        """A gateway that serves several profiles enters the chat's own only for a turn."""
        if getattr(self.gateway.config, "multiplex_profiles", False):
            return str(self.gateway._resolve_profile_home_for_source(self.event.source))
        return hermes_home()

    def is_with_person(self) -> bool:
        return self.sender.channel not in MACHINE_PLATFORMS and not self.event.source.is_bot

    def is_open_to(self, user: str) -> bool:
        """Whether a message of that user's would reach this session, as it does in a shared thread."""
        if user == self.sender.user:
            return True
        theirs = replace(self.event.source, user_id=user, user_id_alt=None)
        return (
            theirs.chat_type != "dm"
            and Chat(self.gateway, replace(self.event, source=theirs)).session_key == self.session_key
        )

    async def send(self, text: str) -> None:
        """Not as a command's result: Hermes would upload any file that such a text names."""
        source = self.event.source
        thread = self.gateway._thread_metadata_for_source(source, self.gateway._reply_anchor_for_event(self.event))
        await self.adapter.send(source.chat_id, text, metadata=thread)


current_chat: ContextVar[Chat | None] = ContextVar("hermes_guard_chat", default=None)
