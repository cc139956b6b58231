// Real Hermes under Guard, in a throwaway home, talking to the scripted model.
import { execFile, execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { rootCertificates } from 'node:tls';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { type Step, startModel } from './hermes-model.ts';
import { hermesVenv } from './hermes-venv.ts';

const GUARD = fileURLToPath(new URL('../../dist/guard.js', import.meta.url));

export type Hermes = Awaited<ReturnType<typeof setUpHermes>>;

export function writeFiles(folder: string, files: Record<string, string>) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

/** `files` go into the workspace, and `config` is added to Hermes's config.yaml. `install` gives the venv to use. */
export async function setUpHermes(
  files: Record<string, string> = {},
  config = '',
  install: (hermesHome: string) => string = hermesVenv,
) {
  const model = await startModel();
  // Not under /tmp, all of which the starter policy allows.
  const root = realpathSync(mkdtempSync('/var/tmp/guard-e2e-'));
  const [home, workspace, outside, bin] = ['home', 'home/site', 'outside', 'bin'].map((name) => join(root, name));
  const hermesHome = join(home, '.hermes');
  for (const folder of [workspace, outside, bin, join(root, 'tmp')]) mkdirSync(folder, { recursive: true });
  const venv = install(hermesHome);
  symlinkSync(GUARD, join(bin, 'guard'));
  writeFiles(workspace, files);
  writeFiles(hermesHome, {
    'config.yaml': `model: {provider: custom, default: scripted, base_url: "${model.url}", api_key: x, context_length: 128000}
approvals: {mode: manual, timeout: 5, cron_mode: approve, destructive_slash_confirm: false}
security: {tirith_enabled: false, allow_lazy_installs: false}
model_catalog: {enabled: false}
agent: {environment_probe: false}
${config}`,
  });
  writeFiles(root, { 'one-authority.pem': rootCertificates[0] });
  const env = {
    HOME: home,
    TMPDIR: join(root, 'tmp'),
    LANG: 'C.UTF-8',
    PATH: `${venv}/bin:/usr/bin:/bin`,
    // Hermes looks for updates and model details. This sends it to the model's server instead, which refuses.
    https_proxy: new URL(model.url).origin,
    http_proxy: new URL(model.url).origin,
    no_proxy: '127.0.0.1',
    // Nothing here uses TLS, yet Hermes would parse the whole bundle anew for each request: a third of a test's time.
    SSL_CERT_FILE: join(root, 'one-authority.pem'),
  };

  /** Runs a command line as the user would in another terminal. */
  const shell = (command: string): string =>
    execFileSync('bash', ['-c', command], {
      cwd: workspace,
      env: { ...env, PATH: `${bin}:${dirname(process.execPath)}:${env.PATH}` },
      encoding: 'utf8',
      stdio: 'pipe',
    });

  async function cli(args: string[], extraEnv = {}, launcher: string[] = []) {
    const [program, ...words] = [...launcher, join(venv, 'bin/hermes'), ...args];
    const options = { cwd: workspace, env: { ...env, ...extraEnv }, timeout: 100_000 };
    const running = promisify(execFile)(program, words, options);
    running.child.stdin.end();
    return running;
  }

  /** Runs one Hermes session to its end, and returns what the model was told for each call. */
  async function run(steps: Step[], { flags = ['chat', '-q'], env = {}, launcher = [] } = {}): Promise<string[]> {
    const script = model.script(steps);
    const [outcome] = await Promise.all([
      script.results,
      cli([...flags, script.prompt], env, launcher).then(({ stdout, stderr }) => {
        if (!stdout.includes('Finished script')) throw new Error(`Hermes stopped early:\n${stdout}\n${stderr}`);
      }),
    ]);
    return outcome;
  }

  const events = () =>
    readFileSync(join(hermesHome, 'guard/decisions.jsonl'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));

  shell(`guard install --workspace ${workspace}`);
  return {
    ...{ venv, root, home, hermesHome, workspace, outside, env, model, shell, cli, run },
    policy: join(hermesHome, 'guard-policy.yaml'),
    grants: () => shell('guard grants --json').match(/grant-\w+/g) ?? [],
    events,
    decisions: () => events().filter((entry) => entry.decision),
    /** Runs the `guard grant` commands that a stop printed. */
    followSteps(result: string) {
      const steps = JSON.parse(result).error.match(/^ +guard grant .*$/gm);
      if (!steps) throw new Error(`No next step in: ${result}`);
      for (const step of steps) shell(step);
    },
    /** The pids of the plugin's Node children for this home. */
    children: () =>
      execFileSync('ps', ['-A', '-ww', '-o', 'pid=,args='], { encoding: 'utf8' })
        .split('\n')
        .filter((line) => line.includes(join(hermesHome, 'plugins/hermes_guard/child.cjs')))
        .map((line) => Number.parseInt(line, 10)),
    close() {
      model.close();
      rmSync(root, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}

export const read = (path: string) => ({ tool: 'read_file', args: { path } });
export const write = (path: string, content = 'written\n') => ({ tool: 'write_file', args: { path, content } });
export const search = (args: Record<string, unknown>) => ({ tool: 'search_files', args });
export const terminal = (command: string, more = {}) => ({ tool: 'terminal', args: { command, ...more } });
export const STOPPED = /Hermes Guard/;

/** Waits for, or otherwise acts on, the job that was started last. */
export function lastJob(action = 'wait') {
  const args = { action, timeout: 30, session_id: '' };
  const before = (results: string[]) => {
    args.session_id = results
      .join()
      .match(/proc_\w+/g)
      .at(-1);
  };
  return { tool: 'process', args, before };
}
