// Any process can choose its own name and arguments, and any trial its output.
import { clip, printableJson } from '../../../core/text.ts';
import { screenParts } from '../../../gate/screen-text.ts';
import type { Visit } from './visit.ts';

const MAX_TEXT = 70_000;

/** Texts are cut last: half a secret could not be recognised. */
export function screenTexts({ gate, call, folders }: Visit, texts: readonly string[]): string[] {
  return screenParts(gate, { ...call, otherCwds: [...folders] }, texts).map((text) => clip(text, MAX_TEXT));
}

/** JSON with every string masked and marked. Its keys are Guard's own. */
export function screenedJson(visit: Visit, data: object): string {
  const found = new Set<string>();
  const json = JSON.stringify(data, (_, value: unknown) => {
    if (typeof value === 'string') found.add(value);
    return value;
  });
  const texts = [...found];
  const screened = new Map(screenTexts(visit, texts).map((text, index) => [texts[index], text]));
  return printableJson(
    JSON.parse(json, (_, value: unknown) => (typeof value === 'string' ? screened.get(value) : value)),
  );
}
