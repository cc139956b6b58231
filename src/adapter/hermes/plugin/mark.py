"""Marks that every process started by Hermes inherits. Guard's own commands look for them (src/core/agent.ts)."""

from __future__ import annotations

import os
import resource
import sys
from contextlib import suppress

VARIABLE = "HERMES_GUARD_AGENT"
RLIMIT_LOCKS = 10  # Linux has not enforced it since 2.4, and Python has no name for it.
MARK_LIMIT = 1751479917


def mark_descendants() -> None:
    """The variable names the first Hermes in the line, by an id that it keeps when it restarts itself."""
    inherited = sys.platform == "linux" and resource.getrlimit(RLIMIT_LOCKS)[1] == MARK_LIMIT
    os.environ[VARIABLE] = os.environ.get(VARIABLE) or ("unknown" if inherited else str(os.getpid()))
    if sys.platform == "linux":
        with suppress(OSError, ValueError):
            resource.setrlimit(RLIMIT_LOCKS, (MARK_LIMIT, MARK_LIMIT))


def started_by_agent() -> bool:
    return os.environ.get(VARIABLE) != str(os.getpid())
