"""Hermes has patterns of its own for dangerous commands, and would ask again about one that was just approved."""

from __future__ import annotations

from contextvars import ContextVar
from functools import cache

from .seams import approval, lacks

# A list, so that using an entry up also shows in the copies of the context that Hermes's workers run in.
_approved: ContextVar[list[str]] = ContextVar("hermes_guard_approved")


def spare_second_prompt(command: str) -> None:
    """For one run, in this turn. Hermes's hard blocks, its deny rules and its scanner still apply."""
    if not lacks("single prompts"):
        _wrap_detection()
        _approved.set([*_approved.get([]), command])


@cache
def _wrap_detection() -> None:
    detect = approval().detect_dangerous_command

    def detect_unless_approved(command: str) -> object:
        approved = _approved.get([])
        if command not in approved:
            return detect(command)
        approved.remove(command)
        return False, None, None

    vars(approval())["detect_dangerous_command"] = detect_unless_approved
