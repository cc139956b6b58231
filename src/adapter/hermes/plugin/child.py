"""The long-lived Node child, and the JSON lines exchanged with it. Needs nothing of Hermes."""

from __future__ import annotations

import atexit
import json
import math
import os
import socket
import subprocess
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

DEADLINE_SECONDS = 10.0
MAX_REPLY_BYTES = 64 * 1024 * 1024
# These make node load other code.
UNSAFE_VARIABLES = ("NODE_", "OPENSSL_", "DYLD_", "LD_PRELOAD", "LD_AUDIT")
# Left to itself, V8 lets garbage double the size of a process that runs for weeks. Each of its four helper
# threads also keeps the memory that it once compiled in.
SMALL_HEAP = ("--optimize-for-size", "--v8-pool-size=1")
PATH_VARIABLES = ("HERMES_GUARD_POLICY_PATH", "HERMES_GUARD_GRANTS_PATH")

Answer = TypeVar("Answer")
_encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode


class ChildError(Exception):
    """No valid answer came. The message says why."""


class StoppedError(ChildError):
    """The child has died. Unlike a time-out, that is quickly known."""


class Child:
    """Starts on the first request, and again on the one after a failure. Safe to share between threads."""

    def __init__(self, folder: Path, protect: Sequence[str] = (), deadline: float = DEADLINE_SECONDS) -> None:
        self._folder = folder
        self._protect = protect
        self._deadline = deadline
        self._lock = threading.Lock()
        self._running: tuple[subprocess.Popen[bytes], socket.socket] | None = None
        self._last_id = 0
        atexit.register(self.stop)
        os.register_at_fork(after_in_child=self._disown)

    def ask(self, request: Mapping[str, object], expect: type[Answer], by: float = math.inf) -> Answer:
        """Returns the child's answer, which is of the type `expect`, or raises. `by` is a `time.monotonic()`."""
        if not self._lock.acquire(timeout=self._patience(by)):
            raise ChildError("its Node process is busy")
        try:
            self._last_id += 1
            return self._exchange(_encode({**request, "id": self._last_id}).encode() + b"\n", expect, by)
        finally:
            self._lock.release()

    def ask_twice(self, request: Mapping[str, object], expect: type[Answer]) -> Answer:
        """For text that would be lost: nobody can send it again, and the child may have died since the last request."""
        try:
            return self.ask(request, expect)
        except StoppedError:
            return self.ask(request, expect)

    def stop(self) -> None:
        running, self._running = self._running, None
        if running:
            process, channel = running
            channel.close()
            process.kill()
            with suppress(subprocess.TimeoutExpired):
                process.wait(timeout=1)

    def _patience(self, by: float) -> float:
        return max(0.1, min(self._deadline, by - time.monotonic()))

    def _exchange(self, line: bytes, expect: type[Answer], by: float) -> Answer:
        _, channel = self._running or self._start()
        try:
            return _answer_in(_round_trip(channel, line, self._patience(by)), self._last_id, expect)
        except BaseException:
            # Also on Ctrl-C: a late answer must not be taken for the next request's.
            self.stop()
            raise

    def _start(self) -> tuple[subprocess.Popen[bytes], socket.socket]:
        # A socket, unlike a pipe, has time-outs. The child exits when our end closes, however Hermes ends.
        ours, theirs = socket.socketpair()
        try:
            process = subprocess.Popen(
                self._command(),
                stdin=theirs.fileno(),
                stdout=theirs.fileno(),
                stderr=subprocess.DEVNULL,
                cwd="/",
                env=_environment(),
                start_new_session=True,  # Ctrl-C is meant for Hermes's turn.
            )
        except (OSError, ValueError, KeyError, TypeError) as error:
            ours.close()
            raise ChildError(f"its Node process could not start: {error}") from error
        finally:
            theirs.close()
        self._running = process, ours
        return self._running

    def _command(self) -> list[str]:
        runtime = json.loads((self._folder / "runtime.json").read_bytes())
        node, protect = runtime["node"], runtime.get("protect", [])
        if not os.path.isabs(node) or not isinstance(protect, list):
            raise ValueError("runtime.json needs an absolute `node` and a list for `protect`")
        script = (self._folder / "child.cjs").resolve(strict=True)
        return [node, *SMALL_HEAP, str(script), node, str(script.parent), *protect, *self._protect]

    def _disown(self) -> None:
        """A forked Hermes starts a child of its own."""
        if self._running:
            self._running[1].close()
        self._running, self._lock = None, threading.Lock()


def _environment() -> dict[str, str]:
    env = {name: value for name, value in os.environ.items() if not name.startswith(UNSAFE_VARIABLES)}
    return env | {name: os.path.abspath(os.path.expanduser(env[name])) for name in PATH_VARIABLES if env.get(name)}


def _round_trip(channel: socket.socket, line: bytes, seconds: float) -> bytearray:
    deadline = time.monotonic() + seconds
    reply = bytearray()
    try:
        channel.settimeout(seconds)
        channel.sendall(line)
        while chunk := channel.recv(65536):
            reply += chunk
            if b"\n" in chunk or len(reply) > MAX_REPLY_BYTES:
                return reply
            if (left := deadline - time.monotonic()) <= 0:
                raise TimeoutError
            channel.settimeout(left)
    except TimeoutError:
        raise ChildError(f"its Node process gave no answer in {seconds:g} seconds") from None
    except OSError:
        pass
    raise StoppedError("its Node process has stopped")


def _answer_in(line: bytearray, request_id: int, expect: type[Answer]) -> Answer:
    try:
        reply = json.loads(line.decode())
    except ValueError:
        reply = None
    if isinstance(reply, dict) and reply.get("id") == request_id:
        if isinstance(error := reply.get("error"), str):
            raise ChildError(error)
        if isinstance(answer := reply.get("answer"), expect):
            return answer
    raise ChildError("its Node process gave an answer that makes no sense")
