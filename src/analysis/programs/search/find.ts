import { basename, dirname } from 'node:path';
import type { Narrower } from '../../../core/access.ts';
import { type Arg, known, leadOf, mayBeOption } from '../../arg.ts';
import { OPAQUE, SILENT, type Stream } from '../../stream.ts';
import type { Invocation } from '../invocation.ts';
import { use } from '../roles.ts';
import { type Action, FindExpression } from './find-expression.ts';
import { IMPLIED_PRINT, matcherOf, narrowFind } from './find-matches.ts';
import { ANY_NAMES, eachOf, fillIn, printsSomeOfIt } from './found-commands.ts';
import { nameStream } from './names.ts';
import { HERE } from './searching.ts';

const LEADING_OPTION = /^-(?:[HLPEXdsx]+|O\d|-)$/;
/** With more files than this to delete, the loss is put down to the folders that hold them. */
const MAX_LOSSES = 20;

interface Search {
  readonly starts: readonly Arg[];
  readonly expression: FindExpression;
  /** The paths that an action may get, if they can be known. Nothing is listed until this is asked. */
  readonly pathsFor: (action: Action) => readonly string[] | undefined;
  readonly narrow: Narrower;
}

export function find(run: Invocation): void {
  const words = [...run.operands];
  const takeWhile = (test: (word: Arg) => boolean): Arg[] => {
    const end = words.findIndex((word) => !test(word));
    return words.splice(0, end < 0 ? words.length : end);
  };
  const options = takeWhile(({ text }) => LEADING_OPTION.test(text))
    .map(({ text }) => text)
    .join('');
  const given = takeWhile((word) => !/^-.|^[!(]$/.test(leadOf(word)));
  const starts = given.length > 0 ? given : [HERE];
  const expression = new FindExpression(words, options.includes('E') ? 'extended' : 'emacs');
  const links = expression.settings.has('-follow') ? 'L' : /[HLP](?=[^HLP]*$)/.exec(options)?.[0];
  const follows = links === 'L' ? Infinity : Number(links === 'H');
  if (options.includes('d')) expression.settings.add('-depth');

  for (const start of starts) run.file('read', start, { follow: follows > 0 });
  const fault = expression.fault ?? starts.find(mayBeOption);
  if (fault?.known) run.notUnderstood(`Guard does not understand its expression at "${fault.text}"`);
  else if (fault)
    run.unknownTarget('execute', fault.text, 'this word cannot be known beforehand, and could be any action');

  const stated = expression.actions.filter(({ word }) => !/^-(?:prune|quit)$/.test(word.text));
  const search: Search = {
    starts,
    expression,
    pathsFor: matcherOf(run, starts, follows, expression),
    narrow: (offenders) =>
      narrowFind(run, starts, stated, expression.hasAlternatives ? words[0] : undefined, offenders),
  };
  const outputs = (stated.length > 0 ? stated : [IMPLIED_PRINT]).flatMap(
    (action) => perform(run, action, search) ?? [],
  );
  run.output = outputs.length > 1 ? OPAQUE : (outputs[0] ?? SILENT);
}

/** Records what the action does, and returns what it prints. */
function perform(run: Invocation, action: Action, search: Search): Stream | undefined {
  const [name, value] = [action.word.text, action.values[0]];
  const ending = { '-print': '\n', '-print0': '\0', '-printf%p\\n': '\n', '-printf%p\\0': '\0' }[
    name + (value?.text ?? '')
  ];
  if (ending) return nameStream(() => search.pathsFor(action) ?? [undefined], ending, search.narrow);
  if (name === '-printf' || name === '-ls') return OPAQUE;
  if (name === '-delete') remove(run, search.pathsFor(action), search);
  else if (!name.startsWith('-f')) execute(run, action, search);
  else if (value) {
    run.kinds.add('edit');
    use(run, 'write', value.text === '-' ? known('./-') : value);
  }
  return name.startsWith('-f') ? OPAQUE : undefined;
}

function remove(run: Invocation, paths: readonly string[] | undefined, { starts, expression }: Search): void {
  run.kinds.delete('inspect');
  run.kinds.add('destroy');
  if (!expression.isSelective) for (const start of starts) run.loses(start);
  else if (paths && paths.length <= MAX_LOSSES) run.losses.push(...paths.map((path) => run.locate(known(path), false)));
  else run.losses.push(...starts.map((start) => run.locate(start)));
  for (const path of paths?.map(known) ?? [ANY_NAMES]) use(run, 'delete', path);
}

function execute(run: Invocation, action: Action, { pathsFor, narrow }: Search): void {
  const { word, values, isBatch } = action;
  const names = pathsFor(action)?.map((text): Arg => ({ known: true, text, optional: true, narrow }));
  printsSomeOfIt(run);
  const inItsFolder = word.text.endsWith('dir');
  if (isBatch && !inItsFolder && names?.length !== 1) {
    run.start([...values.slice(0, -1), ...(names ?? [ANY_NAMES])]);
    return;
  }
  const usesName = inItsFolder || values.some(({ text }) => text.includes('{}'));
  for (const name of eachOf(usesName ? names : [])) {
    const local = inItsFolder && name.known ? { ...name, text: `./${basename(name.text)}` } : name;
    const folder = name.known ? run.locate(known(dirname(name.text)))?.real : undefined;
    run.start(
      values.map((value) => fillIn(value, '{}', local)),
      inItsFolder ? { cwd: folder } : {},
    );
  }
}
