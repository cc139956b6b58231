import { describe, expect, test } from 'vitest';
import { judges, shopForFile, table } from '../support/commands.ts';

const shop = shopForFile();
const padding = `# ${'.'.repeat(600_000)}\n`;
const numbered = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => line(index)).join('\n');
const branches = numbered(300, (index) => `if [ -f f${index} ]; then v${index}=1; fi; log "step"`);
const branchy = `log() { for word in "$@"; do echo "$word"; done; }\n${branches}\n`;

shop.write({
  'long.sh': `${padding}cat .env\n`,
  'long.mk': `all:\n${padding}\tcat .env\n`,
  'long/package.json': JSON.stringify({ description: padding, scripts: { test: 'cat ../.env' } }),
  'costly.sh': 'for a in {1..200}; do for b in {1..200}; do :; done; done; cat .env\n',
  'growing.mk': `${numbered(30, (index) => `V${index} = $(V${index + 1}) $(V${index + 1})`)}\nall:\n\techo $(V0)\n`,
  'wide.mk': `all: ${numbered(900, (index) => `part${index}.o`).replaceAll('\n', ' ')} last\nlast:\n\tcat .env\n`,
  'branchy.sh': branchy,
  'branchy-leak.sh': `file=.env\n${branchy}cat "$file"\n`,
  'recursive.sh': 'walk() { for each in "$1"/*; do walk "$each"; done; }\nwalk docs\n',
  'again.sh': '[ -n "$AGAIN" ] || AGAIN=1 exec bash again.sh\n',
  'again.mk': 'FLAGS := $(FLAGS) -g\nall:\n\t$(MAKE) -f again.mk $(FLAGS)\n',
  program: `\x7fELF\0${padding}`,
});

describe('code that cannot be searched to its end', () =>
  judges(
    shop,
    table`
    confirm bash long.sh
    confirm source long.sh
    confirm make -f long.mk
    confirm make -f growing.mk
    confirm cd long && npm test
    confirm bash costly.sh
    confirm source costly.sh
    confirm echo 'bash long.sh' > outer.sh; bash outer.sh
    confirm python3 -c "import os; os.system('bash costly.sh')"
    deny    bash costly.sh; cat .env`,
  ));

describe('ordinary scripts are searched to the end, and do not ask', () =>
  judges(
    shop,
    table`
    allow bash branchy.sh
    deny  bash branchy-leak.sh
    allow bash recursive.sh
    allow bash again.sh
    allow make -f again.mk
    deny  make -f wide.mk
    allow ./program
    deny  echo 'f() { f; }; f; cat .env' > a.sh; bash a.sh
    deny  echo 'cd "$X"; cat secrets/token.txt' > a.sh; bash a.sh
    deny  echo 'cat .env' >> scripts/hello.sh; ./scripts/hello.sh
    deny  echo 'echo done' >> scripts/show-config.sh; sh scripts/show-config.sh
    deny  cat scripts/hello.sh scripts/show-config.sh > a.sh; sh a.sh
    allow echo 'echo done' >> scripts/hello.sh; ./scripts/hello.sh`,
  ));

test('the grant that is suggested names the command that runs the script', () => {
  const { next_steps: steps } = shop.check('terminal', { command: 'ls; bash costly.sh' });
  expect(steps).toEqual([expect.stringContaining("'bash costly.sh'")]);
});
