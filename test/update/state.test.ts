import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import * as v from 'valibot';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import {
  assertRestorable,
  captureState,
  compareState,
  dataNotes,
  type RestoreScope,
  restoreState,
  StateRecord,
  sealState,
} from '../../src/update/state/index.ts';
import { type Files, temporaryFolder, writeFiles } from './support/files.ts';
import { ADD_CHAT, COUNT_CHATS, STATE, sql, writeState } from './support/state.ts';
import { pythonBinary } from './support/uv.ts';

vi.mock('node:fs', async (original) => {
  const real = await original<typeof fs>();
  return { ...real, renameSync: (from: string, to: string) => real.default.renameSync(from, to) };
});

const ADD_COLUMN = 'ALTER TABLE messages ADD COLUMN role TEXT';
const COUNT_COLUMNS = "SELECT count(*) FROM pragma_table_info('messages')";

const top = temporaryFolder();
const template = join(top, 'template');
writeState(template);
afterAll(() => fs.rmSync(top, { recursive: true }));

function makeState(files: Files = {}) {
  const base = temporaryFolder(top);
  const root = join(base, 'odd ?#% name');
  fs.cpSync(template, root, { recursive: true });
  writeFiles(root, files);
  const [database, displaced] = [join(root, 'state.db'), join(base, 'displaced')];
  const capture = async (salvage = false) => {
    const folder = temporaryFolder(base);
    const record = await captureState({ hermesRoot: root, python: pythonBinary(), folder, salvage });
    return { folder, record: v.parse(StateRecord, JSON.parse(JSON.stringify(record))) };
  };
  return {
    ...{ base, root, database, displaced, capture },
    write: (changes: Files) => writeFiles(root, changes),
    read: (name: string) => (fs.existsSync(join(root, name)) ? fs.readFileSync(join(root, name), 'utf8') : null),
    restore: (snapshot, scope: RestoreScope) => restoreState(snapshot, { scope, displaced }),
  };
}

/** A process that has run the statements and keeps its connection. Killed, it leaves its write-ahead log behind. */
async function holdOpen(database: string, ...statements: string[]) {
  const script = `import sqlite3, sys
database = sqlite3.connect(sys.argv[1], isolation_level=None)
for statement in sys.argv[2:]: database.execute(statement).fetchall()
print(flush=True)
sys.stdin.read()`;
  const child = spawn(pythonBinary(), ['-IS', '-c', script, database, ...statements]);
  const ended = once(child, 'exit');
  const kill = async () => {
    child.kill('SIGKILL');
    await ended;
  };
  onTestFinished(kill);
  await once(child.stdout, 'data');
  return kill;
}

describe('capture', () => {
  test('saves every profile privately, with rows that are still in the log, and no login', async () => {
    const state = makeState();
    writeState(join(state.root, 'profiles/work'));
    sql(join(state.root, 'kanban/boards/site/kanban.db'), 'CREATE TABLE tasks (id)');
    await holdOpen(state.database, ADD_CHAT);
    const { folder, record } = await state.capture();
    const each = ['config.yaml', '.env', 'cron/jobs.json', 'state.db'];
    const expected = [...each, 'kanban/boards/site/kanban.db', ...each.map((name) => `profiles/work/${name}`)];
    expect(record.files.map(({ path }) => path)).toEqual(expected);
    for (const name of fs.readdirSync(folder, { recursive: true })) {
      expect(fs.statSync(join(folder, name)).mode & 0o077, name).toBe(0);
    }
    expect(sql(join(folder, 'saved/state.db'), COUNT_CHATS)).toBe(3);
    expect(JSON.stringify(record)).not.toContain('secret-one');
  });

  test('fails on a zeroed database, which a rollback can still replace', async () => {
    const state = makeState();
    const point = await state.capture();
    state.write({ 'state.db': new Uint8Array(8192) });
    await expect(state.capture()).rejects.toThrow(/Could not save .*state\.db.*not a database/);
    expect(dataNotes(point, await state.capture(true)).doubts).toEqual([`${state.database} is damaged.`]);
    await state.restore(point, 'everything');
    expect(sql(state.database, COUNT_CHATS)).toBe(2);
  });
});

describe('compare', () => {
  const env = (from: string, to: string) => ({ '.env': STATE['.env'].replace(from, to) });
  const config = (from: string, to: string) => ({ 'config.yaml': STATE['config.yaml'].replace(from, to) });
  test.each<[string, Files | string[], string[], string[]]>([
    ['a new config version and key', config('33', '34\nnew: 1'), [], []],
    ['a blanked model', config('large', '""'), [], ['config.yaml has other values for: model.default']],
    ['a moved setting', config('cwd', 'folder'), [], ['config.yaml no longer sets: terminal.cwd']],
    ['a broken config', config('large', '['), ['config.yaml is empty or no longer YAML'], []],
    ['emptied jobs', { 'cron/jobs.json': '{"jobs": []}' }, ['cron/jobs.json lost the jobs: daily, weekly'], []],
    ['jobs as a bare list', { 'cron/jobs.json': '\ufeff[{"id": "weekly", "x": "\t"}, {"id": "daily"}]' }, [], []],
    ['a lost key', env('SERVICE_API_KEY=secret-one\n', ''), ['.env lost the keys: SERVICE_API_KEY'], []],
    ['a blanked key', env('secret-one', '""'), ['.env lost the keys: SERVICE_API_KEY'], []],
    ['a renamed key', env('SERVICE_', 'OTHER_'), [], ['.env has other values or names for: SERVICE_API_KEY']],
    ['a retired setting', env('large', ''), [], ['.env has other values or names for: LLM_MODEL']],
    [
      'other spelling',
      env('# Keys.\nSERVICE_API_KEY=secret-one', '\ufeffexport SERVICE_API_KEY = "secret-one" # x\r'),
      [],
      [],
    ],
    ['added rows', [ADD_CHAT], [], []],
    ['a new column', [ADD_COLUMN], [], []],
    ['lost chats', ['DELETE FROM messages WHERE id = 1'], ['state.db lost rows in: messages (2 to 1)'], []],
    ['a dropped table', ['DROP TABLE messages'], ['state.db lost rows in: messages (2 to 0)'], []],
    [
      'a renamed table',
      ['ALTER TABLE messages RENAME TO turns'],
      [],
      ['state.db has new names for the tables: messages'],
    ],
    ['a zeroed database', { 'state.db': new Uint8Array(8192) }, ['state.db is damaged: file is not a database'], []],
    ['a deleted database', { 'state.db': null }, ['state.db is gone'], []],
  ])('%s, and an undo', async (_, migration, losses, changes) => {
    const state = makeState();
    const point = await state.capture();
    if (Array.isArray(migration)) sql(state.database, ...migration);
    else state.write(migration);
    sealState(point);
    const sentences = (texts: string[]) => texts.map((text) => `${state.root}/${text}.`);
    expect(await compareState(point)).toEqual({ losses: sentences(losses), changes: sentences(changes) });

    await state.restore(point, 'undo');
    for (const [name, content] of Object.entries(STATE)) expect(state.read(name)).toBe(content);
    expect(sql(state.database, `SELECT (${COUNT_CHATS}) || ' ' || (${COUNT_COLUMNS})`)).toBe('2 2');
  });

  test('does not blame the update for a fault that the saved database has too', async () => {
    const state = makeState();
    const tighten = "UPDATE sqlite_master SET sql = replace(sql, 'TEXT', 'TEXT NOT NULL')";
    sql(state.database, 'INSERT INTO messages DEFAULT VALUES');
    const sound = await state.capture();
    sql(state.database, 'PRAGMA writable_schema = ON', tighten);
    expect((await compareState(sound)).losses).toEqual([expect.stringContaining('is damaged')]);
    expect(await compareState(await state.capture())).toEqual({
      losses: [],
      changes: [expect.stringContaining('had before the update')],
    });
  });
});

describe('restore', () => {
  test('keeps newer chats and jobs unless told otherwise, and never rewinds access', async () => {
    const access = ['auth.json', 'guard-grants.yaml', 'pairing/telegram-approved.json'];
    const state = makeState(Object.fromEntries(access.map((name) => [name, 'old'])));
    const point = await state.capture();
    sql(state.database, ADD_COLUMN, ADD_CHAT);
    state.write({ 'config.yaml': 'edited: true\n', 'cron/jobs.json': '[{"id": "daily"}, {"id": "new"}]' });
    state.write(Object.fromEntries(access.map((name) => [name, 'new'])));
    expect(dataNotes(point, await state.capture())).toEqual({
      newer: [expect.stringContaining('newer jobs: new'), expect.stringContaining('newer rows in: messages (1)')],
      doubts: [expect.stringContaining('the jobs: weekly'), expect.stringContaining('has been migrated')],
    });

    expect(await state.restore(point, 'settings')).toEqual([expect.stringContaining(state.displaced)]);
    expect(state.read('config.yaml')).toBe(STATE['config.yaml']);
    expect(fs.readFileSync(join(state.displaced, 'config.yaml'), 'utf8')).toBe('edited: true\n');
    expect([sql(state.database, COUNT_CHATS), state.read('cron/jobs.json')]).toEqual([3, expect.stringMatching('new')]);

    await state.restore(point, 'everything');
    expect(await state.restore(point, 'everything')).toEqual([]);
    expect([sql(state.database, COUNT_CHATS), state.read('cron/jobs.json')]).toEqual([2, STATE['cron/jobs.json']]);
    expect(sql(join(state.displaced, 'state.db'), COUNT_CHATS)).toBe(3);
    expect(access.map(state.read)).toEqual(['new', 'new', 'new']);
  });

  test.each<[string, RestoreScope, string, string | null, string, string]>([
    ['what the update changed', 'settings', 'A=1\r\nB=2', 'A=\nB=2\nC=3\n', 'A=\nB=2\nC=3\n', 'A=1\r\nB=2'],
    ['not a rotated token', 'everything', 'A=1\nT=old\n', 'A=\nT=old\n', 'A=\nT=new\n', 'A=1\nT=new\n'],
    ['not a removed user', 'settings', 'A=1\nUSERS=7\n', 'USERS=7\n', '', 'A=1\n'],
    ['not a key of many lines', 'settings', 'A=1', '', 'K="x\nA=é"', 'A=1\nK="x\nA=é"\n'],
    ['nothing after a plain checkpoint', 'settings', 'T=old\nUSERS=7\n', null, 'T=new\n', 'T=new\n'],
    ['the keys lost by a killed migration', 'undo', 'A=1\nT=old\n', null, 'T=new\nC=3\n', 'A=1\nT=new\n'],
  ])('puts back in .env %s', async (_, scope, before, migrated, later, expected) => {
    const state = makeState({ '.env': before, 'state.db': null });
    const point = await state.capture();
    if (migrated !== null) {
      state.write({ '.env': migrated });
      sealState(point);
    }
    state.write({ '.env': later });
    for (const _run of [1, 2]) {
      expect((await state.restore(point, scope)).join()).not.toMatch(/=/);
      expect(state.read('.env')).toBe(expected);
    }
    if (expected !== later) expect(fs.statSync(join(state.root, '.env')).mode & 0o777).toBe(0o600);
  });

  test('keeps what Hermes added between an interruption and its undo', async () => {
    const state = makeState();
    const point = await state.capture();
    sealState(point);
    sql(state.database, ADD_CHAT);
    const jobs = STATE['cron/jobs.json'].replace('"daily"', '"daily", "last_run_at": "today"');
    state.write({ 'cron/jobs.json': jobs });
    expect(await state.restore(point, 'undo')).toEqual([
      expect.stringMatching(/in use/),
      expect.stringMatching(/chats/),
    ]);
    expect([sql(state.database, COUNT_CHATS), state.read('cron/jobs.json')]).toEqual([3, jobs]);
  });

  test('refuses under an open connection, and with a copy missing, before it changes anything', async () => {
    const state = makeState();
    const point = await state.capture();
    state.write({ 'config.yaml': 'edited: true\n' });
    const kill = await holdOpen(state.database, ADD_CHAT);
    await expect(assertRestorable(point, 'everything')).rejects.toThrow(/Another process has .*state\.db open/);
    await expect(state.restore(point, 'everything')).rejects.toThrow(/Another process/);
    await kill();
    fs.rmSync(join(point.folder, 'saved/state.db'));
    await expect(state.restore(point, 'everything')).rejects.toThrow(/lacks .*state\.db/);
    expect(state.read('config.yaml')).toBe('edited: true\n');
  });

  test('leaves profiles that were made or deleted since, and warns when Guard is switched off', async () => {
    const state = makeState({ 'profiles/old/config.yaml': 'a: 1' });
    const point = await state.capture();
    state.write({
      'profiles/old': null,
      'profiles/new/.env': 'A=1',
      'config.yaml': 'plugins: {enabled: [hermes_guard]}',
    });
    expect(await state.restore(point, 'everything')).toContainEqual(expect.stringContaining('no longer enables Guard'));
    expect([fs.readdirSync(join(state.root, 'profiles')), state.read('profiles/new/.env')]).toEqual([['new'], 'A=1']);
  });

  test('finishes after being cut short at any move', async () => {
    const rename = fs.renameSync;
    for (let allowed = 0, finished = false; !finished; allowed++) {
      const state = makeState({ 'config.yaml': null, '../dotfiles/hermes.yaml': 'a: 1' });
      fs.symlinkSync('../dotfiles/hermes.yaml', join(state.root, 'config.yaml'));
      const point = await state.capture();
      state.write({ 'config.yaml': 'a: 2', 'new.db': '' });
      await (await holdOpen(state.database, ADD_CHAT))();

      let moves = 0;
      const spy = vi.spyOn(fs, 'renameSync').mockImplementation((from, to) => {
        if (moves++ === allowed) throw new Error('Cut short');
        rename(from, to);
      });
      await state.restore(point, 'everything').catch((error) => expect(error.message).toBe('Cut short'));
      spy.mockRestore();
      finished = moves <= allowed;
      if (finished) expect(moves).toBe(7);

      await state.restore(point, 'everything');
      expect(fs.readdirSync(state.root).sort()).toEqual(['.env', 'auth.json', 'config.yaml', 'cron', 'state.db']);
      expect(fs.readFileSync(join(state.base, 'dotfiles/hermes.yaml'), 'utf8')).toBe('a: 1');
      expect([state.database, join(state.displaced, 'state.db')].map((path) => sql(path, COUNT_CHATS))).toEqual([2, 3]);
    }
  });

  test.runIf(process.platform === 'linux')('undoes on a full disk, where a capture fails', () => {
    const folder = temporaryFolder(top);
    const source = fileURLToPath(new URL('../../src/update/state', import.meta.url));
    const contents = `import fs from 'node:fs';
      import { captureState, restoreState } from './index.ts';
      (async () => {
        const [hermesRoot, folder, displaced] = ['home', 'point', 'displaced'].map((name) => process.cwd() + '/' + name);
        fs.cpSync(${JSON.stringify(template)}, hermesRoot, { recursive: true });
        const request = { hermesRoot, folder, python: ${JSON.stringify(pythonBinary())} };
        const record = await captureState(request);
        for (const { path } of record.files) fs.writeFileSync('home/' + path, '?');
        try { fs.writeFileSync('filler', Buffer.alloc(2 ** 20)); } catch {}
        const failure = await captureState({ ...request, folder: folder + '2' }).catch((error) => error.message);
        for (const _ of [1, 2]) await restoreState({ record, folder }, { scope: 'undo', displaced });
        fs.cpSync(hermesRoot, '../result', { recursive: true });
        console.log(failure);
      })();`;
    const outfile = join(folder, 'undo.cjs');
    buildSync({ stdin: { contents, resolveDir: source }, bundle: true, platform: 'node', outfile });
    fs.copyFileSync(join(source, 'databases.py'), join(folder, 'databases.py'));
    const disk = ['--size', String(2 ** 19), '--tmpfs', join(folder, 'disk'), '--chdir', join(folder, 'disk')];
    const output = execFileSync('bwrap', ['--dev-bind', '/', '/', ...disk, process.execPath, outfile]);
    expect(String(output)).toMatch(/Could not save .*(?:ENOSPC|the disk is full)/);
    for (const [name, text] of Object.entries(STATE))
      expect(fs.readFileSync(join(folder, 'result', name), 'utf8')).toBe(text);
    expect(sql(join(folder, 'result/state.db'), COUNT_CHATS)).toBe(2);
  });
});
