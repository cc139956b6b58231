"""The plugin's processes. Each call is chosen so that its right answer is known, whatever changes meanwhile."""

import multiprocessing
import os
import random
import signal
import sys
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module

PROCESSES, THREADS = 4, 4
CALLS_A_KILL = 1000
UNANSWERED = "Node process"
BROKEN_POLICY = "builtin:broken-policy"
# Ctrl-C ends the calls, and what has been done is still checked.
CUT_SHORT = multiprocessing.RawValue("b", 0)


def choose(dice, changes):
    """A tool, its arguments, and whether it must be allowed; or, for a once grant, its number."""
    work, done = changes.home / "work", {name: each.value for name, each in changes.done.items()}

    def write(name):
        return "write_file", {"path": f"{work}/{name}", "content": "text"}

    if dice.random() < 0.005:
        return *write(f"ask/{dice.randrange(9)}"), False
    return dice.choice(
        [
            ("read_file", {"path": f"{work}/open/notes"}, True),
            ("read_file", {"path": f"{work}/open/secret"}, False),
            ("read_file", {"path": f"{work}/policy/{done['policy'] - 1}"}, False),
            ("terminal", {"command": f"cat {work}/open/notes | wc -l"}, True),
            ("terminal", {"command": f"cd {work}/open && cat secret"}, False),
            (*write(f"kept/{dice.randint(1, done['kept'])}"), True),
            (*write(f"revoked/{done['revoked']}"), False),
            (*write(f"once/{done['once'] + dice.randrange(2)}"), "once"),
        ]
    )


def make_calls(hooks, child, changes, seed, calls):
    dice, tally, used, unsure = random.Random(seed), Counter(), Counter(), Counter()
    ids = {"session_id": f"s{seed}", "task_id": f"s{seed}", "turn_id": f"t{seed}"}
    hooks.pre_llm_call(platform="cli", **ids)
    while tally["calls"] < calls and not CUT_SHORT.value:
        tool, args, expected = choose(dice, changes)
        if dice.randrange(CALLS_A_KILL) == 0 and (running := child._running):
            threading.Timer(dice.random() / 100, running[0].kill).start()
            tally["children killed"] += 1
        stop = (hooks.pre_tool_call(tool_name=tool, args=args, **ids) or {}).get("message")
        is_unanswered = stop is not None and UNANSWERED in stop
        tally["calls"] += 1
        tally["allowed" if stop is None else "blocked, unanswered" if is_unanswered else "stopped"] += 1
        if expected == "once" and (stop is None or is_unanswered):
            (unsure if stop else used)[int(os.path.basename(args["path"]))] += 1
        is_wrong_stop = expected is True and stop and not is_unanswered and BROKEN_POLICY not in stop
        if is_wrong_stop or (expected is False and stop is None):
            tally["wrong stops" if stop else "wrong allows"] += 1
            print(tool, args, stop, file=sys.stderr)
    return tally, used, unsure


def run_process(index, changes, calls, results):
    child = import_module("hermes_guard.child").Child(changes.home / ".hermes/plugins/hermes_guard")
    hooks = import_module("hermes_guard.hooks").Hooks(child)
    shares = {
        seed: len(range(seed, calls, PROCESSES * THREADS)) for seed in range(index, PROCESSES * THREADS, PROCESSES)
    }
    with ThreadPoolExecutor(THREADS) as pool:
        results.send(list(pool.map(lambda seed: make_calls(hooks, child, changes, seed, shares[seed]), shares)))
    # The child has to go even when Hermes gets no chance to stop it.
    os.kill(os.getpid(), signal.SIGKILL)


def start_callers(changes, calls):
    """Returns a function that waits for them, and adds up their counts."""
    sys.path.insert(0, str(changes.home / ".hermes/plugins"))
    for module in ("hermes_guard.hooks", "tools.terminal_tool", "tools.file_tools"):
        import_module(module)
    signal.signal(signal.SIGINT, lambda *_: setattr(CUT_SHORT, "value", 1))
    context, pipes = multiprocessing.get_context("fork"), []
    for index in range(PROCESSES):
        ours, theirs = context.Pipe(duplex=False)
        context.Process(target=run_process, args=(index, changes, calls, theirs), daemon=True).start()
        theirs.close()
        pipes.append(ours)

    def collect():
        totals = Counter(), Counter(), Counter()
        for pipe in pipes:
            with suppress(EOFError):
                for counts in pipe.recv():
                    for total, count in zip(totals, counts, strict=True):
                        total.update(count)
        return totals

    return collect
