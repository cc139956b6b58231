import { createHash } from 'node:crypto';
import { join } from 'node:path';

/** Where one repository's restore points are kept: a private folder of its own in the restore folder. */
export class Store {
  readonly restoreDir: string;
  readonly repoPath: string;
  readonly folder: string;

  /** `repoPath` is a real path. */
  constructor(restoreDir: string, repoPath: string) {
    this.restoreDir = restoreDir;
    this.repoPath = repoPath;
    this.folder = join(restoreDir, createHash('sha256').update(repoPath).digest('hex').slice(0, 16));
  }

  /** The release that was last applied. */
  get pin(): string {
    return join(this.folder, 'pin.json');
  }

  get points(): string {
    return join(this.folder, 'points');
  }

  /** Holds the point's record, `point.json`, and goes when the point is pruned. */
  point(id: string): string {
    return join(this.points, id);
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
