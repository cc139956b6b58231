import { type Arg, concat, known } from '../../arg.ts';
import { JAVASCRIPT_TOOLS } from '../catalogue/javascript-tools.ts';
import { splitNames } from '../entry.ts';
import type { Invocation } from '../invocation.ts';
import { use } from '../roles.ts';
import { runInline, runScript } from '../scripts.ts';
import { runPackageScript } from './package-scripts.ts';
import { addToProject, findUpwards, programOfPackage, startFetched, startProjectTool } from './packages.ts';

const BIN = 'node_modules/.bin';
const SOURCE_FILE = /\.[cm]?[jt]sx?$/;
const REMOTE_MODULE = /^(?:https?|npm|jsr):/;

function withoutDashes(args: readonly Arg[]): readonly Arg[] {
  return args[0]?.text === '--' ? args.slice(1) : args;
}

/** `npm run NAME`. */
export function runNamedScript(run: Invocation, [name, ...args]: readonly Arg[] = run.operands): boolean {
  for (const arg of args) use(run, 'maybe-read', arg);
  if (name === undefined) run.is('inspect');
  else if (!name.known) run.runsUnknownCode(name.text, 'the script that it runs cannot be known beforehand');
  return name !== undefined && runPackageScript(run, name.text, withoutDashes(args));
}

/** `npm test`. */
export function runOwnScript(run: Invocation): void {
  runNamedScript(run, [known(run.parsed.path.at(-1)?.usual ?? ''), ...run.operands]);
}

/** The project's own lifecycle scripts run after a bare install. */
export function installPackages(run: Invocation): void {
  addToProject(run);
  if (run.operands.length > 0 || run.has('--ignore-scripts')) return;
  for (const name of ['install', 'prepare']) runPackageScript(run, name, []);
}

/** A later `false` or `--no-dry-run` would switch the dry run off again. */
export function publish(run: Invocation): void {
  const switches = run.parsed.rest.filter((word) => !word.known || /dry|^false$|^--$/.test(word.text));
  const isDry = run.parsed.unlisted.some(({ arg }) => arg.text === '--dry-run');
  if (isDry && switches.length === 1) run.is('run');
  for (const name of ['prepublishOnly', 'prepack', 'publish']) runPackageScript(run, name, []);
}

/** `yarn NAME`, `pnpm NAME` and `bun NAME` fall back from a script to a program. */
export function runScriptOrProgram(run: Invocation): void {
  const [name] = run.operands;
  if (!runNamedScript(run) && name?.known) run.start(run.operands, { denialsOnly: !run.context.knows(name.text) });
}

export function yarn(run: Invocation): void {
  if (run.operands.length > 0) runScriptOrProgram(run);
  else if (run.has('-v')) run.is('inspect');
  else {
    run.is('install');
    installPackages(run);
  }
}

/** `yarn workspace NAME …` is yarn again, in that workspace. */
export function yarnWorkspace(run: Invocation): void {
  const [name, ...rest] = run.operands;
  if (name) run.start([known('yarn'), known('--workspace'), name, ...rest]);
}

export function bun(run: Invocation): void {
  const [first, ...rest] = run.operands;
  const [code] = run.values('--eval');
  if (code) runInline(run, code, 'javascript');
  else if (first?.text === '-') run.start([known('node'), ...run.operands]);
  else if (first && (SOURCE_FILE.test(first.text) || first.text.includes('/'))) runScript(run, first, rest);
  else runScriptOrProgram(run);
  for (const arg of code ? run.operands : rest) use(run, 'maybe-read', arg);
}

export function denoRun(run: Invocation): void {
  const [first, ...rest] = run.operands;
  if (first && REMOTE_MODULE.test(first.text)) {
    run.is('install');
    if (first.text.startsWith('http')) use(run, 'url', first);
    else startFetched(run, [known(first.text.replace(/^jsr:/, '')), ...rest]);
  } else run.start([known('node'), known('--'), ...run.operands]);
}

export function denoEval(run: Invocation): void {
  runInline(run, concat(run.operands.slice(0, 1)), 'javascript');
}

/** `pnpm exec` never fetches. */
export function execLocal(run: Invocation): void {
  if (run.has('--shell-mode')) run.startShell(concat(run.operands, ' '));
  else startProjectTool(run, run.operands, BIN);
}

/**
 * `npx` fetches what the project lacks. It is `run` for a program that the project has, or one of the usual development
 * tools by its bare name, and `install` for anything else.
 */
export function npx(run: Invocation): void {
  const [spec] = run.operands;
  if (spec === undefined) {
    if (!run.has('--call')) run.runsUnknownCode(run.program, 'it runs whatever is typed into it');
    return;
  }
  const isBare = spec.known && (programOfPackage(spec).text === spec.text || spec.text === '@biomejs/biome');
  const name = programOfPackage(spec).text;
  const isAtHand = isBare && (isUsualTool(name) || findUpwards(run, `${BIN}/${name}`) !== undefined);
  if (!run.has('--package') && (isAtHand || run.has('--no-install')))
    startProjectTool(run, [programOfPackage(spec), ...run.operands.slice(1)], BIN);
  else {
    run.is('install');
    run.note = 'it fetches a package that the project does not have';
    startFetched(run);
  }
}

function isUsualTool(name: string): boolean {
  return (
    /^(?:tsx|ts-node)$/.test(name) || Object.keys(JAVASCRIPT_TOOLS).some((names) => splitNames(names).includes(name))
  );
}
