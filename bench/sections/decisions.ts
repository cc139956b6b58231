import { join } from 'node:path';
import { median, medianOver, milliseconds, padded, ratio, type Section } from '../figure.ts';
import { inPython, safetyNetFolder } from '../peers.ts';

interface SafetyNet {
  checkCommand(input: { command: string; cwd: string }): unknown;
}

export const decisions: Section = async (place, commands) => {
  const cwd = place.workspace;
  const guard = await place.guard();
  const { checkCommand }: SafetyNet = await import(join(safetyNetFolder(), 'dist/api.js'));

  const ours = medianOver(commands, (command) => guard.check({ tool: 'terminal', args: { command }, cwd }));
  const safetyNet = medianOver(commands, (command) => checkCommand({ command, cwd }));
  const nah = median(inPython(place, 'nah', padded(commands)));
  const hermes = median(inPython(place, 'hermes', padded(commands)));
  return [
    milliseconds(`Guard, median over ${commands.length} commands`, ours),
    milliseconds('cc-safety-net', safetyNet),
    milliseconds('nah', nah),
    milliseconds("Hermes's detector", hermes),
    ratio('Guard against the fastest peer', ours / Math.min(safetyNet, nah, hermes), 1 / 3),
  ];
};

export const roundTrip: Section = async (place, commands) => {
  const hermes = median(inPython(place, 'hermes', padded(commands)));
  const ours = median(inPython(place, 'plugin', padded(commands)));
  return [
    milliseconds('Round trip from the plugin, log line included', ours),
    milliseconds("Hermes's detector", hermes),
    ratio("Round trip against Hermes's detector", ours / hermes, 1),
  ];
};
