// A host's JSON settings on disk.

import { existsSync, lstatSync, readFileSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { type Node, type ParseError, parse, parseTree, printParseErrorCode } from 'jsonc-parser';
import { GuardError } from '../../../core/errors.ts';
import { makePrivateFolder } from '../../../core/private-folder.ts';
import { replaceFile } from '../../../core/replace-file.ts';
import { isRecord } from '../../../core/text.ts';
import { readText } from '../../../core/yaml/yaml-file.ts';

const BOM = '\uFEFF';
const LENIENT = { allowTrailingComma: true };

export class SettingsFile {
  readonly path: string;
  readonly exists: boolean;
  /** Without its byte order mark. A missing or blank file reads as an empty object. */
  readonly text: string;
  readonly hasBom: boolean;

  /** Throws, with the file and line, unless it holds one JSON object. */
  constructor(path: string) {
    this.path = path;
    this.exists = existsSync(path);
    if (!this.exists && lstatSync(path, { throwIfNoEntry: false }))
      throw new GuardError(`${path} links to a missing file. Restore that or remove the link.`);
    const text = readText(path) ?? '';
    this.text = text.trim() === '' ? '{}\n' : text;
    this.hasBom = this.exists && readFileSync(path, 'utf8').startsWith(BOM);
    this.#check();
  }

  get settings(): Record<string, unknown> {
    return settingsIn(this.text);
  }

  /** It has no comments and no trailing commas. */
  get isStrict(): boolean {
    const errors: ParseError[] = [];
    parse(this.text, errors, { disallowComments: true });
    return errors.length === 0;
  }

  /** An existing file keeps its mode and owner, and a link stays a link. */
  write(text: string): void {
    settingsIn(text);
    makePrivateFolder(dirname(this.path));
    replaceFile(this.path, (this.hasBom ? BOM : '') + text, this.exists ? {} : { mode: 0o600 });
  }

  removeOrEmpty(): void {
    if (lstatSync(this.path).isFile()) rmSync(this.path);
    else this.write('{}\n');
  }

  #check(): void {
    const errors: ParseError[] = [];
    const root = parseTree(this.text, errors, LENIENT);
    const fail = (offset: number, problem: string): never => {
      const line = this.text.slice(0, offset).split('\n').length;
      throw new GuardError(`${this.path}:${line}: ${problem}`);
    };
    for (const { offset, error } of errors) {
      const words = printParseErrorCode(error).replace(/\B[A-Z]/g, ' $&');
      fail(offset, `this is not valid JSON (${words.toLowerCase()})`);
    }
    if (root?.type !== 'object') fail(0, 'settings are one JSON object, in braces');
    const hooks = root?.children?.find(({ children }) => children?.[0]?.value === 'hooks')?.children?.[1];
    const twin = repeatedKey(root, (key) => key === 'hooks') ?? repeatedKey(hooks, () => true);
    if (twin) fail(twin.offset, `"${twin.value}" stands twice, and only one would count; merge them`);
  }
}

export function settingsIn(text: string): Record<string, unknown> {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, LENIENT);
  if (errors.length > 0 || !isRecord(value)) throw new GuardError('the settings cannot be edited safely');
  return value;
}

function repeatedKey(object: Node | undefined, matters: (key: string) => boolean): Node | undefined {
  const keys = object?.type === 'object' ? (object.children ?? []).flatMap(({ children }) => children?.[0] ?? []) : [];
  return keys.find(({ value }, index) => matters(value) && keys.findIndex((key) => key.value === value) < index);
}
