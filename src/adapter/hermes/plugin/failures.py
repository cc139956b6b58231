"""What is said when Guard itself has failed."""

from __future__ import annotations

from .child import ChildError


def cause_of(error: Exception) -> str:
    return str(error) if isinstance(error, ChildError) else repr(error)


def unchecked(outcome: str, error: Exception) -> str:
    return (
        f"Hermes Guard {outcome} because it could not check it ({cause_of(error)}). It restarts on the next call, so "
        "try once more. If that fails too, do not look for a way round: ask the user to run `guard doctor`, which "
        "names the fix."
    )


def withheld(what: str, error: Exception) -> str:
    return (
        f"Hermes Guard withheld {what} because it could not screen it ({cause_of(error)}). If this keeps happening, "
        "`guard doctor` names the fix."
    )
