// What a program that was put to the test has printed.
import { clip } from '../../core/text.ts';

export function lastLine(output: string | null): string {
  return output?.trimEnd().split('\n').at(-1) ?? '';
}

export function oneLine(message: string): string {
  return clip(message.trim().replace(/\s+/g, ' '), 500);
}
