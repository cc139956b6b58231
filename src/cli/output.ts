import { styleText } from 'node:util';

type Style = 'green' | 'yellow' | 'red' | 'bold' | 'dim';

/** Colour goes only to a terminal. `styleText` is missing before Node 20.12. */
export function paint(style: Style, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  return stream.isTTY && stream.hasColors() ? (styleText?.(style, text) ?? text) : text;
}

export function print(...lines: string[]): void {
  process.stdout.write(`${lines.join('\n')}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

export function warn(message: string): void {
  process.stderr.write(`${paint('yellow', 'warning:', process.stderr)} ${message}\n`);
}

export function printError(message: string): void {
  process.stderr.write(`${paint('red', 'error:', process.stderr)} ${message}\n`);
}
