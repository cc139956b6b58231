"""Puts the sandbox in front of the processes that Hermes starts. Hermes's checks are over by then."""

from __future__ import annotations

import os
import subprocess
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache, wraps
from typing import NamedTuple

from .chat import Foreign
from .internals import module


class Spawn(NamedTuple):
    argv: list[str]
    cwd: str
    env: Mapping[str, str]


Rewrite = Callable[[Spawn], Spawn]

# Not a context variable: the thread that serves a script's tool calls gets a copy of those.
_thread = threading.local()


@contextmanager
def rewriting(rewrite: Rewrite | None) -> Iterator[None]:
    """Applies to every process that this thread starts meanwhile. If `rewrite` raises, the process does not start."""
    outer, _thread.rewrite = getattr(_thread, "rewrite", None), rewrite
    try:
        yield
    finally:
        _thread.rewrite = outer


@cache
def wrap_spawning() -> None:
    popen: Foreign = subprocess.Popen
    popen.__init__ = _rewritten(popen.__init__)
    # Without it, Hermes falls back to pipes.
    with suppress(ImportError):
        pty = module("ptyprocess").PtyProcess
        pty.spawn = classmethod(_rewritten(pty.spawn.__func__))


def _rewritten(start: Callable[..., object]) -> Callable[..., object]:
    @wraps(start)
    def starting(owner: object, *args: Foreign, **options: Foreign) -> object:
        rewrite = getattr(_thread, "rewrite", None)
        if not rewrite:
            return start(owner, *args, **options)
        if len(args) != 1 or isinstance(args[0], str) or options.get("shell") or options.get("executable"):
            raise OSError("Hermes Guard cannot confine a process that is started in this way")
        cwd, env = os.path.abspath(options.get("cwd") or "."), options.get("env")
        # Guard's own child may have to start for the answer.
        with rewriting(None):
            spawn = rewrite(Spawn([os.fsdecode(word) for word in args[0]], cwd, os.environ if env is None else env))
        return start(owner, spawn.argv, **{**options, "env": dict(spawn.env)})

    return starting
