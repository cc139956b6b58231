// When a reminder is due. Sizes are in estimated tokens, and nothing here touches the disk.
import * as v from 'valibot';

/** What one session has been told, and how much else it has heard. */
export const ledgerSchema = v.object({
  /** The last full reminder. */
  told: v.string(),
  /** All reminders together. */
  spent: v.number(),
  /** The whole conversation, with the parts that compression has dropped. */
  heard: v.number(),
  /** What `heard` was at the last full reminder. */
  heardWhenTold: v.number(),
  /** The conversation's size when the turn started, by the host's estimate, and the results since. */
  turnSize: v.number(),
  results: v.number(),
});

export type Ledger = v.InferOutput<typeof ledgerSchema>;
export type Cause = 'start' | 'compression' | 'change' | 'stretch' | 'broken';

export const NEW_LEDGER: Ledger = { told: '', spent: 0, heard: 0, heardWhenTold: 0, turnSize: 0, results: 0 };

export type Moment =
  | {
      readonly at: 'turn';
      readonly isFirst?: boolean | undefined;
      readonly isCompressed?: boolean | undefined;
      /** The size of the conversation as the model now sees it. */
      readonly tokens?: number | undefined;
    }
  | { readonly at: 'result'; readonly text: string; readonly isCompressed?: boolean | undefined };

const MIN_STRETCH = 40_000;
/** A stretch is this many reminders long, so a longer reminder comes less often. */
const STRETCH_IN_REMINDERS = 150;
/** A conversation that has shrunk to this share has been compressed, whether or not the host says so. */
const SHRUNK = 0.7;

/** A broken rule gets a reminder while all of them stay within this share of the conversation, or this many full ones. */
const ALLOWANCES = { full: { share: 0.01, atLeast: 2.5 }, brief: { share: 0.0125, atLeast: 3 } } as const;

export function tokensIn(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 4);
}

function stretchFor(full: string): number {
  return Math.max(MIN_STRETCH, STRETCH_IN_REMINDERS * tokensIn(full));
}

/** The ledger once the moment has been counted, and why the full reminder is now due, if it is. */
export function advance(before: Ledger, moment: Moment, full: string): { ledger: Ledger; cause: Cause | undefined } {
  const size = moment.at === 'turn' ? moment.tokens : undefined;
  const isCompressed = moment.isCompressed || (size !== undefined && size < before.turnSize * SHRUNK);
  const ledger = counting(before, moment);
  if (before.told === '' || (moment.at === 'turn' && moment.isFirst)) return { ledger, cause: 'start' };
  if (isCompressed) return { ledger, cause: 'compression' };
  if (before.told !== full) return { ledger, cause: 'change' };
  return { ledger, cause: ledger.heard - ledger.heardWhenTold >= stretchFor(full) ? 'stretch' : undefined };
}

function counting(ledger: Ledger, moment: Moment): Ledger {
  const { heard, turnSize, results } = ledger;
  if (moment.at === 'result') {
    const size = tokensIn(moment.text);
    // The next turn must not take the smaller size for a second compression.
    return { ...ledger, heard: heard + size, results: results + size, turnSize: moment.isCompressed ? 0 : turnSize };
  }
  if (moment.tokens === undefined) return moment.isCompressed ? { ...ledger, turnSize: 0 } : ledger;
  const said = Math.max(0, moment.tokens - turnSize - results);
  return { ...ledger, heard: heard + said, turnSize: moment.tokens, results: 0 };
}

/** What a broken rule can be answered with. An agent that keeps running into rules must not fill its context. */
export function affordable({ spent, heard }: Ledger, full: string, brief: string | undefined): string | undefined {
  const fits = (text: string, { share, atLeast }: (typeof ALLOWANCES)[keyof typeof ALLOWANCES]): boolean =>
    spent + tokensIn(text) <= Math.max(share * heard, atLeast * tokensIn(full));
  if (fits(full, ALLOWANCES.full)) return full;
  return brief !== undefined && fits(brief, ALLOWANCES.brief) ? brief : undefined;
}

export function afterTelling(ledger: Ledger, full: string): Ledger {
  return { ...afterSpending(ledger, full), told: full, heardWhenTold: ledger.heard };
}

/** A reminder in a stop message starts no new stretch: if the user approves the call, the model never sees it. */
export function afterSpending(ledger: Ledger, text: string): Ledger {
  return { ...ledger, spent: ledger.spent + tokensIn(text) };
}
