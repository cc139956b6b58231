// The share of a long conversation that reminders take. The conversation is made up; the cadence is the real one.
import { readFileSync, writeFileSync } from 'node:fs';
import { locate } from '../../src/core/locations.ts';
import { Judge } from '../../src/gate/judge.ts';
import { tokensIn } from '../../src/gate/pins/cadence.ts';
import { reminderAfterStop, reminderFor } from '../../src/gate/pins/reminder.ts';
import { MAX_PIN_LENGTH, MAX_PINS } from '../../src/policy/parts-schema.ts';
import type { Figure, Section } from '../figure.ts';

const USUAL_PINS = [
  { text: 'Never open or print .env files; ask me for any setting that you need.', rules: ['env-files'] },
  'Ask before adding a dependency.',
  'Work on a branch, and never push to main.',
  'Do not skip or weaken a test to make it pass.',
  'Keep changes to what I asked for, and mention anything else that you notice.',
];
const MOST_PINS = Array.from({ length: MAX_PINS }, () => ({ text: 'x'.repeat(MAX_PIN_LENGTH), rules: ['env-files'] }));

const TURNS = 100;
const CALLS_A_TURN = 8;
const RESULT = 'word '.repeat(400);
const PROSE_TOKENS_A_TURN = 800;
const TOKENS_AFTER_COMPRESSION = 12_000;

interface Conversation {
  readonly name: string;
  readonly pins: readonly unknown[];
  /** The size at which the host compresses it. */
  readonly compressedAt: number;
  /** One call in so many breaks a pinned rule. */
  readonly breaksEvery: number;
}

const CONVERSATIONS: readonly Conversation[] = [
  { name: '5 pins', pins: USUAL_PINS, compressedAt: 100_000, breaksEvery: 100 },
  { name: '5 pins, every second call denied', pins: USUAL_PINS, compressedAt: 100_000, breaksEvery: 2 },
  { name: '5 pins, compressed at 48,000', pins: USUAL_PINS, compressedAt: 48_000, breaksEvery: 100 },
  { name: 'The most and longest pins', pins: MOST_PINS, compressedAt: 100_000, breaksEvery: 100 },
  { name: 'The same, compressed at 48,000', pins: MOST_PINS, compressedAt: 48_000, breaksEvery: 100 },
];

export const pins: Section = async ({ env, workspace }) => {
  const locations = locate({}, env);
  const starter = readFileSync(locations.policy, 'utf8');
  return CONVERSATIONS.flatMap((conversation): Figure[] => {
    writeFileSync(locations.policy, `${starter}\npins: ${JSON.stringify(conversation.pins)}\n`);
    const { first, share } = hold(conversation, new Judge(locations), workspace);
    return [
      { name: conversation.name, value: share, unit: '%', target: { text: 'under 2', isMet: share < 2 } },
      { name: '  its full reminder', value: first, unit: 'tokens' },
    ];
  });
};

function hold(
  { name, compressedAt, breaksEvery }: Conversation,
  judge: Judge,
  cwd: string,
): { first: number; share: number } {
  const caller = { channel: 'cli', sessionId: name };
  const denial = judge.check({ ...caller, cwd, tool: 'read_file', args: { path: '.env' } });
  const reminders: number[] = [];
  let [size, total, calls] = [0, 0, 0];
  const add = (tokens: number): void => {
    size += tokens;
    total += tokens;
  };
  const remind = (text: string | undefined): void => {
    if (text === undefined) return;
    reminders.push(tokensIn(text));
    add(tokensIn(text));
  };

  for (let turn = 0; turn < TURNS; turn++) {
    if (size > compressedAt) size = TOKENS_AFTER_COMPRESSION;
    remind(reminderFor(judge, caller, { at: 'turn', isFirst: turn === 0, tokens: size }));
    add(PROSE_TOKENS_A_TURN);
    for (let call = 0; call < CALLS_A_TURN; call++) {
      if (++calls % breaksEvery === 0) {
        remind(reminderAfterStop(judge, denial));
        continue;
      }
      add(tokensIn(RESULT));
      remind(reminderFor(judge, caller, { at: 'result', text: RESULT }));
    }
  }
  return { first: reminders[0] ?? 0, share: (100 * reminders.reduce((sum, each) => sum + each, 0)) / total };
}
