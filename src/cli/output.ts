import { fstatSync } from 'node:fs';
import { hasCode } from '../core/errors.ts';
import { writeAll } from '../core/lines.ts';

const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33 } as const;
const DESCRIPTORS = { stdout: 1, stderr: 2 } as const;

type Output = keyof typeof DESCRIPTORS;

/** Colour goes only to a terminal. The stream is asked last, because making it is slow. */
export function paint(style: keyof typeof STYLES, text: string, output: Output = 'stdout'): string {
  const hasColours =
    fstatSync(DESCRIPTORS[output]).isCharacterDevice() && process[output].isTTY && process[output].hasColors();
  return hasColours ? `\x1b[${STYLES[style]}m${text}\x1b[0m` : text;
}

export function write(output: Output, text: string): void {
  try {
    writeAll(DESCRIPTORS[output], text);
  } catch (error) {
    // A reader that has seen enough, such as `head`, is no failure.
    if (!hasCode(error, 'EPIPE')) throw error;
    process.exit();
  }
}

export function print(...lines: string[]): void {
  write('stdout', `${lines.join('\n')}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

export function warn(message: string): void {
  write('stderr', `${paint('yellow', 'warning:', 'stderr')} ${message}\n`);
}

export function printError(message: string): void {
  write('stderr', `${paint('red', 'error:', 'stderr')} ${message}\n`);
}

export const VERDICT_COLOURS = { allow: 'green', confirm: 'yellow', deny: 'red' } as const;
