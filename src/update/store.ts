import { join } from 'node:path';
import { sha256 } from '../core/digest.ts';

/** Where one repository's restore points are kept: a private folder of its own in the restore folder. */
export class Store {
  readonly restoreDir: string;
  readonly repoPath: string;
  readonly folder: string;

  /** `repoPath` is a real path. */
  constructor(restoreDir: string, repoPath: string) {
    this.restoreDir = restoreDir;
    this.repoPath = repoPath;
    this.folder = join(restoreDir, sha256(repoPath).slice(0, 16));
  }

  /** Exists from the first change of an update until its commit point. */
  get journal(): string {
    return join(this.folder, 'journal.json');
  }

  /** The journal's name from the commit point until the clean-up is done. */
  get committedJournal(): string {
    return join(this.folder, 'committed.json');
  }

  /** Disk space held back for undoing. */
  get reserve(): string {
    return join(this.folder, 'reserve');
  }

  /** The release that was last applied. */
  get pin(): string {
    return join(this.folder, 'pin.json');
  }

  get points(): string {
    return join(this.folder, 'points');
  }

  /** Goes when the point is pruned. */
  point(id: string): string {
    return join(this.points, id);
  }

  record(id: string): string {
    return join(this.point(id), 'point.json');
  }

  /** The record's name once the attempt that made the point has been undone. */
  retiredRecord(id: string): string {
    return join(this.point(id), 'undone.json');
  }

  /** Its tag under `guard/`. Two stores of one repository must not share it. */
  tagName(id: string): string {
    return `${id}-${sha256(this.folder).slice(0, 8)}`;
  }

  /** For the files that one part of a point captures. */
  part(id: string, part: 'code' | 'environment' | 'state'): string {
    return join(this.point(id), part);
  }

  /** Environments that several points may share. */
  get environments(): string {
    return join(this.folder, 'environments');
  }

  /** Files that a restore moved out of its way. They are never pruned. */
  displaced(name: string): string {
    return join(this.folder, 'displaced', name);
  }

  /** Emptied when an update ends. */
  get scratch(): string {
    return join(this.folder, 'scratch');
  }
}
