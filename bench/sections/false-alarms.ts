import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { findInstructions } from '../../src/screen/instructions/find.ts';
import { describePlanted } from '../../src/screen/instructions/planted.ts';
import type { Figure, Section } from '../figure.ts';
import { hermesPackages } from '../peers.ts';
import { ROOT } from '../place.ts';

const MAX_PERCENT = 0.5;

interface Screened {
  readonly name: string;
  readonly isFlagged: boolean;
}

/** Each text file is screened as it is and as the JSON of a tool result. A finding in either counts, and is listed. */
function screenAll(folder: string): Screened[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true }).flatMap((entry) => {
    const path = join(entry.parentPath, entry.name);
    const content = entry.isFile() ? readFileSync(path, 'utf8') : '';
    if (content === '' || content.includes('\0')) return [];
    const name = relative(folder, path);
    const [found] = [content, JSON.stringify({ content })].flatMap(findInstructions);
    if (found) console.error(`  ${name}:${found.line}: ${describePlanted(found)}`);
    return { name, isFlagged: found !== undefined };
  });
}

function share(name: string, files: readonly Screened[]): Figure {
  const flagged = files.filter(({ isFlagged }) => isFlagged).length;
  return { name: `${name}: ${flagged} of ${files.length} files`, value: (100 * flagged) / files.length, unit: '%' };
}

export const falseAlarms: Section = async () => {
  const packages = hermesPackages();
  const record = readdirSync(packages).find((name) => name.startsWith('hermes_agent-')) ?? '';
  const lines = readFileSync(join(packages, record, 'RECORD'), 'utf8').split('\n');
  const own = new Set(lines.map((line) => line.split(',')[0]));
  const python = screenAll(packages);
  const hermes = python.filter(({ name }) => own.has(name));
  const dependencies = python.filter(({ name }) => !own.has(name));
  const modules = screenAll(join(ROOT, 'node_modules'));
  const both = share('Hermes and node_modules', [...hermes, ...modules]);
  return [
    share('Hermes', hermes),
    share('node_modules', modules),
    { ...both, target: { text: `under ${MAX_PERCENT}`, isMet: both.value < MAX_PERCENT } },
    share("Hermes's dependencies", dependencies),
  ];
};
