import { median, ratio, type Section } from '../figure.ts';
import { inPython } from '../peers.ts';

const LIMIT_MB = 100;

export const memory: Section = async (place, commands) => {
  const samples = inPython(place, 'memory', commands);
  const peak = Math.max(...samples);
  const quarter = (index: number): number =>
    median(samples.slice((index * samples.length) / 4, ((index + 1) * samples.length) / 4));
  return [
    {
      name: "The child's peak over 100,000 decisions",
      value: peak,
      unit: 'MB',
      target: { text: `under ${LIMIT_MB}`, isMet: peak < LIMIT_MB },
    },
    ratio('Last quarter against the second', quarter(3) / quarter(1), 1.1),
  ];
};
