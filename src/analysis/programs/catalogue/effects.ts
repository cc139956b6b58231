// Entries that the catalogues of services, containers and clouds share.
import type { ProgramEntry } from '../entry.ts';

export const DELETES_ELSEWHERE = { kind: ['publish', 'destroy'] } as const satisfies ProgramEntry;
export const DELETES_HERE = { kind: ['system', 'destroy'] } as const satisfies ProgramEntry;
/** It changes nothing, but an allowance to look must not hand out secrets. */
export const SHOWS_SECRETS = { kind: 'system', note: 'it can print credentials' } as const satisfies ProgramEntry;
/** No word of it is a file, and no option writes or runs anything. */
export const ONLY_LOOKS: ProgramEntry = { kind: 'inspect', flags: '*', operands: 'text' };
