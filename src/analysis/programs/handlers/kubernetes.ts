import { WHOLE_TREE } from '../../../core/access.ts';
import { type Arg, known, leadOf } from '../../arg.ts';
import { useUrl } from '../addresses.ts';
import type { Invocation } from '../invocation.ts';
import { use } from '../roles.ts';
import { startElsewhere } from './elsewhere.ts';
import { transfer } from './transfer.ts';

export function kubectlSources(run: Invocation): void {
  for (const list of run.values('-f', '--from-file')) useSources(run, list);
}

export function kubectlGet(run: Invocation): void {
  kubectlSources(run);
  const words = run.parsed.rest;
  const namesSecrets = words.some((word) => !word.known || /(?:^|[,/])secrets?(?:$|[,./?])/i.test(word.text));
  const showsValues = words.some(({ text }) => /^--(?:raw|template)/.test(text));
  if (!namesSecrets || !(showsValues || run.values('-o').some(({ text }) => !/^(?:name|wide)$/.test(text)))) return;
  run.is('system');
  run.note = 'it can print credentials';
}

export function kubectlExec(run: Invocation): void {
  startElsewhere(run, run.operands.slice(run.parsed.terminator ?? 1));
}

export function kubectlCopy(run: Invocation): void {
  // In `namespace/pod:path`, the slash does not make it a local name.
  const operands = run.operands.map((arg) => (arg.known ? known(arg.text.replace(/^[\w-]+\/(?=[\w.-]+:)/, '')) : arg));
  transfer(run, { tree: WHOLE_TREE }, operands);
}

export function helmValues(run: Invocation): void {
  for (const list of run.values('--values')) useSources(run, list);
  for (const operand of run.operands) {
    const isChart = operand === run.operands.at(-1) && run.locate(operand)?.type === 'folder';
    use(run, isChart ? 'read-tree' : 'maybe-read', operand);
  }
}

/** Files, folders or URLs with commas between them, each perhaps after `key=`. */
function useSources(run: Invocation, list: Arg): void {
  for (const source of list.known ? list.text.split(',').map(known) : [list]) {
    if (/^\w+:\/\//.test(leadOf(source))) useUrl(run, source);
    else use(run, 'read-tree', source.known ? known(source.text.replace(/^[^=/]*=/, '')) : source);
  }
}
