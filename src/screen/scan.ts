// Both screens over one text, for a person to read.
import { findInstructions } from './instructions/find.ts';
import { describePlanted } from './instructions/planted.ts';
import { describeSecret, type Masker } from './secrets/masker.ts';

export interface Scan {
  readonly masked: string;
  /** In order of their lines, which are those of the original text. */
  readonly findings: readonly { readonly line: number; readonly what: string }[];
}

export function scanText(text: string, masker: Masker): Scan {
  const { text: masked, findings: secrets } = masker.mask(text);
  // A finding quotes the text, so it must be the masked text. There, a secret of several lines takes up one.
  const originalLine = (maskedLine: number): number =>
    secrets.reduce(
      (line, secret) =>
        secret.line < line ? line + text.slice(secret.start, secret.end).split('\n').length - 1 : line,
      maskedLine,
    );
  const findings = [
    ...secrets.map((secret) => ({ line: secret.line, what: `masked ${describeSecret(secret)}` })),
    ...findInstructions(masked).map((planted) => ({
      line: originalLine(planted.line),
      what: describePlanted(planted),
    })),
  ];
  return { masked, findings: findings.sort((a, b) => a.line - b.line) };
}
