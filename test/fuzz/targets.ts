import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { makeShop } from '../support/home.ts';
import { files } from './targets/files.ts';
import { patterns } from './targets/patterns.ts';
import { screens } from './targets/screens.ts';
import { scripts } from './targets/scripts.ts';
import { shell } from './targets/shell.ts';
import { tools } from './targets/tools.ts';

export const TARGETS = { shell, scripts, tools, patterns, files, screens };

/** A target's readers, in a shop of their own. Call `remove` when done. */
export function openTarget(name: keyof typeof TARGETS) {
  const home = makeShop();
  const readers = TARGETS[name](home);
  // Mutants often name `/`. Folders outside the shop look empty, so that no run depends on what the machine holds.
  const list = fs.readdirSync;
  const listWith = (readdirSync) => {
    fs.readdirSync = readdirSync;
    syncBuiltinESMExports();
  };
  listWith((path, options) => (String(path).startsWith(home.home) ? list(path, options) : []));
  const remove = () => {
    listWith(list);
    home.remove();
  };
  return { readers, remove };
}
