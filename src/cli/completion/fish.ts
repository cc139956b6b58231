import type { Flag, Place, Values } from './tree.ts';

export function fish(places: readonly Place[]): string {
  return `function __guard_at
  set -l place guard
  for word in (commandline -opc)[2..-1]
    contains -- "$place $word" ${places.map(({ path }) => quote(path)).join(' ')}; and set place "$place $word"
  end
  test "$place" = "$argv"
end
complete -c hermes-guard -w guard
complete -c guard -f
${places.flatMap(linesOf).join('\n')}`;
}

function linesOf({ path, subcommands, flags, operands }: Place): string[] {
  return [
    ...subcommands.map(({ name, description }) => `-a ${name} -d ${quote(description)}`),
    ...flags.map(flagOf),
    ...(operands.length > 0 ? [offer(operands)] : []),
  ].map((rest) => `complete -c guard -n '__guard_at ${path}' ${rest}`);
}

function flagOf({ names, description, values }: Flag): string {
  const spellings = names.map((name) => (name.startsWith('--') ? `-l ${name.slice(2)}` : `-s ${name.slice(1)}`));
  return [...spellings, ...(values ? ['-r', offer(values)] : []), '-d', quote(description)].join(' ');
}

function offer(values: Values): string {
  if (values === 'files') return '-F';
  return `-f -a ${quote(values === 'folders' ? '(__fish_complete_directories)' : values.join(' '))}`;
}

/** Unlike other shells, fish has escapes inside single quotes. */
function quote(text: string): string {
  return `'${text.replace(/[\\']/g, '\\$&')}'`;
}
