import type { Access, Action } from '../access.ts';
import { foldName, type ResolvedPath } from '../paths.ts';
import { baseName } from './command-pattern.ts';
import type { Scope } from './scope.ts';
import { literalOf } from './wildcard.ts';

const ALWAYS = '\0';
/** Each step of the order asks its own index about the same access. */
let latest: { readonly access?: Access; readonly keys: readonly string[] } = { keys: [] };

/**
 * Finds the few rules or grants that could match an access, so that a thousand cost little more than ten.
 * Each is filed under text that all its matches hold: a name in the path, the program, the host or the tool.
 */
export class ScopeIndex<Item extends { readonly scope: Scope }> {
  readonly items: readonly Item[];
  readonly #shelves = new Map<Action, Map<string, Item[]>>();

  constructor(items: readonly Item[]) {
    this.items = items;
  }

  /** The candidates for the access that pass the test. */
  select(access: Access, test: (item: Item) => boolean): Item[] {
    const shelf = this.#shelves.get(access.action) ?? this.#fillShelf(access.action);
    const selected: Item[] = [];
    if (shelf.size === 0) return selected;
    if (latest.access !== access) latest = { access, keys: keysOfAccess(access) };
    for (const key of latest.keys) {
      for (const item of shelf.get(key) ?? []) if (test(item) && !selected.includes(item)) selected.push(item);
    }
    return selected;
  }

  #fillShelf(action: Action): Map<string, Item[]> {
    const shelf = new Map<string, Item[]>();
    for (const item of this.items.filter(({ scope }) => scope.actions.has(action))) {
      for (const key of keysOfScope(item.scope)) if (!shelf.get(key)?.push(item)) shelf.set(key, [item]);
    }
    this.#shelves.set(action, shelf);
    return shelf;
  }
}

function keysOfScope({ commands, hosts, tools, globs }: Scope): Set<string> {
  const choices = [
    commands?.map(({ key }) => key),
    globs?.map(({ key }) => key),
    (hosts ?? tools)?.map((pattern) => literalOf(pattern) ?? domainKey(pattern.at(-1))),
  ];
  const complete = choices.find((keys): keys is string[] => keys?.every((key) => key !== undefined) ?? false);
  return new Set(complete ?? [ALWAYS]);
}

function domainKey(ending: string | undefined): string | undefined {
  return ending?.startsWith('.') ? ending : undefined;
}

function keysOfAccess(access: Access): string[] {
  switch (access.type) {
    case 'file':
      return [ALWAYS, ...namesIn(access.path)];
    case 'command': {
      const [program = '', second] = access.command.words;
      return [
        ALWAYS,
        baseName(program),
        `${baseName(program)} ${second}`,
        ...(access.path ? namesIn(access.path) : []),
      ];
    }
    case 'network':
      return [ALWAYS, ...withDomains(access.host)];
    case 'tool':
      return [ALWAYS, ...access.names.flatMap((name) => withDomains(name.toLowerCase()))];
    case 'unknown':
      return [ALWAYS];
  }
}

function namesIn({ real, spelt }: ResolvedPath): string[] {
  return foldName(real === spelt ? real : real + spelt).split('/');
}

/** `a.b.c` gives itself, `.b.c` and `.c`. */
function withDomains(name: string): string[] {
  return [name, ...[...name.matchAll(/\./g)].map(({ index }) => name.slice(index))];
}
