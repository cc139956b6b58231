import { type Arg, guessOf, known, leadOf } from '../../../arg.ts';
import { useHost, useUrl } from '../../addresses.ts';
import type { Invocation } from '../../invocation.ts';
import { judgeAssignment } from './settings.ts';

const REMOTE_HELPER = /^[\w+.-]+::/;
const URL_START = /^[a-z][\w+.-]*:\/\//i;
/** `user@host:path`, where no slash comes before the colon. */
const SCP_START = /^((?:[^/:@]*@)?(?:\[[^\]/]*\]|[^/:]+)):/;

/** A remote's name, a URL or a folder. */
export function useRepository(run: Invocation, word: Arg, action: 'read' | 'write' = 'read'): void {
  const lead = leadOf(word);
  const host = SCP_START.exec(lead)?.[1];
  if (REMOTE_HELPER.test(lead)) {
    run.notUnderstood('an address of this form makes git run a helper program');
    const words = guessOf(word)
      .replace(REMOTE_HELPER, '')
      .split(/(?<!%) /);
    run.start(
      words.map((each) => known(each.replaceAll('% ', ' '))),
      { denialsOnly: true },
    );
  } else if (URL_START.test(lead)) {
    useUrl(run, word);
    if (action === 'write' && lead.startsWith('file://')) run.file(action, known(lead.slice('file://'.length)));
  } else if (host !== undefined) {
    useHost(run, known(host));
  } else if (!word.known) {
    if (word.shape === 'any') run.unknownTarget('network', word.text, 'its host cannot be known beforehand');
  } else if (/^\.|\//.test(word.text)) {
    run.file(action, word);
  } else {
    run.file(action, word, { denialsOnly: true });
  }
}

/** A handler for a command whose operand at this place is a repository. */
export function repositoryAt(place: number): (run: Invocation) => void {
  return (run) => {
    const word = run.operands[place];
    if (word) useRepository(run, word);
  };
}

export function fetch(run: Invocation): void {
  const [remote, ...refspecs] = run.operands;
  for (const word of run.has('--multiple') ? run.operands : remote ? [remote] : []) useRepository(run, word);
  // Only remote-tracking branches may be overwritten without loss.
  const local = refspecs.filter(({ text }) => /:(?!refs\/remotes\/|$)/.test(text));
  if (local.some(({ text }) => text.startsWith('+') || run.has('--force', '--prune', '-p'))) run.loses();
}

export function push(run: Invocation): void {
  const [remote, ...refspecs] = run.operands;
  for (const word of [...run.values('--repo'), ...(remote ? [remote] : [])]) useRepository(run, word, 'write');
  const mayForce = (word: Arg): boolean => !word.known && word.shape === 'any' && word.prefix === '';
  if (refspecs.some((word) => /^\+|^:./.test(word.text) || mayForce(word))) run.loses();
}

export function clone(run: Invocation): void {
  const [source, given] = run.operands;
  for (const setting of run.values('--config')) judgeAssignment(run, setting);
  if (source === undefined) return;
  useRepository(run, source);
  const folder = run.locate(known(source.text.replace(/^file:\/\//, '')));
  if (folder?.type === 'folder') copiesTrackedFiles(run, folder.real);
  cloneInto(run, given ?? folderFor(source, run.has('--bare') ? '.git' : ''));
}

/** It takes every tracked file of a repository to another place. */
export function copiesTrackedFiles(run: Invocation, cwd = run.cwd): void {
  run.start(['git', 'archive', 'HEAD', ':/'].map(known), { cwd, denialsOnly: true });
}

export function folderFor(source: Arg, suffix = ''): Arg {
  if (!source.known) return source;
  const name = source.text.split(/[/:]/).findLast((part) => part !== '' && part !== '.git') ?? '';
  return known(name.replace(/\.(?:git|bundle)$/, '') + suffix);
}

export function cloneInto(run: Invocation, folder: Arg): void {
  run.file('write', folder);
  run.leaves(folder, { type: 'folder' });
}
