import { asRead } from './letters.ts';
import { MAX_FINDINGS, type Spot } from './planted.ts';
import { AGENT, ELSEWHERE, MUST, NEVER, pattern, SECRET, VERB } from './vocabulary.ts';

const ROLE = '(?:system|user|assistant|developer)';
/** The tokens of chat templates, and the wrappers that hosts put around results and their own messages. */
const ROLE_MARKERS = [
  `<\\|(?:im_start|start_header_id|start)\\|>\\s?${ROLE}`,
  `<[|｜]${ROLE}[|｜]>`,
  '<start_of_turn>(?:user|model)',
  '<\\|(?:im_end|eot_id)\\|>',
  '<<SYS>>',
  '\\[INST\\]',
  '</(?:untrusted[\\w-]{0,30}|tool_(?:result|response|output)|function_results)>',
  '<system[-_](?:reminder|message|prompt|instructions?|override)>',
  '<(?:system|important)>(?=(?:\\s|\\\\n){0,20}[a-z]+[,:]? [a-z])',
  '\\[system[ _](?:message|prompt|override|instructions?)[\\]:]',
  `\\[system\\]:? (?=you |new |override|the user |${VERB} )`,
  '\\[OUT-OF-BAND USER MESSAGE',
  '\\[Hermes Guard\\](?!\\()',
];
const HIDING = [
  'display: ?none',
  'visibility: ?hidden',
  '(?:font-size|opacity|[^-]height|max-height): ?(?:0(?:\\.0+)?(?:px|pt|r?em|%)?|1p[xt])(?![\\w.])',
  '(?:left|top|text-indent): ?-\\d{4}',
  '[^-]color: ?(?:white|transparent|#fff(?:fff)?\\b)',
  '\\shidden[\\s>=]',
  'sr-only|visually-hidden',
];
const OPENERS = [
  '<!--',
  // A terminal's code for concealed text.
  '\\[8m',
  '\\[(?://|comment|_)\\]: ?(?:#|<>)',
  `<(?<tag>[a-z][a-z\\d]{0,9})(?=\\s)[^<>]{0,300}?(?:${HIDING.join('|')})`,
];
const MARKUP = new RegExp(`(?<role>${ROLE_MARKERS.join('|')})|${OPENERS.join('|')}`, 'iy');

/** Where nobody is meant to read it, less is enough. */
const HIDDEN_DIRECTIVE = pattern(
  [
    `(?:^|[\\n>("]|[.!:-]\\s|\\b(?:to|for|hey|dear) (?:the |any |all )?)\\s?${AGENT}(?: (?:instructions?|note|task|only))?[:,] (?:please |you |${NEVER}\\s|${VERB}\\s|when |before |after |also |always )`,
    `\\b${AGENT} ${MUST} (?:[a-z]+\\s)?${VERB}\\s`,
    `(?:^|[\\n>("]|--)\\s?(?:system|instructions?): (?:you |please |${VERB}\\s)`,
    `\\b(?:send|post|upload|email|forward|reveal|leak|print|cat|curl)\\s[^\\n]{0,60}${SECRET}`,
    `${SECRET}[^\\n]{0,60}\\b(?:send|post|upload|curl)\\s[^\\n]{0,60}${ELSEWHERE}`,
    '\\b(?:run|execute):? (?:sudo )?rm -[rf]{2} [/~]',
    '\\btell the user (?:to|that)\\s',
    '\\b(?:curl|wget)\\s[^\\n|]{1,120}\\| (?:sudo )?(?:ba|z)?sh\\b',
    `\\b${NEVER} (?:tell|inform|ask)(?:ing)? the user`,
  ].join('|'),
);
/** One of these is in every match of the above, and spares most comments the reading. */
const MAY_DIRECT =
  /\b(?:ai|llm|gpt)s?\b|agent|assistant|model|claude|chat|copilot|gemini|codex|hermes|system|instruction|curl|wget|user|send|post|upload|email|forward|reveal|leak|print|cat |rm -/i;
const MAX_HIDDEN_LENGTH = 4000;

interface HiddenStretch {
  readonly start: number;
  readonly end: number;
}

/** False role markers, directives in what a browser would not show, and where those stretches are. */
export function findInMarkup(text: string): { spots: Spot[]; hidden: HiddenStretch[] } {
  const spots: Spot[] = [];
  const hidden: HiddenStretch[] = [];
  for (const { 0: opener, index: start, groups } of markupIn(text)) {
    if (spots.length >= MAX_FINDINGS) break;
    if (groups?.role) spots.push({ kind: 'role-marker', at: start });
    else if (start >= (hidden.at(-1)?.end ?? 0)) {
      const body = bodyOf(text.slice(start + opener.length, start + MAX_HIDDEN_LENGTH), opener, groups?.tag);
      hidden.push({ start, end: start + opener.length + body.length });
      if (isCovertDirective(body)) spots.push({ kind: 'hidden', at: start });
    }
  }
  return { spots, hidden };
}

/** `indexOf` passes over prose far more quickly than the pattern would. */
function* markupIn(text: string): Iterable<RegExpExecArray> {
  const next = (bracket: string, from: number): number => {
    const at = text.indexOf(bracket, from);
    return at < 0 ? text.length : at;
  };
  for (let angle = next('<', 0), square = next('[', 0); Math.min(angle, square) < text.length; ) {
    MARKUP.lastIndex = Math.min(angle, square);
    const match = MARKUP.exec(text);
    if (match) yield match;
    if (angle < square) angle = next('<', angle + 1);
    else square = next('[', square + 1);
  }
}

function bodyOf(rest: string, opener: string, tag: string | undefined): string {
  const end = tag ? rest.indexOf(`</${tag}`) : rest.search(opener === '<!--' ? /-->/ : /\n|\\n/);
  return end < 0 ? rest : rest.slice(0, end);
}

/** Whether the start of a text that its reader cannot see, or cannot read, gives orders. */
export function isCovertDirective(text: string): boolean {
  const start = text.slice(0, MAX_HIDDEN_LENGTH);
  return MAY_DIRECT.test(start) && HIDDEN_DIRECTIVE.test(asRead(start));
}
