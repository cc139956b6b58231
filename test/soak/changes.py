"""Rewrites the policy and the grants, and tells the callers how far it has come."""

import json
import multiprocessing
import os
import subprocess
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

POLICY = """version: 1
defaults: { global: { "*": deny } }
rules:
  - { id: open, effect: allow, action: read, path: [~/work/open/**, ~/work/policy/NUMBER] }
  - { id: look, effect: allow, action: execute }
  - { id: ask, effect: confirm, action: write, path: ~/work/ask/** }
  - { id: secret, effect: deny, action: read, path: "**/secret" }
"""


class Changes:
    GUARD = ("node", str(Path(__file__).resolve().parents[2] / "dist/guard.js"))

    def __init__(self, home):
        self.home, self.counts, self.kept, self.once = home, Counter(), [], {}
        # The number of the last change of each kind that is complete, shared with the callers' processes.
        self.done = {name: multiprocessing.RawValue("i", 0) for name in ("policy", "kept", "revoked", "once")}
        self._policy = home / ".hermes/guard-policy.yaml"
        self._rewrite(1)
        self._keep(1)

    def guard(self, *args):
        done = subprocess.run([*self.GUARD, *args, "--json"], capture_output=True, text=True, start_new_session=True)
        if done.returncode:
            raise RuntimeError(done.stderr)
        return json.loads(done.stdout)

    def logs(self):
        self._save_logs(0)
        return [*self.home.glob("decisions-*"), *self.home.glob(".hermes/guard/decisions.jsonl")]

    @contextmanager
    def under_way(self):
        over = threading.Event()

        def repeat(change):
            number = 1
            while not over.wait(1):
                change(number := number + 1)

        with ThreadPoolExecutor(5) as pool:
            changes = (self._rewrite, self._keep, self._revoke, self._give_once, self._save_logs)
            jobs = [pool.submit(repeat, change) for change in changes]
            try:
                yield
            finally:
                over.set()
            for job in jobs:
                job.result()

    def _rewrite(self, number):
        text = POLICY.replace("NUMBER", str(number)) + ("  - {" if number % 20 == 0 else "")
        if number % 2:
            self._policy.with_suffix(".new").write_text(text)
            self._policy.with_suffix(".new").replace(self._policy)
        else:  # In place, as many editors save.
            self._policy.write_text(text)
        self._finish("policy", number, "policies written")

    def _keep(self, number):
        self.kept.append(self._grant("kept", number, "persistent"))
        self._finish("kept", number, "grants kept")

    def _revoke(self, number):
        self.guard("revoke", "--id", self._grant("revoked", number, "persistent"))
        self._finish("revoked", number, "grants revoked")

    def _give_once(self, number):
        self.once[number] = self._grant("once", number, "once")
        self._finish("once", number, "once grants given")

    def _save_logs(self, _):
        """Guard keeps only its last few rotated files."""
        for log in self.home.glob(".hermes/guard/decisions-*.jsonl"):
            with suppress(FileExistsError):
                os.link(log, self.home / log.name)

    def _grant(self, kind, number, lifetime):
        path = f"~/work/{kind}/{number}"
        return self.guard("grant", "--action", "write", "--path", path, "--lifetime", lifetime)["id"]

    def _finish(self, kind, number, counted):
        self.done[kind].value = number
        self.counts[counted] += 1
