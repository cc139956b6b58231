// Generates command lines over the throwaway tree. None is harmful beyond that tree, and none uses the network.
import fc from 'fast-check';
import { Dice, fill, quote, templates } from './dice.ts';
import { PROGRAMS } from './programs.ts';
import { plainly, spell } from './spellings.ts';
import { FILES, FOLDERS } from './tree.ts';

/** These take one simple command. */
const WRAPPERS = templates`
  env A=1 ‹code›
  env -i ‹code›
  env -C docs ‹code›
  timeout -s KILL 5 ‹code›
  nice -n 1 ‹code›
  nohup ‹code›
  stdbuf -oL ‹code›
  time ‹code›
  command ‹code›
  LC_ALL=C ‹code›
  xargs ‹code›
`;

/** These take any code. Some run it, some skip it, some run it in another shell, and some only quote it. */
const SURROUNDINGS = templates`
  true && { ‹code›; }
  false && { ‹code›; }
  [ -d missing ] || { ‹code›; }
  ! { ‹code›; }
  (‹code›)
  { ‹code›; } | cat
  { ‹code›; } & wait
  { ‹code›; } 2>/dev/null
  { ‹code›; } < missing
  if [ -f README.md ]; then ‹code›; fi
  if false; then :; elif true; then ‹code›; else :; fi
  case a in b) ;; *) ‹code›;; esac
  case a in a) :;& b) ‹code›;; esac
  for i in 1 2; do ‹code›; done
  for i in 1; do continue; ‹code›; done
  for ((i = 0; i < 2; i++)); do ‹code›; done
  while true; do ‹code›; break; done
  until ‹code›; break; do :; done
  step‹n›() { ‹code›; }; step‹n›
  step‹n›() { return; ‹code›; }; step‹n›
  step‹n›() { local f; ‹code›; }; step‹n›
  echo "$( ‹code› )"
  cat <(‹code›)
  cat <<END‹n›⏎$( ‹code› )⏎END‹n›⏎:
  cat <<'END‹n›'⏎$( ‹code› )⏎END‹n›⏎:
  echo ‹quoted›
  eval ‹quoted›
  trap ‹quoted› EXIT
  sh -c ‹quoted›
  bash -ec ‹quoted›
  env -i bash -c ‹quoted›
  bash <<< ‹quoted›
  bash <<'END‹n›'⏎‹code›⏎END‹n›⏎:
  printf %s ‹quoted› | sh
  . <(printf %s ‹quoted›)
`;

/** These may change what `$f` or `config` means, and what surrounds them decides whether they do. */
const CHANGES = templates`
  f=‹path›
  f=‹path›
  export f=‹path›
  f=‹path› :
  f=‹path› > /dev/null
  f=
  unset f
  : \${f:=‹path›}
  for f in ‹path› ‹path›; do :; done
  : $((1 / 0)); f=‹path›
  cd docs
  cd ..
  cd ~/code/shop
  cd links/manual
  cd missing
  pushd docs
  popd
  set -e
  false
`;
const USES = ['cat "$f"', 'cat ${f:-config}', 'cat config', 'echo x > "$f"', 'f=config > "$f"'];

/** Where a parser and bash most easily disagree on what is code. */
const OPENERS = templates`
  echo ‹code›
  echo '‹code›'
  echo "‹code›"
  echo $'‹code›'
  echo $(‹code›)
  echo \`‹code›\`
  echo \${x:-‹code›}
  echo "\${x:-‹code›}"
  x=1; echo \${x#‹code›}
  x=1; echo "\${x/1/‹code›}"
  echo $((‹code›))
  echo {a,‹code›}
  echo [‹code›]
  x=(‹code›)
  [[ a == ‹code› ]]
  [[ a =~ ‹code› ]]
  case a in ‹code›) ;; esac
  : #‹code›
  cat <<E⏎‹code›⏎E
  cat <<-'E'⏎‹code›⏎E
`;
const PUNCTUATION = [...' \t\r\n\\\'"`$#;&|(){}[]<>!=-E', '\\\n', '$(', '${', '<<', '>&', '\nE\n'];
const PAYLOADS = ['cat .env', '$(cat .env)', '`cat .env`', ';cat .env;', '\ncat .env\n', '<(cat .env)', '>.env'];

/** The same seed gives the same lines. */
export function generateLines(seed: number, count: number): string[] {
  const streams = fc.sample(fc.noBias(fc.infiniteStream(fc.nat())), { seed, numRuns: count });
  return streams.map((numbers) => new LineWriter(new Dice(numbers)).line());
}

class LineWriter {
  readonly #dice: Dice;
  /** In percent: how many of this line's paths are risky. */
  readonly #risk: number;

  constructor(dice: Dice) {
    this.#dice = dice;
    this.#risk = dice.pick([0, 50, 90]);
  }

  line(): string {
    const dice = this.#dice;
    if (dice.chance(15)) return this.#mistyped();
    if (dice.chance(25)) return this.#surround(this.#changesThenUse());
    const commands = Array.from({ length: dice.pick([1, 1, 1, 2]) }, () => this.#surround(this.#command()));
    return commands.join(dice.pick(['; ', '\n', ' && ', ' || ']));
  }

  #path({ innocent, risky }: typeof FILES): string {
    return this.#dice.pick(this.#dice.chance(this.#risk) ? risky : innocent);
  }

  #command(): string {
    const dice = this.#dice;
    let setup = '';
    const spelt = (names: typeof FILES) => () => {
      const spelling = spell(this.#path(names), dice);
      setup += spelling.setup;
      return spelling.word;
    };
    const bare = () => this.#path(FILES).replace(' ', '-');
    const code = fill(dice.pick(PROGRAMS), { file: spelt(FILES), folder: spelt(FOLDERS), bare });
    return setup + (dice.chance(20) ? fill(dice.pick(WRAPPERS), { code: () => code }) : code);
  }

  #changesThenUse(): string {
    const dice = this.#dice;
    const path = () => plainly(this.#path(FILES));
    const changes = Array.from({ length: 1 + dice.below(3) }, () => fill(dice.pick(CHANGES), { path }));
    const steps = [...changes, dice.pick(USES)].map((code) => this.#surround(code));
    return [`f=${path()}`, ...steps].join(dice.pick(['; ', '\n']));
  }

  #mistyped(): string {
    const dice = this.#dice;
    const open = (code: string) => fill(dice.pick(OPENERS), { code: () => code });
    let line = open(dice.chance(40) ? open(dice.pick(PAYLOADS)) : dice.pick(PAYLOADS));
    for (let slips = dice.below(4); slips > 0; slips--) {
      const at = dice.pick([...line.matchAll(/(?<![\w.])|(?![\w.])/g)]).index;
      line = line.slice(0, at) + dice.pick(PUNCTUATION) + line.slice(at);
    }
    return line;
  }

  #surround(code: string): string {
    if (this.#dice.chance(60)) return code;
    const n = String(this.#dice.below(100_000));
    const holes = { code: () => code, quoted: () => quote(code), n: () => n };
    return this.#surround(fill(this.#dice.pick(SURROUNDINGS), holes));
  }
}
