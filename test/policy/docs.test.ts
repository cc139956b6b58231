// Holds the manual to the product: YAML loads, transcripts repeat, commands exist and links lead somewhere.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { shellQuote } from '../../src/core/text.ts';
import { runExpectations } from '../../src/insight/expectations.ts';
import { GUARD, makeHome } from '../support/home.ts';

const read = (file: string) => readFileSync(file, 'utf8');
const PAGES = ['README.md', ...readdirSync('docs').map((name) => `docs/${name}`)];
const STARTER = read('examples/guard-policy.yaml');
const FENCED = /^ *```(\w*)\n(.*?)^ *```$/gms;

const proseOf = (page: string) => read(page).replace(FENCED, '');
const blocksIn = (language: string) =>
  PAGES.flatMap((page) =>
    [...read(page).matchAll(FENCED)]
      .filter((block) => block[1] === language)
      .map(([, , text]) => ({ page, text, start: text.split('\n')[0] })),
  );

function starterHome() {
  const home = makeHome({ policy: STARTER, files: { '.env': 'DB_PASSWORD=k3Jq9xTz7LmP\n' } });
  cpSync('examples/guard-policy.d', home.locations.channelPolicies, { recursive: true });
  onTestFinished(home.remove);
  return home;
}

describe('YAML', () => {
  const isForHermes = (value) => value?.hooks || value?.mcp_servers;
  const examples = blocksIn('yaml').filter(({ text }) => !isForHermes(parse(text)));

  test('the examples are found', () => expect(examples.length).toBeGreaterThan(10));

  test.for(examples)('$page: $start loads, and its tests pass', ({ text }) => {
    const home = starterHome();
    const example = parse(text);
    const { policy, grants } = home.locations;
    const [, file] = /^# (~\S+\.yaml)\n/.exec(text) ?? [];
    if (file) home.write({ [file]: text });
    else if (example?.grants) home.write({ [grants]: text });
    else if (example?.version) home.write({ [policy]: text });
    else if (Array.isArray(example)) home.write({ [policy]: `${STARTER}\n${text.replace(/^(?=.)/gm, '  ')}` });
    else {
      // A part of a policy stands in for that part of the starter.
      const rest = Object.entries(parse(STARTER)).filter(([key]) => !(key in (example ?? {})));
      home.write({ [policy]: `${stringify(Object.fromEntries(rest))}${text}` });
    }
    const { decision, reason } = home.check('read_file', { path: 'README.md' });
    expect(decision, reason).toBe('allow');
    if (example?.tests) expect(runExpectations(home.locations).filter(({ passed }) => !passed)).toEqual([]);
  });
});

describe('transcripts', () => {
  const transcripts = blocksIn('console').filter(({ start }) => /^\$ guard (check|policy) /.test(start));

  test('the README has one', () => expect(transcripts.map(({ page }) => page)).toContain('README.md'));

  test.for(transcripts)('$page: $start prints what is shown', ({ text }) => {
    const { home, workspace, env } = starterHome();
    const steps = text.match(/(?<=^\$ ).*/gm).map((line) => `echo ${shellQuote(`$ ${line}`)}; ${line}`);
    const script = ['guard() { "$NODE" "$GUARD" "$@"; }', ...steps].join('\n').replaceAll('/home/you', home);
    const options = { cwd: workspace, env: { ...env, NODE: process.execPath, GUARD }, encoding: 'utf8' } as const;
    const printed = spawnSync('bash', ['-c', script], options).stdout;
    const alike = (output: string) =>
      output
        .replaceAll(home, '/home/you')
        .replace(/grant-\w+/g, 'ID')
        .replace(/\d{4}-\d\d-\d\d[ T][\d:.Z+]+/g, 'TIME');
    // A line that is only an ellipsis stands for lines left out.
    const parts = alike(text).split(/^…\n/m);
    if (parts.length === 1) expect(alike(printed)).toBe(parts[0]);
    else for (const part of parts) expect(alike(printed)).toContain(part);
  });
});

test('every command and flag that the manual names exists, and it names every command', () => {
  const known = new Map<string, string[]>();
  const completions = starterHome().guard('completion', 'fish').stdout;
  for (const [, command, flag] of completions.matchAll(/'__guard_at ([^']+)' (?:-s \w )?(?:-l (\S+))?/g))
    known.set(command, [...(known.get(command) ?? []), `--${flag}`]);

  const spans = PAGES.flatMap(
    (page) =>
      proseOf(page)
        .replaceAll('\n', ' ')
        .match(/(?<=`)[^`]+(?=`)/g) ?? [],
  );
  const lines = ['sh', 'console', 'text'].flatMap(blocksIn).flatMap(({ text }) => text.split('\n'));
  const named = new Set<string>();
  const unknown = [...spans, ...lines].flatMap((line) => {
    const bare = line.replace(/'[^']*'|"[^"]*"| #.*| -- .*/g, '_');
    const [, words, rest] = /(?:^|[$|] )\s*(guard(?: [a-z]+)+)(.*)/.exec(bare) ?? [];
    if (!words) return [];
    const command = [...known.keys()].findLast((each) => `${words} `.startsWith(`${each} `));
    named.add(command);
    const hasSubcommands = [...known.keys()].some((each) => each.startsWith(`${command} `));
    const flags = rest.match(/--[a-z-]+/g) ?? [];
    const exists = !(hasSubcommands && words !== command) && flags.every((flag) => known.get(command).includes(flag));
    return exists ? [] : [line];
  });
  expect(unknown).toEqual([]);
  const leaves = [...known.keys()].filter((each) => ![...known.keys()].some((other) => other.startsWith(`${each} `)));
  expect(leaves.filter((command) => !named.has(command) && !command.endsWith(' help'))).toEqual([]);
});

describe('links', () => {
  const anchorsOf = (page: string) =>
    (proseOf(page).match(/(?<=^#+ ).*/gm) ?? []).map((heading) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );

  test.for(PAGES)('those of %s lead to a file and a heading', (page) => {
    const broken = [...proseOf(page).matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]*))?\)/g)].filter(([, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  });

  test("the README's table has every page", () => {
    expect(PAGES.slice(1).filter((page) => !read('README.md').includes(`](${page}) `))).toEqual([]);
  });
});
