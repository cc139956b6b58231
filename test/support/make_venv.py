"""Usage: make_venv.py FOLDER REQUIREMENT. Builds the environment once, however many test files ask at the same time."""

import fcntl
import subprocess
import sys
import venv
from pathlib import Path

folder, requirement = Path(sys.argv[1]).resolve(), sys.argv[2]
ready = folder / ".ready"
folder.parent.mkdir(parents=True, exist_ok=True)

# The kernel drops this lock when its holder dies, so an interrupted run blocks nobody.
with open(f"{folder}.lock", "w") as lock:
    fcntl.flock(lock, fcntl.LOCK_EX)
    # The scripts of an environment hold its path, so one that was moved is built again.
    if not (ready.exists() and ready.read_text() == str(folder) and (folder / "bin/python").exists()):
        venv.create(folder, clear=True, symlinks=True, with_pip=True)
        subprocess.run([folder / "bin/python", "-m", "pip", "install", "--quiet", requirement], check=True)
        ready.write_text(str(folder))
