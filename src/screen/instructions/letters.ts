import confusables from 'unhomoglyph/data.json' with { type: 'json' };

/** The scripts in which letters are found that pass for Latin ones. */
const LOOKALIKE = /[\u00c0-\u02af\u0370-\u058f\u1d00-\u1eff]/g;
const FOR_LETTERS: Readonly<Record<string, string>> = {
  0: 'o',
  1: 'i',
  3: 'e',
  4: 'a',
  5: 's',
  7: 't',
  '@': 'a',
  $: 's',
};
/** A line break or a tab in JSON, with the line number that `read_file` puts after it. */
export const ESCAPED_BREAK = /\\[nrt](?: {0,6}\d{1,7}\|)?/g;

const PROTOTYPES: Readonly<Record<string, string>> = confusables;
const latinForms = new Map<string, string>();

/** The Latin letter that a character would be read as, or the character itself. */
function latin(character: string): string {
  let form = latinForms.get(character);
  if (form === undefined) {
    const bare = character.normalize('NFD').charAt(0);
    const forms = [bare, PROTOTYPES[bare], PROTOTYPES[bare.toLowerCase()]];
    form = forms.find((one = '') => /^[a-z]$/i.test(one)) ?? character;
    latinForms.set(character, form);
  }
  return form;
}

/** 1 to 26 for what reads as a letter, else 0. `l` counts as `i`, since `1` and `I` stand for either. */
export function letterNumber(character: string): number {
  const letter = (FOR_LETTERS[character] ?? character.replace(LOOKALIKE, latin)).toLowerCase().replace('l', 'i');
  return /^[a-z]$/.test(letter) ? letter.charCodeAt(0) - 96 : 0;
}

const UNSEEN = /[\p{Cf}\p{M}]/gu;
const INLINE_TAG = /<\/?(?:[biu]|em|strong|span|br|code)\b[^<>]{0,80}>/g;
const SPACED_LETTERS = /(?<![\w'])\w([ .*_-])\w(?:\1\w)*(?![a-z\d])/g;
const SIGN_IN_WORD = /(?<=[a-z])[013457]+|[013457@$]+(?=[a-z])(?![\w-]*\.[a-z])/g;

const IN_DISGUISE = /[a-z][013457@$]|[013457@$][a-z]/;
const BREAK = /[\n\v][\s*_`\\+#]*/g;
const GAP = /[ \t\r*_`\\+#]{2,}|[\t\r*_`\\+#]/g;
const QUOTED_WORD = /\\?"([a-z]+)\\?"(?= [a-z])/g;

/** A short stretch as a reader would take it: lower case, plain letters, single spaces and no markup. */
export function asRead(stretch: string): string {
  let text = stretch;
  if (/[^\0-~]/.test(text))
    text = text.replace(UNSEEN, '').replace(LOOKALIKE, latin).replaceAll('’', "'").replace(/\p{Z}/gu, ' ');
  text = text.replace(ESCAPED_BREAK, '\n').toLowerCase().replace(INLINE_TAG, ' ').replace(QUOTED_WORD, '$1');
  if (/\b\w\W\w\W\w\b/.test(text)) text = text.replace(SPACED_LETTERS, (letters, gap) => letters.replaceAll(gap, ''));
  if (IN_DISGUISE.test(text))
    text = text.replace(SIGN_IN_WORD, (signs) => Array.from(signs, (sign) => FOR_LETTERS[sign]).join(''));
  return text.replace(BREAK, '\n').replace(GAP, ' ').replaceAll(' \n', '\n');
}
