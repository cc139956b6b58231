"""Stands in for systemctl and launchctl, by the name that it is called. Like them, it respawns what it runs."""

import contextlib
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

HOME = Path(os.environ["HOME"])


def supervise(profile, record):
    root = HOME / ".hermes"
    env = {**os.environ, "HERMES_HOME": str(root if profile == "default" else root / "profiles" / profile)}
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    deadline = time.monotonic() + 300
    try:
        while time.monotonic() < deadline:
            gateway = subprocess.Popen(["hermes", "--profile", profile, "gateway", "run"], env=env)
            note(record, gateway.pid)
            gateway.wait()
            note(record, 0)
            time.sleep(0.3)
    finally:
        gateway.terminate()
        gateway.wait()
        record.unlink()


def note(record, main_pid):
    record.with_suffix(".tmp").write_text(f"{os.getpid()} {main_pid}")
    record.with_suffix(".tmp").replace(record)


def pids(record):
    with contextlib.suppress(FileNotFoundError):
        return [int(word) for word in record.read_text().split()]
    return None


def main(program, words):
    verb = words[0]
    profile = re.search(r"gateway(?:-(\w+))?(\.\w+)?$", words[-1])[1] or "default"
    record = HOME / f"service-{profile}"
    running = pids(record)
    if verb == "supervise":
        supervise(profile, record)
    elif verb == "show":
        print(f"MainPID={running[1]}\nActiveState=active" if running else "MainPID=0\nActiveState=inactive")
    elif verb == "print":
        if not running or not words[1].startswith("user/"):
            sys.exit(113)
        print(f"\tpid = {running[1]}" if running[1] else "\tstate = spawn scheduled")
    elif (HOME / "refuse").exists():
        sys.exit("Access denied")
    elif (verb in ("start", "bootstrap")) == bool(running):
        sys.exit(5 if program == "launchctl" else 0)
    else:
        if running:
            os.kill(running[0], signal.SIGTERM)
        else:
            quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            subprocess.Popen([sys.executable, __file__, "supervise", words[-1]], start_new_session=True, **quiet)
        while record.exists() == bool(running):
            time.sleep(0.01)


main(Path(sys.argv[0]).name, [word for word in sys.argv[1:] if not word.startswith("--")])
