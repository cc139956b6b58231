// Which paths each action of `find` gets, and how to keep some from it.
import { relative } from 'node:path';
import type { Narrower } from '../../../core/access.ts';
import { isWithin, type ResolvedPath } from '../../../core/paths.ts';
import { shellQuote } from '../../../core/text.ts';
import { type Arg, known } from '../../arg.ts';
import type { Invocation } from '../invocation.ts';
import type { Action, FindExpression } from './find-expression.ts';
import { type Found, MAX_NAMES, visitNames } from './names.ts';
import { escapeGlob } from './patterns.ts';

export const IMPLIED_PRINT: Action = { word: known('-print'), values: [] };

/** Gives the paths that an action may get, if they can be known. Nothing is listed until it is asked. */
export function matcherOf(
  run: Invocation,
  starts: readonly Arg[],
  follows: number,
  expression: FindExpression,
): (action: Action) => readonly string[] | undefined {
  const { test, settings, actions, minDepth, maxDepth } = expression;
  const reached = new Map([IMPLIED_PRINT, ...actions].map((action): [Action, string[]] => [action, []]));
  const goesDepthFirst =
    settings.has('-depth') || settings.has('-d') || actions.some(({ word }) => word.text === '-delete');
  const visit = (found: Found): boolean => {
    let enters = found.depth < maxDepth;
    const act = (action: Action, isCertain: boolean): void => {
      if (action.word.text === '-prune' && isCertain && !goesDepthFirst) enters = false;
      reached.get(action)?.push(found.path);
    };
    if (found.depth >= minDepth && test(found, true, act) !== false) act(IMPLIED_PRINT, false);
    return enters;
  };

  let isComplete: boolean | undefined;
  return (action) => {
    isComplete ??= starts.every((start) => visitNames(run, start, follows, visit));
    const paths = reached.get(action) ?? [];
    if (!isComplete || paths.length > MAX_NAMES) return undefined;
    return paths.length > 0
      ? paths
      : starts.map((start) => (run.locate(start)?.type === 'file' ? start.text : standIn(start, action, expression)));
  };
}

/** An action is judged even if nothing matches today: on a name that the expression spells out for it, if there is one. */
function standIn(start: Arg, action: Action, { names, test }: FindExpression): string {
  const pathOf = (name: string): string => `${start.text.replace(/\/$/, '')}/${name}`;
  const getsThere = (name: string): boolean => {
    const met: Action[] = [];
    const found: Found = { path: pathOf(name), relative: name, name, depth: 1, type: 'missing' };
    if (test(found, true, (each) => met.push(each)) !== false) met.push(IMPLIED_PRINT);
    return met.includes(action);
  };
  return pathOf(names.find((name) => /^\w[\w.-]*$/.test(name) && getsThere(name)) ?? '_');
}

/** Puts `! -path …` before each action or, with none, after the expression, in brackets from `first` if that is given. */
export function narrowFind(
  run: Invocation,
  starts: readonly Arg[],
  actions: readonly Action[],
  first: Arg | undefined,
  offenders: readonly ResolvedPath[],
): ReturnType<Narrower> {
  const { startOf, optionsEnd } = run.context;
  const patterns = offenders.flatMap(({ spelt, type }) =>
    starts.flatMap((start) => {
      const top = run.locate(start)?.spelt;
      if (top === undefined || !isWithin(spelt, top)) return [];
      const path = escapeGlob(spelt === top ? start.text : start.text.replace(/\/?$/, '/') + relative(top, spelt));
      return type === 'folder' ? [path, `${path}/*`] : [path];
    }),
  );
  const tests = patterns.map((pattern) => `! -path ${shellQuote(pattern)}`);
  const insert = (at: number | undefined, texts: string[]): ReturnType<Narrower> =>
    at === undefined ? [] : texts.map((text) => ({ at, text }));
  if (actions.length > 0)
    return actions.flatMap(({ word }) =>
      insert(
        startOf(word),
        tests.map((test) => `${test} `),
      ),
    );
  const grouping = first ? [...insert(startOf(first), ['\\( ']), ...insert(optionsEnd, [' \\)'])] : [];
  return [
    ...grouping,
    ...insert(
      optionsEnd,
      tests.map((test) => ` ${test}`),
    ),
  ];
}
