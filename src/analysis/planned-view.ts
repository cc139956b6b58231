import { basename, dirname } from 'node:path';
import { GuardError } from '../core/errors.ts';
import { type Entry, FileView, listFolder } from '../core/file-view.ts';
import { isWithin } from '../core/paths.ts';
import type { Stream } from './stream.ts';

/** What a command will leave at a path. */
export type Plan =
  | { readonly type: 'file'; readonly content: Stream }
  | { readonly type: 'folder' }
  | { readonly type: 'link'; readonly target: string }
  /** A copy of the folder at a real path, with the links that it holds. */
  | { readonly type: 'copy'; readonly of: string };

type Detour = Extract<Plan, { type: 'link' | 'copy' }> & { readonly at: string };

const MAX_DETOURS = 500;

/** The file system as earlier commands of the same line may leave it. */
export class PlannedView extends FileView {
  /** Plans that change where later paths lead, oldest first. */
  readonly detours: Detour[] = [];
  readonly #disk: FileView;
  readonly #made = new Map<string, Extract<Plan, { type: 'file' | 'folder' }>>();
  /** Plans are only ever added, so what the first of them make of a path never changes. */
  readonly #links = new Map<string, string[]>();

  constructor(disk: FileView) {
    super(disk.remote);
    this.#disk = disk;
  }

  plan(at: string, plan: Plan): void {
    if (plan.type === 'file' || plan.type === 'folder') this.#made.set(at, plan);
    else if (!this.detours.some((each) => each.at === at && destination(each) === destination(plan)))
      this.detours.push({ ...plan, at });
  }

  /** What an earlier command wrote to this real path. */
  written(path: string): Stream | undefined {
    const plan = this.#made.get(path);
    return plan?.type === 'file' ? plan.content : undefined;
  }

  /** The folder on disk that this path will be a copy of. */
  original(path: string, before = this.detours.length): string | undefined {
    const index = this.detours.findLastIndex(
      (each, at) => at < before && each.type === 'copy' && isWithin(path, each.at),
    );
    const copy = this.detours[index];
    if (copy?.type !== 'copy') return undefined;
    const source = copy.of + path.slice(copy.at.length);
    return this.original(source, index) ?? source;
  }

  override stat(path: string): ReturnType<FileView['stat']> {
    return this.#disk.stat(path);
  }

  override isReal(path: string): boolean {
    return this.detours.length === 0 && this.#disk.isReal(path);
  }

  override entry(path: string): Entry {
    if (this.detours.length > MAX_DETOURS)
      throw new GuardError(`the line links or copies more than ${MAX_DETOURS} folders`);
    const links = this.detours.length === 0 ? [] : this.#plannedLinks(path, this.detours.length, 0);
    if (new Set(links).size > 1) throw new GuardError(`${path} is made to point to several places in this line`);
    if (links[0] !== undefined) return { type: 'link', target: links[0] };

    const onDisk = this.#disk.entry(path);
    if (onDisk.type !== 'missing') return onDisk;
    const made = this.#made.get(path);
    return made ? { type: made.type } : this.#disk.entry(this.original(path) ?? path);
  }

  /** The names in a real folder, for globs. */
  names(folder: string): string[] {
    const original = this.original(folder);
    const planned = [...this.#made.keys(), ...this.detours.map(({ at }) => at)].filter(
      (path) => dirname(path) === folder,
    );
    const listed = [folder, ...(original === undefined ? [] : [original])].flatMap(listFolder).map(({ name }) => name);
    return [...new Set([...listed, ...planned.map((path) => basename(path))])].sort();
  }

  /** Any planned command may be skipped, so every link that could be at this path counts. */
  #plannedLinks(path: string, before: number, depth: number): string[] {
    if (depth > 4) throw new GuardError(`${path} is copied too many times in this line`);
    const key = `${before} ${depth} ${path}`;
    const earlier = this.#links.get(key);
    if (earlier) return earlier;
    const links: string[] = [];
    for (const [index, detour] of this.detours.entries()) {
      if (index >= before) break;
      if (detour.type === 'link' && detour.at === path) links.push(detour.target);
      if (detour.type === 'link' || !isWithin(path, detour.at)) continue;
      const source = detour.of + path.slice(detour.at.length);
      const entry = this.#disk.entry(source);
      if (entry.type === 'link') links.push(entry.target);
      links.push(...this.#plannedLinks(source, index, depth + 1));
    }
    this.#links.set(key, links);
    return links;
  }
}

function destination(plan: Extract<Plan, { type: 'link' | 'copy' }>): string {
  return plan.type === 'link' ? plan.target : plan.of;
}
