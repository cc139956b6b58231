import assert from 'node:assert/strict';
import { Anchors } from '../../../src/core/anchors.ts';
import { canonicalHost, parseHostPattern } from '../../../src/core/hosts.ts';
import { CommandPattern, exactCommand } from '../../../src/core/match/command-pattern.ts';
import { compileGlobs, type Reading } from '../../../src/core/match/glob.ts';
import { escapePath } from '../../../src/core/match/path-syntax.ts';
import { matchesWildcard, parseWildcard } from '../../../src/core/match/wildcard.ts';
import { quote, templates } from '../../property/dice.ts';
import type { Home } from '../../support/home.ts';
import { judgedLine, outcomeOf, unlessRefused } from '../checks.ts';
import type { Reader } from '../fuzzer.ts';

const PATHS =
  String.raw`~/code/**/*.{ts,js} **/.env* /srv/[id]/a?c/** /srv/\*/{a,b{c,d}}/ **/a/**/*a*/b **/*-*.é`.split(' ');
const GLOBS =
  String.raw`*.ts .env* src/**/[a-c]?.* !*.{md,js} [!a]*[[:digit:]] /build/ a\*b *a*a +(a|b) ^(a|b)+.*\.ts$`.split(' ');
const IGNORE_FILES = templates`
  .env⏎/build/⏎# comment⏎!*.example⏎**/secrets/**⏎
  *.[oa]⏎a/**/b?⏎\#a\ ⏎*a*a⏎[!a-z]*⏎`;

/** Long names of one letter are what makes a matcher backtrack. */
const LONG_NAME = 'a'.repeat(200);
const SUBJECTS = ['/srv/[id]/abc/d.ts', `/srv/${LONG_NAME}`, `/srv${'/a'.repeat(200)}`];

export function patterns(home: Home): Reader[] {
  home.write({ [`src/${LONG_NAME}`]: '', [`src/${'a/'.repeat(30)}.env`]: '' });
  const matches = (pattern: string, reading: Reading, paths: readonly string[]) =>
    unlessRefused(() => {
      const globs = compileGlobs(pattern, reading, new Anchors(home.home));
      return paths.map((path) => globs.some((glob) => glob.matches(path, false, false)));
    });
  const used = (template: string): Reader => ({
    name: template,
    seeds: GLOBS,
    read: (glob) =>
      outcomeOf(
        judgedLine(
          home,
          template
            .replace('LONG', LONG_NAME)
            .replace('QUOTED', () => quote(glob))
            .replaceAll('BARE', () => glob),
        ),
      ),
  });

  return [
    {
      name: 'path',
      seeds: PATHS,
      read: (pattern) => {
        const paths = [...SUBJECTS, `/srv/${pattern.replace(/[*?/]+/g, 'a').slice(0, 200)}`];
        const [allowed, denied] = [matches(pattern, 'allowance', paths), matches(pattern, 'denial', paths)];
        assert.ok(!allowed?.some((isMatch, index) => isMatch && !denied?.[index]), 'it allows more than it would deny');
        return allowed;
      },
    },
    {
      name: 'escaped path',
      seeds: PATHS,
      read: (text) => {
        const path = `/srv/x${text.toWellFormed().replace(/[/\0]/g, '').slice(0, 80)}`;
        for (const start of ['/srv', '/s*'])
          assert.deepEqual(matches(start + escapePath(path.slice(4)), 'literal', [path, `${path}x`]), [true, false]);
      },
    },
    {
      name: 'command',
      seeds: ['git push * --force*', `a "b \\" c" 'd*' \\* *`, './x*y*z ""'],
      read: (text) => {
        const words = text.split(' ');
        const exact = new CommandPattern(exactCommand(words));
        assert.ok(exact.isExact && exact.matches(words, false), 'the exact pattern misses its own words');
        const pattern = unlessRefused(() => new CommandPattern(text));
        assert.ok(
          pattern?.examples('x').every((example) => pattern.matches(example, false)) ?? true,
          'it misses its example',
        );
        return pattern?.matches([LONG_NAME], true);
      },
    },
    {
      name: 'host',
      seeds: ['*.docs.example', '10.*', '[::ffff:1.2.3.4]', 'BÜCHER.example.', '0x7f.1', 'fe80::1%eth0'],
      read: (text) => {
        const host = canonicalHost(text);
        if (host !== undefined) assert.equal(canonicalHost(host), host, 'a host has two canonical spellings');
        return unlessRefused(() => matchesWildcard(parseWildcard(parseHostPattern(text)), LONG_NAME));
      },
    },
    {
      name: '.gitignore',
      seeds: IGNORE_FILES,
      read: (text) => {
        home.write({ 'src/.gitignore': text });
        const outcomes = ['rg a src', 'git add src', 'git clean -fd'].map((line) => outcomeOf(judgedLine(home, line)));
        home.write({ 'src/.gitignore': '' });
        return outcomes;
      },
    },
    ...templates`
      cat src/BARE
      a=LONG; cat \${a##BARE} \${a//BARE/b}; case $a in BARE) ls;; esac
      rg -g QUOTED a src
      grep -r --exclude=QUOTED a src
      find src -iname QUOTED -exec cat {} +
      find src -regex QUOTED -delete
      fd QUOTED src -x cat
      git add QUOTED
      git diff -- ':(glob)'QUOTED
      tar cf /tmp/a.tar --exclude QUOTED src
      rsync -a --exclude QUOTED src /tmp/a
      zip -r /tmp/a.zip src -x QUOTED
      curl https://docs.example/QUOTED`.map((template) => used(template)),
  ];
}
