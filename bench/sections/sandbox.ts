import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { locate } from '../../src/core/locations.ts';
import { Judge } from '../../src/gate/judge.ts';
import { wrap } from '../../src/sandbox/backend/wrap.ts';
import { confine } from '../../src/sandbox/plan/confine.ts';
import { mediansInTurn, milliseconds, ratio, type Section } from '../figure.ts';
import { sandboxRuntime } from '../peers.ts';
import { GUARD } from '../place.ts';

const FOLDERS = 1000;
const FILES_IN_EACH = 10;
const BARE = '--ro-bind / / --dev /dev --proc /proc --unshare-all'.split(' ');

export const sandbox: Section = async (place) => {
  const { workspace, env } = place;
  const peer = sandboxRuntime();
  for (let folder = 0; folder < FOLDERS; folder++) {
    const path = join(workspace, `packages/p${folder % 20}/src/m${folder}`);
    mkdirSync(path, { recursive: true });
    for (let file = 0; file < FILES_IN_EACH; file++) writeFileSync(join(path, `f${file}.ts`), 'export {};\n');
  }
  writeFileSync(join(workspace, '.env'), 'KEY=1\n');
  const settings = join(place.home, 'srt.json');
  const filesystem = { denyRead: ['**/.env', '~/.ssh'], allowWrite: ['.', '/tmp'], denyWrite: [] };
  writeFileSync(settings, JSON.stringify({ filesystem, network: { allowedDomains: [], deniedDomains: [] } }));

  // As the plugin's child does for each command.
  const judge = new Judge(locate({}, env));
  const plan = (): string[] => wrap(confine(judge, { channel: 'cli' }, workspace, { env }));
  const confined = (command: readonly string[], status = 0): void => {
    const [program = '', ...args] = [...plan(), ...command];
    place.run(program, args, { statuses: [status] });
  };
  const [plain = 0, bare = 0, enforced = 0, planning = 0] = mediansInTurn(101, [
    () => place.run('true', []),
    () => place.run('bwrap', [...BARE, 'true']),
    () => confined(['true']),
    plan,
  ]);
  const [cold = 0, theirs = 0] = mediansInTurn(9, [
    () => place.run(process.execPath, [GUARD, 'run', '--', 'true']),
    () => place.run(process.execPath, [peer, '--settings', settings, 'true']),
  ]);
  // What makes the repeat fast must not hide a new file.
  writeFileSync(join(workspace, 'packages/p7/src/m407/.env'), 'KEY=1\n');
  confined(['cat', 'packages/p7/src/m407/.env'], 1);

  const added = enforced - plain;
  return [
    milliseconds(`Added to a command, among ${FOLDERS * FILES_IN_EACH} files`, added),
    milliseconds('Of that, planning', planning),
    milliseconds('A bare bubblewrap start', bare),
    milliseconds("sandbox-runtime's command", theirs),
    milliseconds('A cold guard run', cold),
    ratio('Added against bare bubblewrap', added / bare, 3),
    ratio('Added against sandbox-runtime', added / theirs, 0.2),
  ];
};
