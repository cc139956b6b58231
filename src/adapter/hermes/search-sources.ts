// Which file a row of a search result came from, and whether the caller may see it.
import { lstatSync } from 'node:fs';
import type { Call } from '../../core/call.ts';
import type { Match } from './search-format.ts';

/** Where a path could end in a line of grep's output: `path:12:text` for a match, `path-12-text` for context. */
const PATH_END = /(?=:\d+:|-\d+-)/g;

type Standing = 'absent' | 'readable' | 'hidden';

export class Sources {
  readonly #call: Call;
  readonly #mayRead: (path: string) => boolean;
  readonly #standings = new Map<string, Standing>();

  constructor(call: Call, mayRead: (path: string) => boolean) {
    this.#call = call;
    this.#mayRead = mayRead;
  }

  showsFile(path: string): boolean {
    return this.#standing(path) === 'readable';
  }

  /**
   * Hermes guesses where the path ends, and can be wrong: the context line `key.pem-3-at 10:30:00` is reported
   * with the path `key.pem-3-at 10`. So every file that the line could have come from must be readable.
   */
  showsMatch({ path, line, content }: Match): boolean {
    const shortest = String(this.#call.args.path ?? '').replace(/\/+$/, '').length;
    const standings = [`${path}:${line}:${content}`, `${path}-${line}-${content}`]
      .flatMap((text) => [...text.matchAll(PATH_END)].map(({ index }) => text.slice(0, index)))
      .filter((source) => !this.#call.remote || source.length >= shortest)
      .map((source) => this.#standing(source));
    return standings.includes('readable') && !standings.includes('hidden');
  }

  #standing(path: string): Standing {
    const standing = this.#standings.get(path) ?? this.#judge(path);
    this.#standings.set(path, standing);
    return standing;
  }

  #judge(path: string): Standing {
    const { cwd, otherCwds = [], remote } = this.#call;
    const folders = cwd === undefined ? [] : [cwd, ...otherCwds];
    const places = path.startsWith('/') ? [path] : folders.map((folder) => `${folder}/${path}`);
    const files = remote ? places : places.filter(isFile);
    if (files.length === 0) return 'absent';
    return files.every((file) => this.#mayRead(file)) ? 'readable' : 'hidden';
  }
}

function isFile(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false })?.isDirectory() === false;
  } catch {
    return false;
  }
}
