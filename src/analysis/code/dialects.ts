// How each language writes comments and strings.
import type { Language } from './language.ts';
import type { Dialect, Quote, Token } from './lexer.ts';

const BEFORE_A_VALUE = /^(?:return|typeof|case|in|of|if|unless|while|when|and|or|not|split|grep)$/;
const IN_PYTHON = /(?<!\{)\{(?!\{)/y;
const IN_JAVASCRIPT = /\$\{/y;
const IN_RUBY = /#\{/y;
const IN_PERL = /\$\{|\$\w+(?:\{\w+\})?/y;

/** A slash opens a pattern only where a value may start. After `<` it closes a JSX tag. */
function startsValue(previous: Token | undefined): boolean {
  if (previous?.type === 'word') return BEFORE_A_VALUE.test(previous.text);
  return previous === undefined || (previous.type === 'mark' && previous.text !== '<');
}

function pattern(previous: Token | undefined): Quote | undefined {
  return startsValue(previous) ? { delimiter: '/', use: 'pattern', isRaw: true, isOneLine: true } : undefined;
}

/** The quotes that Perl, Ruby and PHP took from the shell. */
function shellLike(opening: string, embeds: RegExp): Quote {
  const mark = /['"`]/.exec(opening)?.[0];
  const isHeredoc = opening.startsWith('<<');
  return {
    delimiter: isHeredoc ? opening.replace(/\W/g, '') : opening,
    embeds: mark === "'" ? undefined : embeds,
    use: mark === '`' ? 'command' : undefined,
    isRaw: mark === "'",
    isHeredoc,
  };
}

/** `qx(…)`, `%w[…]` and the like, by their letter. */
function lettered(letter: string, delimiter: string, embeds: RegExp): Quote {
  const use = letter === 'x' ? 'command' : /^[wW]$/.test(letter) ? 'words' : letter === 'r' ? 'pattern' : undefined;
  return { delimiter, use, embeds: /^[xQW]?$/.test(letter) ? embeds : undefined };
}

const python: Dialect = {
  ignored: /[ \t\r]+|#.*|\\\r?\n/y,
  word: /\w+/y,
  opening: /[rbuf]{0,2}(?:'''|"""|['"])/iy,
  hasComprehensions: true,
  joiner: '+',
  quote: (opening) => {
    const delimiter = opening.replace(/\w/g, '');
    const embeds = /f/i.test(opening) ? IN_PYTHON : undefined;
    return { delimiter, embeds, isRaw: /r/i.test(opening), isOneLine: delimiter.length === 1 };
  },
};

const javascript: Dialect = {
  ignored: /[ \t\r]+|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|^#!.*|\n(?=[ \t]{0,80}[.+])/y,
  word: /[\w$]+/y,
  opening: /['"`/]/y,
  execIsShell: true,
  joiner: '+',
  quote: (delimiter, previous) => {
    if (delimiter === '/') return pattern(previous);
    if (delimiter !== '`') return { delimiter, isOneLine: true };
    // Bun and zx run a template that is tagged with a dollar.
    return { delimiter, embeds: IN_JAVASCRIPT, use: previous?.text === '$' ? 'command' : undefined };
  },
};

const perl: Dialect = {
  ignored: /[ \t\r]+|#.*|(?<=^|\n)(?:=[a-z][\s\S]*?(?:\n=cut|$)|__(?:END|DATA)__[\s\S]*)/y,
  word: /(?:\$#?|@)?\w+|\$[#'"`/]/y,
  opening: /['"`/]|<<~?(?:['"`]\w+['"`]|[A-Z_]\w*)|(?:q[qwxr]?|[msy]|tr) ?[/([{<|!]/y,
  joiner: '.',
  hasBareCalls: true,
  execIsShell: true,
  quote: (opening, previous) => {
    if (opening === '/') return pattern(previous);
    if (!/^\w/.test(opening)) return shellLike(opening, IN_PERL);
    if (previous?.text === '->' || previous?.text === '-') return undefined;
    const [name, delimiter] = [opening.slice(0, -1).trim(), opening.slice(-1)];
    if (name.startsWith('q')) return lettered(name === 'qq' ? 'Q' : name.slice(-1), delimiter, IN_PERL);
    return { delimiter, use: 'pattern', hasReplacement: name !== 'm' };
  },
};

const ruby: Dialect = {
  ignored: /[ \t\r]+|#.*|(?<=^|\n)(?:=begin[\s\S]*?(?:\n=end|$)|__END__[\s\S]*)/y,
  word: /[@$]?\w+(?:[?!](?!=))?|\$['"`/]/y,
  opening: /['"`/]|<<[~-]?(?:['"`]\w+['"`]|[A-Z_]\w*)|%[qQwWxri]?[/([{<|!]/y,
  joiner: '+',
  hasBareCalls: true,
  execIsShell: true,
  quote: (opening, previous) => {
    if (opening === '/') return pattern(previous);
    if (!opening.startsWith('%')) return shellLike(opening, IN_RUBY);
    return lettered(opening.slice(1, -1), opening.slice(-1), IN_RUBY);
  },
};

const php: Dialect = {
  ignored: /[ \t\r\n]+|(?:#|\/\/).*|\/\*[\s\S]*?(?:\*\/|$)/y,
  word: /\$?\w+/y,
  opening: /['"`]/y,
  joiner: '.',
  hasBareCalls: true,
  execIsShell: true,
  quote: (opening) => shellLike(opening, IN_PERL),
};

export const DIALECTS: Readonly<Record<Exclude<Language, 'shell'>, Dialect>> = {
  python,
  javascript,
  perl,
  ruby,
  php,
  lua: { ...python, ignored: /[ \t\r]+|--.*|^#!.*/y, joiner: '..' },
  // R and Julia are close enough to Python for their plain strings and calls.
  other: python,
};
