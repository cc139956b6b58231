import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const VERSION = process.env.HERMES_TEST_VERSION || '0.19.0';
/** For tests of what Hermes itself could not yet do before 0.19.0. */
export const IS_EARLIER_HERMES = Number(VERSION.split('.')[1]) < 19;
const PYTHON = process.env.HERMES_TEST_PYTHON || 'python3';

/** The folder of a virtual environment with real Hermes from PyPI. The first call builds it under `.cache/`. */
export function hermesVenv(): string {
  const folder = fileURLToPath(new URL(`../../.cache/hermes-${VERSION}`, import.meta.url));
  const script = fileURLToPath(new URL('make_venv.py', import.meta.url));
  const made = spawnSync(PYTHON, [script, folder, `hermes-agent==${VERSION}`], { encoding: 'utf8' });
  if (made.status !== 0) {
    throw new Error(
      `Could not install hermes-agent ${VERSION}. It needs Python 3.11 to 3.13 with venv; ` +
        `HERMES_TEST_PYTHON names another interpreter than ${PYTHON}.\n${made.error?.message ?? made.stderr}`,
    );
  }
  return folder;
}
