"""Where a call would run. Hermes keeps several working folders, and its tools differ in which they use."""

from __future__ import annotations

import os
from collections.abc import Mapping

from .callers import Caller
from .internals import command_folder, is_remote, process_folder, shell_folder, task_folder, tool_home

# These go through the terminal backend. All other tools run in Hermes's own process.
BACKEND_TOOLS = frozenset(
    {"terminal", "process", "process_manage", "execute_code", "read_file", "write_file", "patch", "search_files"}
)


def place_of(tool: str, args: Mapping[str, object], task_id: str) -> dict[str, object]:
    """The `cwd`, `otherCwds`, `home` and `remote` of a call. With no `cwd`, relative paths are unknown targets."""
    remote = is_remote(task_id)
    if tool in BACKEND_TOOLS:
        candidates = _backend_folders(tool, args, task_id)
    else:
        candidates = [process_folder()] if remote else [task_folder(task_id), process_folder()]
        remote = False
    place: dict[str, object] = {"remote": remote}
    folders = [_absolute(folder, remote) for folder in dict.fromkeys(candidates)]
    if None not in folders:
        place.update(cwd=folders[0], otherCwds=folders[1:])
    if tool in BACKEND_TOOLS and not remote and (home := tool_home()):
        place["home"] = home
    return place


def request_by(caller: Caller) -> dict[str, object]:
    """For what is no call, such as a reply. The caller's folder tells which secrets to look for."""
    return {"home": caller.home, "caller": {**caller.wire, **place_of("", {}, caller.task_id or "default")}}


def _backend_folders(tool: str, args: Mapping[str, object], task_id: str) -> list[str | None]:
    if tool == "terminal":
        workdir = args.get("workdir")
        if not workdir or str(workdir).startswith(("/", "~")):
            return [command_folder(task_id)]
        # A relative `workdir` starts from the shared shell, or from Hermes's process for a background job.
        return [shell_folder(task_id), process_folder()] if args.get("background") else [shell_folder(task_id)]
    if tool in ("read_file", "search_files"):
        return [shell_folder(task_id), task_folder(task_id)]
    return [task_folder(task_id), shell_folder(task_id)]


def _absolute(folder: str | None, remote: bool) -> str | None:
    if not folder:
        return None
    if remote:
        return folder if folder.startswith("/") else None
    # Hermes moves elsewhere when its folder has been deleted.
    return os.path.abspath(folder) if os.path.isdir(folder) else None
