// Guard's readers of sed and awk scripts, against the real programs. The scripts are compiled and never run.
import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readAwkScript } from '../../src/analysis/programs/handlers/filters/awk-script.ts';
import { readSedScript } from '../../src/analysis/programs/handlers/filters/sed-script.ts';

const SETTINGS = { seed: 3, numRuns: 200 };

function scriptsOf(pieces, separator) {
  return fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 7 }).map((each) => each.join(separator));
}

const SED_PIECES = [
  ...['p', ';', ';', '\n', ' ', '{', '}', '!', '1', '$', ',', '#', '\\', '/', '[', ']', 'g', 'I', 'q', 'b', ':x', 'bx'],
  ...['s/a/b/', 's|/|w|', 's/[/]/', 's/[[:alpha:]/]/', 'y/[/]/', '/a/', '\\,w,', 'a', 'a\\', 'i x', 'w f', 'r f', 'e'],
];
const AWK_PIECES = [
  ...['print', 'print 1', 'x', '1', '/', '/"/', '/[/]/', '"', '"#"', '#', ';', '\n', ',', '(x)', 'if (x)', 'x++', '$1'],
  ...['> "f"', '| "c"', 'system("c")', 'getline', 'getline x', '< "f"', '&&', '\\\n', 'length', '='],
];

const succeeds = (program, args) => spawnSync(program, args).status === 0;

test.skipIf(!succeeds('sed', ['--sandbox', '']))('what sed refuses in its sandbox is never taken for a filter', () => {
  const property = fc.property(scriptsOf(SED_PIECES, ''), (script) => {
    const { status, stderr } = spawnSync('sed', ['--sandbox', '-n', '-e', script], { encoding: 'utf8' });
    if (stderr.includes('sandbox')) expect(readSedScript(script)).not.toEqual([]);
    if (status === 0) expect(readSedScript(script) ?? []).toEqual([]);
  });
  fc.assert(property, SETTINGS);
});

test.skipIf(!succeeds('mawk', ['-W', 'dump', '1']))(
  'what mawk compiles to a redirection is never taken for a filter',
  () => {
    const property = fc.property(scriptsOf(AWK_PIECES, ' '), (body) => {
      const script = `{ ${body}\n}`;
      const { status, stdout } = spawnSync('mawk', ['-W', 'dump', script], { encoding: 'utf8' });
      // A negative count of arguments marks a redirection.
      if (status === 0 && /\tsystem\n|pushint\t-\d/.test(stdout)) expect(readAwkScript(script)).not.toEqual([]);
    });
    fc.assert(property, SETTINGS);
  },
);
