"""Hermes's local shell, confined.

Hermes keeps exports in a snapshot that every later command sources, also the unconfined ones behind its file tools. So
that snapshot moves out of the temporary folder to where the agent cannot write, and confined commands get their own.
"""

from __future__ import annotations

import copy
import hashlib
import os
import re
import shutil
import tempfile
import threading
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from .chat import Foreign
from .internals import module, part
from .job import Job, SandboxError, cannot_confine, current_job
from .spawning import Spawn, rewriting

CANNOT_RUN = 126
SNAPSHOT = "exports.sh"

_moving = threading.RLock()


class Shelter:
    """The folder that holds the snapshots of one of Hermes's shells."""

    def __init__(self, shell: Foreign, shells: str, execute: Callable[..., Foreign]) -> None:
        os.makedirs(shells, mode=0o700, exist_ok=True)
        self.folder = Path(tempfile.mkdtemp(dir=shells))
        self._shell, self._execute = shell, execute
        Path(shell._snapshot_path).unlink(missing_ok=True)
        _keep_state_in(self.folder, shell)

    @cached_property
    def exports(self) -> dict[str, str]:
        """What the user's start-up files set."""
        listed = self._execute(_twin_of(self._shell), "/usr/bin/env -0")
        if listed["returncode"] != 0:
            raise OSError(f"the shell's variables could not be listed: {listed['output']}")
        return dict(entry.split("=", 1) for entry in listed["output"].split("\0") if "=" in entry)

    def run(self, job: Job, command: str, cwd: str, **options: object) -> Foreign:
        shell = self._shell
        cwd = cwd or shell.cwd
        try:
            own = self.folder / hashlib.sha256(job.owner.encode()).hexdigest()[:16]
            own.mkdir(mode=0o700, parents=True, exist_ok=True)
            env = {**os.environ, **shell.env, **self.exports}
            launch = job.launch(os.path.join(shell.cwd, os.path.expanduser(cwd)), env, snapshot=str(own / SNAPSHOT))
        except OSError as error:
            # Hermes would try again, three times, after an exception.
            message = str(error) if isinstance(error, SandboxError) else cannot_confine(error)
            return {"output": message, "returncode": CANNOT_RUN}
        if not launch:
            return self._execute(shell, command, cwd, **options)

        confined = _twin_of(shell)
        confined._snapshot_ready = True
        _keep_state_in(own, confined)
        with rewriting(lambda spawn: launch.apply(spawn._replace(env={**spawn.env, **self.exports}))):
            result = self._execute(confined, launch.prelude + command, cwd, **options)
        shell.cwd = confined.cwd
        return {**result, "output": _without_complaints(result["output"], own)}


def wrap_shells(shells: str) -> None:
    local = module("tools.environments.local").LocalEnvironment
    registry = module("tools.process_registry").ProcessRegistry
    init_session, execute, cleanup, spawn_local = local.init_session, local.execute, local.cleanup, registry.spawn_local

    def init_sheltered(shell: Foreign) -> None:
        if not hasattr(shell, "guard_shelter"):
            shell.guard_shelter = Shelter(shell, shells, execute)
        init_session(shell)

    def shelter_of(shell: Foreign) -> Shelter:
        """A shell from before enforcement was switched on starts afresh."""
        with _moving:
            if not hasattr(shell, "guard_shelter"):
                shell.init_session()
        shelter: Shelter = shell.guard_shelter
        return shelter

    def execute_confined(shell: Foreign, command: str, cwd: str = "", **options: object) -> Foreign:
        shelter, job = shelter_of(shell), current_job.get()
        return shelter.run(job, command, cwd, **options) if job else execute(shell, command, cwd, **options)

    def cleanup_shelter(shell: Foreign) -> None:
        cleanup(shell)
        if hasattr(shell, "guard_shelter"):
            shutil.rmtree(shell.guard_shelter.folder, ignore_errors=True)

    def spawn_confined(processes: Foreign, *args: object, **options: Foreign) -> Foreign:
        job = current_job.get()
        if not job:
            return spawn_local(processes, *args, **options)
        exports = shelter_of(part("tools.terminal_tool:get_active_env")(options["task_id"])).exports

        def confine(spawn: Spawn) -> Spawn:
            launch = job.launch(spawn.cwd, {**spawn.env, **exports})
            *shell, script = spawn.argv
            return launch.apply(spawn._replace(argv=[*shell, launch.prelude + script])) if launch else spawn

        with rewriting(confine):
            return spawn_local(processes, *args, **options)

    local.init_session, local.execute, local.cleanup = init_sheltered, execute_confined, cleanup_shelter
    registry.spawn_local = spawn_confined


def _keep_state_in(folder: Path, shell: Foreign) -> None:
    shell._snapshot_path, shell._cwd_file = str(folder / SNAPSHOT), str(folder / "cwd.txt")


def _without_complaints(output: str, folder: Path) -> str:
    """A command that is lent credentials cannot save its state. Before 0.19.0, Hermes's wrapper ends by saying so."""
    if str(folder) not in output:
        return output
    return re.sub(rf"(?m)\n?^\S*bash: [^:\n]+: {re.escape(str(folder))}/(exports\.sh|cwd\.txt): .*", "", output)


def _twin_of(shell: Foreign) -> Foreign:
    twin = copy.copy(shell)
    twin.cleanup = lambda: None  # Hermes deletes a shell's snapshot with the object.
    return twin
