import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import * as v from 'valibot';
import { UpdateError } from '../error.ts';
import { factsFile, launchers, type Site, services, textOf } from './site.ts';

export interface Environment {
  readonly layout: 'classic' | 'managed';
  readonly path: string;
  readonly python: string;
  /** What is kept and put back: the real path, or the managed generation around it. */
  readonly folder: string;
}

const FactsSchema = v.pipe(
  v.string(),
  v.trim(),
  v.parseJson(),
  v.object({ packages: v.object({ venv: v.object({ environment: v.string() }) }) }),
);

/** Undefined: the repository is updated as code only. Ask again after activating or restoring: the path can change. */
export function findEnvironment(site: Site): Environment | undefined {
  return (isManagedRelease(site.repo) ? findManaged(site) : undefined) ?? findClassic(site);
}

export function isManagedRelease(source: string): boolean {
  return existsSync(join(source, 'pm/lock.json'));
}

export function pythonOf(venv: string): string {
  return join(venv, 'bin/python');
}

/** One value from `pyvenv.cfg`. */
export function settingOf(venv: string, key: string): string | undefined {
  return new RegExp(`^${key} *= *(\\S+)`, 'm').exec(textOf(join(venv, 'pyvenv.cfg')))?.[1];
}

function findManaged(site: Site): Environment | undefined {
  const facts = v.safeParse(FactsSchema, textOf(factsFile(site)));
  if (!facts.success || !isEnvironment(facts.output.packages.venv.environment)) return undefined;
  const path = realpathSync(facts.output.packages.venv.environment);
  const folder = basename(dirname(dirname(path))) === 'environments' ? dirname(path) : path;
  return { layout: 'managed', path, python: pythonOf(path), folder };
}

function findClassic(site: Site): Environment | undefined {
  const [venv, dotVenv] = ['venv', '.venv'].map((name) => join(site.repo, name)).filter(isEnvironment);
  if (!venv) return undefined;
  const path = dotVenv && realpathSync(venv) !== realpathSync(dotVenv) ? inUse(site, [venv, dotVenv]) : venv;
  return { layout: 'classic', path, python: pythonOf(path), folder: realpathSync(path) };
}

/** A damaged one counts too, or a rollback would replace it without keeping it. */
function isEnvironment(path: string): boolean {
  return ['pyvenv.cfg', 'lib'].some((name) => existsSync(join(path, name)));
}

function inUse(site: Site, candidates: readonly string[]): string {
  const starters = [...launchers(site), ...services(site)].filter((file) => existsSync(file));
  const uses = starters.flatMap((file) =>
    candidates.filter((path) => starts(file, path)).map((path) => ({ file, path })),
  );
  const [first] = uses;
  if (first && uses.every(({ path }) => path === first.path)) return first.path;
  const evidence = uses.map(({ file, path }) => `${file} uses ${basename(path)}`).join(', ');
  throw new UpdateError(
    `${site.repo} has both venv and .venv, and ${evidence || 'no launcher or service names either'}. ` +
      'Move away the one that Hermes should not use, and point the launcher and services at the other.',
  );
}

/** Whether the file is a link into the environment or names a program of it, by any spelling of the path. */
function starts(file: string, venv: string): boolean {
  const named = textOf(file).matchAll(/"(\/[^"\n]+)\/bin\/|'(\/[^'\n]+)\/bin\/|(\/[^\s"'<>=:]+)\/bin\//g);
  const folders = [dirname(dirname(realpathSync(file))), ...[...named].flatMap((match) => match.slice(1))];
  return folders.some((folder) => folder && existsSync(folder) && realpathSync(folder) === realpathSync(venv));
}
