import { DIALECTS } from './dialects.ts';
import type { Language } from './language.ts';
import { tokenise } from './lexer.ts';
import { type Reading, read } from './reader.ts';

const MAX_REMEMBERED = 16;
/** The last scripts by path. Comparing the text is exact, and costs little beside reading it. */
const remembered = new Map<string, { readonly text: string; readonly reading: Reading }>();

/** What the code may do, as far as its text shows. `script` is the real path of its file, if it has one. */
export function scan(text: string, language: Exclude<Language, 'shell'>, script?: string): Reading {
  const key = `${language} ${script}`;
  const earlier = remembered.get(key);
  if (earlier?.text === text) return earlier.reading;

  const dialect = DIALECTS[language];
  const reading = read(tokenise(text, dialect), dialect, script);
  if (remembered.size >= MAX_REMEMBERED) remembered.clear();
  remembered.set(key, { text, reading });
  return reading;
}
