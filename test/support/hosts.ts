// Real Claude Code or Codex under Guard, in a throwaway home with no Hermes, talking to the scripted model.
import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { writeFiles } from './hermes.ts';
import { type HostScript, startHostModel } from './host-model.ts';
import { type HostName, hostProgram } from './host-programs.ts';
import { onPseudoTerminal } from './pseudo-terminal.ts';

const DIST = fileURLToPath(new URL('../../dist', import.meta.url));

export type Host = Awaited<ReturnType<typeof setUpHost>>;
export type Session = Awaited<ReturnType<Host['run']>>;

const codexConfig = (modelUrl: string) => `model = "gpt-6.3-astra"
model_provider = "scripted"
# Codex would run every call, so a stop can only be Guard's.
approval_policy = "never"
sandbox_mode = "danger-full-access"
check_for_update_on_startup = false
analytics = { enabled = false }
features = { apps = false, plugins = false }
model_providers.scripted = { name = "scripted", base_url = "${modelUrl}/v1", env_key = "SCRIPTED_KEY" }
`;

const SETUPS = {
  claude: (modelUrl: string, workspace: string) => ({
    files: {
      // Claude Code would run every call, so a stop can only be Guard's.
      '.claude/settings.json': JSON.stringify({
        permissions: { allow: ['Agent', 'Bash', 'Edit', 'Read', 'Write', 'mcp__files'] },
      }),
      // The answers to the questions of a first interactive start.
      '.claude.json': JSON.stringify({
        hasCompletedOnboarding: true,
        customApiKeyResponses: { approved: ['made-up'] },
        projects: { [workspace]: { hasTrustDialogAccepted: true } },
      }),
    },
    env: {
      ANTHROPIC_BASE_URL: modelUrl,
      ANTHROPIC_API_KEY: 'made-up',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      CLAUDE_CODE_MAX_RETRIES: '0',
    },
    headless: ['--print', 'Carry on.'],
  }),
  codex: (modelUrl: string) => ({
    files: { '.codex/config.toml': codexConfig(modelUrl) },
    env: { SCRIPTED_KEY: 'made-up' },
    headless: ['exec', 'Carry on.'],
  }),
};

/** `files` go into the workspace, which is a repository. */
export async function setUpHost(name: HostName, files: Record<string, string>) {
  const installed = await hostProgram(name);
  const model = await startHostModel();
  // Not under /tmp, all of which the starter policy allows. The spaces try the quoting of what install registers.
  const root = realpathSync(mkdtempSync('/var/tmp/guard-e2e-'));
  const [home, workspace, tmp, bin] = ['my home', 'my home/site', 'tmp', 'bin'].map((folder) => join(root, folder));
  const setup = SETUPS[name](model.url, workspace);
  for (const folder of [tmp, bin]) mkdirSync(folder);
  // A copy, which a test may break.
  const program = join(root, 'my guard/guard.js');
  cpSync(DIST, dirname(program), { recursive: true, filter: (file) => !file.endsWith('/types') });
  symlinkSync(installed, join(bin, name));
  symlinkSync(program, join(bin, 'guard'));
  writeFiles(home, setup.files);
  writeFiles(workspace, files);
  // Nothing is inherited: the developer's own keys and settings must not reach the host.
  const env = {
    HOME: home,
    TMPDIR: tmp,
    LANG: 'C.UTF-8',
    SHELL: '/bin/bash',
    PATH: `${bin}:${dirname(process.execPath)}:/usr/bin:/bin`,
    https_proxy: model.url,
    http_proxy: model.url,
    no_proxy: '127.0.0.1',
    ...setup.env,
  };
  const options = { cwd: workspace, env, encoding: 'utf8', timeout: 200_000 } as const;
  /** Runs a command line as the user would in another terminal. */
  const shell = (command: string) => execFileSync('bash', ['-c', command], { ...options, stdio: 'pipe' });
  shell('git init --quiet');

  /** Runs one session to its end. Returns what the model was told for each call, and each request to it. */
  async function run(script: HostScript, ...flags: string[]) {
    const session = model.play(script);
    const running = promisify(execFile)(name, [...setup.headless, ...flags], options);
    running.child.stdin.end();
    const { stdout, stderr } = await running;
    if (session.errors.length > 0) throw session.errors[0];
    const unanswered = Object.keys(script).filter((step) => script[step] && !(step in session.told));
    if (unanswered.length > 0) throw new Error(`No result for ${unanswered}:\n${stdout}\n${stderr}`);
    return session;
  }

  /** The hooks as Codex itself has read them. */
  async function codexHooks() {
    const server = spawn(name, ['app-server'], { ...options, stdio: ['pipe', 'pipe', 'ignore'] });
    const exited = once(server, 'exit');
    const send = (message: object) => server.stdin.write(`${JSON.stringify(message)}\n`);
    send({ id: 1, method: 'initialize', params: { clientInfo: { name: 'test', version: '1' } } });
    send({ id: 2, method: 'hooks/list', params: {} });
    try {
      for await (const line of createInterface(server.stdout)) {
        const { id, result } = JSON.parse(line);
        if (id === 2) return result.data[0];
      }
      throw new Error('Codex did not list its hooks.');
    } finally {
      server.stdin.end();
      await exited;
    }
  }

  const path = (file: string) => (file.startsWith('~/') ? join(home, file.slice(2)) : join(workspace, file));
  const text = (file: string) => readFileSync(path(file), 'utf8');
  return {
    ...{ name, home, workspace, program, shell, run, path, text },
    play: model.play,
    /** An interactive session. */
    open: (...flags: string[]) => onPseudoTerminal('python3', [join(bin, name), ...flags], options),
    has: (file: string) => existsSync(path(file)),
    /** Stores the user's trust in each hook as Codex's `/hooks` does, and returns Codex's list from before. */
    async trustCodexHooks() {
      const listed = await codexHooks();
      for (const { key, currentHash } of listed.hooks)
        appendFileSync(path('~/.codex/config.toml'), `[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"\n`);
      return listed;
    },
    events: () =>
      text('~/.hermes/guard/decisions.jsonl')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    close() {
      model.close();
      rmSync(root, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
