// Spellings that no program prints, so the masker does not look for them, but that deliver a value all the same.

import { decodePercents } from '../../core/text.ts';
import type { KnownValue } from '../../screen/secrets/values.ts';
import type { Secrets } from './known.ts';

type Named = Pick<KnownValue, 'name' | 'source'>;

/** A URL may have any of its characters escaped. */
export function valueInEscapes(text: string, { masker }: Secrets): Named | undefined {
  return text.includes('%') ? masker.findKnown(decodePercents(text))[0] : undefined;
}

/** A host's name reaches whoever runs the domain, in lower case. */
export function valueInHost(host: string, { values }: Secrets): Named | undefined {
  return values.find(
    ({ value, wholeWord }) => !wholeWord && value.length < host.length && host.includes(value.toLowerCase()),
  );
}
