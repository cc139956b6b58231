import { elapsedMs } from './clock.ts';
import { FileView } from './file-view.ts';
import { expandHome } from './locations.ts';
import { type CanonicalPath, canonicalise, resolvePath } from './paths.ts';

const RECHECK_MS = 1000;

/** Resolves the fixed leading parts of one file's patterns, and notices when a link later moves one of them. */
export class Anchors {
  readonly #userHome: string;
  readonly #view = new FileView();
  readonly #resolved: { path: string; follow: boolean; real: string }[] = [];
  #checkedAt = elapsedMs();

  constructor(userHome: string) {
    this.#userHome = userHome;
  }

  spelt(prefix: string): CanonicalPath {
    return canonicalise(expandHome(prefix, this.#userHome));
  }

  real(prefix: string, follow: boolean): CanonicalPath {
    const path = expandHome(prefix, this.#userHome);
    const { real } = resolvePath(path, this.#view, { follow });
    this.#resolved.push({ path, follow, real });
    return real;
  }

  hasMoved(): boolean {
    if (elapsedMs() - this.#checkedAt < RECHECK_MS) return false;
    const view = new FileView();
    if (this.#resolved.some(({ path, follow, real }) => resolvePath(path, view, { follow }).real !== real)) return true;
    this.#checkedAt = elapsedMs();
    return false;
  }
}
