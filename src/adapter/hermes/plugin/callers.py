"""Who is behind each call. Hermes tells a tool hook only ids, so the rest is noted when a turn starts."""

from __future__ import annotations

import os
import threading
from collections import OrderedDict
from collections.abc import Mapping
from typing import NamedTuple

from .internals import chat_identity, hermes_home

LOCAL_PLATFORMS = ("cli", "tui")
UNKNOWN = "unknown"
MAX_IDS = 8192


class Caller(NamedTuple):
    home: str
    channel: str
    session_id: str
    user: str = ""
    one_shot: bool = False
    attended: bool = False  # A turn of the session itself, which a person may be following.
    is_own: bool = False  # Not a subagent or a background review, which borrow the session.
    conversation: str = ""  # Those two have a history of their own.
    task_id: str = ""
    turn_id: str = ""  # A subagent's calls count towards the turn that started it.

    @property
    def wire(self) -> dict[str, object]:
        return {
            "channel": self.channel,
            "sessionId": self.session_id,
            "user": self.user,
            "oneShot": self.one_shot,
            "turnId": self.turn_id,
        }


class Callers:
    """Callers by turn, task and session id. The ids used longest ago are forgotten first."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._known: OrderedDict[tuple[str, str], Caller] = OrderedDict()

    def start_turn(self, platform: str, sender: str, session_id: str, task_id: str, turn_id: str) -> Caller:
        earlier = self._recall(session=session_id)
        if platform == "subagent":
            caller = (earlier or _stranger(session_id))._replace(is_own=False, conversation=session_id)
        else:
            caller = _identify(platform, sender, session_id, task_id)._replace(is_own=True, conversation=session_id)
            # A background review runs in the session's name, as a task of its own and with no sender.
            if earlier and earlier.channel == caller.channel and task_id != session_id and not caller.user:
                caller = earlier._replace(is_own=False, conversation=task_id)
            caller = caller._replace(turn_id=turn_id)
        caller = caller._replace(attended=platform != "subagent" and task_id == session_id, task_id=task_id)
        self._note(caller, turn=turn_id, task=task_id, session=session_id)
        return caller

    def start_subagent(self, parent_session_id: str, parent_turn_id: str, session_id: str) -> None:
        self._note(self.find(parent_session_id, turn_id=parent_turn_id)._replace(attended=False), session=session_id)

    def find(self, session_id: str, task_id: str = "", turn_id: str = "") -> Caller:
        """A call nested in `execute_code` has only a task id."""
        return self._recall(turn=turn_id, task=task_id, session=session_id) or _stranger(session_id)

    def behind(self, event: Mapping[str, object]) -> Caller:
        return self.find(*texts(event, "session_id", "task_id", "turn_id"))

    def _recall(self, **ids: str) -> Caller | None:
        with self._lock:
            found = [key for key in ids.items() if key in self._known]
            for key in found:
                self._known.move_to_end(key)
            return self._known[found[0]] if found else None

    def _note(self, caller: Caller, **ids: str) -> None:
        with self._lock:
            for key in ids.items():
                if key[1]:
                    self._known[key] = caller
                    self._known.move_to_end(key)
            while len(self._known) > MAX_IDS:
                self._known.popitem(last=False)


def texts(event: Mapping[str, object], *names: str) -> list[str]:
    return [str(event.get(name) or "") for name in names]


def local_channel() -> str:
    return os.environ.get("HERMES_GUARD_CHANNEL", "").strip().lower() or "cli"


def _identify(platform: str, sender: str, session_id: str, task_id: str) -> Caller:
    platform = platform.strip().lower()
    if platform in LOCAL_PLATFORMS:
        # Only the runs that answer once and exit (`-z`, `chat -Q`) give their task an id of its own.
        one_shot = platform == "cli" and task_id != session_id
        return Caller(hermes_home(), local_channel(), session_id, sender, one_shot)
    # In a shared thread, Hermes's `sender` can be whoever spoke first.
    chat_platform, chat_user = chat_identity()
    user = chat_user if chat_user and chat_platform.lower() == platform else sender
    return Caller(hermes_home(), platform or UNKNOWN, session_id, user, one_shot=platform == "cron")


def _stranger(session_id: str) -> Caller:
    return Caller(hermes_home(), UNKNOWN, session_id, conversation=session_id)
