"""Run by `guard doctor` in Hermes's Python: loads the plugins as Hermes does and puts two calls to their hooks.

Only the hooks are asked. Neither tool runs.
"""

import json
import os
import sys
from pathlib import Path

SESSION = "guard-doctor"


def load_settings(home: Path) -> None:
    """Apply the profile's own switches. Not with Hermes's loader, which may rewrite .env or go online."""
    from dotenv import dotenv_values

    for name, value in dotenv_values(home / ".env", encoding="latin-1").items():
        if value is not None and (name == "HERMES_SAFE_MODE" or name.startswith("HERMES_GUARD_")):
            os.environ[name] = os.fsdecode(value.encode("latin-1"))


def survey_prompts(plugin_name: str) -> object:
    """Asks the loaded plugin, which alone knows what it needs of Hermes."""
    seams = sys.modules.get(f"hermes_plugins.{plugin_name}.seams")
    return seams.survey() if seams else None


def probe(plugin_name: str, policy_file: str, survey: bool) -> dict[str, object]:
    from hermes_cli import plugins

    home = Path(os.environ["HERMES_HOME"])
    load_settings(home)
    policy = os.path.expanduser(os.environ.get("HERMES_GUARD_POLICY_PATH") or home / policy_file)

    def blocked(tool: str, args: dict[str, str]) -> object:
        return plugins.get_pre_tool_call_block_message(tool, args, task_id=SESSION, session_id=SESSION)

    plugins.discover_plugins()
    listed = plugins.get_plugin_manager().list_plugins()
    return {
        "plugin": next((plugin for plugin in listed if plugin["name"] == plugin_name), None),
        "denied": blocked("write_file", {"path": os.path.abspath(policy), "content": ""}),
        "harmless": blocked("todo", {}),
        "prompts": survey_prompts(plugin_name) if survey else None,
        "settings": {
            name: os.environ[name]
            for name in ("HERMES_SAFE_MODE", "HERMES_GUARD_POLICY_PATH", "HERMES_GUARD_GRANTS_PATH")
            if name in os.environ
        },
    }


if __name__ == "__main__":
    # Other plugins may print, so the answer gets a line of its own, the last.
    print("\n" + json.dumps(probe(sys.argv[1], sys.argv[2], "--survey" in sys.argv[3:])), flush=True)
    # Nor may their threads keep the process alive.
    os._exit(0)
