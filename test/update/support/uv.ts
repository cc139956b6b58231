import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const VERSION = '0.13.15';
const found: { uv?: string; python?: string } = {};

/** Real uv from PyPI. The first call installs it under `.cache/`. */
export function uvBinary(): string {
  if (found.uv) return found.uv;
  const folder = fileURLToPath(new URL(`../../../.cache/uv-${VERSION}`, import.meta.url));
  const script = fileURLToPath(new URL('../../support/make_venv.py', import.meta.url));
  execFileSync(pythonBinary(), [script, folder, `uv==${VERSION}`]);
  found.uv = join(folder, 'bin/uv');
  return found.uv;
}

/** The interpreter itself: a version manager's shim is slow, and may not work under another HOME. */
export function pythonBinary(): string {
  const ask = ['-c', 'import os, sys; print(os.path.realpath(sys.executable))'];
  found.python ??= execFileSync(process.env.HERMES_TEST_PYTHON || 'python3', ask, { encoding: 'utf8' }).trim();
  return found.python;
}
