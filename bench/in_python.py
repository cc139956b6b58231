"""Usage: in_python.py JOB. Reads a JSON list of commands, and prints a JSON list of measurements."""

import itertools
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

Decide = Callable[[str], object]

DECISIONS = 100_000
MEMORY_SAMPLES = 20


def plugin() -> Decide:
    """The installed plugin's hook, as Hermes calls it: context, the child's decision and its log line."""
    folder = Path(os.environ["HERMES_HOME"], "plugins/hermes_guard")
    sys.path.insert(0, str(folder.parent))
    hooks = import_module("hermes_guard.hooks").Hooks(import_module("hermes_guard.child").Child(folder))
    ids = {"session_id": "bench", "task_id": "bench", "turn_id": "turn"}
    hooks.pre_llm_call(platform="cli", **ids)
    # As in any session after its first command, Hermes has a shell to ask for its folder.
    import_module("tools.terminal_tool").terminal_tool(command="true", task_id="bench")

    def decide(command: str) -> object:
        return hooks.pre_tool_call(tool_name="terminal", args={"command": command}, **ids)

    if decide("ls") is not None or "env-files" not in str(decide("cat .env")):
        raise SystemExit("the plugin does not decide as the starter policy should")
    return decide


def milliseconds(decide: Decide, commands: list[str]) -> list[float]:
    """The time for each command, on the pass after a warm-up pass."""

    def timed(command: str) -> float:
        start = time.perf_counter()
        decide(command)
        return 1000 * (time.perf_counter() - start)

    for command in commands:
        decide(command)
    return [timed(command) for command in commands]


def megabytes(decide: Decide, commands: list[str]) -> list[float]:
    """The child's resident memory, at even steps."""
    child = subprocess.check_output(["pgrep", "-P", str(os.getpid()), "-f", "child.cjs"], text=True).strip()
    endless, samples = itertools.cycle(commands), []
    for _ in range(MEMORY_SAMPLES):
        for command in itertools.islice(endless, DECISIONS // MEMORY_SAMPLES):
            decide(command)
        samples.append(int(subprocess.check_output(["ps", "-o", "rss=", "-p", child])) / 1024)
    return samples


JOBS: dict[str, Callable[[list[str]], list[float]]] = {
    "nah": lambda commands: milliseconds(import_module("nah.bash").classify_command, commands),
    "hermes": lambda commands: milliseconds(import_module("tools.approval").detect_dangerous_command, commands),
    "plugin": lambda commands: milliseconds(plugin(), commands),
    "memory": lambda commands: megabytes(plugin(), commands),
}

print(json.dumps(JOBS[sys.argv[1]](json.load(sys.stdin))))
