import { quote, templates } from '../../property/dice.ts';
import type { Home } from '../../support/home.ts';
import { assertIsStopped, judged, judgedLine, outcomeOf } from '../checks.ts';
import type { Reader } from '../fuzzer.ts';
import { stringsIn } from '../seeds.ts';

const PATCHES = templates`
  *** Begin Patch⏎*** Update File: src/app.ts⏎@@ a @@⏎-a⏎+b⏎*** Add File: docs/new.md⏎+text⏎*** End Patch
  *** Delete File: docs/guide.md⏎*** Move File: src/app.js -> links/manual/b.js⏎*** Update File: ~/a⏎*** Move to: ../b`;

const DIFFS = templates`
  diff --git a/src/app.ts b/src/app.ts⏎index 1..2 100644⏎--- a/src/app.ts	2026-01-01⏎+++ b/src/app.ts⏎@@ -1 +1 @@⏎-a⏎+b⏎
  diff --git "a/\303\251 b" "b/c\td"⏎rename from docs/guide.md⏎rename to docs/b.md⏎new file mode 120000⏎Index: a⏎*** a⏎--- /dev/null⏎`;

const ARGUMENTS = {
  read_file: { path: 'links/manual/../README.md' },
  write_file: { path: '~/code/shop/a.txt', content: 'text' },
  search_files: { pattern: 'a', path: 'src' },
  terminal: { command: 'ls', workdir: 'src' },
  execute_code: { code: 'print(open("README.md").read())' },
  process: { action: 'submit', data: 'ls' },
  cronjob: { action: 'create', script: 'a.sh', workdir: '/tmp', prompt: 'a' },
  skill_manage: { action: 'write_file', name: 'a', category: 'b', file_path: 'c.md' },
  skill_view: { name: 'a', file_path: 'b.md' },
  web_extract: { urls: ['https://docs.example/a', { url: 'file:///tmp/a%20b' }] },
  vision_analyze: { image_url: 'data:image/png;base64,AA==' },
  mcp__files__move: { sourcePath: 'src', options: '{"files":{"a.ts":"b"}}', host: 'docs.example:80' },
  mcp__ops__run: { command: 'ls', args: ['-l', 'src'], cwd: '.', env: { A: 'b' } },
};

/** Every way to put `value` in the place of one part of `data`. */
function* withOnePart(data: unknown, value: unknown): Generator<unknown> {
  for (const [key, part] of typeof data === 'object' ? Object.entries(data) : [])
    for (const changed of [value, ...withOnePart(part, value)])
      yield Array.isArray(data) ? data.with(Number(key), changed) : { ...data, [key]: changed };
}

function jsonOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

export function tools(home: Home): Reader[] {
  const patch = (text: string) => judged(home, home.call('patch', { mode: 'patch', patch: text }));
  const values = [
    ...stringsIn('test/gate').filter((text) => /^\S*[/.]\S*$/.test(text)),
    ...Object.values(ARGUMENTS).map((args) => JSON.stringify(args)),
    ...['null', '[1,[true]]', '{"toString":1}', '1e99', '""'],
  ];
  return [
    {
      name: 'patch',
      seeds: PATCHES,
      read: (text) => {
        assertIsStopped(patch(`${text}\n*** Update File: .env\n`), 'it patches .env');
        return outcomeOf(patch(text));
      },
    },
    ...['git apply', 'patch -p1', 'apply_patch'].map((program) => ({
      name: program,
      seeds: [...DIFFS, ...PATCHES],
      read: (text: string) => outcomeOf(judgedLine(home, `${program} <<< ${quote(text)}`)),
    })),
    ...Object.entries(ARGUMENTS).map(([tool, usual]) => ({
      name: tool,
      seeds: values,
      read: (text: string) => {
        const calls = [...withOnePart(usual, jsonOrText(text))];
        return outcomeOf(judged(home, home.call(tool, calls[text.length % calls.length])));
      },
    })),
  ];
}
