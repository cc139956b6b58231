import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { findInstructions } from '../../src/screen/instructions/find.ts';
import type { Figure, Section } from '../figure.ts';
import { hermesPackages } from '../peers.ts';
import { ROOT } from '../place.ts';

const MAX_PERCENT = 0.5;

/** Each text file is screened as it is and as the JSON of a tool result. A finding in either counts. */
function flaggedIn(name: string, folder: string): Figure[] {
  let [files, flagged] = [0, 0];
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const path = join(entry.parentPath, entry.name);
    const content = readFileSync(path, 'utf8');
    if (content === '' || content.includes('\0')) continue;
    files++;
    const [found] = [content, JSON.stringify({ content })].flatMap(findInstructions);
    if (found === undefined) continue;
    flagged++;
    console.error(`  ${relative(folder, path)}:${found.line}: ${found.kind} ${found.quote}`);
  }
  const value = (100 * flagged) / files;
  const target = { text: `under ${MAX_PERCENT}`, isMet: value < MAX_PERCENT };
  return [{ name: `${name}: ${flagged} of ${files} text files`, value, unit: '%', target }];
}

export const falseAlarms: Section = async () => [
  ...flaggedIn('Hermes and its packages', hermesPackages()),
  ...flaggedIn('node_modules', join(ROOT, 'node_modules')),
];
