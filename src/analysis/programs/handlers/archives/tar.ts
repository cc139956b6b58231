import type { Tree } from '../../../../core/access.ts';
import { matchesWildcard, parseWildcard, type Wildcard } from '../../../../core/match/wildcard.ts';
import { type Arg, dropLead, known, leadOf } from '../../../arg.ts';
import { OPAQUE } from '../../../stream.ts';
import type { Invocation } from '../../invocation.ts';
import { use } from '../../roles.ts';
import { namesIn, textOf } from '../file-text.ts';
import { inside } from '../files/placements.ts';
import { extractAnywhere, extractInto } from './extracting.ts';

/** A name on the command line or in a list, with what the options before it say. */
interface Member {
  readonly name: Arg;
  readonly folder: Arg;
  readonly excluded: readonly Wildcard[];
}

const REMOTE = /^[^/]+:/;
const VERSION_CONTROL = ['.git', '.gitignore', '.gitattributes', '.gitmodules', '.hg', '.svn'];

export function tar(run: Invocation): void {
  const { members, lastFolder } = membersOf(run);
  for (const archive of run.values('--file')) {
    if (REMOTE.test(archive.text) && !run.has('--force-local')) run.notUnderstood('its archive is on another machine');
    if (!run.has('--create')) use(run, 'read', archive);
    if (run.has('--create', '--append', '--delete')) use(run, 'write', archive);
  }
  if (run.has('--create', '--append', '--compare')) for (const member of members) pack(run, member);
  if (run.has('--extract') && !run.has('--to-stdout')) unpack(run, members, lastFolder);

  const actions = run.values('--checkpoint-action').filter((action) => !/^(?:dot|\.|echo|ttyout)/.test(leadOf(action)));
  const commands = actions.map((action) => (leadOf(action).startsWith('exec=') ? dropLead(action, 5) : action));
  for (const command of [...run.values('--use-compress-program', '--to-command'), ...commands])
    run.startShell(command, { stdin: OPAQUE, quiet: true });
}

function membersOf(run: Invocation): { members: Member[]; lastFolder: Arg } {
  const members: Member[] = [];
  let [folder, excluded, taken]: [Arg, readonly Wildcard[], number] = [known('.'), [], 0];
  const add = (names: readonly Arg[]): void => {
    for (const name of names) members.push({ name, folder, excluded });
  };
  for (const { rule, value, position } of run.parsed.options) {
    add(run.operands.slice(taken, position));
    taken = position;
    const [option] = rule.names;
    if (option === '-C' && value) folder = from(folder, value);
    else if (option === '-T' && value) add(listedNames(run, value));
    else excluded = [...excluded, ...patternsOf(run, option, value).map(parseWildcard)];
  }
  add(run.operands.slice(taken));
  return { members, lastFolder: folder };
}

function listedNames(run: Invocation, list: Arg): Arg[] {
  const names = namesIn(run, list, run.has('--null'));
  if (names.some(({ text }) => /^[\s-]|\s$/.test(text))) run.notUnderstood('its list of files may hold options');
  return names;
}

/** Patterns with more than stars are passed over, so they leave nothing out. */
function patternsOf(run: Invocation, option: string | undefined, value: Arg | undefined): string[] {
  if (option === '--exclude-vcs') return VERSION_CONTROL;
  if (!value?.known || value.optional) return [];
  const patterns = option === '--exclude' ? [value.text] : option === '-X' ? textOf(run, value)?.split('\n') : [];
  return patterns?.filter((pattern) => /^[^?[\\]+$/.test(pattern)) ?? [];
}

function from(folder: Arg, name: Arg): Arg {
  return folder.text === '.' || name.text.startsWith('/') ? name : inside(folder, name);
}

function pack(run: Invocation, { name, folder, excluded }: Member): void {
  if (name.text.includes('\\')) run.notUnderstood('tar reads backslashes in names as escapes');
  const top = name.text.replace(/(?<=[^/])\/$/, '');
  if (name.known && isExcluded(top, excluded)) return;
  const follow = run.has('--dereference');
  const tree: Tree = { followsLinks: follow, reaches: (relative) => !isExcluded(`${top}/${relative}`, excluded) };
  run.file('read', from(folder, name), { follow, tree });
  if (run.has('--remove-files')) use(run, 'destroy', from(folder, name));
}

/** A pattern may match from the start of any name in the path. */
function isExcluded(path: string, patterns: readonly Wildcard[]): boolean {
  if (patterns.length === 0) return false;
  const tails = [path, ...Array.from(path.matchAll(/\//g), ({ index }) => path.slice(index + 1))];
  return patterns.some((pattern) => tails.some((tail) => matchesWildcard(pattern, tail)));
}

function unpack(run: Invocation, members: readonly Member[], lastFolder: Arg): void {
  if (run.has('--absolute-names', '--transform')) extractAnywhere(run, 'the names in the archive');
  if (members.length === 0) extractInto(run, lastFolder);
  for (const { name, folder } of members) extractInto(run, folder, run.has('--strip-components') ? [] : [name]);
}
