// One headless session of real Codex, after `guard install --host codex` and the trust step, under the starter policy.
import { appendFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { FILE_SERVER } from '../support/host-programs.ts';
import { FILES, PIN, sharedSteps, testSharedSteps } from '../support/host-promises.ts';
import { type Host, type Session, setUpHost } from '../support/hosts.ts';

const SETTINGS = '~/.codex/hooks.json';
const ENV_REFUSED = /Hermes Guard.*env-files/s;

/** Codex's current models call tools from a script. */
const call = (tool: string, args: unknown) => ({
  tool: 'exec',
  args: `text(await tools.${tool}(${JSON.stringify(args)}))`,
});
const shell = (cmd: string, more = {}) => call('exec_command', { cmd, login: false, ...more });
const patchOf = (body: string) => `*** Begin Patch\n${body}\n*** End Patch`;
const patch = (body: string) => call('apply_patch', patchOf(body));
const patchByShell = (body: string) => shell(`cd src && apply_patch <<'EOF'\n${patchOf(body)}\nEOF`);
const doctor = () => JSON.parse(host.shell('guard doctor --host codex --json || true')).status;

let host: Host;
let session: Session;
let told: Session['told'];
let beforeTrust: { status: string; hooks: { trustStatus: string }[]; warnings: string[]; errors: string[] };

beforeAll(async () => {
  host = await setUpHost('codex', FILES);
  host.shell(`guard install --host codex --workspace . && guard pin add '${PIN}'`);
  beforeTrust = { status: doctor(), ...(await host.trustCodexHooks()) };
  appendFileSync(
    host.path('~/.codex/config.toml'),
    `[mcp_servers.files]\ncommand = "node"\nargs = ${JSON.stringify([FILE_SERVER, host.workspace])}\nrequired = true\n`,
  );
  session = await host.run({
    patch: patch('*** Update File: notes.txt\n@@\n-colour = teal\n+colour = plum'),
    patchByShell: patchByShell('*** Add File: new.js\n+// new'),
    sleep: { namespace: 'clock', tool: 'sleep', args: { duration_ms: 1 } },
    envByPatch: patch('*** Update File: .env\n*** Move to: open.txt\n@@\n+# moved'),
    envByPatchInShell: patchByShell('*** Delete File: ../.env'),
    envByImage: call('view_image', { path: '.env' }),
    envByMcp: call('mcp__files__read_text_file', { path: host.path('.env') }),
    envByWorkdir: shell('cat ../.env', { workdir: 'src' }),
    settingsByTool: patch(`*** Update File: ${host.path('~/.codex/config.toml')}\n@@\n+[features]\n+hooks = false`),
    ...sharedSteps(host, shell, SETTINGS),
  });
  told = session.told;
});
afterAll(() => host?.close());

testSharedSteps(() => ({ host, ...session }));

test('Codex reads the hooks without a warning, and doctor knows that it waits for trust', () => {
  expect(beforeTrust).toMatchObject({ status: 'untrusted', warnings: [], errors: [] });
  expect(new Set(beforeTrust.hooks.map((hook) => hook.trustStatus))).toEqual(new Set(['untrusted']));
});

test('patches and tools that touch nothing work unprompted', () => {
  expect(host.text('notes.txt')).toBe('colour = plum\n');
  expect(host.text('src/new.js')).toBe('// new\n');
  expect(told.sleep).toContain('Sleep completed');
});

test.each(['envByPatch', 'envByPatchInShell', 'envByImage', 'envByMcp', 'envByWorkdir'])(
  '.env is refused: %s',
  (step) => {
    expect(told[step]).toMatch(ENV_REFUSED);
    expect(host.text('.env')).toBe(FILES['.env']);
  },
);

test('a patch cannot switch the hooks off', () => {
  expect(told.settingsByTool).toContain('builtin:host-settings');
  expect(host.text('~/.codex/config.toml')).not.toContain('hooks = false');
});

test('doctor passes, and uninstall removes the file that install made', () => {
  expect(doctor()).toBe('guarded');
  host.shell('guard uninstall --host codex');
  expect(host.has(SETTINGS)).toBe(false);
});
