// What is known about the arguments of an MCP or unknown tool.
import type { Call } from '../../core/call.ts';
import { matchesWildcard } from '../../core/match/wildcard.ts';
import { type ArgumentRole, type ToolDescription, type ToolRoles, underscored } from '../../core/tool-format.ts';
import { MalformedCall } from '../malformed.ts';
import { OWN_TOOLS } from './own-tools.ts';

export type Roles = ReadonlyMap<string, readonly ArgumentRole[]>;

const READS_PATH: ToolRoles = { path: ['read'] };
const WRITES_PATH: ToolRoles = { path: ['write'] };

/** The tools of the reference filesystem server, whatever the server is called, and a read of any server's resource. */
const WELL_KNOWN = new Map<string, ToolRoles>([
  ['read_file', READS_PATH],
  ['read_text_file', READS_PATH],
  ['read_media_file', READS_PATH],
  ['read_multiple_files', { paths: ['read'] }],
  ['get_file_info', READS_PATH],
  ['list_directory', READS_PATH],
  ['list_directory_with_sizes', READS_PATH],
  ['directory_tree', { ...READS_PATH, excludePatterns: ['text'] }],
  ['search_files', { ...READS_PATH, excludePatterns: ['text'] }],
  ['write_file', WRITES_PATH],
  ['create_directory', WRITES_PATH],
  ['edit_file', { path: ['patch'] }],
  ['move_file', { source: ['read-tree', 'write-tree'], destination: ['write-tree'] }],
  ['read_resource', { uri: ['resource'] }],
]);

/** Every description that matches counts. For an argument that one names, what Guard knows itself does not. */
export function rolesFor({ tool, args }: Call, descriptions: readonly ToolDescription[]): Roles {
  const taught = new Map<string, readonly ArgumentRole[]>();
  for (const { name, roles } of descriptions) {
    if (!matchesWildcard(name, underscored(tool))) continue;
    for (const [key, given] of Object.entries(roles)) taught.set(key, [...(taught.get(key) ?? []), ...given]);
  }
  const known = OWN_TOOLS.get(tool) ?? WELL_KNOWN.get(/^mcp__.+?__(.+)$/.exec(tool)?.[1] ?? '');
  if (known && tool.endsWith('_file') && Object.keys(args).length === 0)
    throw new MalformedCall(`${tool} names no file`);
  return known ? new Map([...Object.entries(known), ...taught]) : taught;
}
