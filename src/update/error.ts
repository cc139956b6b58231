import { GuardError } from '../core/errors.ts';

/** An expected failure of an update. The message gives the cause and what to do about it. */
export class UpdateError extends GuardError {
  override readonly name: string = 'UpdateError';
}
