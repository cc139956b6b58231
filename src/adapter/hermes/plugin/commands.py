"""`/guard`, and what the plugin attaches to a gateway to learn who is typing."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Awaitable
from weakref import WeakSet

from .callers import local_channel
from .chat import Chat, Foreign, current_chat
from .chat_answers import screen_answers
from .chat_prompt import end_wait, withhold_buttons
from .child import Child
from .internals import hermes_home
from .question import Person, fenced
from .seams import lacks
from .terminal_prompt import person_at_terminal

USAGE = "[status|pending|approve|reject|grants|revoke]"


class Commands:
    def __init__(self, child: Child) -> None:
        self._child = child
        self._attached: WeakSet[object] = WeakSet()

    def pre_gateway_dispatch(self, event: Foreign, gateway: Foreign, **_: object) -> None:
        """If this raises, the message has no chat: nothing prompts, and `/guard` has no owner."""
        current_chat.set(None)
        chat = Chat(gateway, event)
        if gateway not in self._attached and not lacks("chat prompts"):
            screen_answers(gateway, self._may_answer)
            self._attached.add(gateway)
        if (adapter := chat.adapter) not in self._attached:
            withhold_buttons(adapter)
            self._serve_while_busy(gateway, adapter)
            self._attached.add(adapter)
        current_chat.set(chat)

    def guard(self, text: str) -> str | Awaitable[None]:
        chat = current_chat.get()
        # A message that Hermes makes up itself skips the hook, and inherits the context of an earlier one.
        if chat and chat.event.get_command_args().strip() == text:
            return self._reply(chat)
        if person := person_at_terminal(local_channel()):
            return self._run(text, person, hermes_home())
        return "Hermes Guard cannot tell who is asking here. Use the `guard` command in your own terminal."

    async def _reply(self, chat: Chat) -> None:
        text = chat.event.get_command_args().strip()
        await chat.send(fenced(await asyncio.to_thread(self._run, text, chat.sender, chat.home)).lstrip())
        end_wait(text.lower().split(), chat.sender)

    def _run(self, text: str, by: Person, home: str) -> str:
        try:
            return self._child.ask({"op": "command", "home": home, "by": by._asdict(), "text": text}, str)
        except Exception as error:
            return f"Hermes Guard could not do that ({error}). Run `guard doctor`."

    def _may_answer(self, chat: Chat) -> bool:
        try:
            return self._child.ask({"op": "may-answer", "home": chat.home, "by": chat.sender._asdict()}, bool)
        except Exception:
            logging.getLogger(__name__).exception("Hermes Guard could not check who may answer")
            return False

    def _serve_while_busy(self, gateway: Foreign, adapter: Foreign) -> None:
        """During a turn, Hermes would take `/guard` for a message to the agent, and interrupt the turn with it."""
        handle = getattr(adapter, "_busy_session_handler", None)
        if not handle:
            return

        async def handler(event: Foreign, session_key: str) -> object:
            if event.get_command() != "guard" or not gateway._is_user_authorized(event.source):
                return await handle(event, session_key)
            chat = Chat(gateway, event)
            refusal = gateway._check_slash_access(event.source, "guard")
            await (chat.send(refusal) if refusal else self._reply(chat))
            return True

        adapter.set_busy_session_handler(handler)
