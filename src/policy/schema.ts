import * as v from 'valibot';
import { ACTIONS, type Action, VERDICTS, type Verdict } from '../core/access.ts';
import { channelName, MATCHER_ENTRIES, pathPatterns } from '../core/match/matcher-schema.ts';
import {
  flag,
  formatVersion,
  listOf,
  mappingOf,
  nonEmptyListOf,
  oneOf,
  type Schema,
  section,
  text,
} from '../core/yaml/schema.ts';
import { checks, pins, screen, watcher } from './parts-schema.ts';
import { programs } from './programs-schema.ts';
import { tools } from './tools-schema.ts';

export type Defaults = Partial<Record<Action, Verdict>>;

const ENFORCEMENTS = ['auto', 'required', 'off'] as const;
export type Enforcement = (typeof ENFORCEMENTS)[number];

const verdict = oneOf('effect', VERDICTS);
const optionalVerdict = v.optional(verdict);

const defaults: Schema<Defaults> = v.pipe(
  section({
    read: optionalVerdict,
    write: optionalVerdict,
    patch: optionalVerdict,
    execute: optionalVerdict,
    terminal: optionalVerdict,
    network: optionalVerdict,
    tool: optionalVerdict,
    '*': optionalVerdict,
  }),
  v.check(
    ({ execute, terminal }) => !execute || !terminal || execute === terminal,
    '"execute" and "terminal" are the same action; keep one',
  ),
  v.transform((given) => {
    const named = { ...given, execute: given.execute ?? given.terminal };
    return Object.fromEntries(ACTIONS.map((action) => [action, named[action] ?? given['*']]));
  }),
);

const ruleId = v.pipe(
  text,
  v.check(
    (id) => !/^(?:builtin|grant|channel-default|global-default):|#except$/.test(id),
    'Guard uses ids of this form itself; choose another',
  ),
);

const rule = section({
  id: ruleId,
  effect: verdict,
  enabled: v.optional(flag),
  reason: v.nullish(v.string('expected text here')),
  ...MATCHER_ENTRIES,
  except: v.optional(pathPatterns),
});

const oneChannel = v.pipe(
  v.string(),
  v.check(
    (name) => name !== '*' && v.is(channelName, name),
    'name one channel here; for all of them use defaults.global',
  ),
);

const optionalText = v.optional(text);

/** A call, in the fields of `guard check`, and the verdict that it should get. */
const expectation = section({
  action: optionalText,
  path: optionalText,
  command: optionalText,
  host: optionalText,
  tool: optionalText,
  args: v.optional(v.unknown()),
  channel: v.optional(channelName),
  cwd: optionalText,
  session_id: optionalText,
  user: optionalText,
  expect: oneOf('verdict', VERDICTS),
  rule: optionalText,
});

const OWNER_FORM = "expected a channel and one sender's id, as in telegram:1001, with no space or wildcard";
const owner = v.pipe(
  v.string(OWNER_FORM),
  v.trim(),
  v.regex(/^[\w.-]+:[^\s*,]+$/, OWNER_FORM),
  v.transform((name) => name.replace(/^[^:]+/, (channel) => channel.toLowerCase())),
);

const variableName = v.pipe(text, v.regex(/^[\w*]+$/, "expected a variable's name, as in NPM_TOKEN or SENTRY_*"));

export const policyFileSchema = section({
  version: formatVersion,
  defaults: v.optional(section({ global: v.optional(defaults) })),
  channels: v.optional(mappingOf(oneChannel, defaults)),
  rules: v.optional(listOf(rule)),
  tests: v.optional(listOf(expectation)),
  owners: v.optional(nonEmptyListOf(owner)),
  programs: v.optional(programs),
  tools: v.optional(tools),
  enforce: v.optional(oneOf('mode', ENFORCEMENTS)),
  sandbox: v.optional(section({ pass_env: v.optional(nonEmptyListOf(variableName)) })),
  screen: v.optional(screen),
  pins: v.optional(pins),
  checks: v.optional(checks),
  watcher: v.optional(watcher),
});

export const channelFileSchema = section({
  version: formatVersion,
  defaults: v.optional(defaults),
  rules: v.optional(listOf(rule)),
  tests: v.optional(listOf(expectation)),
});

export type RuleEntry = v.InferOutput<typeof rule>;
export type Expectation = v.InferOutput<typeof expectation>;
export type ChannelFile = v.InferOutput<typeof channelFileSchema>;
