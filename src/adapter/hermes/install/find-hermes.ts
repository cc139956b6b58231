import { accessSync, constants, existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import * as v from 'valibot';
import { managedFolder } from '../../../core/hermes-layout.ts';
import { expandHome, type Locations, searchPath } from '../../../core/locations.ts';
import { readJson } from '../../../core/read-json.ts';

const PYTHON = /^python[\d.]*$/;
const MAX_WRAPPERS = 4;
const MAX_LAUNCHER_BYTES = 65_536;
const ManagedFacts = v.object({ packages: v.object({ venv: v.object({ environment: v.string() }) }) });

/** The `hermes` on PATH comes first, being the one that the user runs; then the places that Hermes's installer uses. */
export function findHermesPython(
  { hermesRoot, userHome }: Pick<Locations, 'hermesRoot' | 'userHome'>,
  env: NodeJS.ProcessEnv = process.env,
): string | undefined {
  const onPath = (name: string): string | undefined =>
    searchPath(env)
      .map((folder) => join(folder, name))
      .find(isProgram);

  const behind = (launcher: string | undefined, depth = 0): string | undefined => {
    if (!launcher || !isProgram(launcher) || depth > MAX_WRAPPERS) return undefined;
    // A link to Python is left unresolved: its own location is what selects the virtual environment.
    if (PYTHON.test(basename(launcher))) return launcher;
    const script = realpathSync(launcher);
    if (existsSync(join(dirname(script), '..', 'pyvenv.cfg'))) return behind(join(dirname(script), 'python'));
    return programsNamedIn(script, userHome)
      .map((program) => behind(isAbsolute(program) ? program : onPath(program), depth + 1))
      .find(Boolean);
  };

  const checkouts = [env.HERMES_INSTALL_DIR, join(hermesRoot, 'hermes-agent'), join(userHome, '.hermes/hermes-agent')];
  const installed = [...checkouts, '/usr/local/lib/hermes-agent']
    .flatMap((checkout) => (checkout && existsSync(checkout) ? environmentsOf(checkout, hermesRoot) : []))
    .map((environment) => resolve(environment, 'bin', 'python'));
  return behind(onPath('hermes')) ?? installed.find(isProgram) ?? behind(join(userHome, '.local/bin/hermes'));
}

/** The Python of a script's first line, or else the paths of Pythons and other `hermes` launchers in a wrapper. */
function programsNamedIn(script: string, userHome: string): string[] {
  if (statSync(script).size > MAX_LAUNCHER_BYTES) return [];
  const [first = '', ...lines] = readFileSync(script, 'utf8').split('\n');
  const interpreter = first
    .slice('#!'.length)
    .split(/\s+/)
    .find((word) => PYTHON.test(basename(word)));
  if (interpreter) return [interpreter];
  return lines
    .filter((line) => !line.trimStart().startsWith('#'))
    .flatMap((line) => [...line.matchAll(/"([^"]*)"|'([^']*)'|([^\s"'=]+)/g)])
    .map(([, double, single, bare]) => (double ?? single ?? bare ?? '').replace(/^\$(HOME|\{HOME\})/, '~'))
    .map((word) => expandHome(word, userHome))
    .filter((path) => isAbsolute(path) && (basename(path) === 'hermes' || PYTHON.test(basename(path))));
}

function environmentsOf(checkout: string, hermesRoot: string): string[] {
  const state = managedFolder(hermesRoot, realpathSync(checkout));
  const managed = readJson(join(state, 'facts.json'), ManagedFacts)?.packages.venv.environment;
  return [...(managed ? [resolve(state, managed)] : []), join(checkout, 'venv'), join(checkout, '.venv')];
}

export function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
