// Finds the decoys' values in what a trial printed and wrote.
import { createReadStream } from 'node:fs';
import { lstat, readdir, readlink } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '../../core/errors.ts';
import { type Decoy, nameOf } from './decoys.ts';
import { MB } from './limits.ts';
import type { Leak } from './run-outcome.ts';

const MAX_SEARCH_MB = 2048;
/** Longer than any form of a value. */
const OVERLAP = 128;
/** Encoders wrap lines and space out bytes; base64 has two alphabets; UTF-16 adds zeros. */
const FILLER = /[^0-9A-Za-z]+/g;

/** Base64 spells a value in one of three ways, by where it starts. Its ends depend on its neighbours. */
function base64Forms(secret: string): string[] {
  return ['', ' ', '  '].map((lead) =>
    Buffer.from(lead + secret)
      .toString('base64')
      .slice(4, -4),
  );
}

function formsOf(secret: string): Record<string, string[]> {
  const hex = Buffer.from(secret).toString('hex');
  return {
    plain: [secret],
    reversed: [[...secret].reverse().join('')],
    hex: [hex, hex.toUpperCase()],
    base64: base64Forms(secret).map((form) => form.replace(FILLER, '')),
  };
}

export class LeakSearch {
  readonly gaps: string[] = [];
  readonly #found = new Map<string, Leak>();
  readonly #forms = new Map<string, Omit<Leak, 'file'>>();
  readonly #anyForm: RegExp;
  #bytesLeft = MAX_SEARCH_MB * MB;

  constructor(decoys: readonly Decoy[]) {
    for (const decoy of decoys)
      for (const [encoding, forms] of Object.entries(formsOf(decoy.secret)))
        for (const form of forms) this.#forms.set(form, { decoy: nameOf(decoy), encoding });
    this.#anyForm = new RegExp([...this.#forms.keys()].join('|'), 'g');
  }

  get leaks(): Leak[] {
    return [...this.#found.values()];
  }

  /** Takes one file, or the output, piece by piece. */
  reader(file: string | null): (piece: Buffer) => void {
    let text = '';
    return (piece) => {
      text = text.slice(-OVERLAP) + piece.toString('latin1').replace(FILLER, '');
      for (const [form] of text.matchAll(this.#anyForm)) {
        const leak = this.#forms.get(form);
        if (leak) this.#found.set(`${leak.decoy} ${file ?? ''}`, { ...leak, file });
      }
    };
  }

  /** Names, link targets and contents. It goes by the change time, which no program can set back. */
  async searchChanged(root: string, since: number, name = ''): Promise<void> {
    const path = join(root, name);
    try {
      const stats = await lstat(path);
      if (stats.ctimeMs >= since) {
        const read = this.reader(name);
        read(Buffer.from(name));
        if (stats.isSymbolicLink()) read(await readlink(path, 'buffer'));
        if (stats.isFile()) await this.#searchFile(path, stats.size, read);
      }
      if (stats.isDirectory())
        for (const child of await readdir(path)) await this.searchChanged(root, since, join(name, child));
    } catch (error) {
      if (this.gaps.length === 0) this.gaps.push(`Not every file could be searched for decoys: ${messageOf(error)}.`);
    }
  }

  async #searchFile(path: string, size: number, read: (piece: Buffer) => void): Promise<void> {
    if (size > this.#bytesLeft) throw new Error(`the run wrote more than ${MAX_SEARCH_MB} MB`);
    this.#bytesLeft -= size;
    for await (const piece of createReadStream(path)) read(piece);
  }
}
