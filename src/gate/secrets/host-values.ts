import type { KnownValue } from '../../screen/secrets/values.ts';

/** A host's name is kept in lower case, which hides a value from the masker but not from whoever runs the domain. */
export function valueInHost(host: string, values: readonly KnownValue[]): KnownValue | undefined {
  return values.find(
    ({ value, wholeWord }) => !wholeWord && value.length <= host.length && host.includes(value.toLowerCase()),
  );
}
