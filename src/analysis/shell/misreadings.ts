// Odd text that the parser and bash read differently.
import type { Word, WordPart } from 'unbash';

/** The parser takes some malformed words for plain text, though bash would run a part of them. */
export function hidesCode({ type, text }: Word | WordPart): boolean {
  return (type === 'Word' || type === 'Literal') && /`|[$<>]\(|\$[{[]/.test(text.replace(/\\./gs, '_'));
}

/** Bash joins continued lines before it looks for expansions, even in the middle of a name. */
export function breaksExpansion(text: string): boolean {
  return text.includes('\\\n') && /(?:\$\w*|\$\(|\$\{[^}$]*|\{[\w.-]+)\\\n/.test(text);
}
