"""Keeps the files that Hermes's gateway keeps. `fate` in the profile's home, or FATE here, says how it fares."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
import time
from datetime import UTC, datetime
from pathlib import Path

FATE = "lives"


def fate_in(home):
    return (home / "fate").read_text() if (home / "fate").exists() else FATE


def run():
    home = Path(os.environ["HERMES_HOME"])
    fate = fate_in(home)
    stat = Path("/proc/self/stat")
    started = int(stat.read_text().split()[21]) if stat.exists() else None
    identity = {"pid": os.getpid(), "kind": "hermes-gateway", "argv": sys.argv, "start_time": started}

    def write(name, **more):
        (home / f"{name}.tmp").write_text(json.dumps({**identity, **more}))
        (home / f"{name}.tmp").replace(home / name)

    def stop(*_):
        if fate_in(home) == "stops slowly":
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
            write("gateway_state.json", gateway_state="draining")
            time.sleep(2)
        write("gateway_state.json", gateway_state="stopped")
        (home / "gateway.pid").unlink()
        sys.exit(0)

    if fate == "crashes":
        sys.exit("This gateway cannot start.")
    if fate == "loads slowly":
        time.sleep(60)
    write("gateway.pid")
    signal.signal(signal.SIGTERM, signal.SIG_IGN if fate == "ignores signals" else stop)
    if fate == "gives up":
        write("gateway_state.json", gateway_state="startup_failed", exit_reason="no adapter")
        sys.exit(1)
    if (home / "state.db").exists():
        database = sqlite3.connect(home / "state.db")
        database.execute("select * from sqlite_master")
    if (home / "errand").exists():
        subprocess.run(["sh", home / "errand"], check=False)
    chat = {
        "state": "retrying" if fate == "loses its chat" else "connected",
        "updated_at": datetime.now(UTC).isoformat(),
    }
    if fate == "forgets its chat":
        chat["updated_at"] = "2020-01-01T00:00:00+00:00"
    write(
        "gateway_state.json",
        gateway_state="starting" if fate == "hangs" else "running",
        platforms={"telegram": chat},
        seen={"cwd": os.getcwd(), "token": os.environ.get("CHAT_TOKEN"), "file": __file__},
    )
    # Not for ever, in case the test that started it is killed.
    time.sleep(0.2 if fate == "dies soon" else 300)
    sys.exit(1)
