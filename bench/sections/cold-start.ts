import { join } from 'node:path';
import { mediansInTurn, milliseconds, ratio, type Section } from '../figure.ts';
import { safetyNetFolder } from '../peers.ts';
import { GUARD } from '../place.ts';

const ROUNDS = 60;
const COMMAND = 'git log --oneline | head -5';

export const coldStart: Section = async (place) => {
  const hook = join(safetyNetFolder(), 'dist/bin/cc-safety-net.js');
  const input = JSON.stringify({
    hook_event_name: 'pre_tool_call',
    tool_name: 'terminal',
    tool_input: { command: COMMAND },
    cwd: place.workspace,
  });
  const [bare = 0, ours = 0, safetyNet = 0] = mediansInTurn(ROUNDS, [
    () => place.run(process.execPath, ['-e', '0']),
    () => place.run(process.execPath, [GUARD, 'check', '--command', COMMAND]),
    () => place.run(process.execPath, [hook, 'hook', '--hermes-agent'], { input }),
  ]);
  return [
    milliseconds('guard check', ours),
    milliseconds('node -e 0', bare),
    milliseconds("cc-safety-net's hook", safetyNet),
    ratio('Guard against node -e 0', ours / bare, 2),
    ratio("Guard against cc-safety-net's hook", ours / safetyNet, 1),
  ];
};
