"""Usage: soak.py [CALLS]. Exits with 1 on a wrong answer, a lost grant, a torn log line or a leftover process.

Threads in several processes call the installed plugin's hook beside real Hermes, while the policy and the grants are
rewritten and the plugin's children are killed.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

from callers import start_callers
from changes import Changes


def logged_verdicts(logs):
    verdicts = Counter()
    for log in logs:
        for line in filter(None, log.read_bytes().split(b"\n")):
            try:
                verdicts[json.loads(line).get("decision")] += 1
            except ValueError:
                verdicts["torn"] += 1
    return verdicts


def processes_in(home):
    found = 0
    for command in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            found += bytes(home) in command.read_bytes()
    return found


def soak(home, calls):
    started, changes = time.monotonic(), Changes(home)
    collect = start_callers(changes, calls)
    with changes.under_way():
        tally, used, unsure = collect()
    time.sleep(5)  # An orphaned child exits when it sees its input close.
    stored = {grant["id"] for grant in changes.guard("grants")}
    logged = logged_verdicts(changes.logs())
    # A once grant is spent before the answer is sent, so a child that is killed in between takes it along.
    spent = {id for number, id in changes.once.items() if used[number] or unsure[number]}
    faults = {
        "wrong allows": tally["wrong allows"] + sum(count - 1 for count in used.values()),
        "wrong stops": tally["wrong stops"],
        "lost grants": len({*changes.kept, *changes.once.values()} - spent - stored),
        "torn log lines": logged["torn"],
        "allows without a log line": max(0, tally["allowed"] - logged["allow"]),
        "leftover processes": processes_in(home),
        "calls not made": calls - tally["calls"],
    }
    figures = {**tally, **changes.counts, "once grants used": len(used), "seconds": round(time.monotonic() - started)}
    for name, value in {**figures, **faults}.items():
        print(f"{name:28}{value:>9,}")
    return any(faults.values())


def main():
    cache = Path.home() / ".cache"
    cache.mkdir(exist_ok=True)
    home = Path(tempfile.mkdtemp(prefix="guard-soak-", dir=cache)).resolve()
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    os.environ.clear()
    os.environ.update(PATH=path, LANG="C.UTF-8", HOME=str(home), HERMES_HOME=str(home / ".hermes"))
    try:
        (home / "work").mkdir()
        os.chdir(home / "work")
        subprocess.run([*Changes.GUARD, "install"], check=True, stdout=subprocess.DEVNULL)
        return soak(home, int(sys.argv[1]) if sys.argv[1:] else 200_000)
    finally:
        shutil.rmtree(home)


sys.exit(main())
