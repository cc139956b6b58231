// One update at a time. A killed holder is noticed at once, and taking the lock needs no free space.

import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makePrivateFolder } from '../core/private-folder.ts';
import { inspect } from '../core/processes.ts';
import { UpdateError } from './error.ts';
import type { Site } from './site.ts';

/** An empty file named for a process: its pid and when it started. */
const CLAIM = /^lock-(\d+)-(\d+)$/;
/** Hermes's own lock: a pid and a time in seconds, on two lines. */
const MARKER = '.hermes-update-in-progress';
const MARKER_LIFE_MS = 20 * 60_000;

/** The pid of another update that is running, whether Guard's or Hermes's. */
export function lockHolder(site: Site): number | undefined {
  const claims = otherClaims(site);
  // A marker left with a dead claim is Guard's own, whoever has that pid after a restart.
  const isHermes = (pid: number): boolean => pid !== process.pid && claims.every((claim) => claim.pid !== pid);
  return claims.find(({ isLive }) => isLive)?.pid ?? markers(site).flatMap(markerHolder).find(isHermes);
}

export async function withLock<Result>(site: Site, work: () => Promise<Result>): Promise<Result> {
  const claim = join(site.controlFolder, `lock-${process.pid}-${inspect(process.pid)?.started ?? 0}`);
  makePrivateFolder(site.controlFolder);
  // Claiming before looking means that of two contenders, at least one sees the other.
  writeFileSync(claim, '');
  try {
    const holder = lockHolder(site);
    if (holder) throw new UpdateError(`Another update of Hermes is running (pid ${holder}). Wait until it ends.`);
    return await withMarkers(site, () => {
      for (const { file } of otherClaims(site).filter(({ isLive }) => !isLive)) rmSync(file, { force: true });
      return work();
    });
  } finally {
    rmSync(claim, { force: true });
  }
}

/** Keeps `hermes update` out meanwhile. */
async function withMarkers<Result>(site: Site, work: () => Promise<Result>): Promise<Result> {
  const refresh = (): void => markers(site).forEach(writeMarker);
  const timer = setInterval(refresh, 60_000);
  refresh();
  try {
    return await work();
  } finally {
    clearInterval(timer);
    for (const file of markers(site)) rmSync(file, { force: true });
  }
}

function otherClaims({ controlFolder }: Site): { file: string; pid: number; isLive: boolean }[] {
  return (existsSync(controlFolder) ? readdirSync(controlFolder) : []).flatMap((name) => {
    const [, pid, started] = CLAIM.exec(name)?.map(Number) ?? [];
    if (!pid) return [];
    const isLive = inspect(pid)?.started === started;
    return isLive && pid === process.pid ? [] : [{ file: join(controlFolder, name), pid, isLive }];
  });
}

function markers({ locations }: Site): string[] {
  return [...new Set([locations.hermesRoot, locations.hermesHome])].map((home) => join(home, MARKER));
}

function markerHolder(file: string): number[] {
  const [pid = 0, seconds = 0] = existsSync(file) ? readFileSync(file, 'utf8').trim().split(/\s+/).map(Number) : [];
  return pid > 0 && Date.now() - seconds * 1000 < MARKER_LIFE_MS && inspect(pid) ? [pid] : [];
}

function writeMarker(file: string): void {
  try {
    writeFileSync(file, `${process.pid}\n${Math.floor(Date.now() / 1000)}\n`);
  } catch {
    // Hermes goes on without its marker too, and a full disk must not stop a recovery.
  }
}
