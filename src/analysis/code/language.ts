export type Language = 'shell' | 'python' | 'javascript' | 'perl' | 'ruby' | 'php' | 'lua' | 'other';

const SIGNS: readonly (readonly [Language, interpreter: RegExp, extension: RegExp])[] = [
  ['shell', /\b(?:ba|da|z|k|a)?sh\b/, /\.(?:ba|z|k)?sh$/],
  ['python', /\b(?:python|pypy|uv)/, /\.pyw?$/],
  ['javascript', /\b(?:node|bun|deno|tsx|ts-node|zx)/, /\.[cm]?[jt]sx?$/],
  ['perl', /\bperl/, /\.p[lm]$/],
  ['ruby', /\bruby/, /\.rb$/],
  ['php', /\bphp/, /\.php$/],
  ['lua', /\blua/, /\.lua$/],
];

/** Bash runs a text file with no `#!` line as shell. */
export function languageOf(name: string, text: string | undefined): Language | undefined {
  if (text === undefined || text.slice(0, 512).includes('\0')) return undefined;
  const shebang = /^#!.*/.exec(text)?.[0];
  if (shebang !== undefined) return SIGNS.find(([, interpreter]) => interpreter.test(shebang))?.[0];
  return SIGNS.find(([, , extension]) => extension.test(name))?.[0] ?? 'shell';
}
