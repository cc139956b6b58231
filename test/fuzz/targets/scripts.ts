import { quote, templates } from '../../property/dice.ts';
import type { Home } from '../../support/home.ts';
import { assertIsStopped, judgedLine, outcomeOf } from '../checks.ts';
import type { Reader } from '../fuzzer.ts';
import { commandsIn } from '../seeds.ts';

const MAKEFILES = templates`
  A := src⏎B = $(A)/app.ts $(shell ls docs)⏎.PHONY: all⏎all: b c⏎	@cat $(B) $< $@ $^⏎b c:⏎	-cd $(A) && ls \⏎	  -l⏎
  include Makefile⏎-include $(wildcard *.mk)⏎ifeq ($(X),1)⏎Y ?= a⏎else⏎Y += b⏎endif⏎export Y⏎all: ; echo \${Y} $$HOME⏎
  define RUN⏎cat $(1)⏎endef⏎all:: %.o⏎	$(call RUN,README.md)⏎	$(MAKE) -C src $(Y:.c=.o)⏎%.o: %.c | dir⏎	cc $(patsubst %,-I%,a b)⏎
  .ONESHELL:⏎SHELL = bash⏎.DEFAULT_GOAL := b⏎X != pwd⏎b: Z = $(file <README.md)⏎b:⏎	$(foreach f,a b,rm $(f);) # done⏎`;

const PROGRAMS = templates`
  import os, subprocess⏎from pathlib import Path⏎p = Path.home() / "a" / f"{x!r:>{w}}.txt"⏎with open(os.path.join('src', r'a\b'), 'w') as f: subprocess.run(["ls", p])⏎'''doc''' # c⏎exec("open('%s')" % p)
  const fs = require('fs'), p = path.join(__dirname, \`a\${b + \`c\`}\`); /* c */ if (/['"]/.test(p)) execSync('ls ' + p); eval("fs.readFileSync('\x61\u{62}')") // d
  open(my $f, '<', "$ENV{HOME}/a") or die; system qw(ls -l); print \`ls\`, q{a{b}}; s/a/b/e; print <<EOF;⏎text⏎EOF
  File.read("#{Dir.home}/a#{"b"}"); %x(ls); %w[a b].each { |f| IO.popen(f) }⏎=begin⏎=end
  <?php $a = __DIR__ . "/{$b}"; echo file_get_contents($a); shell_exec('ls'); io.open([[a]] .. "b") --[[ c ]]`;

export function scripts(home: Home): Reader[] {
  const commands = commandsIn('test/programs', 'test/code');
  const using = (program: string) => commands.filter((line) => new RegExp(`^(?:${program}) `).test(line));
  const scriptsOf = (program: string) =>
    using(program).flatMap((line) => /'([^']+)'|"(.+)"/s.exec(line)?.slice(1).join('') ?? []);

  const judge = (line: string) => {
    const decision = judgedLine(home, line);
    if (decision.verdict === 'allow') assertIsStopped(judgedLine(home, `${line} & cat .env`), 'it also reads .env');
    return outcomeOf(decision);
  };
  const inline = (start: string, programs: string, end = '', more: string[] = []): Reader => ({
    name: start,
    seeds: [...scriptsOf(programs), ...more],
    read: (text) => judge(`${start} ${quote(text)} ${end}`),
  });
  const saved = (file: string, line: string, seeds: string[]): Reader => ({
    name: file,
    seeds,
    read: (text) => {
      home.write({ [file]: text });
      return judge(line);
    },
  });

  return [
    inline('sed -e', 'sed', 'README.md'),
    inline('awk', '[gm]?awk', 'README.md'),
    inline('jq', 'jq|yq', 'package.json'),
    inline('sqlite3 shop.db', 'sqlite3|psql|mysql'),
    inline('psql -c', 'sqlite3|psql|mysql'),
    inline('python3 -c', 'python3?', '', PROGRAMS),
    inline('node -e', 'node|bun', '', PROGRAMS),
    inline('perl -e', 'perl', '', PROGRAMS),
    inline('ruby -e', 'ruby', '', PROGRAMS),
    inline('php -r', 'php', '', PROGRAMS),
    inline('lua -e', 'lua', '', PROGRAMS),
    { name: 'find', seeds: using('find|fd|xargs'), read: (line) => outcomeOf(judgedLine(home, line)) },
    saved('fuzz.mk', 'make -f fuzz.mk', MAKEFILES),
    saved('fuzz.sh', 'bash fuzz.sh a b', commandsIn('test/shell')),
    saved('app/package.json', 'cd app && npm test', [
      JSON.stringify({ scripts: { pretest: 'npm run a -- b', test: 'node a.js && yarn a', a: 'run-s a:*' } }),
    ]),
  ];
}
