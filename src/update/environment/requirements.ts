import { join } from 'node:path';
import { normalName, type Package, type Packages } from './packages.ts';
import { textOf } from './site.ts';

export interface Requirement {
  readonly name: string;
  /** The extras that it asks of that package. */
  readonly extras: readonly string[];
  /** The extra that it belongs to, or '' if it is always needed. */
  readonly group: string;
  /** It applies to some platforms or Pythons only. */
  readonly isConditional: boolean;
}

const EXTRA_MARKER = /extra\s*==\s*["']([^"']+)["']/;

export function parseRequirement(line: string): Requirement {
  const [, name = '', extras = ''] = /^\s*([\w.-]+)\s*(?:\[([^\]]*)\])?/.exec(line) ?? [];
  const [, marker = ''] = line.split(';');
  return {
    name: normalName(name),
    extras: (extras.match(/[\w.-]+/g) ?? []).map(normalName),
    group: normalName(EXTRA_MARKER.exec(marker)?.[1] ?? ''),
    isConditional: /\w/.test(marker.replace(EXTRA_MARKER, '')),
  };
}

export function requirementsOf({ info }: Package): Requirement[] {
  const [headers = ''] = textOf(join(info, 'METADATA')).split(/\r?\n\r?\n/, 1);
  return [...headers.matchAll(/^Requires-Dist:(.+)/gm)].map(([, line = '']) => parseRequirement(line));
}

/** No installer records the extras that it was asked for, so one counts as installed when its packages are. */
export function installedExtras(installed: Packages, project: string, offered: readonly string[]): string[] {
  const own = installed.get(project);
  const requirements = own ? requirementsOf(own) : [];
  const needs = (extra: string, within: readonly string[]): Requirement[] =>
    requirements
      .filter(({ group }) => group === extra && !within.includes(extra))
      .flatMap((each) =>
        each.name === project
          ? each.extras
              .flatMap((inner) => needs(inner, [...within, extra]))
              .map((inner) => ({ ...inner, isConditional: inner.isConditional || each.isConditional }))
          : [each],
      );
  return offered.filter((extra) => {
    const needed = needs(extra, []);
    // Hermes's installer asks for `all`.
    if (needed.length === 0) return extra === 'all';
    const isThere = ({ name }: Requirement): boolean => installed.has(name);
    return needed.some(isThere) && needed.every((each) => each.isConditional || isThere(each));
  });
}

/** The installed packages that the project, with these extras, did not bring. */
export function addedPackages(installed: Packages, project: string, extras: readonly string[]): Package[] {
  const reached = new Set<string>();
  const visit = (name: string, groups: readonly string[]): void => {
    const found = installed.get(name);
    const fresh = ['', ...groups].filter((group) => !reached.has(`${name}[${group}]`));
    if (!found || fresh.length === 0) return;
    for (const group of fresh) reached.add(`${name}[${group}]`);
    for (const each of requirementsOf(found)) if (fresh.includes(each.group)) visit(each.name, each.extras);
  };
  visit(project, extras);
  return [...installed.values()].filter(({ name }) => !reached.has(`${name}[]`));
}
