import { existsSync } from 'node:fs';
import type { Gate } from '../../gate/gate.ts';
import { type Finding, failed, passed } from './finding.ts';
import { checkWatcher } from './watcher.ts';

/** `further` checks are made only of a policy that loads. */
export function checkPolicy(gate: Gate, install: string, further: () => Finding[] = () => []): Finding[] {
  const { policy, hermesHome } = gate.locations;
  const faults = gate.faults();
  if (faults.length === 0)
    return [
      passed('policy', `The policy ${policy} and the grants load.`),
      ...further(),
      ...checkWatcher(gate.parts?.watcher, hermesHome),
    ];
  const fix = existsSync(policy) ? 'Correct the file. No restart is needed.' : `Run "${install} --workspace DIR".`;
  return faults.map((fault) => failed('policy', fault, fix));
}
