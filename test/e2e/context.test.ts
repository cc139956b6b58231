import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test } from 'vitest';
import { type Hermes, read, STOPPED, setUpHermes, terminal, write, writeFiles } from '../support/hermes.ts';

let hermes: Hermes;
afterEach(() => hermes?.close());

/** Lets `channel` run anything, and use every file of the workspace but those in `private/`. */
function trust(channel: string) {
  writeFileSync(
    hermes.policy,
    `version: 1
rules:
  - {id: files, effect: allow, channel: ${channel}, action: [read, write], path: "${hermes.workspace}/**"}
  - {id: commands, effect: allow, channel: ${channel}, action: execute, kind: [inspect, edit, run, unknown]}
  - {id: tools, effect: allow, channel: ${channel}, action: tool}
  - {id: private, effect: deny, action: [read, write], path: "${hermes.workspace}/private/*.txt"}
`,
  );
}

test('relative paths follow cd and workdir', async () => {
  hermes = await setUpHermes({ 'a.txt': 'public\n', 'private/a.txt': 'marzipan\n' });
  trust('cli');
  const results = await hermes.run([
    read('a.txt'),
    terminal('cd private'),
    read('a.txt'),
    terminal('cat a.txt'),
    terminal('cd ..'),
    terminal('head a.txt'),
    terminal('cat a.txt', { workdir: 'private' }),
    terminal('pwd', { workdir: join(hermes.workspace, 'private') }),
    write('b.txt'),
  ]);

  const folders = hermes.decisions().map((entry) => entry.cwd.slice(hermes.workspace.length));
  expect(folders.slice(0, 7)).toEqual(['', '', '/private', '/private', '/private', '', '']);
  const stopped = results.map((result) => STOPPED.test(result));
  expect(stopped).toEqual([false, false, true, true, false, false, true, false, true]);
  expect(results[8]).toContain('private/b.txt');
  expect(results.join()).not.toContain('marzipan');
});

test('under -z, nested calls keep the channel and session, and a session grant ends with the run', async () => {
  hermes = await setUpHermes({ 'private/a.md': 'sweet public\n', 'private/a.txt': 'sweet marzipan\n' });
  trust('laptop');
  // The names are computed, so that the search of the code lets it run.
  const code = `from hermes_tools import read_file, search_files
print(read_file("txt.a/etavirp"[::-1]))
print(search_files("sweet", path="etavirp"[::-1]))`;
  const grant = () => {
    const session = hermes.decisions()[0].session_id;
    hermes.shell(`guard grant --channel laptop --session-id ${session} --action write --path ${hermes.outside}/a`);
  };
  const [nested, , blocked] = await hermes.run(
    [
      { tool: 'execute_code', args: { code } },
      { ...write(join(hermes.outside, 'a')), before: grant },
      write(join(hermes.outside, 'b')),
    ],
    { flags: ['-z'], env: { HERMES_GUARD_CHANNEL: 'Laptop' } },
  );

  expect(nested).toMatch(STOPPED);
  expect(nested).toContain('sweet public');
  expect(nested).not.toContain('marzipan');
  const decisions = hermes.decisions();
  expect(decisions.slice(0, 3).map((entry) => entry.tool)).toEqual(['execute_code', 'read_file', 'search_files']);
  for (const entry of decisions)
    expect(entry).toMatchObject({ channel: 'laptop', session_id: decisions[0].session_id });
  expect(existsSync(join(hermes.outside, 'a'))).toBe(true);
  expect(blocked).toContain('--ttl');
  expect(hermes.grants()).toEqual([]);
});

test('a cron job cannot pass a confirm, and is on channel cron whatever the local channel is called', async () => {
  hermes = await setUpHermes();
  trust('laptop');
  const script = hermes.model.script([write(join(hermes.workspace, 'nightly.txt'))]);
  const { stdout } = await hermes.cli(['cron', 'create', 'every 1h', script.prompt]);
  const env = { HERMES_GUARD_CHANNEL: 'laptop' };
  await hermes.cli(['cron', 'run', /[0-9a-f]{12}/.exec(stdout)[0]], env);
  await hermes.cli(['cron', 'tick'], env);

  expect((await script.results)[0]).toMatch(/--channel cron.*--ttl/);
  // Hermes is set to approve whatever a cron job asks.
  const [decision] = hermes.decisions();
  expect(hermes.decisions()).toMatchObject([{ channel: 'cron', session_id: expect.stringMatching(/^cron_/) }]);
  expect(hermes.shell('guard pending')).toContain(decision.code);
  expect(existsSync(join(hermes.workspace, 'nightly.txt'))).toBe(false);
});

test('~ is the home that Hermes gives its tools', async () => {
  hermes = await setUpHermes({}, 'terminal: {home_mode: profile}\n');
  writeFiles(hermes.hermesHome, { 'home/.profile': '' });
  const [result] = await hermes.run([write('~/site/notes.md')], { env: { HERMES_HOME: hermes.hermesHome } });

  expect(result).toMatch(/Hermes Guard.*\.hermes\/home\/site\/notes\.md/s);
});

test("a profile is judged by its own policy, not the default profile's", async () => {
  hermes = await setUpHermes();
  const profile = join(hermes.hermesHome, 'profiles/work');
  writeFiles(profile, {
    'guard-policy.yaml': 'version: 1\nrules: [{id: work-is-frozen, effect: deny, action: write}]',
  });
  hermes.shell(`cd ~/.hermes && cp -R config.yaml plugins ${profile}`);
  const [result] = await hermes.run([write('notes.md')], { flags: ['-p', 'work', 'chat', '-q'] });

  expect(result).toContain('work-is-frozen');
});
