import { stampOf } from '../../core/watched.ts';
import { Masker } from '../../screen/secrets/masker.ts';
import { type KnownValue, valuesIn } from '../../screen/secrets/values.ts';
import { startOfFile } from './file-start.ts';

const MAX_FILES = 500;
const MAX_FILE_BYTES = 256 * 1024;
const MAX_VALUES_A_FILE = 1000;
const MAX_VALUES = 5000;

interface KnownFile {
  readonly stamp: string | undefined;
  readonly values: readonly KnownValue[];
}

/**
 * The values of credential files, each read again when it changes. A value stays known after the work has moved on or
 * the file has lost it, since a background job or a reply may show it later.
 */
export class KnownFiles {
  #files = new Map<string, KnownFile>();
  #values: readonly KnownValue[] = [];
  #masker = new Masker();

  get masker(): Masker {
    return this.#masker;
  }

  get values(): readonly KnownValue[] {
    return this.#values;
  }

  /** Takes effect at the next refresh. */
  keepOnly(isKept: (path: string) => boolean): void {
    this.#files = new Map([...this.#files].filter(([path]) => isKept(path)));
  }

  /** Past the limits, the first of `paths` win. */
  refresh(paths: readonly string[]): void {
    const wanted = [...new Set([...paths, ...this.#files.keys()])].slice(0, MAX_FILES);
    this.#files = new Map(wanted.map((path) => [path, this.#read(path)]));
    const values = [...this.#files.values()].flatMap((file) => file.values).slice(0, MAX_VALUES);
    if (values.length === this.#values.length && values.every((value, index) => value === this.#values[index])) return;
    this.#values = values;
    this.#masker = new Masker(values);
  }

  #read(path: string): KnownFile {
    const [earlier, stamp] = [this.#files.get(path), stampOf(path)];
    if (earlier && stamp !== undefined && stamp === earlier.stamp) return earlier;
    const text = startOfFile(path, MAX_FILE_BYTES)?.text;
    const current = text ? valuesIn(path, text) : [];
    const present = new Set(current.map(({ value }) => value));
    const former = earlier?.values.filter(({ value }) => !present.has(value)) ?? [];
    return { stamp, values: [...current, ...former].slice(0, MAX_VALUES_A_FILE) };
  }
}
