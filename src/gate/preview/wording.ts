import { clip } from '../../core/text.ts';

const MAX_EXAMPLES = 3;
const MAX_EXAMPLE_LENGTH = 60;

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? noun : plural}`;
}

export function sized(bytes: number): string {
  if (bytes < 1e3) return counted(bytes, 'byte');
  const [divisor, unit] = bytes < 1e6 ? [1e3, 'kB'] : bytes < 1e9 ? [1e6, 'MB'] : [1e9, 'GB'];
  return `${(bytes / divisor).toFixed(1)} ${unit}`;
}

/** The end of a sentence about `total` things: the first few names, if there are any. */
export function naming(names: readonly string[], total = names.length): string {
  const shown = names.slice(0, MAX_EXAMPLES).map((name) => clip(name, MAX_EXAMPLE_LENGTH));
  if (shown.length === 0) return '.';
  return `: ${shown.join(', ')}${total > shown.length ? ` and ${(total - shown.length).toLocaleString('en')} more` : ''}.`;
}

export function linesOf(text = ''): string[] {
  return text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/);
}
