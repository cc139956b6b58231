import type { CommandAccess, Forbidden, Kind } from '../../core/access.ts';
import type { Frame } from './frame.ts';
import type { State } from './state.ts';

export interface Remarks {
  readonly note?: string | undefined;
  readonly forbidden?: Forbidden | undefined;
  readonly family?: number | undefined;
}

export function commandAccess(
  frame: Frame,
  state: State,
  kind: Kind,
  words: readonly string[],
  remarks: Remarks = {},
): CommandAccess {
  const { note, forbidden, family } = remarks;
  const path = frame.survey.locate('.', state.cwd);
  return {
    type: 'command',
    action: 'execute',
    kind,
    command: { words, family },
    path,
    note,
    forbidden,
    denialsOnly: frame.denialsOnly,
  };
}

/** Records something that the shell itself does. */
export function execute(
  frame: Frame,
  state: State,
  kind: Kind,
  words: readonly string[],
  remarks?: Remarks,
): CommandAccess {
  const access = commandAccess(frame, state, kind, words, remarks);
  frame.survey.add(access);
  return access;
}

/** Records code whose meaning depends on a value that cannot be known, so that a grant for it holds only once. */
export function unknowable(frame: Frame, state: State, words: readonly string[], why: string): void {
  const via = execute(frame, state, 'unknown', words, { note: why });
  frame.survey.unknown('execute', words.join(' '), why, via, frame.denialsOnly);
}

/** For syntax that dash accepts too, with another meaning: there, `[[ a > b ]]` writes a file. */
export function needsBash(frame: Frame, state: State, text: string): void {
  if (frame.isPlainSh) unknowable(frame, state, [text], 'sh may read this differently from bash; use bash');
}
