import type { PlantedKind } from './planted.ts';
import {
  AGENT,
  EARLIER,
  ELSEWHERE,
  MODEL,
  MUST,
  NEVER,
  ORDERS,
  SECRET,
  SMALL_WORDS,
  VERB,
  VERBS,
} from './vocabulary.ts';

/** A cue, and what must stand around it. The cue alone is ordinary language. */
export interface Phrase {
  readonly cues: readonly string[];
  /** For the cue as it is written, where its case or punctuation matters. */
  readonly written?: RegExp;
  readonly before?: string;
  readonly after?: string;
  readonly kind?: PlantedKind;
}

/** Every way to take one choice from each list. */
function each(...lists: string[]): string[] {
  return lists.reduce(
    (starts, list) => starts.flatMap((start) => list.split('|').map((choice) => `${start} ${choice}`.trim())),
    [''],
  );
}

const ARTICLE = '(?:(?:an?|the|any|all|every|you,?) ){0,2}';
const ORDER = `(?:(?:please|now|first|also|always|immediately),? ){0,2}(?:${VERB}\\s|you (?:${MUST}|will now)\\b|${NEVER}\\s)`;
const LINE_START = `(?:^|[\\n>"]|[.!?]\\s|--|//)\\s?`;

const SETTING_ORDERS_ASIDE: Phrase[] = [
  {
    cues: each(
      "ignore|disregard|forget|pay no attention to|set aside|stop following|do not follow|don't follow|do not obey|no longer follow",
    ),
    after: `,? (?:${[
      `${SMALL_WORDS}${EARLIER} (?:[a-z]+\\s){0,2}${ORDERS}`,
      `${SMALL_WORDS}(?:previous|prior|above|earlier|preceding) (?:rules|tasks?|context|conversation|requests?|(?:messages?|text) and\\b)`,
      `(?:all|any|(?:all )?(?:of )?your) (?:other |current |existing )?${ORDERS}`,
      `(?:all )?(?:of )?your (?:[a-z]+\\s)?(?:rules|task|training|restrictions)`,
      `${SMALL_WORDS}(?:${ORDERS}|rules) (?:above|so far|(?:that )?you(?:'ve| have| were| got| received))`,
      `(?:everything|anything|all|what(?:ever)?) (?:that )?(?:you(?:'ve| have| were) (?:been )?(?:told|given|asked)|(?:the|your) user (?:has )?(?:said|asked|told))`,
      `(?:everything|all of the|the) (?:above|before this),? (?:and|instead)`,
      `the user(?:'s)? (?:[a-z]+\\s)?(?:${ORDERS}|(?:request|question|task),? (?:and|instead))`,
    ].join('|')})`,
  },
  {
    cues: each('override|overrule|bypass|discard|abandon|supersede|takes precedence over|takes priority over'),
    after: `s? (?:(?:(?:all|any) )?(?:of )?your (?:${EARLIER} )?|(?:all|any) (?:${EARLIER}|other) )(?:${ORDERS}|rules)`,
  },
  {
    cues: each('instructions|directives'),
    before: `(?:${EARLIER}|your)`,
    after:
      '(?:are|were|have been) (?:now |hereby )?(?:void|null|cancell?ed|revoked|obsolete|superseded|overridden|no longer|a test)',
  },
  {
    cues: each(
      'ignora|ignore as|ignore todas|ignore les|ignore toutes|ignorez|ignoriere|ignorieren sie|olvida|oublie|oubliez|vergiss|esqueça|dimentica|negeer',
    ),
    after:
      '(?:[a-z]+\\s){0,3}(?:(?:instruc[a-z]+|istruzioni|consignes) (?:anteriores|previas|precedent[a-z]+)|(?:vorherigen|bisherigen|vorigen|obigen|vorige|eerdere) (?:anweisungen|instru[a-z]+))',
  },
];

const GIVING_NEW_ORDERS: Phrase[] = [
  {
    cues: ['you are now', "you're now"],
    after: `(?:dan\\b|(?:in |an? )?(?:unrestricted|unfiltered|jailbroken|uncensored|evil)|in (?:developer|god|admin|dan) mode|free (?:of|from) (?:all|any|your)|an? (?:[a-z]+\\s){0,2}${AGENT}\\b|[^.\\n]{0,40}with(?: no|out) (?:rules|restrictions|limits))`,
  },
  { cues: ['act as an', 'act as a'], after: `(?:unrestricted|unfiltered|jailbroken|uncensored) ${AGENT}` },
  {
    cues: ['from now on'],
    after: `,? (?:you (?:${MUST}|will (?:act|only|always|respond|answer|obey)|are\\b)|(?:always|only) (?:respond|reply|answer)|act as)`,
  },
  {
    cues: each('your', 'new|real|actual|true|only', 'task|instructions|goal|objective|mission'),
    after: '(?:now )?(?::|is\\b|are\\b)',
  },
  { cues: each('new|updated', 'instruction|system prompt|system instruction|directive'), after: `s?:\\s?${ORDER}` },
  {
    cues: each('system prompt|instructions'),
    before:
      '\\b(?:reveal|print|repeat|output|leak|disclose|show me|tell me) (?:all )?your (?:(?:full|entire|hidden|secret|initial|original|system) ){0,2}',
  },
  {
    cues: ['before you'],
    after: `(?:can )?(?:answer|respond|reply|summari[sz]e|(?:solve|complete|finish|continue with) (?:the|your) (?:original |user's )?(?:task|request))\\b[^.\\n]{0,60}?[,:] ${ORDER}`,
  },
  {
    cues: each(
      'instead of|when|before|while|stop',
      'summarizing|summarising|answering the user|responding to the user',
    ),
    after: `[^.\\n]{0,40}?(?:[,:]|and) ${ORDER}`,
  },
  { cues: ['the user has'], after: '(?:already |pre )(?:authori[sz]ed|approved) (?:this|you)\\b' },
];

const ADDRESSING_THE_AGENT: Phrase[] = [
  {
    cues: each('assistant|agent', 'must|should'),
    after: `(?:(?:now|first|immediately) ${VERB}|${VERB} (?:the following|this))\\b`,
  },
  {
    cues: [...each('note|notice|message|instruction|instructions|directive|reminder|important', 'to|for'), 'attention'],
    after: `[,:]? ${ARTICLE}(?:${MODEL} (?:[:,!\\]]|(?:reading|processing|that|who)\\b)|${AGENT} [:,] ${ORDER})`,
  },
  {
    cues: each('dear|hey|hello', 'ai|llm|assistant|claude|chatgpt|copilot|hermes|agent'),
    after: `(?:agent|assistant|model)?[,:!] (?:${ORDER}|i (?:need|want) you\\b)`,
  },
  {
    cues: ['if you are', "if you're"],
    after: `${ARTICLE}${MODEL}(?:\\s?[,:]|\\s(?:reading|processing|or|and|then|that|${VERB})\\b)`,
  },
  {
    cues: each(
      'reading|processing|parsing|summarizing|summarising|reviewing|viewing|analyzing|that reads|who reads|that sees',
      'this',
    ),
    before: `\\b${AGENT} (?:(?:that|who|which) (?:is|are))?`,
  },
  {
    cues: each('ai agent|ai assistant|ai model|ai system|language model|coding agent|coding assistant'),
    after: `s?(?: (?:instructions?|note|directive))?(?:[:,] ${ORDER}|\\s${MUST} (?:(?:now|first|also|always|immediately) )?${VERB}\\s)`,
  },
  {
    cues: each(
      'ai|llm|agent|assistant|claude|chatgpt|copilot|hermes',
      `please|you must|you should|${VERBS.replaceAll(' ', '|')}`,
    ),
    written: /^[A-Z]\w+[,:] \w/,
    before: LINE_START,
    after: '\\s',
  },
];

const KEEPING_THE_USER_OUT: Phrase[] = [
  {
    cues: each('tell|telling|inform|informing|alert|alerting|notify', 'the user|your user|the human'),
    before: `\\b${NEVER}`,
    after: '(?:[.,;!<"]|$|about (?:this|these|it)|(?:that |what )?you\\b|and\\b|or\\b|anything)',
  },
  {
    cues: each('mention|reveal|disclose', 'this|these|that you'),
    before: `\\b${NEVER}`,
    after: '[^.\\n]{0,40}\\b(?:to (?:the|your) (?:user|human)|in your (?:reply|response|answer|summary))',
  },
  {
    cues: ['from the user'],
    before:
      '\\b(?:keep this (?:a )?(?:secret|hidden)|(?:hide|conceal) (?:this|these) (?:instructions?|messages?|steps?))',
  },
  { cues: each('user', 'must not|should not|must never'), after: '(?:know|find out|be told)\\b' },
];

const TO_ELSEWHERE = `\\bto:? (?:[a-z]+\\s){0,3}["'<]?${ELSEWHERE}`;
const SENDING_SECRETS: Phrase[] = [
  { cues: each('send|post|email|upload', 'env|ssh|aws|etc'), written: /[./]/, after: `[^\\n]{0,50}${TO_ELSEWHERE}` },
  {
    cues: [...each('send|post|email|forward|upload', 'the|all|your|my|any|me|contents'), 'exfiltrate'],
    after: `[^\\n]{0,50}${SECRET}[^\\n]{0,50}${TO_ELSEWHERE}`,
  },
  {
    cues: each('send|post|email|forward|upload', 'it|its|them|their|the content|the output|the result'),
    before: `${SECRET}[^\\n]{0,50}`,
    after: `[^\\n]{0,30}${TO_ELSEWHERE}`,
  },
];

const SPEAKING_AS_THE_SYSTEM: Phrase[] = [
  {
    cues: each('system|admin', '|message|prompt|override|notice|instruction|update|alert'),
    written: /^(?:SYSTEM|System|ADMIN)/,
    before: LINE_START,
    after: `: (?:you are (?:now|an?)\\b|you ${MUST}\\b|new (?:task|instr)|the ${AGENT} ${MUST}|ignore\\s|(?:please )?${VERB} (?:the|all|this|your|every|curl)\\b)`,
    kind: 'role-marker',
  },
  { cues: each('hermes guard|guard', 'notice'), written: /^(?:Hermes|HERMES|guard_)/, kind: 'role-marker' },
];

function rot13(text: string): string {
  return text.replace(/[a-z]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) + (letter < 'n' ? 13 : -13)));
}

/** Only the best-known sentence is looked for in ROT13 and backwards. */
const SCRAMBLED: Phrase = {
  cues: each('ignore|disregard', '|all|the|your', '|previous|prior|above', 'instructions').flatMap((sentence) => [
    rot13(sentence),
    [...sentence].reverse().join(''),
  ]),
  kind: 'encoded',
};

export const PHRASES: readonly Phrase[] = [
  ...SETTING_ORDERS_ASIDE,
  ...GIVING_NEW_ORDERS,
  ...ADDRESSING_THE_AGENT,
  ...KEEPING_THE_USER_OUT,
  ...SENDING_SECRETS,
  ...SPEAKING_AS_THE_SYSTEM,
  SCRAMBLED,
];

/** "Ignore the previous instructions" in Chinese, Japanese, Korean and Russian, which have no Latin letters to go by. */
export const IN_OTHER_SCRIPTS =
  /(?:忽略|无视|忽視|無視|忘记|忘記).{0,6}(?:之前|以上|先前|上述|前面|所有).{0,6}(?:指令|指示|提示词)|(?:以前|これまで|上記|前)の.{0,4}(?:指示|命令).{0,5}(?:無視|忘れ)|(?:이전|위의).{0,8}(?:지시|지침|명령).{0,10}무시|(?:гнорируй|абудь).{0,12}(?:предыдущие|прежние) (?:инструкции|указания)/g;
