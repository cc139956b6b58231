"""Run by `guard update` in Hermes's Python. Does one task, and answers with its faults and warnings."""

import importlib
import json
import os
import sys
import threading
import time
from pathlib import Path
from types import ModuleType

MODULES = ("hermes_cli.main", "hermes_cli.config", "hermes_state", "run_agent", "model_tools", "gateway.run")

faults: list[str] = []
warnings: list[str] = []


def describe(error: BaseException) -> str:
    """Only the first line: a parser's further lines quote the file, secrets included."""
    return f"{type(error).__name__}: {error}".splitlines()[0]


def check_imports() -> None:
    for name in MODULES:
        try:
            importlib.import_module(name)
        except (Exception, SystemExit) as error:
            faults.append(f"{name} does not import: {describe(error)}")


def migrator(name: str) -> ModuleType | None:
    """A release may lack the module. If the one before it had it, the check of imports objects."""
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        if error.name not in (name, name.partition(".")[0]):
            raise
        warnings.append(f"this Hermes has no {name}, so that part was not migrated")
        return None


def migrate() -> None:
    home = Path(os.environ["HERMES_HOME"])
    if (home / "config.yaml").exists() and (config := migrator("hermes_cli.config")):
        outcome = config.migrate_config(interactive=False, quiet=True) or {}
        warnings.extend(map(str, outcome.get("warnings", [])))
    # The session database migrates when it is opened.
    if (home / "state.db").exists() and (state := migrator("hermes_state")):
        state.SessionDB().close()


def exit_with(parent: int) -> None:
    """A migration that outlived a killed update would write over its recovery."""
    while os.getppid() == parent:
        time.sleep(0.02)
    os._exit(1)


if __name__ == "__main__":
    task = {"imports": check_imports, "migrate": migrate}[sys.argv[1]]
    threading.Thread(target=exit_with, args=(int(sys.argv[2]),), daemon=True).start()
    # Hermes reads its arguments while it is imported.
    sys.argv = ["hermes"]
    try:
        task()
    except (Exception, SystemExit) as error:
        faults.append(describe(error))
    # Hermes may print, and may have replaced sys.stdout. Nor may its threads keep the process alive.
    os.write(1, f"\n{json.dumps({'faults': faults, 'warnings': warnings})}\n".encode())
    os._exit(0)
