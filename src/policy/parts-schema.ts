// The keys that switch the parts which can only tighten a verdict. Each is built on first use.
import * as v from 'valibot';
import { secondsIn } from '../core/duration.ts';
import { channelName } from '../core/match/matcher-schema.ts';
import { isRecord } from '../core/text.ts';
import {
  BOOLEANS,
  flag,
  listOf,
  lowerCaseText,
  nonEmptyListOf,
  oneOf,
  type Schema,
  section,
  shortOrLong,
  text,
} from '../core/yaml/schema.ts';

const INSTRUCTION_MODES = ['off', 'mark', 'confirm'] as const;

export interface ScreenSettings {
  readonly secrets: boolean;
  readonly instructions: (typeof INSTRUCTION_MODES)[number];
  readonly privateAddresses: boolean;
  readonly lookalikeHosts: boolean;
  readonly resolveNames: boolean;
}

/** A standing rule in plain language. */
export interface Pin {
  readonly id?: string | undefined;
  readonly text: string;
  readonly channel?: readonly string[] | undefined;
  /** The policy rules that enforce it. */
  readonly rules?: readonly string[] | undefined;
}

export interface Checks {
  readonly readBeforeWrite: boolean;
  readonly maxSleepSeconds: number | undefined;
  readonly testBeforeCommit: boolean;
  readonly callsPerTurn: number | undefined;
  readonly dailyTokens: number | undefined;
}

export interface WatcherSettings {
  readonly url: string;
  readonly model: string;
  /** The name of the variable that holds the key. */
  readonly apiKeyEnv: string | undefined;
  readonly timeoutSeconds: number;
  /** Absent for all channels. */
  readonly channel: readonly string[] | undefined;
}

export const DEFAULT_SCREEN: ScreenSettings = {
  secrets: true,
  instructions: 'mark',
  privateAddresses: true,
  lookalikeHosts: true,
  resolveNames: false,
};

/** Pins are repeated to the model, so they are few and short. */
export const MAX_PINS = 12;
export const MAX_PIN_LENGTH = 300;
const WATCHER_SECONDS = 8;
/** Hermes gives a hook 30 seconds, and the decision needs some of them. */
const MAX_WATCHER_SECONDS = 15;

export const screen: Schema<ScreenSettings> = v.lazy(() => {
  const mode: Schema<ScreenSettings['instructions']> = v.pipe(
    lowerCaseText,
    v.transform((word): unknown => (Object.hasOwn(BOOLEANS, word) ? (BOOLEANS[word] ? 'mark' : 'off') : word)),
    oneOf('mode', INSTRUCTION_MODES),
  );
  return v.pipe(
    section({
      secrets: v.optional(flag),
      instructions: v.optional(mode),
      private_addresses: v.optional(flag),
      lookalike_hosts: v.optional(flag),
      resolve_names: v.optional(flag),
    }),
    v.check(
      (given) => !given.resolve_names || given.private_addresses !== false,
      '"resolve_names" looks for private addresses, and "private_addresses" is off; change one',
    ),
    v.transform((given) => ({
      secrets: given.secrets ?? DEFAULT_SCREEN.secrets,
      instructions: given.instructions ?? DEFAULT_SCREEN.instructions,
      privateAddresses: given.private_addresses ?? DEFAULT_SCREEN.privateAddresses,
      lookalikeHosts: given.lookalike_hosts ?? DEFAULT_SCREEN.lookalikeHosts,
      resolveNames: given.resolve_names ?? DEFAULT_SCREEN.resolveNames,
    })),
  );
});

export const pin: Schema<Pin> = v.lazy(() => {
  const words = v.pipe(
    text,
    v.transform((value) => value.trim().replace(/\s+/g, ' ')),
    v.maxLength(MAX_PIN_LENGTH, `a pin has at most ${MAX_PIN_LENGTH} characters; shorten or split it`),
  );
  const id = v.pipe(text, v.trim(), v.regex(/^\w[\w.-]{0,63}$/, 'an id is one short word, as in ask-first'));
  return shortOrLong<Pin>(
    v.pipe(
      words,
      v.transform((value) => ({ text: value })),
    ),
    v.pipe(
      v.unknown(),
      v.check(isNoSentence, 'YAML reads a colon as the end of a key; put the sentence in quotes, or under "text:"'),
      section({
        id: v.optional(id),
        text: words,
        channel: v.optional(nonEmptyListOf(channelName)),
        rules: v.optional(nonEmptyListOf(text)),
      }),
    ),
  );
});

export const pins: Schema<Pin[]> = v.lazy(() =>
  v.pipe(listOf(pin), v.maxLength(MAX_PINS, `there are at most ${MAX_PINS} pins; merge or remove some`)),
);

export const checks: Schema<Checks> = v.lazy(() =>
  v.pipe(
    section({
      read_before_write: v.optional(flag),
      max_sleep: v.optional(orOff(seconds, 'expected a length of time, such as 30s or 2m, or off')),
      test_before_commit: v.optional(flag),
      calls_per_turn: v.optional(orOff(count, 'expected a whole number above zero, such as 50, or off')),
      daily_tokens: v.optional(orOff(count, 'expected a whole number above zero, such as 2000000, or off')),
    }),
    v.transform((given) => ({
      readBeforeWrite: given.read_before_write ?? false,
      maxSleepSeconds: given.max_sleep,
      testBeforeCommit: given.test_before_commit ?? false,
      callsPerTurn: given.calls_per_turn,
      dailyTokens: given.daily_tokens,
    })),
  ),
);

export const watcher: Schema<WatcherSettings | undefined> = v.lazy(() =>
  v.pipe(
    section({
      enabled: v.optional(flag),
      url: v.optional(
        v.pipe(text, v.trim(), v.check(isEndpoint, 'expected an http or https URL with no user name or password')),
      ),
      model: v.optional(v.pipe(text, v.trim())),
      api_key_env: v.optional(
        v.pipe(text, v.trim(), v.regex(/^[A-Za-z_]\w*$/, 'expected the name of a variable, not the key itself')),
      ),
      timeout: v.optional(
        v.pipe(
          lowerCaseText,
          v.transform(seconds),
          v.check(
            (length) => length > 0 && length <= MAX_WATCHER_SECONDS,
            `expected 1s to ${MAX_WATCHER_SECONDS}s, so that the answer comes before Hermes stops waiting`,
          ),
        ),
      ),
      channel: v.optional(nonEmptyListOf(channelName)),
    }),
    v.rawTransform(({ dataset, addIssue }) => {
      const { enabled, url, model, api_key_env: apiKeyEnv, timeout = WATCHER_SECONDS, channel } = dataset.value;
      if (enabled === false) return undefined;
      if (url && model) return { url, model, apiKeyEnv, timeoutSeconds: timeout, channel };
      addIssue({ message: `"${url ? 'model' : 'url'}" is missing, and has no default; add it` });
      return undefined;
    }),
  ),
);

function isNoSentence(pin: unknown): boolean {
  const keys = isRecord(pin) ? Object.keys(pin) : [];
  return keys.length !== 1 || /^(?:id|text|channel|rules)$/i.test(keys.join());
}

/** A limit above zero, or none. */
function orOff(read: (word: string) => number, message: string): Schema<number | undefined> {
  const isOff = (word: string): boolean => BOOLEANS[word] === false;
  return v.pipe(
    lowerCaseText,
    v.check((word) => isOff(word) || read(word) > 0, message),
    v.transform((word) => (isOff(word) ? undefined : read(word))),
  );
}

/** A bare number is in seconds. */
function seconds(word: string): number {
  return secondsIn(/^\d+$/.test(word) ? `${word}s` : word.replaceAll(' ', ''));
}

function count(word: string): number {
  return /^(?:\d{1,15}|\d{1,3}(?:[,_]\d{3}){1,4})$/.test(word) ? Number(word.replace(/\D/g, '')) : 0;
}

function isEndpoint(url: string): boolean {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) return false;
  const { username, password } = new URL(url);
  return username === '' && password === '';
}
