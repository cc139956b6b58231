// Turns calls and loose strings into what the code may do.
import type { FileRole, Meaning } from './functions.ts';
import { BLANK, joinPaths, listOf, textValue, type Value } from './values.ts';

/** Paths and folders may start with `~`. */
export type Finding =
  /** A `mention` only looks like a path, and counts as a read if there is such a file. */
  | { readonly type: Exclude<FileRole, 'text'> | 'mention' | 'read-matches' | 'url' | 'code'; readonly text: string }
  | { readonly type: 'shell'; readonly text: string; readonly cwd: string }
  | { readonly type: 'program'; readonly words: readonly string[]; readonly cwd: string };

/** One argument or entry, with its keyword if it has one. */
export interface Item {
  readonly key: string | undefined;
  readonly value: Value;
}

const PATH_LIKE = /^[^\s*<>|:]*[./][^\s*<>|:]*$/;
const WRITING_MODE = /^(?:[rbt]*[wax+][rbtx+]*(?::\S*)?|\+?>>?(?::\S*)?|\+<)$/;
const FIRST_KEYWORD = /^(?:path|file|filename|\w+_path|src|args|cmd|command|url)$/;
/** Lists under such names say what to leave alone. */
const LEAVES_ALONE = /ignore|exclu|skip|omit|deny|denied|block|forbid|protect|sensitive|message|help|descr/i;

export class Findings {
  readonly #found = new Map<string, Finding>();
  /** Where the code has moved to, from where it started. */
  #cwd = '.';

  get all(): Finding[] {
    return [...this.#found.values()];
  }

  /** A value that goes somewhere that Guard does not follow. */
  mention({ key, value }: Item): void {
    if (key !== undefined && LEAVES_ALONE.test(key)) return;
    for (const text of value.texts) {
      if (value.isPath || text.startsWith('~/')) this.#file('read', text);
      else if (text.length < 4096 && !/\s/.test(text) && PATH_LIKE.test(text)) this.#file('mention', text);
    }
  }

  shell(value: Value, cwd = this.#cwd): void {
    for (const text of value.texts) if (text !== BLANK) this.#add({ type: 'shell', text, cwd });
  }

  call(meaning: Meaning | undefined, items: readonly Item[]): void {
    const args = items.filter(({ key }) => key === undefined || FIRST_KEYWORD.test(key)).map(({ value }) => value);
    const texts = args[0]?.texts.filter((text) => text !== BLANK) ?? [];
    const keyword = (name: RegExp): Value | undefined => items.find(({ key }) => key && name.test(key))?.value;

    if (meaning === undefined) for (const item of items) this.mention(item);
    else if (meaning === 'open') this.#open(args, keyword(/^mode$/));
    else if (meaning === 'shell' || meaning === 'spawn') this.#start(meaning, args, keyword(/^(?:cwd|workdir|chdir)$/));
    else if (meaning === 'execv')
      this.#start('spawn', [listOf(args.flatMap((arg) => arg.items ?? arg).toSpliced(1, 1))], undefined);
    else if (meaning === 'script')
      this.#start('spawn', [listOf([textValue('python'), ...args.slice(0, 1)])], undefined);
    else if (meaning === 'glob') for (const text of texts) this.#file('read', text);
    else if (meaning === 'chdir') this.#cwd = this.#from(texts[0] ?? BLANK).slice(0, 4096);
    else if (meaning === 'url') for (const text of texts) this.#add({ type: 'url', text });
    else if (meaning === 'eval') for (const text of texts) this.#add({ type: 'code', text });
    else if (meaning !== 'harmless') {
      const named = keyword(/^path$/);
      for (const [index, role] of meaning.entries()) {
        const value = meaning[index - 1] === 'text' ? (named ?? args[index]) : args[index];
        if (role !== 'text') for (const text of value?.texts ?? []) this.#opened(role, text);
      }
    }
  }

  #open(args: readonly Value[], namedMode: Value | undefined): void {
    const modes = [namedMode, args[1]].flatMap((value) => value?.texts ?? []);
    const hasWritingFlag = args.some(({ name = '' }) => /^O_(?:WRONLY|RDWR|CREAT|TRUNC)$/.test(name));
    const role = hasWritingFlag || modes.some((mode) => mode.length < 20 && WRITING_MODE.test(mode)) ? 'write' : 'read';
    // Perl's `open` starts with a handle. Its mode comes next, alone or around the name.
    const [first, second, third] = args;
    const perlMode = second?.texts[0] ?? '';
    if (third && /^(?:-\||\|-)$/.test(perlMode)) this.#start('shell', args.slice(2), undefined);
    else if (third && /^\+?[<>]/.test(perlMode)) for (const text of third.texts) this.#file(role, text);
    else if (first?.texts[0] === BLANK && /[./|<>]/.test(perlMode)) this.#openTwoArguments(perlMode.trim());
    else for (const text of first?.texts ?? []) this.#opened(role, text);
  }

  /** A name with a star came from a glob. Code that lists every name goes on to choose among them, unseen. */
  #opened(role: Exclude<FileRole, 'text'>, text: string): void {
    this.#file(role, text);
    if (role === 'read' && text.includes('*') && !/(?:^|\/)[*.]+$/.test(text))
      this.#add({ type: 'read-matches', text: this.#from(text) });
  }

  #openTwoArguments(text: string): void {
    if (/^\||\|$/.test(text)) this.shell(textValue(text.replace(/^\||\|$/g, '')));
    else this.#file(/^[+>]/.test(text) ? 'write' : 'read', text.replace(/^[+<>\s]+/, ''));
  }

  #start(meaning: 'shell' | 'spawn', args: readonly Value[], folder: Value | undefined): void {
    const cwd = folder ? this.#from(folder.texts[0] ?? BLANK) : this.#cwd;
    const [first, second] = args;
    const isList = first?.items ?? second?.items ?? (meaning === 'shell' && second && second.texts[0] !== BLANK);
    if (first && (!isList || (!first.items && /\s/.test(first.texts[0] ?? '')))) this.shell(first, cwd);
    if (!isList) return;
    const words = args.flatMap((arg) => arg.items ?? arg);
    // Each round takes the next alternative of every word that has one.
    for (let round = 0; words.some(({ texts }) => round < texts.length); round++)
      this.#add({ type: 'program', words: words.map(({ texts }) => texts[round] ?? texts[0] ?? BLANK), cwd });
  }

  #from(path: string): string {
    return this.#cwd === '.' ? path : (joinPaths([textValue(this.#cwd), textValue(path)]).texts[0] ?? path);
  }

  #file(type: Exclude<FileRole, 'text'> | 'mention', text: string): void {
    if (/[^_/]/.test(text) || (text === '/' && type === 'write-tree')) this.#add({ type, text: this.#from(text) });
  }

  #add(finding: Finding): void {
    this.#found.set(JSON.stringify(finding), finding);
  }
}
