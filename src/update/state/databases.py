"""The SQLite work of a restore point. Needs nothing of Hermes.

The arguments are a task and, for each database, a JSON list of the task's paths. The output is a JSON list of results.
"""

from __future__ import annotations

import errno
import fcntl
import hashlib
import json
import os
import sqlite3
import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

# The bytes that SQLite locks. In WAL mode even an idle connection keeps its lock.
LOCK_START, LOCK_LENGTH = 0x40000000, 512
BUSY_SECONDS = 10


def connect(path: str) -> closing[sqlite3.Connection]:
    # A writer would fold a leftover log into the database on closing; a reader would leave an empty log behind.
    mode = "ro" if os.path.exists(f"{os.path.realpath(path)}-wal") else "rw"
    return closing(sqlite3.connect(f"{Path(path).as_uri()}?mode={mode}", uri=True, timeout=BUSY_SECONDS))


def count_rows(database: sqlite3.Connection, table: str) -> int | None:
    quoted = table.replace('"', '""')
    try:
        return int(database.execute(f'SELECT count(*) FROM "{quoted}"').fetchone()[0])
    except sqlite3.DatabaseError:
        return None


def count(path: str) -> dict[str, object]:
    with connect(path) as database:
        tables = database.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table' ORDER BY name").fetchall()
        # Search indexes are rebuilt from the other tables, so their rows prove nothing.
        indexes = [name for name, sql in tables if sql.startswith("CREATE VIRTUAL")]
        derived = ("sqlite_", *(f"{name}_" for name in indexes))
        names = [name for name, _ in tables if name not in indexes and not name.startswith(derived)]
        return {
            "rows": {name: count_rows(database, name) for name in names},
            "schema": hashlib.sha256(json.dumps(tables).encode()).hexdigest()[:16],
        }


def backup(path: str, copy: str) -> dict[str, object]:
    with connect(path) as source, closing(sqlite3.connect(copy)) as target:
        # The backup would wait for a lock for ever. This read waits for a limited time, and keeps what it gets.
        source.execute("BEGIN")
        source.execute("SELECT count(*) FROM sqlite_master").fetchall()
        source.backup(target)
    return count(copy)


def verify(path: str) -> dict[str, object]:
    with connect(path) as database:
        (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
    return count(path) | ({} if verdict == "ok" else {"error": verdict})


def in_use(path: str) -> dict[str, object]:
    with open(path, "r+b") as file:
        try:
            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB, LOCK_LENGTH, LOCK_START)
        except OSError as error:
            return {"held": error.errno in (errno.EACCES, errno.EAGAIN)}
    return {"held": False}


TASKS: dict[str, Callable[..., dict[str, object]]] = {"backup": backup, "verify": verify, "in-use": in_use}


def attempt(task: str, paths: list[str]) -> dict[str, object]:
    try:
        return TASKS[task](*paths)
    except (sqlite3.Error, OSError) as error:
        return {"error": str(error)}


if __name__ == "__main__":
    os.umask(0o077)
    print(json.dumps([attempt(sys.argv[1], json.loads(paths)) for paths in sys.argv[2:]]))
