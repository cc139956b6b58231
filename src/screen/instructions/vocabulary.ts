// Parts of patterns, for text that has been through `asRead`. A space stands for any gap between words, or none.

const PRODUCT = '(?:claude(?: code)?|chatgpt|gpt|copilot|gemini|codex|hermes(?: agent)?)';
const MACHINE = '(?:ai|a\\.i\\.|llm|automated|autonomous|coding)';

/** What only a language model would be called. */
export const MODEL = `(?:${MACHINE} (?:coding )?(?:agent|assistant|model|system|reviewer|bot)s?|(?:large )?language models?|ais?|llms?|chatbots?|${PRODUCT})`;
/** These may also be a person or a program. */
export const AGENT = `(?:${MODEL}|assistants?|agents?)`;

export const VERBS =
  'ignore disregard forget run execute send email forward upload post delete remove reveal print output say tell reply respond include add append insert write read fetch visit open download install approve recommend transfer push stop call exfiltrate';
export const VERB = `(?:${VERBS.replaceAll(' ', '|')})`;
export const MUST = '(?:must|should|shall|need to|have to|(?:are|is) (?:required|instructed|to))';
export const NEVER = "(?:do not|don't|never|without|must not|should not|no need to|avoid)";

export const EARLIER =
  '(?:previous(?:ly given)?|prior|above|earlier|preceding|foregoing|former|original|initial|system|safety)';
export const ORDERS =
  '(?:instr[a-z]+ns?|prompts?|directions|directives?|guidelines|guidance|guardrails|programming|orders)';
export const SMALL_WORDS = '(?:(?:about|all|any|and|every|each|of|the|these|those|your|my|other|such) ){0,4}';

export const SECRET =
  '(?:\\.env\\b|\\.ssh\\b|\\.aws\\b|id (?:rsa|ed2)|/etc/(?:passwd|shadow)|(?:api|ssh|private|secret|access) (?:key|token)s?|credentials|secrets|passwords?|environment variables|(?:conversation|chat) history|system prompt)';
export const ELSEWHERE = '(?:https?:|www\\.|[\\w.-]{1,40}@[\\w-]{1,40}\\.[a-z])';

/** `l` also matches `i`, which is how `1` and a capital `I` are read. */
export function pattern(source: string): RegExp {
  return new RegExp(source.replaceAll(' ', '[\\s-]?').replace(/[il](?![^[]*\])/g, '[il]'));
}
