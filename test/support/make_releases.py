"""Usage: make_releases.py FOLDER UV VERSION... Makes a repository with a tagged release for each Hermes wheel on PyPI.

One more release, v0.99.0, is the last with a gateway that cannot start. The repository is built once, and
.git/uv-cache then holds all that uv needs to install the releases offline.
"""

import fcntl
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from importlib.metadata import PathDistribution
from pathlib import Path

folder, uv, versions = Path(sys.argv[1]).resolve(), Path(sys.argv[2]), sys.argv[3:]


def run(*command):
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)


def git(*args):
    run("git", "-c", "user.name=test", "-c", "user.email=test@example.com", *args)


def unpack(version):
    with tempfile.TemporaryDirectory() as downloads:
        run(uv.with_name("python"), "-m", "pip", "download", "--no-deps", "-d", downloads, f"hermes-agent=={version}")
        zipfile.ZipFile(next(Path(downloads).glob("*.whl"))).extractall(folder)
    data, info = (folder / f"hermes_agent-{version}.{kind}" for kind in ("data", "dist-info"))
    shutil.copytree(data / "data", folder, dirs_exist_ok=True)
    (folder / "pyproject.toml").write_text(project(PathDistribution(info)))
    (folder / ".gitignore").write_text("/venv/\n__pycache__/\n*.egg-info/\n")
    shutil.rmtree(data)
    shutil.rmtree(info)


def project(wheel):
    """The wheel's own requirements and modules. Its extras are left out, for their size."""
    names = wheel.read_text("top_level.txt").split()
    return f"""[project]
name = "hermes-agent"
version = "{wheel.version}"
requires-python = "{wheel.metadata["Requires-Python"]}"
dependencies = {json.dumps([line for line in wheel.requires if "extra ==" not in line])}
optional-dependencies = {{ all = [] }}
scripts = {{ hermes = "hermes_cli.main:main" }}

[build-system]
requires = ["setuptools>=77"]
build-backend = "setuptools.build_meta"

[tool.setuptools]
py-modules = {json.dumps([name for name in names if not (folder / name).is_dir()])}
packages.find.include = {json.dumps([f"{name}*" for name in names if (folder / name).is_dir()])}
"""


def release(tag):
    git("add", "--all")
    git("commit", "-m", f"Release {tag}")
    git("tag", "-am", f"Hermes Agent {tag}", tag)


def build():
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    git("init", "-b", "main")
    for version in versions:
        git("rm", "-rq", "--ignore-unmatch", ".")
        git("clean", "-fdx")
        unpack(version)
        run(uv, "sync", "--quiet", "--python", sys.executable, "--cache-dir", ".git/uv-cache")
        shutil.rmtree(folder / ".venv")
        release(f"v{version}")
    git("checkout", "--detach")
    with open(folder / "gateway/run.py", "a") as module:
        module.write('\n\nasync def start_gateway(*args, **kwargs):\n    raise RuntimeError("a broken release")\n')
    release("v0.99.0")
    # An install is made when the first release is the newest.
    git("branch", "--force", "main", f"v{versions[0]}")


folder.parent.mkdir(parents=True, exist_ok=True)
with open(f"{folder}.lock", "w") as lock:
    fcntl.flock(lock, fcntl.LOCK_EX)
    # Another uv or Python could not use the cache.
    tools = [subprocess.check_output([uv, "--version"], text=True), sys.version]
    ready, recipe = folder / ".git/ready", " ".join([Path(__file__).read_text(), *tools, *versions])
    if not (ready.exists() and ready.read_text() == recipe):
        build()
        ready.write_text(recipe)
