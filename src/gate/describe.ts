import type { Access } from '../core/access.ts';
import { clip, printable, shellQuote } from '../core/text.ts';
import type { Finding } from './decision.ts';

const MAX_WORDS = 40;
const MAX_WORD_LENGTH = 200;

/** Long words are cut, so that inline code and file contents stay out of messages and the log. */
export function commandText(words: readonly string[]): string {
  const shown = words.slice(0, MAX_WORDS).map((word) => shellQuote(clip(word.replace(/\n.*/s, '…'), MAX_WORD_LENGTH)));
  return [...shown, ...(words.length > MAX_WORDS ? ['…'] : [])].join(' ');
}

export function describeAccess(access: Access): string {
  switch (access.type) {
    case 'file': {
      const { real, spelt } = access.path;
      return printable(`${access.action} ${real}${real === spelt ? '' : ` (by way of ${spelt})`}`);
    }
    case 'command': {
      const place = access.path ? ` ${access.kind === 'destroy' ? 'on' : 'in'} ${access.path.real}` : '';
      const kind = access.note ? `${access.kind}: ${access.note}` : access.kind;
      return printable(`execute \`${commandText(access.command.words)}\` (${kind})${place}`);
    }
    case 'network':
      return printable(`network ${access.host}`);
    case 'tool':
      return printable(`tool ${clip(access.names[0], MAX_WORD_LENGTH)}`);
    case 'unknown':
      return printable(`${access.action} ${clip(access.text, MAX_WORD_LENGTH)} (unknown target)`);
  }
}

export function describeFinding({ access, within }: Finding): string {
  return describeAccess(access) + (within ? `, reached below ${printable(within.real)}` : '');
}
