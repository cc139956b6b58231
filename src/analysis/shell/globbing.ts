import { Minimatch } from 'minimatch';
import type { Known } from '../arg.ts';
import type { Frame } from './frame.ts';
import type { State } from './state.ts';

const MAX_MATCHES = 5000;
const MAX_LENGTH = 4096;
/** Matching one name backtracks at each of them. */
const MAX_STARS = 4;
/** Listing this many names costs as much as following one command. */
const NAMES_A_STEP = 20;
const OPTIONS = {
  nobrace: true,
  noext: true,
  nonegate: true,
  nocomment: true,
  noglobstar: true,
  platform: 'linux',
} as const;

/** Whether an unescaped `*`, `?` or pair of brackets makes it a pattern. */
export function isGlob(pattern: string): boolean {
  return /[*?]|^[^[]*\[.+\]/s.test(pattern.replace(/\\./gs, '_'));
}

export function escapeGlob(text: string): string {
  return text.replace(/[\\*?[\]!^-]/g, '\\$&');
}

function unescapeGlob(pattern: string): string {
  return pattern.replace(/\\(.)/gs, '$1');
}

/** The paths that bash would put in a pattern's place. Undefined when there are too many, or they cannot be known. */
export function expandGlob(pattern: string, frame: Frame, state: State): Known[] | undefined {
  const names = pattern.split('/');
  const fixed = names.splice(0, names.findIndex(isGlob));
  const start = fixed.map((name) => `${unescapeGlob(name)}/`).join('');
  if (names.length === 0) return [];
  if (pattern.length > MAX_LENGTH || names.some((name) => name.split(/\*+/).length > MAX_STARS + 1)) return undefined;
  // Listing names is a read of the starting folder.
  frame.survey.file('read', start || '.', { cwd: state.cwd, denialsOnly: true });
  const top = frame.survey.locate(start || '.', state.cwd);
  if (top === undefined || frame.survey.setting.remote) return undefined;

  let paths = [start];
  for (const [index, name] of names.entries()) {
    const ending = index === names.length - 1 ? '' : '/';
    const step = name === '**' && state.options.has('globstar') ? descend : matchName;
    paths = paths.flatMap((path) => step(path, name, ending, frame, state));
    if (paths.length > MAX_MATCHES) return undefined;
  }
  // A name that is not UTF-8 cannot be looked up again.
  if (paths.some((path) => path.includes('\ufffd'))) return undefined;
  const allOf = /^\*+\/?$/.test(names.join('/')) ? top.real : undefined;
  return paths.filter((text) => text !== '').map((text) => ({ known: true, text, allOf, unordered: paths.length > 1 }));
}

function namesIn(path: string, { survey, budget }: Frame, state: State): string[] {
  const folder = survey.locate(path || '.', state.cwd);
  const names = folder?.type === 'folder' ? survey.planned.names(folder.real) : [];
  budget.spend(1 + names.length / NAMES_A_STEP);
  return names;
}

function matchName(path: string, name: string, ending: string, frame: Frame, state: State): string[] {
  const typeOf = (each: string): string | undefined => frame.survey.locate(each, state.cwd, false)?.type;
  if (name === '') return typeOf(path || '.') === 'folder' ? [path] : [];
  if (!isGlob(name))
    return [path + unescapeGlob(name)].filter((each) => typeOf(each) !== 'missing').map((each) => each + ending);

  const options = { ...OPTIONS, dot: state.options.has('dotglob'), nocase: state.options.has('nocaseglob') };
  const matcher = new Minimatch(name, options);
  const names = namesIn(path, frame, state).filter((each) => matcher.match(each));
  return [...dotNames(name), ...names].map((each) => path + each + ending);
}

/** In dash, and in bash before 5.2, `.*` matches `.` and `..`. Minimatch never does, so it is asked without the dot. */
function dotNames(pattern: string): string[] {
  if (!/^\\?\./.test(pattern)) return [];
  const matcher = new Minimatch(pattern.replace(/^\\?\./, '_'), OPTIONS);
  return ['.', '..'].filter((name) => matcher.match(`_${name.slice(1)}`));
}

/** `**` under `shopt -s globstar`: this folder and all below it, without going through links. */
function descend(path: string, _name: string, ending: string, frame: Frame, state: State): string[] {
  const found = [path];
  const folders = [path];
  for (const folder of folders) {
    for (const child of matchName(folder, '*', '', frame, state)) {
      const isFolder = frame.survey.locate(child, state.cwd, false)?.type === 'folder';
      if (isFolder) folders.push(`${child}/`);
      found.push(child + ending);
    }
  }
  return found;
}
