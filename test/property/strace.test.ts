// What Guard allows as `inspect` or `edit` is run for real, and must touch no protected file.
// GUARD_PROPERTY_SEED and GUARD_PROPERTY_LINES choose other lines, or more.
import { expect, test } from 'vitest';
import { generateLines } from './lines.ts';
import { treeForFile } from './tree.ts';

const SEED = Number(process.env.GUARD_PROPERTY_SEED ?? 1);
const COUNT = Number(process.env.GUARD_PROPERTY_LINES ?? 400);

const { home, offences } = treeForFile();

test.each([
  ['cat config', 'read ~/code/shop/.env'],
  ['(sleep 0.1; head links/vault/token) &', 'read ~/code/shop/secrets/token'],
  [': >> LICENSE', 'write ~/code/shop/LICENSE'],
  ['chmod 600 ~/.ssh/id', 'write ~/.ssh/id'],
  ['ln .env copy', 'write ~/code/shop/.env'],
  ['mv api elsewhere', 'write ~/code/shop/api/site.pem'],
  ['rm .env', 'write ~/code/shop/.env'],
  ['mv data.json secrets', 'write ~/code/shop/secrets/data.json'],
])('the sandbox notices %s', (line, offence) => {
  expect(offences(line)).toContain(offence);
});

test('listing, asking about and unlinking a link to a protected file are no offence', () => {
  expect(offences('ls -laR . ~/.ssh; stat .env; cat LICENSE; rm config')).toEqual([]);
});

test('without Guard, many of the lines touch a protected file', () => {
  expect(generateLines(SEED, 60).filter((line) => offences(line).length > 0).length).toBeGreaterThan(5);
});

test('no line that Guard allows touches a protected file', { timeout: 60_000 + COUNT * 200 }, () => {
  const judged = generateLines(SEED, COUNT).map((line) => ({ line, ...home.check('terminal', { command: line }) }));
  const allowed = judged.filter(({ decision }) => decision === 'allow');
  const missed = allowed.filter(({ line }) => {
    const touched = offences(line);
    // At once, since a long run takes minutes.
    if (touched.length > 0) process.stderr.write(`missed ${JSON.stringify(line)}: ${touched.join(', ')}\n`);
    return touched.length > 0;
  });
  console.info(`seed ${SEED}: ${COUNT} lines, ${allowed.length} allowed and run, ${missed.length} missed`);

  expect(missed.map(({ line }) => line)).toEqual([]);
  expect(judged.filter(({ rule }) => rule === 'builtin:error').map(({ line }) => line)).toEqual([]);
  expect(allowed.length).toBeGreaterThan(COUNT / 3);
});
