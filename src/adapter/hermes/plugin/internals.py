"""What is read from Hermes, outside its plugin interface, to describe a call.

Hermes's modules are imported on use: importing its tools while plugins load would freeze its approval mode too early.
"""

from __future__ import annotations

import os
import sys
import sysconfig
from importlib import import_module
from pathlib import Path
from types import ModuleType

SHARED_PREFIXES = (Path("/usr"), Path("/usr/local"))


def module(name: str) -> ModuleType:
    return sys.modules.get(name) or import_module(name)


def hermes_home() -> str:
    """The home of the profile that this thread serves. One gateway can serve several."""
    try:
        return os.path.abspath(str(module("hermes_constants").get_hermes_home()))
    except Exception:
        return str(Path(__file__).absolute().parents[2])


def tool_home() -> str | None:
    """What `~` means to the tools, when that is not Hermes's own `HOME`. A profile can have its own."""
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


def is_remote(task_id: str) -> bool:
    try:
        return bool(module("tools.file_tools")._terminal_env_type_for_task(task_id) != "local")
    except Exception:
        return False


def task_folder(task_id: str) -> str | None:
    """Where Hermes itself resolves a relative path, as `write_file` does."""
    try:
        files = module("tools.file_tools")
        # The second way is in more releases, but walks the file system twice.
        if hasattr(files, "_authoritative_workspace_root"):
            return str(files._authoritative_workspace_root(task_id) or os.getcwd())
        return str(files._resolve_path_for_task(".", task_id))
    except Exception:
        return None


def shell_folder(task_id: str) -> str | None:
    """Where the shell that all sessions share last stood. `read_file`, `search_files` and V4A patches run there."""
    try:
        terminal = module("tools.terminal_tool")
        shell = terminal.get_active_env(task_id)
        return str(shell.cwd) if shell else _first_folder(terminal, task_id)
    except Exception:
        return None


def command_folder(task_id: str) -> str | None:
    """Where this session's next command starts."""
    try:
        terminal = module("tools.terminal_tool")
        session_key = module("tools.approval").get_current_session_key(default="") or task_id
        return str(terminal.get_session_cwd(session_key) or _first_folder(terminal, task_id))
    except Exception:
        return None


def process_folder() -> str | None:
    try:
        return os.getcwd()
    except OSError:
        return None


def _first_folder(terminal: ModuleType, task_id: str) -> str:
    registered = terminal.resolve_task_overrides(task_id).get("cwd")
    return str(registered or terminal.get_session_cwd(task_id) or terminal._get_env_config()["cwd"])
