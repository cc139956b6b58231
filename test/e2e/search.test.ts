import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { search, setUpHermes } from '../support/hermes.ts';

const VISIBLE = { 'src/app.txt': 'one\nsweet one  \nsweet two\n', 'run.sh': '--pre=sh\ntouch ran\n' };
const HIDDEN = {
  'a.pem': 'marzipan at 10:30:00\nsweet marzipan\nmarzipan-12-almond\n',
  'secrets/recipe.txt': 'sweet marzipan\n'.repeat(60),
  'z.pem': 'sweet marzipan\n',
};
const SEARCHES = [
  { pattern: 'sweet' },
  { pattern: 'sweet', context: 2 },
  { pattern: 'sweet', limit: 1 },
  { pattern: 'sweet', limit: '1', offset: '1' },
  { pattern: 'sweet', output_mode: 'count' },
  { pattern: 'sweet', output_mode: 'files_only', limit: 1 },
  { pattern: '*.txt', target: 'files', limit: 1 },
  { pattern: 'marzipan', context: 1 },
  { pattern: 'marzipan[^\\n]' },
  { pattern: 'x', path: 'a.p' },
  { pattern: '[' },
  { pattern: '--pre=sh' },
];

test('a search gives the same result whether or not the denied files exist', async () => {
  const hermes = await setUpHermes({ ...VISIBLE, ...HIDDEN });
  onTestFinished(hermes.close);
  writeFileSync(
    hermes.policy,
    `version: 1
rules:
  - {id: site, effect: allow, action: read, path: "~/site/**"}
  - {id: hidden, effect: deny, action: read, path: ["**/*.pem", "**/secrets/**"]}
`,
  );
  // An absolute path, because Hermes's grep fallback, used where there is no ripgrep, finds nothing under `.`.
  const searches = SEARCHES.map((args) => search({ ...args, path: join(hermes.workspace, args.path ?? '') }));
  const removeHidden = () => {
    for (const name of Object.keys(HIDDEN)) rmSync(join(hermes.workspace, name));
  };
  // First as one parallel batch, then one by one: Hermes runs the two by different routes.
  const results = await hermes.run([searches, { ...searches[0], before: removeHidden }, ...searches.slice(1)]);
  // Hermes adds remarks of its own when a call is repeated.
  const bare = results.map((result) => result.replace(/\n\n\[Tool loop.*/s, ''));
  const [withHidden, without] = [bare.slice(0, SEARCHES.length), bare.slice(SEARCHES.length)];

  expect(withHidden).toEqual(without);
  const [plain, , first, second, counts, names, files, , , , badPattern, dashed] = withHidden;
  const app = join(hermes.workspace, 'src/app.txt');
  expect(JSON.parse(plain)).toMatchObject({ total_count: 2, matches: [{ line: 2 }, { line: 3 }] });
  expect(first).toMatch(/sweet one.*offset=1/s);
  expect(JSON.parse(second).matches).toEqual([{ path: app, line: 3, content: 'sweet two' }]);
  expect(JSON.parse(counts).counts[app]).toBe(2);
  for (const result of [names, files]) expect(JSON.parse(result)).toEqual({ total_count: 1, files: [app] });
  expect(badPattern).toContain('Search failed');
  expect(JSON.parse(dashed).matches).toMatchObject([{ content: '--pre=sh' }]);
  expect(existsSync(join(hermes.workspace, 'ran'))).toBe(false);
});
