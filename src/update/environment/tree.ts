import * as fs from 'node:fs';
import { sha256 } from '../../core/digest.ts';

/** Bytecode and locks come and go while the packages stay the same. */
const PASSING = new Set(['__pycache__', '.lock', '.leases']);

/** Changes when any file is added, removed or written to. `home` is where the tree belongs, which its scripts hold. */
export function fingerprintOf(tree: string, home: string = tree): string {
  const lines = [home];
  walk(tree, '', (name, entry) => {
    if (entry.isSymbolicLink()) lines.push(name, fs.readlinkSync(tree + name));
    if (!entry.isFile()) return;
    const { size, mode, mtimeMs } = fs.lstatSync(tree + name);
    lines.push(name, `${size} ${mode} ${Math.floor(mtimeMs)}`);
  });
  return sha256(lines.join('\0')).slice(0, 16);
}

/** Copies into an empty folder, so that both have one fingerprint. Blocks are shared where the file system can. */
export function copyTree(from: string, to: string): void {
  fs.chmodSync(to, fs.statSync(from).mode);
  walk(from, '', (name, entry) => {
    if (entry.isDirectory()) fs.mkdirSync(to + name, fs.lstatSync(from + name).mode | 0o700);
    if (entry.isSymbolicLink()) fs.symlinkSync(fs.readlinkSync(from + name), to + name);
    if (!entry.isFile()) return;
    fs.copyFileSync(from + name, to + name, fs.constants.COPYFILE_FICLONE);
    // The middle of the millisecond, so that rounding cannot leave it.
    const seconds = (Math.floor(fs.lstatSync(from + name).mtimeMs) + 0.5) / 1000;
    fs.utimesSync(to + name, seconds, seconds);
  });
}

function walk(tree: string, folder: string, visit: (name: string, entry: fs.Dirent) => void): void {
  const entries = fs.readdirSync(tree + folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  for (const entry of entries.filter(({ name }) => !PASSING.has(name))) {
    const name = `${folder}/${entry.name}`;
    visit(name, entry);
    if (entry.isDirectory()) walk(tree, name, visit);
  }
}
