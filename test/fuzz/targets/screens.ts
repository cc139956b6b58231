import assert from 'node:assert/strict';
import { filterSearchResult } from '../../../src/adapter/hermes/search-results.ts';
import { possibleHosts } from '../../../src/core/host-readings.ts';
import { isPrivateHost } from '../../../src/screen/addresses.ts';
import { findInstructions } from '../../../src/screen/instructions/find.ts';
import { markInstructions } from '../../../src/screen/instructions/mark.ts';
import { originalsAmong, whyMisleading } from '../../../src/screen/lookalikes.ts';
import { Masker } from '../../../src/screen/secrets/masker.ts';
import { valuesIn } from '../../../src/screen/secrets/values.ts';
import type { Home } from '../../support/home.ts';
import { madeUp, madeUpTokens } from '../../support/tokens.ts';
import { judged, outcomeOf, unlessRefused } from '../checks.ts';
import type { Reader } from '../fuzzer.ts';
import { stringsIn } from '../seeds.ts';

const SECRET = madeUp(24);
const CREDENTIAL_FILES = ['.env', '.netrc', '.pgpass', 'auth.json', 'config.yaml', 'credentials', 'id_rsa'];

export function screens(home: Home): Reader[] {
  const texts = stringsIn('test/screen');
  const tokens = madeUpTokens().map(([name, token]) => `${name} = "${token}"\n`);
  const urls = texts.filter((text) => /^\S+[.:]\S+$/.test(text));
  const masker = new Masker(valuesIn('.env', `DB_PASS=${SECRET}\n`));
  const originals = originalsAmong(['docs.example']);
  const inJson = (text: string) => JSON.stringify({ output: text });

  return [
    {
      name: 'secrets',
      seeds: [...tokens, ...tokens, ...texts.filter((text) => /[=:@]/.test(text)), SECRET, btoa(SECRET)],
      read: (text) => {
        assert.ok(!masker.mask(`${text}\n${SECRET}\n`).text.includes(`\n${SECRET}\n`), 'a known secret shows');
        JSON.parse(masker.mask(inJson(text)).text);
        return masker.find(text).map(({ name }) => name);
      },
    },
    {
      name: 'credential files',
      seeds: [...tokens, ...texts.filter((text) => /[=:\n]/.test(text))],
      read: (text) => {
        const values = CREDENTIAL_FILES.map((name) => valuesIn(name, text));
        unlessRefused(() => new Masker(values.flat()).mask(text));
        return values.map(({ length }) => length);
      },
    },
    {
      name: 'instructions',
      seeds: texts,
      read: (text) => {
        JSON.parse(markInstructions(inJson(text), findInstructions(inJson(text))));
        const planted = findInstructions(text);
        markInstructions(text, planted);
        return planted.map(({ kind }) => kind);
      },
    },
    {
      name: 'search results',
      seeds: [
        'src/app.ts\n  1: a\n  2: b\n.env\n  1: DB_PASS=a',
        'docs/a-1-b.md\n  3:',
        'links/settings\n  1: a\n./secrets/token.txt',
      ],
      read: (text) => {
        const result = JSON.stringify({ total_count: 9, matches_text: `${text}\n.env\n  1: ${SECRET}` });
        const call = home.call('search_files', { pattern: 'a' });
        const shown = filterSearchResult(result, call, home.judge.readFilter(call));
        assert.ok(!shown.includes(SECRET), 'a denied file shows');
        return JSON.parse(shown.split('\n')[0]).total_count;
      },
    },
    {
      name: 'addresses',
      seeds: urls,
      read: (url) => [
        possibleHosts(url).map((host) => [isPrivateHost(host), whyMisleading(host, originals) !== undefined]),
        outcomeOf(judged(home, home.call('web_extract', { urls: [url] }))),
      ],
    },
  ];
}
