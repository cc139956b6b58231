// Who may answer. `owners` is the policy's list, or undefined while the policy is broken.
import { userInfo } from 'node:os';

/** Someone at the local terminal, or a sender in a chat. */
export interface Person {
  readonly channel: string;
  readonly user?: string | undefined;
  readonly local?: boolean | undefined;
}

type Owners = readonly string[] | undefined;

export function isOwner(person: Person, owners: Owners): boolean {
  return person.local === true || ownersOn(person.channel, owners).some((id) => id === person.user);
}

/** With no owners listed, Hermes's own admission of senders decides. */
export function mayAnswerPrompt(person: Person, owners: Owners): boolean {
  return owners?.length === 0 || isOwner(person, owners);
}

export function ownersOn(channel: string, owners: Owners): string[] {
  return (owners ?? []).flatMap((owner) => (owner.startsWith(`${channel}:`) ? owner.slice(channel.length + 1) : []));
}

/** As the log has it. */
export function nameOf({ channel, user, local }: Person): string {
  return local ? `local:${accountName()}` : `${channel}:${user ?? 'unknown'}`;
}

function accountName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container's user often has no name.
    return String(process.getuid?.());
  }
}
