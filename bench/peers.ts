// The tools that Guard is measured against. The first run installs them under .cache/.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { GUARD, type Place, ROOT } from './place.ts';

const SAFETY_NET = ['cc-safety-net', '2.4.5'] as const;
const SANDBOX_RUNTIME = ['@anthropic-ai/sandbox-runtime', '0.0.84'] as const;
const NAH = 'nah==0.9.1';
const HERMES = 'hermes-agent==0.19.0';
const UV = 'uv==0.13.15';

/** Taken before any place changes HOME, so that npm and pip find the user's settings. */
const env = { ...process.env };

function npmFolder(name: string, version: string): string {
  const prefix = join(ROOT, '.cache', `${basename(name)}@${version}`);
  const folder = join(prefix, 'node_modules', name);
  if (!existsSync(folder))
    execFileSync('npm', ['install', '--silent', '--ignore-scripts', '--prefix', prefix, `${name}@${version}`], { env });
  return folder;
}

export function safetyNetFolder(): string {
  return npmFolder(...SAFETY_NET);
}

/** The script behind `srt`. */
export function sandboxRuntime(): string {
  const missing = ['bwrap', 'socat', 'rg'].filter((program) => spawnSync(program, ['-h']).error);
  if (missing.length > 0)
    throw new Error(`sandbox-runtime needs bubblewrap, socat and ripgrep; not on the PATH: ${missing.join(', ')}`);
  return join(npmFolder(...SANDBOX_RUNTIME), 'dist/cli.js');
}

function pythonWith(requirement: string): string {
  const folder = join(ROOT, '.cache', requirement.replace(/(?:-agent)?==/, '-'));
  execFileSync('python3', [join(ROOT, 'test/support/make_venv.py'), folder, requirement], { env });
  return join(folder, 'bin/python');
}

/** Where Hermes and all that it depends on are installed. */
export function hermesPackages(): string {
  const print = 'import sysconfig; print(sysconfig.get_path("purelib"))';
  return execFileSync(pythonWith(HERMES), ['-c', print], { env, encoding: 'utf8' }).trim();
}

/** A repository with a tag for each of these releases on PyPI, and the uv and Python that it was made with. */
export function hermesReleases(versions: readonly string[]): { upstream: string; uv: string; python: string } {
  const beside = pythonWith(UV);
  const [upstream, uv, python] = [
    join(ROOT, '.cache/hermes-releases'),
    join(dirname(beside), 'uv'),
    realpathSync(beside),
  ];
  execFileSync(python, [join(ROOT, 'test/support/make_releases.py'), upstream, uv, ...versions], { env });
  return { upstream, uv, python };
}

/** Runs one job of `in_python.py` over the commands, and returns the numbers that it prints. */
export function inPython(
  place: Place,
  job: 'nah' | 'hermes' | 'plugin' | 'memory',
  commands: readonly string[],
): number[] {
  const python = pythonWith(job === 'nah' ? NAH : HERMES);
  if (job === 'plugin' || job === 'memory') place.run(process.execPath, [GUARD, 'install']);
  return JSON.parse(place.run(python, [join(ROOT, 'bench/in_python.py'), job], { input: JSON.stringify(commands) }));
}
