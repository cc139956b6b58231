import { GuardError } from '../core/errors.ts';

/** The call cannot be judged as it stands. The message tells the agent how to send it. */
export class MalformedCall extends GuardError {}
