import { known } from '../../arg.ts';
import type { Invocation } from '../invocation.ts';
import { use } from '../roles.ts';

/** `ps e` and `ps -E` print each process's environment, which is where Hermes keeps its keys. */
export function ps(run: Invocation): void {
  const [letters] = run.operands;
  const isAsked = run.operands.some((word) =>
    word.known ? /^[a-zA-Z]*e[a-zA-Z]*$/.test(word.text) : word === letters && word.shape === 'any',
  );
  if (!isAsked && !run.has('-E') && !run.values('-o').some(({ text }) => /\benv/.test(text))) return;
  run.is('system');
  run.note = 'it shows the environments of other processes';
  run.file('read', known('/proc/1/environ'), { denialsOnly: true });
}

/** Signal 0 only asks whether the process is there. */
export function kill(run: Invocation): void {
  const [first, ...others] = run.operands;
  const onlyAsks = first?.known && /^(?:-0|-l|-L|--list)$/.test(first.text);
  if (onlyAsks && others.every((word) => (word.known ? !word.text.startsWith('-') : word.shape !== 'any')))
    run.is('inspect');
}

export function sysctl(run: Invocation): void {
  if (run.operands.some((word) => !word.known || word.text.includes('='))) run.is('system');
}

/** For a program that shows a setting unless it is given this many words. */
export function setsWithOperands(count: number): (run: Invocation) => void {
  return (run) => {
    if (run.operands.length >= count || run.operands.some((word) => !word.known)) run.is('system');
  };
}

/** Formatting a device is a wipe. Formatting an image loses only that file. */
export function formats(run: Invocation): void {
  for (const operand of run.operands) {
    const isDevice = /^\/dev\/(?!loop|shm\/|null$)/.test(run.locate(operand)?.real ?? '');
    if (run.kinds.has('inspect')) use(run, isDevice ? 'text' : 'maybe-read', operand);
    else if (isDevice) run.forbidden = 'wipe';
    else use(run, operand.known ? 'maybe' : 'write', operand);
  }
}

/** `parted DEVICE print` and `parted -l` only look. */
export function parted(run: Invocation): void {
  const [, ...script] = run.operands;
  const onlyPrints =
    script.length > 0 && script.every(({ text }) => /^(?:print|p|free|all|unit|[kMGT]i?B|s)$/.test(text));
  if (onlyPrints) run.is('inspect');
  formats(run);
}

export function diskutil(run: Invocation): void {
  if (run.operands.some(({ text }) => /^(?:\/dev\/)?r?disk\d/.test(text))) run.forbidden = 'wipe';
}

/** What is mounted can be read and changed under its new name. */
export function mount(run: Invocation): void {
  if (run.operands.length === 0 && !run.has('-a')) run.is('inspect');
  for (const operand of run.operands) {
    if (run.locate(operand)?.type !== 'folder') use(run, 'maybe-read', operand);
    else for (const role of ['read-tree', 'write-tree'] as const) use(run, role, operand);
  }
}
