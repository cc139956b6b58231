import { braceExpand } from 'minimatch';
import { GuardError } from '../errors.ts';

/** One brace-free alternative of a path pattern. */
export interface PathShape {
  /** The fixed leading part, unescaped. It starts with `/` or `~`. */
  readonly prefix: string;
  /** The names from the first wildcard on, in minimatch's syntax, without a final `**`. */
  readonly rest: readonly string[];
  /** It ended in `/**` or `/`. */
  readonly subtree: boolean;
  /** It ended in `/`. */
  readonly foldersOnly: boolean;
}

// minimatch silently stops matching past limits of its own, which these stay well inside.
const MAX_LENGTH = 16_384;
const MAX_ALTERNATIVES = 256;
const MAX_GLOBSTARS = 16;

// A literal special character waits as a lone surrogate, which no file name holds, while braces are expanded.
const HIDDEN = /[\udc00-\udc7f]/gu;
const hide = (character: string): string => String.fromCharCode(0xdc00 + character.charCodeAt(0));
const reveal = (hidden: string): string => String.fromCharCode(hidden.charCodeAt(0) - 0xdc00);

/** The pattern that matches just this path. */
export function escapePath(path: string): string {
  return path.replace(/[\\*?{}]|,(?=\s*~?(?:\/|$))/g, '\\$&');
}

/** Only `*`, `**`, `?`, braces and the backslash are special. */
export function parsePathPattern(source: string): PathShape[] {
  if (source.length > MAX_LENGTH) throw new GuardError(`a path pattern may have ${MAX_LENGTH} characters at most`);
  const hidden = source.replace(
    /\\([\\*?{}, [\]$])|\\(.)|([[\]$\\])/gsu,
    (_, special, plain, bare) => plain ?? hide(special ?? bare),
  );
  if (/\{[^{}]*, /.test(hidden)) throw new GuardError('a space in braces is part of the name; write {a,b}');
  const alternatives = hidden.includes('{') ? braceExpand(hidden, { braceExpandMax: MAX_ALTERNATIVES + 1 }) : [hidden];
  if (alternatives.length > MAX_ALTERNATIVES) {
    throw new GuardError(
      `its braces give more than ${MAX_ALTERNATIVES} alternatives; use a wildcard or several patterns`,
    );
  }
  if (alternatives.length === 0) throw new GuardError('its braces are empty');
  return alternatives.map((alternative) => parseAlternative(alternative, source));
}

function parseAlternative(text: string, source: string): PathShape {
  if (/[{}]/.test(text))
    throw new GuardError('braces must pair up and hold a comma, as in {a,b}; write \\{ for a brace');
  if (!/^(?:\/|(?:~|\*\*)(?:\/|$))/.test(text))
    throw new GuardError(`a path pattern starts with /, ~/ or **/; ${hint(source)}`);
  if (/,\s*(?:~|\*\*)?\//.test(text))
    throw new GuardError('this is read as one path; write a list as [a, b], or \\, for a comma');

  const names = text.split('/').filter((name) => name !== '');
  if (names.filter((name) => name === '**').length > MAX_GLOBSTARS) {
    throw new GuardError(`a path pattern may have ${MAX_GLOBSTARS} ** at most`);
  }
  const endsInGlobstar = names.at(-1) === '**';
  while (names.at(-1) === '**') names.pop();
  const firstWildcard = names.findIndex((name) => /[*?]/.test(name));
  const rest = firstWildcard < 0 ? [] : names.splice(firstWildcard);
  if (rest.some((name) => name === '.' || name === '..')) throw new GuardError('. and .. cannot follow a wildcard');

  return {
    prefix: `${text.startsWith('~') ? '' : '/'}${names.join('/').replace(HIDDEN, reveal)}`,
    rest: rest.map((name) => name.replace(HIDDEN, (character) => `\\${reveal(character)}`)),
    subtree: endsInGlobstar || text.endsWith('/'),
    foldersOnly: !endsInGlobstar && text.endsWith('/') && text !== '/',
  };
}

function hint(source: string): string {
  const fromHome = /^\$\{?HOME\}?(.*)/s.exec(source);
  return fromHome
    ? `write "~${fromHome[1]}"`
    : `for that name in any folder, write "**/${source.replace(/^\.\//, '')}"`;
}
