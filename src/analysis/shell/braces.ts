import { braceExpand } from 'minimatch';
import { parse, type Word, type WordPart } from 'unbash';

const MAX_WORDS = 2000;
const MAX_BRACES = 100;
/** Of a word, and of all that it stands for. */
const [MAX_LENGTH, MAX_TOTAL_LENGTH] = [16_000, 1_000_000];

/** The words that a word's braces stand for. Undefined when there are too many. */
export function expandBraces(word: Word): Word[] | undefined {
  // Quotes, escapes and expansions wait behind numbered marks, so that their commas and braces stay text.
  const hidden: string[] = [];
  const hide = (text: string): string => `\0${hidden.push(text) - 1}\0`;
  const template = (parts: readonly WordPart[]): string =>
    parts
      .map((part) => {
        if (part.type === 'BraceExpansion' && part.parts) return `{${template(part.parts)}}`;
        const isBare =
          part.type === 'Literal' ||
          part.type === 'BraceExpansion' ||
          (part.type === 'Glob' && !/["'$`]/.test(part.text));
        return isBare ? part.text.replace(/\\.|\$/gs, hide) : hide(part.text);
      })
      .join('');

  const pattern = template(word.parts ?? []);
  if (pattern.length > MAX_LENGTH || pattern.split('{').length > MAX_BRACES + 1) return undefined;
  const maxWords = Math.min(MAX_WORDS, Math.floor(MAX_TOTAL_LENGTH / word.text.length));
  const texts = braceExpand(pattern, { braceExpandMax: maxWords + 1 });
  if (texts.length > maxWords) return undefined;
  const line = texts.map((text) =>
    text.replace(/[{}#]/g, '\\$&').replace(/\0(\d+)\0/g, (_, index) => hidden[Number(index)] ?? ''),
  );
  const { commands, errors } = parse(`: ${line.join(' ')}`);
  const command = commands[0]?.command;
  if (errors?.length || commands.length !== 1 || command?.type !== 'Command') return undefined;
  const words = command.suffix.filter((each) => each.type === 'Word');
  return words.length === command.suffix.length ? words : undefined;
}
