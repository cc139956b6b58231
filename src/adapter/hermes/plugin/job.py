"""One `terminal` or `execute_code` call on its way into the sandbox."""

from __future__ import annotations

import shlex
from collections.abc import Mapping
from contextvars import ContextVar
from typing import NamedTuple

from .child import Child
from .failures import cause_of
from .spawning import Spawn


class SandboxError(OSError):
    """The command must not run. The message is for the agent."""


class Launch(NamedTuple):
    """As in wire.ts."""

    prefix: list[str]
    withheld: list[str]
    variables: dict[str, str]
    expanded: dict[str, str]

    def apply(self, spawn: Spawn) -> Spawn:
        kept = {name: value for name, value in spawn.env.items() if name not in self.withheld}
        return Spawn([*self.prefix, *spawn.argv], spawn.cwd, kept | self.variables)

    @property
    def prelude(self) -> str:
        """Does the same for a shell, whose start-up files set variables again."""
        unset = [f"unset -v {name}; " for name in self.withheld if name.isidentifier()]
        exported = [f"export {name}={shlex.quote(value)}; " for name, value in self.variables.items()]
        private = [f"unset -v {name}; {name}={shlex.quote(value)}; " for name, value in self.expanded.items()]
        return "".join([*unset, *exported, *private])


class Job(NamedTuple):
    child: Child
    key: str
    request: Mapping[str, object]  # The home, the call and the ticket of its decision.
    owner: str  # Callers with other rights must not share exports.

    def launch(self, cwd: str, env: Mapping[str, str], **needs: object) -> Launch | None:
        """None for a command that runs unconfined."""
        try:
            answer = self.child.ask({"op": "confine", **self.request, "cwd": cwd, "env": dict(env), **needs}, dict)
            if answer["type"] == "unconfined":
                return None
            if answer["type"] == "confined":
                return Launch(answer["prefix"], answer["withheld"], answer["variables"], answer["expanded"])
            refusal = answer["message"]
        except Exception as error:
            raise SandboxError(cannot_confine(error)) from error
        raise SandboxError(refusal)


def cannot_confine(error: Exception) -> str:
    return (
        f"Hermes Guard did not run this because it could not confine it ({cause_of(error)}). Do not look for a way "
        "round: ask the user to run `guard doctor`, which names the fix."
    )


current_job: ContextVar[Job | None] = ContextVar("hermes_guard_job", default=None)
