import { shellQuote } from '../../core/text.ts';
import type { Flag, Place, Values } from './tree.ts';

/** Works both when sourced and as the file `_guard` in `fpath`. */
export function zsh(places: readonly Place[]): string {
  return `#compdef guard hermes-guard
_guard() {
  local place=guard
  while (( CURRENT > 2 )); do
    case "$place $words[2]" in
      ${places.map(({ path }) => shellQuote(path)).join('|')}) place+=" $words[2]"; shift words; (( CURRENT-- )) ;;
      *) break ;;
    esac
  done
  case $place in
    ${places.map(caseOf).join('\n    ')}
  esac
}
if [[ $zsh_eval_context[-1] == loadautofunc ]]; then _guard "$@"; else compdef _guard guard hermes-guard; fi`;
}

function caseOf({ path, subcommands, flags, operands }: Place): string {
  const described = subcommands.map(({ name, description }) => `${name}\\:${description.replace(/\W/g, '\\$&')}`);
  const specs = [
    ...flags.flatMap(specsOf),
    ...(described.length > 0 ? [`1:command:((${described.join(' ')}))`] : []),
    ...(operands.length > 0 ? [`*:value:${offer(operands)}`] : []),
  ].map(shellQuote);
  return `${shellQuote(path)}) _arguments : \\\n      ${specs.join(' \\\n      ')} ;;`;
}

function specsOf({ names, description, values }: Flag): string[] {
  const explanation = `[${description.replace(/[[\]\\:]/g, '\\$&')}]`;
  return names.map((name) => (values ? `*${name}=${explanation}:value:${offer(values)}` : `${name}${explanation}`));
}

function offer(values: Values): string {
  if (typeof values === 'string') return values === 'files' ? '_files' : '_files -/';
  return values.length > 0 ? `(${values.join(' ')})` : ' ';
}
