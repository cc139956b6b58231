// The processes that a signal would reach. They are looked up with ps and pgrep, which send none.
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import { type Meter, Unmeasurable } from './meter.ts';
import type { Step } from './steps.ts';
import { counted, linesOf, naming } from './wording.ts';

const SIGNAL = /^-(?:\d+|(?:SIG)?[A-Z]{3,}\d?)$/;
/** Linux keeps this much of a program's name. */
const NAME_LENGTH = process.platform === 'linux' ? 15 : undefined;
const text = (short: string) => ({ type: 'string', short }) as const;
const flag = (short: string) => ({ type: 'boolean', short }) as const;

/** The options of pkill that mean the same to pgrep. */
const SELECTORS = {
  full: flag('f'),
  exact: flag('x'),
  'ignore-case': flag('i'),
  newest: flag('n'),
  oldest: flag('o'),
  parent: text('P'),
  pgroup: text('g'),
  euid: text('u'),
  uid: text('U'),
  terminal: text('t'),
};

export function signalling({ name, args }: Step, meter: Meter): string {
  if (args.some((word) => /\$[\w({!$]|`/.test(word))) throw new Unmeasurable('its target is not known yet');
  const words = name === 'kill' ? pidWords(args) : args.filter((word) => !SIGNAL.test(word));
  if (name === 'kill' && words.includes('-1')) return 'Signals every process that the user may signal.';
  const pids = (name === 'kill' ? byId : name === 'pkill' ? byPattern : byName)(words, meter);
  // Names only: the arguments of a process can hold secrets.
  const listing = pids.length > 0 ? meter.ask('ps', ['-o', 'pid=', '-o', 'comm=', '-p', pids.join(',')]) : '';
  const found = linesOf(listing).map((line) =>
    line.replace(/^\s*(\d+)\s+(.*)/, (_, pid: string, program: string) => `${basename(program)} (${pid})`),
  );
  return `Signals ${counted(found.length, 'process', 'processes')}${naming(found)}`;
}

/** Only the first word can be a signal: after it, `-9` is a process group. */
function pidWords(args: readonly string[]): string[] {
  const [first = ''] = args;
  const skipped = /^(?:-s|-n|--signal)$/.test(first) ? 2 : Number(first.startsWith('-'));
  return args.slice(skipped).filter((word) => word !== '--');
}

function byId(words: readonly string[], meter: Meter): string[] {
  return words.flatMap((word) => {
    if (!/^-?[1-9]\d*$/.test(word)) throw new Unmeasurable('only the shell knows which processes it means');
    return word.startsWith('-') ? pgrep(['-g', word.slice(1)], meter) : word;
  });
}

function byPattern(args: string[], meter: Meter): string[] {
  const options = { ...SELECTORS, signal: { type: 'string' }, echo: flag('e') } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const selectors = Object.entries(SELECTORS).flatMap(([name, { short }]) => {
    const value = values[name as keyof typeof SELECTORS];
    return typeof value === 'string' ? [`-${short}`, value] : value ? `-${short}` : [];
  });
  return pgrep([...selectors, '--', ...positionals], meter);
}

function byName(args: string[], meter: Meter): string[] {
  const options = { signal: text('s'), user: text('u'), quiet: flag('q'), verbose: flag('v'), wait: flag('w') };
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const names = positionals.map((name) =>
    basename(name)
      .slice(0, NAME_LENGTH)
      .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'),
  );
  const owner = values.user === undefined ? [] : ['-U', values.user];
  return names.length > 0 ? names.flatMap((name) => pgrep([...owner, '-x', '--', name], meter)) : pgrep(owner, meter);
}

function pgrep(args: readonly string[], meter: Meter): string[] {
  return linesOf(meter.ask('pgrep', args));
}
