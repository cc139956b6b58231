import { createHash } from 'node:crypto';
import { accessSync, constants, createReadStream, lstatSync, openSync, type Stats } from 'node:fs';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { FileView } from '../../core/file-view.ts';
import { expandHome } from '../../core/locations.ts';
import { resolvePath } from '../../core/paths.ts';
import { pidsHolding } from '../../core/processes.ts';
import { labelOf } from '../process-facts.ts';
import { RecordStore } from '../undo/store.ts';
import { moveIn, OPEN_PLAINLY, versionOf } from '../vault.ts';
import { whyProtected } from './protected-files.ts';
import { protectedProcesses } from './protected-processes.ts';
import type { RequestTo } from './request.ts';
import { surveyScene } from './scene.ts';
import { listing, Refusal, type Site, type Step } from './step.ts';

const MAX_GIB = 1;

export async function quarantine(request: RequestTo<'quarantine'>, site: Site): Promise<Step> {
  const resolved = resolvePath(expandHome(request.path, site.locations.userHome), new FileView(), { follow: false });
  const path = resolved.real;
  const protection = whyProtected(resolved, site);
  if (protection) throw new Refusal(`${path} ${protection}; only a person may move it, by hand`);
  const denial = site.policyRefusal(path) ?? site.policyRefusal(resolved.spelt);
  if (denial !== undefined) throw new Refusal(denial);
  const stats = movable(path);
  const sha256 = await hashOf(path);

  const scene = await surveyScene();
  const holders = pidsHolding([path]);
  const everyone = [...scene.processes.values()];
  const runners = everyone.filter(({ program, words }) => program === path || words.slice(0, 2).includes(path));
  const roles = protectedProcesses(scene, site.protect);
  const needy = runners.find(({ pid }) => roles.has(pid));
  if (needy) throw new Refusal(`${path} is the program of ${labelOf(needy)}, which is ${roles.get(needy.pid)}`);
  const users = everyone.filter((running) => runners.includes(running) || holders.includes(running.pid));

  const { size, uid, gid, mtime, mtimeMs } = stats;
  const mode = stats.mode & 0o7777;
  return {
    summary: `Quarantine ${path}`,
    preview: [
      `${size} bytes, mode ${mode.toString(8)}, user ${uid}, changed ${mtime.toISOString()}.`,
      `SHA-256 ${sha256}.`,
      ...listing('In use by these, which keep running', users.map(labelOf)),
      "Moves it into Guard's folder, where it is not executable.",
    ],
    identity: [path, versionOf(stats), sha256],
    run: () => {
      const store = new RecordStore(site.locations);
      const change = { action: 'quarantine', target: path, sha256, mode, uid, gid, modified_ms: mtimeMs } as const;
      const undo = store.recordThen(change, (id) => moveIn(path, stats, store.heldFile(id)));
      return { done: `Quarantined ${path}.`, undo };
    },
  };
}

function movable(path: string): Stats {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) throw new Refusal(`there is no file ${path}`);
  if (stats.isSymbolicLink()) throw new Refusal(`${path} is a symbolic link; name the file that it leads to`);
  if (!stats.isFile()) throw new Refusal(`${path} is not a regular file; folders and devices are not taken`);
  if (stats.nlink > 1) throw new Refusal(`${path} has other names (hard links), under which it would stay`);
  if (stats.size > MAX_GIB * 2 ** 30) throw new Refusal(`${path} is larger than ${MAX_GIB} GiB`);
  if (![0, stats.uid].includes(process.geteuid?.() ?? -1)) throw new Refusal(`${path} belongs to another user`);
  accessSync(dirname(path), constants.W_OK);
  return stats;
}

async function hashOf(path: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(path, { fd: openSync(path, OPEN_PLAINLY) }), hash);
  return hash.digest('hex');
}
