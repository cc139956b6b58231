// What package managers share: the packages that they may not touch, and the programs that they start.
import { posix } from 'node:path';
import { type Arg, known } from '../../arg.ts';
import type { Invocation } from '../invocation.ts';
import { use } from '../roles.ts';

const GUARD_PACKAGE = /^hermes[-_.]guard(?![\w.-])/i;
const HERMES_PACKAGE = /^hermes[-_.]agent(?![\w.-])/i;
const IN_AN_ENVIRONMENT = /^(?!\/usr\/|\/bin\/)(.+)\/bin\/[^/]+$/;

/** The Python environment that a program belongs to by its path, or else the one that the line has activated. */
export function environmentOf(run: Invocation): Arg | undefined {
  const folder = IN_AN_ENVIRONMENT.exec(run.program)?.[1];
  return folder === undefined ? run.context.exported('VIRTUAL_ENV') : known(folder);
}

/** Installing writes into the environment, which is denied where that is Hermes's own. */
export function addPackages(run: Invocation): void {
  const environments = [environmentOf(run), run.context.exported('UV_PROJECT_ENVIRONMENT'), ...run.values('--python')];
  for (const each of environments) if (each?.text.includes('/') || each?.text.includes('venv')) writesInto(run, each);
  for (const source of run.operands) if (/[/:]|\.(?:whl|t?gz|zip)$/.test(source.text)) use(run, 'maybe-read', source);
  if (run.has('--global') && run.operands.some(({ text }) => GUARD_PACKAGE.test(text)))
    run.forbidden = 'unguarded-hermes';
}

/** Unless it is global, it installs below the working folder. */
export function addToProject(run: Invocation): void {
  addPackages(run);
  if (!run.has('--global')) run.file('write', known('.'), { denialsOnly: true });
}

function writesInto(run: Invocation, environment: Arg): void {
  const folder = environment.text.replace(/\/bin\/[^/]+$/, '');
  if (environment.known) run.file('write', known(`${folder}/lib`), { denialsOnly: true });
}

export function removePackages(run: Invocation): void {
  addPackages(run);
  if (run.operands.some(({ text }) => GUARD_PACKAGE.test(text) || HERMES_PACKAGE.test(text)))
    run.forbidden = 'unguarded-hermes';
}

/** The nearest file at this relative path, from the working folder upwards. */
export function findUpwards(run: Invocation, relative: string, from = run.cwd): string | undefined {
  for (let folder = from; folder !== undefined; folder = folder === '/' ? undefined : posix.dirname(folder)) {
    const path = posix.join(folder, relative);
    if (run.survey.planned.entry(path).type !== 'missing') return path;
  }
  return undefined;
}

/** Starts a program as a package manager does, which looks in a folder of the project's first. */
export function startProjectTool(run: Invocation, words: readonly Arg[], folder: string): void {
  const [program, ...args] = words;
  if (program === undefined) return;
  const isBare = program.known && !program.text.includes('/') && !run.context.knows(program.text);
  const local = isBare ? findUpwards(run, `${folder}/${program.text}`) : undefined;
  run.start([local === undefined ? program : known(local), ...args]);
}

/** `name@1.2`, `name==1.2` and `@scope/name` all run `name`. */
export function programOfPackage(spec: Arg): Arg {
  return spec.known ? known(spec.text.replace(/^(?:npm:)?(?:@[^/]+\/)?([\w.-]+)(?:[@=<>~[].*)?$/, '$1')) : spec;
}

/** Starts a program from a package that it fetches. The package is the doubt, so an unlisted program adds none. */
export function startFetched(run: Invocation, [spec, ...args]: readonly Arg[] = run.operands): void {
  if (spec === undefined) return;
  const program = programOfPackage(spec);
  run.isExact = true;
  run.start([program, ...args], { denialsOnly: program.known && !run.context.knows(program.text) });
}
