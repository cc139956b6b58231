import { shellQuote } from '../../core/text.ts';
import type { Place, Values } from './tree.ts';

/** Keeps to what bash 3.2 has, and needs no bash-completion package. */
export function bash(places: readonly Place[]): string {
  return `_guard() {
  local place=guard word offer current=\${COMP_WORDS[COMP_CWORD]} previous=\${COMP_WORDS[COMP_CWORD-1]}
  for word in "\${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    case "$place $word" in ${places.map(({ path }) => shellQuote(path)).join('|')}) place="$place $word" ;; esac
  done
  # Bash splits --flag=value into three words.
  if [[ $current == = ]]; then current=; elif [[ $previous == = ]]; then previous=\${COMP_WORDS[COMP_CWORD-2]}; fi
  case "$place:$previous:$current" in
    ${places.flatMap(casesOf).join('\n    ')}
  esac
  COMPREPLY=()
  while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen "\${offer[@]}" -- "$current")
}
complete -o filenames -F _guard guard hermes-guard`;
}

function casesOf({ path, subcommands, flags, operands }: Place): string[] {
  const entry = (pattern: string, values: Values): string => `'${path}':${pattern}) offer=(${offer(values)}) ;;`;
  const flagNames = flags.flatMap(({ names }) => names);
  return [
    ...flags.flatMap(({ names, values }) => (values ? names.map((name) => entry(`${name}:*`, values)) : [])),
    entry('*:-*', flagNames),
    entry('*', subcommands.length > 0 ? subcommands.map(({ name }) => name) : operands),
  ];
}

function offer(values: Values): string {
  return values === 'files' ? '-f' : values === 'folders' ? '-d' : `-W ${shellQuote(values.join(' '))}`;
}
