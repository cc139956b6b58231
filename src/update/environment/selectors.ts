import { cpSync, lstatSync, mkdirSync, mkdtempSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { makePrivateFolder } from '../../core/private-folder.ts';
import { replaceFile } from '../../core/replace-file.ts';
import type { Environment } from './find.ts';
import type { Selector } from './record.ts';
import { commandsIn, factsFile, launchers, type Site, textOf } from './site.ts';

/** The files that managed Hermes rewrites. A classic point needs them too, to come back from a managed release. */
export function captureSelectors(site: Site, { layout }: Environment): Selector[] {
  const own = [factsFile(site), join(site.repo, 'install-stamp.json'), ...commandsIn(managedCommands(site))];
  const tools = layout === 'managed' ? [join(site.hermesRoot, 'tools/facts.json')] : [];
  const onPath = launchers(site).map(read);
  return [...own, ...tools].map(read).concat(onPath.filter((each) => mentions(each, `${site.repo}/`)));
}

/** Gives a note for each file that was replaced, of which a copy is kept. */
export function restoreSelectors(site: Site, selectors: readonly Selector[]): string[] {
  return selectors.flatMap((saved) => {
    const current = read(saved.path);
    if (isDeepStrictEqual(current, saved) || isUsersEdit(site, saved, current)) return [];
    const notes = current.kind === 'absent' ? [] : [`The replaced ${saved.path} is in ${setAside(site, saved.path)}.`];
    write(saved);
    return notes;
  });
}

/** Only a move to or from the managed layout is a reason to touch a command on PATH. */
function isUsersEdit(site: Site, saved: Selector, current: Selector): boolean {
  const isManaged = (launcher: Selector): boolean => mentions(launcher, managedCommands(site));
  return launchers(site).includes(saved.path) && current.kind !== 'absent' && isManaged(saved) === isManaged(current);
}

function managedCommands({ repo }: Site): string {
  return join(repo, '.hermes/bin');
}

function mentions(selector: Selector, path: string): boolean {
  return selector.kind !== 'absent' && (selector.kind === 'link' ? selector.target : selector.text).includes(path);
}

function read(path: string): Selector {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return { kind: 'absent', path };
  if (stats.isSymbolicLink()) return { kind: 'link', path, target: readlinkSync(path) };
  return { kind: 'file', path, text: textOf(path), mode: stats.mode & 0o777 };
}

function write(selector: Selector): void {
  rmSync(selector.path, { force: true });
  if (selector.kind === 'absent') return;
  mkdirSync(dirname(selector.path), { recursive: true });
  if (selector.kind === 'link') symlinkSync(selector.target, selector.path);
  else replaceFile(selector.path, selector.text, { mode: selector.mode });
}

function setAside({ shelf }: Site, path: string): string {
  makePrivateFolder(shelf);
  const folder = mkdtempSync(join(shelf, 'replaced-'));
  cpSync(path, join(folder, basename(path)), { verbatimSymlinks: true });
  return folder;
}
