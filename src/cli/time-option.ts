import { InvalidArgumentError } from 'commander';
import { secondsIn } from '../core/duration.ts';

/** The value of a `--timeout`. A bare number counts seconds. */
export function seconds(text: string): number {
  const length = secondsIn(/^\d+$/.test(text) ? `${text}s` : text);
  if (length === 0 || length > 86_400)
    throw new InvalidArgumentError('Expected a length such as 90s or 10m, up to 1d.');
  return length;
}
