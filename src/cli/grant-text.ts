import { describeGrant } from '../grants/describe.ts';
import { type Grant, statusOf } from '../grants/grant.ts';
import { paint } from './output.ts';

/** A grant under the store's keys, every matcher as a list, with its status. */
export function grantJson(grant: Grant): object {
  return { ...grant, status: statusOf(grant, Date.now()) };
}

export function grantLines(grant: Grant): string[] {
  return describeGrant(grant, (id) => paint('bold', id));
}
