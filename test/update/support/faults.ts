// An install with something to lose in every part, and ways to interrupt a command on it.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { GUARD } from '../../support/home.ts';
import { runner, temporaryFolder } from './files.ts';
import { installHermes } from './install.ts';
import { migration, STATE_MODULES, writeState } from './state.ts';
import { makeUpstream } from './upstream.ts';

export const PRELOAD = fileURLToPath(new URL('fault.cjs', import.meta.url));
export const APPLY = ['apply', '--tag', 'v0.2.0', '--allow-dirty'];

/** Each call that switches a part, and each change to the journal or to a point's record. */
const STEPS = [
  /^rename.*\/(journal|committed|point|pin|undone)\.json$/,
  /^rename.*(\/venv( |$)|\.restoring )/,
  /^spawn git .* checkout /,
  /in_hermes\.py migrate/,
  /^rmSync .*\/origin\.json$/,
];

const OBSERVE = `import hermes_cli, importlib.metadata as metadata, sqlite3, tiny_core
database = sqlite3.connect("../state.db")
print(hermes_cli.__version__, metadata.version("hermes-agent"), tiny_core.VERSION)
print(*database.execute("select * from messages"), *database.execute("pragma user_version"))`;

export type Scene = ReturnType<typeof makeScene>;

export function makeScene() {
  const migrates = migration(
    '(home / "config.yaml").write_text("_config_version: 34\\nmodel:\\n  default: large\\n")',
    'sqlite3.connect(home / "state.db").execute("pragma user_version = 2")',
  );
  const upstream = makeUpstream({
    files: STATE_MODULES,
    wheels: { 'tiny-core==1.0': [], 'tiny-core==2.0': [] },
    releases: [
      { tag: 'v0.1.0', dependencies: ['tiny-core==1.0'], files: { 'dropped.py': '' } },
      { tag: 'v0.2.0', dependencies: ['tiny-core==2.0'], files: { ...migrates, 'added.py': '' } },
    ],
  });
  const hermes = installHermes(upstream);
  const outside = temporaryFolder();
  const { run } = runner(outside, hermes.env);
  writeState(hermes.hermesHome);
  hermes.write({ 'README.md': 'Edited.\n', 'notes.txt': 'Mine.\n' });

  const update = (args: string[], fault: string, env = {}) =>
    spawnSync(process.execPath, ['--require', PRELOAD, GUARD, 'update', ...args], {
      cwd: outside,
      env: { ...hermes.env, TMPDIR: outside, FAULT: fault, FAULT_LOG: join(outside, 'calls'), ...env },
      encoding: 'utf8',
    });

  return {
    ...{ hermes, outside, update },
    save: (name: string) => run('cp', '-a', hermes.home, name),
    load(name: string) {
      hermes.remove();
      run('cp', '-a', name, hermes.home);
    },
    /**
     * Runs the command whole, and gives the calls to interrupt it at, counted from 1: its steps, or with
     * GUARD_TEST_EVERY_CALL set, every call that changes a file or starts a program.
     */
    stepsOf(args: string[]): [number, string][] {
      rmSync(join(outside, 'calls'), { force: true });
      const { status, stderr } = update(args, 'list');
      if (status !== 0) throw new Error(stderr);
      const calls = readFileSync(join(outside, 'calls'), 'utf8').trimEnd().split('\n');
      return calls
        .map((call, index): [number, string] => [index + 1, JSON.parse(call)])
        .filter(([, call]) => process.env.GUARD_TEST_EVERY_CALL || STEPS.some((step) => step.test(call)));
    },
    /** All that must be wholly old or wholly new. */
    observe: () => ({
      git: hermes.git('status', '--porcelain=v2', '--branch', '--no-ahead-behind'),
      running: hermes.python(OBSERVE),
      files: ['README.md', 'notes.txt', '../config.yaml', '../.env', '../cron/jobs.json'].map(hermes.read),
      isLocked: existsSync(join(hermes.repo, '.git/index.lock')),
    }),
    remove() {
      for (const each of [hermes, upstream]) each.remove();
      rmSync(outside, { recursive: true, force: true });
    },
  };
}
