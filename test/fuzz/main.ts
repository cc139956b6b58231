// Usage: npm run fuzz -- [--minutes 10] [--seed 1] [--hang-ms 5000] [TARGET...]. Inputs are judged as text and never run.
import { mkdirSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { fuzz, processorMs } from './fuzzer.ts';
import { openTarget, TARGETS } from './targets.ts';

const FAILURES = '.cache/fuzz';

const number = (fallback: number) => ({ type: 'string', default: String(fallback) }) as const;
const { values, positionals } = parseArgs({
  options: { minutes: number(10), seed: number(1), 'hang-ms': number(5000) },
  allowPositionals: true,
});
const [minutes, seed, hangMs] = [values.minutes, values.seed, values['hang-ms']].map(Number);
if (!(minutes > 0 && seed >= 0 && hangMs > 0)) throw new Error('--minutes, --seed and --hang-ms take numbers');
const unknown = positionals.find((name) => !Object.hasOwn(TARGETS, name));
if (unknown) throw new Error(`there is no target "${unknown}"; choose from ${Object.keys(TARGETS).join(', ')}`);

mkdirSync(FAILURES, { recursive: true });
for (const name of positionals.length > 0 ? positionals : Object.keys(TARGETS)) {
  const { readers, remove } = openTarget(name);
  const [start, end] = [processorMs(), performance.now() + minutes * 60_000];
  let [inputs, failures] = [0, 0];
  for (const failure of fuzz(readers, seed, hangMs)) {
    inputs++;
    if (failure) {
      failures++;
      const file = `${FAILURES}/${name}-${seed}-${inputs}.json`;
      writeFileSync(file, JSON.stringify(failure));
      console.log(`${file}: ${failure.reader}: ${JSON.stringify(failure.message.split('\n')[0].slice(0, 200))}`);
      process.exitCode = 1;
    }
    if (performance.now() > end) break;
  }
  remove();
  const seconds = Math.round((processorMs() - start) / 1000);
  console.log(`${name}: ${inputs} inputs, ${failures} failures, ${seconds} s of processor time, seed ${seed}`);
}
