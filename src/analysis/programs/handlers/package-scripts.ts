// The scripts in package.json. They are the project's code, so they are followed for denials only.
import { posix } from 'node:path';
import { decodeJson, isRecord } from '../../../core/text.ts';
import { type Arg, known } from '../../arg.ts';
import { sourceOfFile, textToSearch } from '../../source-text.ts';
import type { Invocation } from '../invocation.ts';
import { findUpwards } from './packages.ts';

interface Manifest {
  readonly folder: string;
  readonly fields: Readonly<Record<string, unknown>>;
}

function textOf(run: Invocation, path: string): string {
  return textToSearch(sourceOfFile(known(path), undefined, run.survey, run.context.stdin), run);
}

function manifestIn(run: Invocation, folder: string): Manifest[] {
  const fields = decodeJson(textOf(run, `${folder}/package.json`));
  return isRecord(fields) ? [{ folder, fields }] : [];
}

/** The nearest package, or those of its workspaces that the options select. */
function selectedPackages(run: Invocation): Manifest[] {
  const path = findUpwards(run, 'package.json');
  const nearest = path === undefined ? [] : manifestIn(run, posix.dirname(path));
  const filters = run.values('--workspace').map(({ text }) => text.replace(/^\.\/|\/$/g, ''));
  if (filters.length === 0 && !run.has('--workspaces')) return nearest;

  const all = nearest.flatMap((root) => workspaceFolders(run, root)).flatMap((folder) => manifestIn(run, folder));
  const isNamed = ({ folder, fields }: Manifest, filter: string): boolean =>
    fields.name === filter || folder.endsWith(`/${filter}`);
  // A filter that names no one package is a pattern, and may select any.
  const areAllNames = filters.length > 0 && filters.every((filter) => all.some((each) => isNamed(each, filter)));
  return areAllNames ? all.filter((each) => filters.some((filter) => isNamed(each, filter))) : all;
}

function workspaceFolders(run: Invocation, { folder, fields: { workspaces } }: Manifest): string[] {
  const listed = [isRecord(workspaces) ? workspaces.packages : workspaces].flat();
  const pnpmListed = textOf(run, `${folder}/pnpm-workspace.yaml`).match(/(?<=- ["']?)[\w./*@-]+/g) ?? [];
  return [...listed, ...pnpmListed].flatMap((pattern) => {
    if (typeof pattern !== 'string') return [];
    const parent = posix.join(folder, pattern.replace(/\/?\*.*/s, ''));
    return pattern.includes('*') ? run.survey.planned.names(parent).map((name) => `${parent}/${name}`) : [parent];
  });
}

/** Follows the script with its `pre` and `post` scripts, and says whether there is one. */
export function runPackageScript(run: Invocation, name: string, args: readonly Arg[]): boolean {
  let isFound = false;
  for (const { folder, fields } of selectedPackages(run)) {
    const scripts = isRecord(fields.scripts) ? fields.scripts : {};
    for (const stage of [`pre${name}`, name, `post${name}`]) {
      const script = scripts[stage];
      if (typeof script !== 'string') continue;
      isFound ||= stage === name;
      const code = stage === name && args.length > 0 ? `${script} "$@"` : script;
      run.startShell(known(code), { cwd: folder, parameters: [known('sh'), ...args], denialsOnly: true });
    }
  }
  return isFound;
}
