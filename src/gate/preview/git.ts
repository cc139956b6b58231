import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Meter, Unmeasurable } from './meter.ts';
import { counted, linesOf, naming } from './wording.ts';

const INERT_OPTIONS = ['--no-pager', '--no-optional-locks', '--no-replace-objects', '-c', 'core.fsmonitor=false'];
/** A partial clone would fetch what it lacks, through a program that its configuration names. */
const OFFLINE = { GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: 'none' };

/** None of these opens a file of the working tree or makes a diff, so no hook, filter or textconv runs. */
type Plumbing = 'config' | 'for-each-ref' | 'ls-files' | 'ls-tree' | 'rev-list' | 'rev-parse' | 'symbolic-ref';

/** The top of the working tree that holds this folder. */
export function rootOf(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return folder === '/' ? undefined : rootOf(dirname(folder));
}

export interface Commits {
  readonly count: number;
  /** Such as `2 commits`. */
  readonly amount: string;
  /** Ends a sentence with the newest of them. */
  readonly naming: string;
}

/** Asks about a repository whose configuration the agent may have written. */
export class Git {
  readonly root: string;
  readonly #meter: Meter;

  constructor(folder: string | undefined, meter: Meter) {
    const root = folder && rootOf(folder);
    if (!root) throw new Unmeasurable('its repository was not found');
    this.root = root;
    this.#meter = meter;
  }

  ask(command: Plumbing, ...args: string[]): string | undefined {
    return this.#meter.ask('git', [...INERT_OPTIONS, '-C', this.root, command, ...args], OFFLINE)?.replace(/\n$/, '');
  }

  setting(name: string): string | undefined {
    return this.ask('config', '--get', name);
  }

  get branch(): string | undefined {
    return this.ask('symbolic-ref', '--quiet', 'HEAD')?.replace('refs/heads/', '');
  }

  find(revision: string): string | undefined {
    return this.ask('rev-parse', '--quiet', '--verify', '--end-of-options', `${revision}^{commit}`);
  }

  commit(revision: string): string {
    const id = this.find(revision);
    if (id === undefined) throw new Unmeasurable('it names a commit that is not known yet');
    return id;
  }

  /** The range is made of ids and Guard's own options, never of the agent's words. */
  commits(...range: string[]): Commits {
    const count = Number(this.ask('rev-list', '--count', ...range, '--'));
    const mayName = count > 0 && this.#meter.mayRead(join(this.root, '.git'));
    const newest = mayName ? linesOf(this.ask('rev-list', '--oneline', '--max-count=3', ...range, '--')) : [];
    return { count, amount: counted(count, 'commit'), naming: naming(newest.map(this.#meter.mask), count) };
  }
}
