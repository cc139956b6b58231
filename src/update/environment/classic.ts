import { lstatSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { shellQuote } from '../../core/text.ts';
import type { Progress } from '../progress.ts';
import { carryLooseFiles, carryPackages } from './carry.ts';
import type { Environment } from './find.ts';
import type { Installer } from './installer.ts';
import { changesBetween, normalName, type PackageChange, packagesIn } from './packages.ts';
import { addedPackages, installedExtras, parseRequirement } from './requirements.ts';
import { run } from './run.ts';
import { namesIn } from './site.ts';

const PRINT_PROJECT = `import json, tomllib
print(json.dumps(tomllib.load(open("pyproject.toml", "rb")).get("project"), default=str))`;

const ProjectSchema = v.object({
  name: v.pipe(v.string(), v.transform(normalName)),
  dependencies: v.optional(v.array(v.string()), []),
  'optional-dependencies': v.optional(v.record(v.string(), v.array(v.string())), {}),
});

/** Installs the release in `source`, with the extras and the user's packages that `old` has. */
export async function fill(
  installer: Installer,
  old: Environment,
  source: string,
  progress: Progress,
): Promise<PackageChange[]> {
  const step = { purpose: "read the release's pyproject.toml", cwd: source };
  const project = v.parse(ProjectSchema, JSON.parse(await run(old.python, ['-I', '-S', '-c', PRINT_PROJECT], step)));
  const groups = project['optional-dependencies'];
  const declared = [project.dependencies, ...Object.values(groups)].flat().map((line) => parseRequirement(line).name);
  const before = packagesIn(old.path);
  const extras = installedExtras(before, project.name, Object.keys(groups).map(normalName));

  progress(`Building the new environment${extras.length > 0 ? ` with the extras ${extras.join(', ')}` : ''}`);
  await installer.create(old, source);
  await installer.installLocked(source, extras);
  const added = addedPackages(before, project.name, extras);
  const own = carryPackages(added, { from: old.path, to: installer.venv, declared });
  // Resolving them together shows a conflict, or a release that cannot be built, while Hermes is still untouched.
  const purpose = `install the release${own.length > 0 ? ` beside the packages you added (${own.join(', ')})` : ''}`;
  await installer.install(['--editable', extras.length > 0 ? `.[${extras.join(',')}]` : '.', ...own], source, purpose);
  carryLooseFiles(old.path, installer.venv);
  return changesBetween(before, packagesIn(installer.venv)).filter(({ name }) => name !== project.name);
}

/** Scripts hold the path of their environment, so they are rewritten for the place that it will be moved to. */
export function readdress(venv: string, destination: string): void {
  const scripts = namesIn(join(venv, 'bin')).map((name) => join(venv, 'bin', name));
  for (const script of [...scripts, join(venv, 'pyvenv.cfg')].filter((file) => lstatSync(file).isFile())) {
    const bytes = readFileSync(script);
    if (!bytes.includes(venv) || bytes.includes(0)) continue;
    const text = bytes.toString().replaceAll(venv, () => destination);
    writeFileSync(script, /\s/.test(destination) ? withShellLine(text, destination) : text);
  }
}

/** A `#!` line cannot name a path with a space. These three lines are valid as both shell and Python. */
function withShellLine(script: string, venv: string): string {
  if (!script.startsWith(`#!${venv}/`)) return script;
  return script.replace(/^#!(.*)/, (_, python: string) => `#!/bin/sh\n'''exec' ${shellQuote(python)} "$0" "$@"\n' '''`);
}
