// How a policy says which argument of a tool is which access.
import type { Wildcard } from './match/wildcard.ts';

export const ARGUMENT_ROLES = [
  'read',
  'write',
  'patch',
  'read-tree',
  'write-tree',
  'network',
  'resource',
  'execute',
  'arguments',
  'cwd',
  'text',
] as const;

export type ArgumentRole = (typeof ARGUMENT_ROLES)[number];

/** By the argument's name. A dot leads into an object, or into each object of a list. */
export type ToolRoles = Readonly<Record<string, readonly ArgumentRole[]>>;

export interface ToolDescription {
  readonly name: Wildcard;
  readonly roles: ToolRoles;
}

/** A name as Hermes would write it. Other hosts keep the hyphens of an MCP server and its tools. */
export function underscored(name: string): string {
  return name.replace(/[^\w*]/g, '_');
}
