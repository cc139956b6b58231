"""What is read from Hermes, outside its plugin interface, to describe a call.

Hermes's modules are imported on use: importing its tools while plugins load would freeze its approval mode too early.
"""

from __future__ import annotations

import os
import sys
import sysconfig
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from inspect import signature
from operator import attrgetter
from pathlib import Path
from types import ModuleType
from typing import Any

SHARED_PREFIXES = (Path("/usr"), Path("/usr/local"))
# Where Hermes keeps these since it split its large modules, in 0.21. The colon matters: Hermes refuses to load a plugin
# in whose source it finds the old dotted name of something that has moved.
MOVED = {
    "tools.approval:_get_approval_timeout": "tools.approval_context",
    "tools.file_tools:_authoritative_workspace_root": "tools.file_tools_paths",
    "tools.file_tools:_terminal_env_type_for_task": "tools.file_tools_paths",
    "tools.terminal_tool:get_active_env": "tools.terminal_tool_lifecycle",
}


def module(name: str) -> ModuleType:
    return sys.modules.get(name) or import_module(name)


def part(name: str) -> Any:  # noqa: ANN401 (Hermes's types are there only when the code runs.)
    """What Hermes 0.19.0 calls `module:name`, wherever this release has it."""
    source, get = _place_of(name)
    return get(module(source))


def hermes_home() -> str:
    """The home of the profile that this thread serves. One gateway can serve several."""
    try:
        return os.path.abspath(str(module("hermes_constants").get_hermes_home()))
    except Exception:
        return str(Path(__file__).absolute().parents[2])


def tool_home() -> str | None:
    """What `~` means to the tools, when that is not Hermes's own `HOME`. A profile can have its own."""
    if _has_one_home():
        return None
    try:
        home = module("hermes_constants").get_subprocess_home()
        return os.path.abspath(str(home)) if home else None
    except Exception:
        return None


def installed_code() -> list[str]:
    """Hermes's checkout or site-packages, and the virtual environment that it runs in."""
    folders = [Path(sysconfig.get_path("purelib"))]
    if sys.prefix != sys.base_prefix:
        folders.append(Path(sys.prefix))
    if source := getattr(sys.modules.get("hermes_constants"), "__file__", None):
        folders.append(Path(source).absolute().parent)
    too_wide = (*SHARED_PREFIXES, Path.home(), *Path.home().parents)
    return [str(folder) for folder in dict.fromkeys(folders) if folder not in too_wide]


def chat_identity() -> tuple[str, str]:
    """The platform and sender of the message that this thread handles. Both are empty outside a gateway chat."""
    try:
        read = module("gateway.session_context").get_session_env
        return str(read("HERMES_SESSION_PLATFORM") or ""), str(read("HERMES_SESSION_USER_ID") or "")
    except Exception:
        return "", ""


def in_background_review() -> bool:
    with suppress(Exception):
        return bool(module("tools.skill_provenance").is_background_review())
    return False


def is_remote(task_id: str) -> bool:
    with suppress(Exception):
        return bool(part("tools.file_tools:_terminal_env_type_for_task")(task_id) != "local")
    with suppress(Exception):
        return bool(module("tools.terminal_tool")._get_env_config()["env_type"] != "local")
    return False


def task_folder(task_id: str) -> str | None:
    """Where Hermes itself resolves a relative path, as `write_file` does."""
    try:
        return str(part("tools.file_tools:_authoritative_workspace_root")(task_id) or os.getcwd())
    except Exception:
        return None


def shell_folder(task_id: str) -> str | None:
    """Where the shell that all sessions share last stood. `read_file`, `search_files` and V4A patches run there."""
    try:
        shell = part("tools.terminal_tool:get_active_env")(task_id)
        return str(shell.cwd) if shell else _first_folder(task_id)
    except Exception:
        return None


def command_folder(task_id: str) -> str | None:
    """Where this session's next command starts."""
    try:
        if not _sessions_have_folders():
            return shell_folder(task_id)
        session_key = module("tools.approval").get_current_session_key(default="") or task_id
        return str(module("tools.terminal_tool").get_session_cwd(session_key) or _first_folder(task_id))
    except Exception:
        return None


def process_folder() -> str | None:
    try:
        return os.getcwd()
    except OSError:
        return None


def _has_one_home() -> bool:
    """The usual case. Hermes's full answer reads the user database, and takes longer than the rest of a description."""
    try:
        is_default = os.environ.get("TERMINAL_HOME_MODE", "auto") == "auto"
        return is_default and module("hermes_constants")._profile_home_path() is None
    except Exception:
        return False


def _first_folder(task_id: str) -> str:
    terminal = module("tools.terminal_tool")
    registered = terminal.resolve_task_overrides(task_id).get("cwd")
    recorded = _sessions_have_folders() and terminal.get_session_cwd(task_id)
    return str(registered or recorded or terminal._get_env_config()["cwd"])


@cache
def _sessions_have_folders() -> bool:
    """Before 0.19.0, every session's commands start where the shared shell stands."""
    return "session_key" in signature(module("tools.terminal_tool")._resolve_command_cwd).parameters


@cache
def _place_of(name: str) -> tuple[str, attrgetter[object]]:
    source, _, inside = name.partition(":")
    moved = MOVED.get(name)
    return (moved if moved and find_spec(moved) else source), attrgetter(inside)
