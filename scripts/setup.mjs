// `npm run setup`: from a fresh clone to an installed Guard that is seen deciding. It needs only Node and npm.
import { spawnSync } from 'node:child_process';
import { accessSync, constants, existsSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const USAGE = `Usage: npm run setup [-- --workspace DIR]

Builds and installs the guard command, runs "guard install", and shows Guard deciding.
DIR is where a new policy allows everyday work (default: ~/hermes-workspace, which is created).

Example:
  npm run setup -- --workspace ~/code/shop`;
const DOCTOR_FOUND_NO_HERMES = 2;

const checkout = dirname(dirname(fileURLToPath(import.meta.url)));

try {
  const { values } = parseArgs({ options: { workspace: { type: 'string' }, help: { type: 'boolean', short: 'h' } } });
  if (values.help) console.log(USAGE);
  else setUp(values.workspace);
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}

/** @param {string | undefined} given */
function setUp(given) {
  // npm runs scripts in the checkout; INIT_CWD is where the user typed the command.
  const workspace = resolve(
    process.env.INIT_CWD ?? '.',
    (given || '~/hermes-workspace').replace(/^~(?=\/|$)/, homedir),
  );
  if (given && !existsSync(workspace)) throw new Error(`The workspace ${workspace} does not exist.`);

  const guard = installCommand();
  heading('Installing the plugin');
  mkdirSync(workspace, { recursive: true });
  run(guard, ['install', ...(given ? ['--workspace', workspace] : [])], { cwd: workspace });

  heading(`Guard deciding, in ${workspace} (dry runs)`);
  for (const args of [
    ['--action', 'read', '--path', 'README.md'],
    ['--action', 'write', '--path', '/srv/elsewhere/notes.txt'],
    ['--action', 'read', '--path', '.env'],
  ]) {
    console.log(`$ guard check ${args.join(' ')}`);
    run(guard, ['check', ...args], { cwd: workspace, accept: [0, 2, 3] });
    console.log();
  }

  heading('Checking Hermes');
  const status = run(guard, ['doctor'], { cwd: workspace, accept: [0, DOCTOR_FOUND_NO_HERMES] });
  heading(
    `Guard is set up${status === 0 ? '.' : ', but there is no Hermes yet. Install it, then run "guard doctor".'}`,
  );
  adviseOnPath(guard);
}

/** @returns {string} the installed command, which does not depend on the checkout */
function installCommand() {
  heading('Building');
  run('npm', ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund']);
  const packed = mkdtempSync(join(tmpdir(), 'hermes-guard-'));
  try {
    run('npm', ['run', 'build', '--silent']);
    run('npm', ['pack', '--ignore-scripts', '--loglevel=error', '--pack-destination', packed]);
    const prefix = choosePrefix();
    heading(`Installing the guard command in ${join(prefix, 'bin')}`);
    const tarballs = readdirSync(packed).map((name) => join(packed, name));
    run('npm', [
      'install',
      '--global',
      '--prefix',
      prefix,
      '--ignore-scripts',
      '--loglevel=error',
      '--no-audit',
      ...tarballs,
    ]);
    return join(prefix, 'bin', 'guard');
  } finally {
    rmSync(packed, { recursive: true, force: true });
  }
}

/** @returns {string} npm's global prefix, or `~/.local` where that would need sudo */
function choosePrefix() {
  const global = spawnSync('npm', ['prefix', '--global'], { encoding: 'utf8' }).stdout.trim();
  // `npm --prefix CHECKOUT run setup` makes the checkout look like the global prefix.
  const usable =
    global && global !== checkout && ['bin', 'lib/node_modules'].every((part) => canWrite(join(global, part)));
  return usable ? global : join(homedir(), '.local');
}

/**
 * @param {string} folder
 * @returns {boolean} whether it can be written to, or created
 */
function canWrite(folder) {
  if (!existsSync(folder)) return canWrite(dirname(folder));
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} guard */
function adviseOnPath(guard) {
  const found = (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, 'guard'))
    .find(existsSync);
  if (found && realpathSync(found) === realpathSync(guard)) return;
  console.log(found ? `Another guard, ${found}, comes first on your PATH.` : `${dirname(guard)} is not on your PATH.`);
  console.log(`Add this to your shell's profile:\n  export PATH='${dirname(guard).replaceAll("'", "'\\''")}':"$PATH"`);
}

/**
 * @param {string} program
 * @param {string[]} args
 * @param {{ cwd?: string, accept?: number[] }} options
 * @returns {number} the exit code, one of `accept`
 */
function run(program, args, { cwd = checkout, accept = [0] } = {}) {
  const { status, error } = spawnSync(program, args, { cwd, stdio: ['ignore', 'inherit', 'inherit'] });
  if (status !== null && accept.includes(status)) return status;
  throw new Error(`"${program} ${args[0]}" failed: ${error?.message ?? 'see above'}. It is safe to run setup again.`);
}

/** @param {string} text */
function heading(text) {
  console.log(`\n==> ${text}`);
}
