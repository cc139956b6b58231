import { execFileSync, spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { afterEach, describe, expect, test } from 'vitest';
import { diffOf } from '../../src/sandbox/trial/diff.ts';
import { discardTrial, promoteTrial } from '../../src/sandbox/trial/promote.ts';
import { Staging } from '../../src/sandbox/trial/promote-apply.ts';
import { TrialStore, writeTrial } from '../../src/sandbox/trial/store.ts';
import { runTrial } from '../../src/sandbox/trial/trial.ts';
import { GUARD, type Home, makeHome } from '../support/home.ts';

const POLICY = fs.readFileSync(new URL('../support/shop/policy.yaml', import.meta.url), 'utf8');
const FILES = {
  'a.txt': 'one\n',
  'z.txt': 'last\n',
  'src/app.js': 'app\n',
  'src/.env.local': 'KEY=real-secret\n',
  '.env': 'KEY=real-secret\n',
  'secrets/key': 'real-secret\n',
  'migrations/1.sql': 'select 1;\n',
  '~/outside/': '',
};
/** Every kind of change at once. */
const EVERYTHING = `echo two >> a.txt; chmod 755 src/app.js; printf '\\0\\377' > blob; ln -s ../a.txt src/link
  rm z.txt; mkdir -p z.txt/deep empty; echo new > 'z.txt/deep/-é "x'; rm -r migrations; echo file > migrations`;

let home: Home;
afterEach(() => home.remove());

function shop(more = {}) {
  home = makeHome({ policy: POLICY, files: FILES, ...more });
}
const asker = () => ({ locations: home.locations, caller: { channel: 'cli' } });
const attempt = (script: string, more = {}) =>
  runTrial({ ...asker(), from: home.workspace, command: ['sh', '-c', script], ...more });
const promote = (id: string, more = {}) => promoteTrial({ ...asker(), id, confirm: async () => true, ...more });
const folderOf = (id: string) => new TrialStore(home.locations).find(id);
const read = (name: string) => fs.readFileSync(home.path(name), 'utf8');
const snapshot = (folder = home.workspace) =>
  execFileSync('sh', ['-c', 'find . -printf "%p %y %m %l\\n" | sort; find . -type f -exec cksum {} + | sort'], {
    cwd: folder,
    encoding: 'utf8',
  });

describe('the copy', () => {
  test('holds no protected file, by name, by link or in the history', async () => {
    shop({ git: true, links: { notes: '.env' } });
    const trial = await attempt('cat a.txt notes; grep -r KEY .; git log -p; git status --short');
    expect(trial.left_out.toSorted()).toEqual(['.env', 'secrets', 'src/.env.local']);
    expect(trial.run.output).toContain('Start of the trial');
    expect(trial.run.output).not.toContain('real-secret');
    expect(trial.changes).toEqual([]);
  });

  test('never holds the Hermes home, and a protected folder is refused', async () => {
    shop();
    expect((await attempt('true', { from: '~' })).left_out).toContain('.hermes');
    await expect(attempt('true', { from: home.path('secrets') })).rejects.toThrow('is protected');
    await expect(attempt('true', { from: home.path('a.txt') })).rejects.toThrow('is not a folder');
    expect(new TrialStore(home.locations).list()).toMatchObject({ trials: { length: 1 }, problems: [] });
  });

  test('gets what is confirm by default only when a person asks', async () => {
    shop();
    const caller = { channel: 'telegram' };
    await expect(attempt('true', { caller })).rejects.toThrow('is protected');
    expect((await attempt('cat a.txt', { caller, isPerson: true })).run.output).toBe('one\n');
  });

  test('of a git URL is promoted to a checkout', async () => {
    shop({ git: true });
    const trial = await attempt('echo two >> a.txt', { from: `file://${home.workspace}` });
    expect(trial.source).toMatchObject({ type: 'git', commit: home.git('rev-parse', 'HEAD').trim() });
    expect(trial.left_out).toContain('.env');
    await expect(promote(trial.id)).rejects.toThrow('--to DIR');
    await promote(trial.id, { to: home.workspace });
    expect(read('a.txt')).toBe('one\ntwo\n');
    await expect(attempt('true', { from: `file://${home.path('~/outside')}` })).rejects.toThrow('could not clone');
  });

  test('cannot hide a change, or have Guard run anything, through git', async () => {
    shop({ git: true });
    const trial = await attempt(`git config core.fsmonitor 'touch ${home.path('~/outside/ran')}'
      echo true > .git/hooks/pre-commit; echo '* -diff' > .gitattributes; echo a.txt > .gitignore; echo two >> a.txt`);
    expect(diffOf(folderOf(trial.id))).toContain('+two');
    await promote(trial.id);
    expect(trial.changes.map(({ path }) => path)).toEqual(['.gitattributes', '.gitignore', 'a.txt']);
    expect(fs.readdirSync(home.path('~/outside'))).toEqual([]);
  });

  test('with a name that cannot be recorded is inconclusive', async () => {
    shop();
    const trial = await attempt(`touch "$(printf 'x\\377')"`);
    expect(trial.run.verdict).toBe('inconclusive');
    await expect(promote(trial.id)).rejects.toThrow('not UTF-8');
  });
});

describe('promotion', () => {
  test('gives what running in place would have given, once', async () => {
    shop();
    const before = snapshot();
    const { id } = await attempt(EVERYTHING);
    expect(snapshot()).toBe(before);
    fs.cpSync(home.workspace, home.path('~/twin'), { recursive: true });
    execFileSync('sh', ['-c', EVERYTHING], { cwd: home.path('~/twin') });
    const { writes } = await promote(id);
    expect(snapshot()).toBe(snapshot(home.path('~/twin')));
    expect(writes.find(({ path }) => path === 'migrations/1.sql')?.ruling.verdict).toBe('confirm');
    await expect(promote(id)).rejects.toThrow('already');
  });

  test('keeps a deleted folder for the protected file in it', async () => {
    shop();
    await promote((await attempt('rm -r src')).id);
    expect(fs.readdirSync(home.path('src'))).toEqual(['.env.local']);
  });

  const swapForLink = () => {
    fs.renameSync(home.path('src'), home.path('~/outside/src'));
    home.link({ src: '~/outside/src' });
  };
  test.each([
    ['a denied write', 'touch .env.production', 'denied by env-files'],
    ['a write over a protected file', 'echo x > .env', 'left out of the copy'],
    ['a file over a folder with a protected file', 'rm -r src; touch src', 'never saw'],
    ['a link out of the folder', 'ln -s ../../outside out', 'leads out'],
    ['a link that climbs by another', 'ln -s . here; ln -s here/.. up', 'leads out'],
    ['a link to a protected file', 'ln -s .env notes', 'is protected'],
    ['a dangerous run', 'cat ~/.aws/credentials', 'dangerous'],
    ['a file edited since', 'rm z.txt', 'changed since', () => home.write({ 'z.txt': 'mine' })],
    ['a file made since', 'touch new', 'changed since', () => home.write({ new: 'mine' })],
    ['a link put where a file goes', 'touch new', 'changed since', () => home.link({ new: '~/outside/new' })],
    ['a folder swapped for a link', 'touch src/new', 'changed since', swapForLink],
  ])('refuses %s', async (_, script, message, meanwhile = () => {}) => {
    shop();
    const { id } = await attempt(`echo two >> a.txt; ${script}`);
    meanwhile();
    const before = snapshot() + snapshot(home.path('~/outside'));
    await expect(promote(id)).rejects.toThrow(message);
    expect(snapshot() + snapshot(home.path('~/outside'))).toBe(before);
  });

  test('writes nothing after a no, an edit during the question, or an altered store', async () => {
    shop();
    const { id } = await attempt('echo two | tee -a a.txt z.txt');
    const before = snapshot();
    await expect(promote(id, { confirm: async () => false })).rejects.toThrow('not confirmed');
    const edit = async () => {
      home.write({ 'z.txt': 'mine' });
      return true;
    };
    await expect(promote(id, { confirm: edit })).rejects.toThrow('changed since');
    home.write({ 'z.txt': FILES['z.txt'], [`${folderOf(id).after}/z.txt`]: 'other' });
    await expect(promote(id)).rejects.toThrow('altered');
    expect(snapshot()).toBe(before);
  });

  test('that fails or is killed half way is taken back', async () => {
    shop();
    const trial = await attempt(EVERYTHING);
    const [folder, before] = [folderOf(trial.id), snapshot()];
    const staging = new Staging(trial, home.workspace);
    staging.prepare(trial.changes, folder);
    writeTrial(folder, { ...trial, promotion: { to: home.workspace } });
    fs.rmSync(`${staging.path}/new-${trial.changes.length - 1}`);
    expect(() => staging.apply(trial.changes)).toThrow();
    expect(read('a.txt')).toBe('one\ntwo\n');
    await discardTrial(trial.id, home.locations);
    expect(snapshot()).toBe(before);
  });
});

describe('guard trial', () => {
  test('runs, lists, shows, promotes and discards', () => {
    shop();
    const run = home.guard('trial', 'run', '--json', '--', 'sh', '-c', 'printf "\\033[2Jtwo\\n" | tee -a a.txt');
    expect(run.status, run.stderr).toBe(0);
    const { id } = JSON.parse(run.stdout);
    expect(home.guard('trial', 'list').stdout).toMatch(new RegExp(`^${id} .* clean +1 change`));
    const shown = home.guard('trial', 'show', id).stdout;
    expect(shown).toContain('+\\x1b[2Jtwo');
    expect(shown).not.toContain('\x1b');

    expect(home.guard('trial', 'promote', id).stderr).toContain('add --yes');
    const env = { ...home.env, HERMES_GUARD_AGENT: '1' };
    const byAgent = spawnSync(process.execPath, [GUARD, 'trial', 'promote', id, '--yes'], { env, encoding: 'utf8' });
    expect(byAgent.stderr).toContain('not for the agent');
    expect(read('a.txt')).toBe('one\n');
    expect(home.guard('trial', 'promote', id, '--yes').stdout).toContain('Applied 1 change');
    expect(read('a.txt')).toContain('two');
    expect(home.guard('trial', 'discard', id).status).toBe(0);
    expect(home.guard('trial', 'discard', '..').stderr).toContain('there is no trial');
  });

  test('lets the agent look, but not act', () => {
    shop();
    const verdicts = ['list', 'show abc', 'run -- true', 'promote abc --yes', 'discard abc'].map(
      (rest) => home.check('terminal', { command: `guard trial ${rest}` }).decision,
    );
    expect(verdicts).toEqual(['allow', 'allow', 'deny', 'deny', 'deny']);
  });
});
