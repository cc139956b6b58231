// Reads and writes config.yaml, and remembers Guard's edit so that it can be undone to the byte.

import { existsSync, lstatSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as v from 'valibot';
import { GuardError, hasCode, messageOf } from '../../../core/errors.ts';
import { makePrivateFolder } from '../../../core/private-folder.ts';
import { readJson } from '../../../core/read-json.ts';
import { replaceFile } from '../../../core/replace-file.ts';
import { splice } from '../../../core/text.ts';
import { enablePlugin, pluginState, removePlugin, sameApartFromPlugin } from './config-text.ts';

const BOM = '\uFEFF';

/** Only the changed stretch is kept, since the rest of the file may hold API keys. */
const Edit = v.object({ at: v.number(), was: v.string(), now: v.string(), createdFile: v.boolean() });
type Edit = v.InferOutput<typeof Edit>;

interface ConfigFile {
  readonly exists: boolean;
  readonly text: string;
  write(text: string): void;
}

export function configPath(hermesHome: string): string {
  return join(hermesHome, 'config.yaml');
}

export function stateInConfig(hermesHome: string): ReturnType<typeof pluginState> {
  return withConfig(hermesHome, ({ text }) => pluginState(text));
}

/** Returns false when there was nothing to change. */
export function enableInConfig(hermesHome: string): boolean {
  return withConfig(hermesHome, ({ exists, text, write }) => {
    const edited = enablePlugin(text);
    if (edited === text) return false;
    const edit: Edit = { ...difference(text, edited), createdFile: !exists };
    makePrivateFolder(dirname(editPath(hermesHome)));
    replaceFile(editPath(hermesHome), `${JSON.stringify(edit)}\n`, { mode: 0o600 });
    write(edited);
    return true;
  });
}

/** Returns false when there was nothing to change. */
export function removeFromConfig(hermesHome: string): boolean {
  return withConfig(hermesHome, ({ text, write }) => {
    const edit = readJson(editPath(hermesHome), Edit);
    const edited = (edit && undo(text, edit)) ?? removePlugin(text);
    if (edited !== text) {
      const onlyOurs = edited === '' && edit?.createdFile && lstatSync(configPath(hermesHome)).isFile();
      if (onlyOurs) rmSync(configPath(hermesHome));
      else write(edited);
    }
    rmSync(editPath(hermesHome), { force: true });
    return edited !== text;
  });
}

function editPath(hermesHome: string): string {
  return join(hermesHome, 'guard', 'config-edit.json');
}

function difference(before: string, after: string): Omit<Edit, 'createdFile'> {
  const shorter = Math.min(before.length, after.length);
  let at = 0;
  while (at < shorter && before[at] === after[at]) at++;
  let tail = 0;
  while (at + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { at, was: before.slice(at, before.length - tail), now: after.slice(at, after.length - tail) };
}

/** The text without Guard's edit, if the edit is still there: where it was made, or moved by later changes. */
function undo(text: string, { at, was, now }: Edit): string | undefined {
  if (pluginState(text) !== 'enabled') return undefined;
  return [at, text.indexOf(now)]
    .filter((offset) => offset >= 0 && text.startsWith(now, offset))
    .map((offset) => splice(text, offset, offset + now.length, was))
    .find((undone) => sameApartFromPlugin(text, undone, 'unlisted', 'disabled'));
}

/** Runs `use` on the file, and names the file in any error. */
function withConfig<Result>(hermesHome: string, use: (file: ConfigFile) => Result): Result {
  const path = configPath(hermesHome);
  try {
    return use(open(path));
  } catch (error) {
    const notUtf8 = hasCode(error, 'ERR_ENCODING_INVALID_ENCODED_DATA');
    throw new GuardError(`${path}: ${notUtf8 ? 'Hermes reads only UTF-8. Save it as that.' : messageOf(error)}`);
  }
}

function open(path: string): ConfigFile {
  const exists = existsSync(path);
  if (!exists && lstatSync(path, { throwIfNoEntry: false })) throw new GuardError('it links to a missing file.');
  const content = exists ? new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(readFileSync(path)) : '';
  const bom = content.startsWith(BOM) ? BOM : '';
  return {
    exists,
    text: content.slice(bom.length),
    // An existing file keeps its mode and owner, and a link stays a link.
    write: (text) => replaceFile(path, bom + text, exists ? {} : { mode: 0o600 }),
  };
}
