"""Marks that every process started by Hermes inherits. Guard's own commands look for them (src/core/agent.ts)."""

from __future__ import annotations

import os
import resource
import sys
from contextlib import suppress

RLIMIT_LOCKS = 10  # Linux has not enforced it since 2.4, and Python has no name for it.
MARK_LIMIT = 1751479917


def mark_descendants() -> None:
    os.environ["HERMES_GUARD_AGENT"] = "1"
    if sys.platform == "linux":
        with suppress(OSError, ValueError):
            resource.setrlimit(RLIMIT_LOCKS, (MARK_LIMIT, MARK_LIMIT))
