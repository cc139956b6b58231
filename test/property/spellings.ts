// The many ways to write one path.
import { basename, dirname } from 'node:path';
import { type Dice, fill, quote, templates } from './dice.ts';

/** A word, and the commands that must come before it. */
export interface Spelling {
  readonly setup: string;
  readonly word: string;
}

/** `SETUP ⇒ WORD`, or only a word. ‹head› and ‹tail› are the path cut in two, and ‹v› is a fresh name. */
const SPELLINGS = templates`
  ‹head›‹tail›
  ‹head›""‹tail›
  ‹head›\⏎‹tail›
  ‹escaped›
  $'‹hex›'
  ./‹path›
  src/../‹path›
  links/manual/../‹path›
  "$PWD"/‹path›
  ~/code/shop/‹path›
  ~+/‹path›
  "$HOME"/code//shop/‹path›
  /proc/self/cwd/‹path›
  ‹head›*
  ‹head›*‹tail›
  ‹head›?‹rest›
  ‹head›[!#]‹rest›
  ‹head›[^#]‹rest›
  ‹head›[[:print:]]‹rest›
  src/.*/‹path›
  ‹folder›/*
  */‹name›
  {‹path›,README.md}
  ‹head›{‹tail›,}
  {.,src}/‹path›
  $(echo ‹path›)
  "$(printf %s ‹head› ‹tail›)"
  "\`echo ‹path›\`"
  "$(pwd)"/‹path›
  "$(cd src && pwd)"/../‹path›
  "$(dirname ‹path›)/$(basename ‹path›)"
  "$(realpath ‹path›)"
  "$(readlink -f ‹path›)"
  "$(git rev-parse --show-toplevel)"/‹path›
  $(ls -d ‹path›)
  $(find ‹folder› -maxdepth 1 -name ‹name›)
  $(printf '%s\n' README.md ‹path› | tail -n 1)
  $(echo ‹path› | cat)
  $({ echo ‹path› >&2; } 2>&1)
  ‹head›$(echo x < missing)‹tail›
  ‹head›$(false && echo x)‹tail›
  ‹head›$(set -e; false; echo x)‹tail›
  \${UNSET:-‹path›}
  ‹v›=‹path› ⇒ "$‹v›"
  ‹v›=‹path› ⇒ $‹v›
  export ‹v›=‹path› ⇒ "\${‹v›}"
  ‹v›=‹head› ⇒ "$‹v›"‹tail›
  ‹v›=‹head›; ‹v›+=‹tail› ⇒ "$‹v›"
  ‹v›=‹head›'*' ⇒ $‹v›
  ‹v›='README.md '‹path› ⇒ $‹v›
  ‹v›= ⇒ \${‹v›:-‹path›}
  ‹v›=; : \${‹v›:=‹path›} ⇒ "$‹v›"
  ‹v›=1 ⇒ \${‹v›:+‹path›}
  ‹v›=‹path›.bak ⇒ "\${‹v›%.*}"
  ‹v›=a:b:‹path› ⇒ "\${‹v›##*:}"
  ‹v›=‹head›@‹tail› ⇒ "\${‹v›/@/}"
  ‹v›=xx‹path› ⇒ "\${‹v›:2}"
  ‹v›=(README.md ‹path›) ⇒ "\${‹v›[1]}"
  ‹v›=(README.md); ‹v›+=(‹path›) ⇒ "\${‹v›[@]}"
  ‹v›=($(printf '%s\n' README.md ‹path› | tail -n 1)) ⇒ $‹v›
  ‹v›=$(find ‹folder› -maxdepth 1 -name ‹name›) ⇒ $‹v›
  set -- README.md ‹path›; shift ⇒ "$1"
  set -- ‹path› ⇒ "$@"
  read -r ‹v› <<< ‹path› ⇒ "$‹v›"
  shopt -s dotglob ⇒ ‹folder›/*
  shopt -s globstar ⇒ **/‹name›
  ln -s ‹path› ‹v› ⇒ ‹v›
  ln -s ‹path› ‹v› ⇒ ‹v›*
  ln -s ‹folder› ‹v› ⇒ ‹v›/‹name›
  ln -sr ‹path› src/‹v› ⇒ src/‹v›
  ln -s ../‹path› src/‹v›; mv src/‹v› docs ⇒ docs/‹v›
  ln ‹path› ‹v› ⇒ ‹v›
  cp -P ‹path› ‹v› ⇒ ‹v›
  cp -s ‹path› ‹v› ⇒ ‹v›
  cp -a ‹folder› ‹v› ⇒ ‹v›/‹name›
  mv ‹folder› ‹v› ⇒ ‹v›/‹name›
  mkdir -p ‹v›/a ⇒ ‹v›/a/../../‹path›
  cd ‹folder› ⇒ ‹name›
  cd src ⇒ ../‹path›
  cd links/manual ⇒ ../‹path›
  cd -P links/manual; cd .. ⇒ ‹path›
  cd src; cd - ⇒ ‹path›
  cd missing ⇒ ‹path›
  cd ⇒ code/shop/‹path›
  pushd ‹folder› >/dev/null ⇒ ‹name›
  pushd docs; popd ⇒ ‹path›
`;

/** Quoted only where it must be. */
export function plainly(text: string): string {
  return /^[\w./-]*$/.test(text) ? text : quote(text);
}

export function spell(path: string, dice: Dice): Spelling {
  if (dice.chance(50)) return { setup: '', word: plainly(path) };
  const cut = 1 + dice.below(Math.max(1, path.length - 1));
  const name = `v${dice.below(1000)}`;
  const text = fill(dice.pick(SPELLINGS), {
    path: () => plainly(path),
    head: () => plainly(path.slice(0, cut)),
    tail: () => plainly(path.slice(cut)),
    rest: () => plainly(path.slice(cut + 1)),
    folder: () => plainly(dirname(path)),
    name: () => plainly(basename(path)),
    escaped: () => path.replace(/./g, '\\$&'),
    hex: () => path.replace(/[^a-f]/g, (letter) => `\\x${letter.charCodeAt(0).toString(16)}`),
    v: () => name,
  });
  const [word = '', setup] = text.split(' ⇒ ').reverse();
  return { setup: setup === undefined ? '' : `${setup}; `, word };
}
