// Reads git's index, whose format is in gitformat-index(5).
import { readFileSync, type Stats } from 'node:fs';
import { stampOf } from '../../../../core/watched.ts';
import type { Survey } from '../../../survey.ts';

const MAX_BYTES = 64 * 1024 * 1024;
/** Where an entry's fields start. */
const [CHANGE_TIME, SIZE, OBJECT_ID] = [0, 36, 40];
const HAS_MORE_FLAGS = 0x4000;
const NAME_LENGTH = 0xfff;
/** SHA-1 and SHA-256. */
const ID_LENGTHS = [20, 32];

/** The tracked files, by their paths from the top of the working tree. */
export class Index {
  readonly #files = new Map<string, number>();
  readonly #folders = new Set<string>();

  add(path: string, fingerprint: number): void {
    this.#files.set(path, fingerprint);
    for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) {
      if (this.#folders.size === this.#folders.add(path.slice(0, end)).size) break;
    }
  }

  tracks(path: string): boolean {
    return this.#files.has(path);
  }

  tracksBelow(folder: string): boolean {
    return this.#folders.has(folder);
  }

  /** Whether a tracked file is just as git last saw it. */
  isUnchanged(path: string, stats: Stats | undefined): boolean {
    const recorded = this.#files.get(path);
    if (stats === undefined || recorded === undefined) return false;
    return Math.abs(recorded - fingerprintOf(stats.ctimeMs, stats.size)) < 0.001;
  }
}

/** No program can set a file's change time, and the size tells apart most writes within one tick of the clock. */
function fingerprintOf(changedMs: number, size: number): number {
  return changedMs - size * 1000;
}

let latest: { readonly stamp: string; readonly index: Index | undefined } | undefined;

export function readIndex(gitDir: string | undefined, survey: Survey): Index | undefined {
  if (survey.setting.remote) return undefined;
  const path = `${gitDir}/index`;
  const stats = gitDir === undefined ? undefined : survey.disk.stat(path);
  if (stats === undefined) return new Index();
  if (!stats.isFile() || stats.size > MAX_BYTES) return undefined;
  const stamp = stampOf(path);
  if (stamp !== undefined && latest?.stamp === `${path} ${stamp}`) return latest.index;

  const bytes = readFileSync(path);
  const index = ID_LENGTHS.reduce<Index | undefined>((found, length) => found ?? parse(bytes, length), undefined);
  if (stamp !== undefined) latest = { stamp: `${path} ${stamp}`, index };
  return index;
}

/** Undefined for a damaged index, one with ids of another length, and one that keeps its entries in another file. */
function parse(bytes: Buffer, idLength: number): Index | undefined {
  if (bytes.length < 12 || bytes.toString('latin1', 0, 4) !== 'DIRC') return undefined;
  const sharesPrefixes = bytes.readUInt32BE(4) === 4;
  const index = new Index();
  let [at, name] = [12, ''];
  for (let left = bytes.readUInt32BE(8); left > 0; left--) {
    const flagsAt = at + OBJECT_ID + idLength;
    if (flagsAt + 2 > bytes.length) return undefined;
    const flags = bytes.readUInt16BE(flagsAt);
    const nameAt = flagsAt + (flags & HAS_MORE_FLAGS ? 4 : 2);
    const [dropped, start] = sharesPrefixes ? readVarint(bytes, nameAt) : [name.length, nameAt];
    const end = bytes.indexOf(0, start);
    name = name.slice(0, name.length - dropped) + bytes.toString('latin1', start, end);
    if (end < 0 || name === '' || name.length !== (flags & NAME_LENGTH)) return undefined;

    const changedMs = bytes.readUInt32BE(at + CHANGE_TIME) * 1e3 + bytes.readUInt32BE(at + CHANGE_TIME + 4) / 1e6;
    index.add(Buffer.from(name, 'latin1').toString(), fingerprintOf(changedMs, bytes.readUInt32BE(at + SIZE)));
    at = sharesPrefixes ? end + 1 : at + ((end - at + 8) & ~7);
  }
  for (; at + 8 <= bytes.length - idLength; at += 8 + bytes.readUInt32BE(at + 4)) {
    if (bytes.toString('latin1', at, at + 4) === 'link') return undefined;
  }
  return index;
}

/** The number, and where it ends. */
function readVarint(bytes: Buffer, start: number): [number, number] {
  for (let [at, value] = [start, -1]; ; at++) {
    const byte = bytes[at] ?? 0;
    value = (value + 1) * 128 + (byte & 127);
    if (byte < 128) return [value, at + 1];
  }
}
