import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mediansInTurn, milliseconds, ratio, type Section, timed } from '../figure.ts';

const FOLDERS = 5000;
const FILES_IN_EACH = 20;
const ROUNDS = 7;

export const search: Section = async (place) => {
  for (let folder = 0; folder < FOLDERS; folder++) {
    const path = join(place.workspace, `packages/p${folder % 100}/src/m${folder}`);
    mkdirSync(path, { recursive: true });
    for (let file = 0; file < FILES_IN_EACH; file++) writeFileSync(join(path, `f${file}.ts`), 'export {};\n');
  }
  const guard = await place.guard();
  const expect = (verdict: string): void => {
    const { decision } = guard.check({ tool: 'terminal', args: { command: 'grep -r needle .' }, cwd: place.workspace });
    if (decision !== verdict) throw new Error(`the search should be ${verdict}, but is ${decision}`);
  };

  const first = timed(() => expect('allow'));
  const [repeated = 0, grep = 0] = mediansInTurn(ROUNDS, [
    () => expect('allow'),
    () => place.run('grep', ['-r', 'needle', '.'], { statuses: [1] }),
  ]);
  // What makes the repeat fast must not hide a new file.
  writeFileSync(join(place.workspace, 'packages/p7/src/m4007/.env'), '');
  expect('deny');
  return [
    milliseconds(`Deciding grep -r over ${FOLDERS * FILES_IN_EACH} files, first`, first),
    milliseconds('Repeated', repeated),
    milliseconds('grep -r itself', grep),
    ratio('Repeated against grep -r', repeated / grep, 1),
  ];
};
