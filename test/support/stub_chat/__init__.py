"""A chat platform for Hermes's real gateway. Messages and replies are JSON lines on a loopback socket."""

import asyncio
import json
import os
import uuid

from gateway.config import Platform
from gateway.platforms.base import BasePlatformAdapter, MessageEvent, SendResult


class StubChat(BasePlatformAdapter):
    def __init__(self, config):
        super().__init__(config, Platform("stubchat"))

    async def connect(self, **_):
        reader, self._writer = await asyncio.open_connection("127.0.0.1", int(os.environ["STUB_CHAT_PORT"]))
        self._listening = asyncio.create_task(self._listen(reader))
        self._mark_connected()
        return True

    async def _listen(self, reader):
        async for line in reader:
            message = json.loads(line)
            if "button" in message:
                self._press(message["button"])
                continue
            thread = message.get("thread")
            place = (
                {"chat_id": "room", "chat_type": "group", "thread_id": thread}
                if thread
                else {"chat_id": message["user"]}
            )
            source = self.build_source(user_id=message["user"], **place)
            await self.handle_message(MessageEvent(text=message["text"], source=source, message_id=uuid.uuid4().hex))

    async def disconnect(self):
        self._listening.cancel()

    async def send(self, chat_id, content, reply_to=None, metadata=None):
        self._writer.write(json.dumps(content).encode() + b"\n")
        return SendResult(success=True, message_id=uuid.uuid4().hex)

    async def edit_message(self, chat_id, message_id, content, **_):
        await self.send(chat_id, content)
        return SendResult(success=True, message_id=message_id)

    async def on_processing_complete(self, event, outcome):
        self._writer.write(json.dumps({"handled": event.text}).encode() + b"\n")

    async def send_exec_approval(self, chat_id, command, session_key, description, **_):
        self._buttons_for = session_key
        return await self.send(chat_id, f"[buttons] {command} {description}")

    def _press(self, choice):
        """As on Telegram and Discord, Hermes is not told who pressed."""
        from tools.approval import resolve_gateway_approval

        resolve_gateway_approval(self._buttons_for, choice)

    async def send_document(self, chat_id, file_path, **_):
        return await self.send(chat_id, f"[upload] {file_path}")

    async def get_chat_info(self, chat_id):
        return {"name": chat_id, "type": "dm"}


def register(ctx):
    ctx.register_platform("stubchat", "Stub chat", StubChat, lambda: True)
