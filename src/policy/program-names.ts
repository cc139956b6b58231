// The lists of names and roles under `programs:`, read into the catalogue's spelling.
import { GuardError } from '../core/errors.ts';
import { ROLES } from '../core/program-format.ts';
import { clip } from '../core/text.ts';
import { suggest } from '../core/yaml/schema.ts';

export function wordsOf(source: string): string[] {
  return source.split(/[\s,]+/).filter((word) => word !== '');
}

export function plainNames(source: string): string {
  if (/^[[{]/.test(source)) throw new GuardError('write several names with spaces between them, and no brackets');
  if (wordsOf(source).length === 0) throw new GuardError('this holds no name');
  return wordsOf(source).join(' ');
}

export function optionNames(source: string): string {
  const odd = wordsOf(plainNames(source)).find((name) => !/^[-+][^=]+$/.test(name));
  if (odd === undefined) return plainNames(source);
  throw new GuardError(`write only the option's names, each with its dashes, as in "-o --output"`);
}

export function flagNames(source: string): string {
  return wordsOf(source)
    .map((name) => (name === '*' ? name : optionNames(name)))
    .join(' ');
}

export function operandRoles(source: string): string {
  const slots = wordsOf(source.toLowerCase().replaceAll('…', '...'));
  for (const slot of slots) {
    const name = clip(slot.replace(/\.\.\.$/, ''), 40);
    if (!ROLES.some((role) => role === name)) throw new GuardError(`unknown role "${name}"; ${suggest(name, ROLES)}`);
  }
  return slots.join(' ');
}

export function hasOneRepeat(slots: string): boolean {
  return slots.split('...').length <= 2;
}
