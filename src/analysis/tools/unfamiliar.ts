import { WHOLE_TREE } from '../../core/access.ts';
import { decodeJson, isRecord } from '../../core/text.ts';
import { MalformedCall } from '../malformed.ts';
import { guessCommands } from './given-command.ts';
import { touchGiven } from './given-path.ts';
import type { ToolCall } from './tool-call.ts';

type Claim = (object: Readonly<Record<string, unknown>>) => readonly string[];

const MAX_DEPTH = 32;

const URL_VALUE = /^(?:[a-z][a-z0-9+.-]*:\/\/\S*$|(?:file|https?):)/i;
const PATH_VALUE = /^(?:\/|~[\w.-]*\/|\.\.?\/)[^\n]*$/;
const URL_KEY = /(?:^|_)(?:url|uri|href)s?$/;
const HOST_KEY =
  /(?:^|_)(?:url|uri|href|link|host|hostname|endpoint|server|address|addr|ip|origin|proxy|site|domain)(?:e?s)?$/;
/** One word that could be a host with no scheme. A small number is more likely an id than an address. */
const HOST_VALUE = /^(?:\/\/|(?!\d{1,7}(?:\.\d+)?$)[^\s/.~])\S*$/;
const MAILBOX = /^[^@:/]+@[^@:/]+$/;
const PATH_KEY = /(?:path|file|filename|file_name|dir|directory|directories|folder|cwd)s?$/;
const PROSE_KEY = /(?:content|text|body|message|query|pattern|prompt|title|description|comment|string|code|data)s?$/;
/** Tools with such names act on all that a folder holds. */
const RECURSIVE_TOOL = /move|rename|copy|delete|remove|zip|archive|compress|upload|sync|grep/i;

/** An MCP or unknown tool may do anything with what it is given, so each URL, path and command in its arguments counts. */
export function unfamiliarTool(call: ToolCall): void {
  const tree = RECURSIVE_TOOL.test(call.name.split('__').at(-1) ?? '') ? WHOLE_TREE : undefined;
  for (const [key, given] of textsIn(call.args, '', 0, (object) => guessCommands(call, object))) {
    const value = given.trim();
    const isProse = PROSE_KEY.test(key);
    const isPathKey = PATH_KEY.test(key) && !/profiles?$/.test(key);
    const url = isProse && /\s/.test(value) ? undefined : urlIn(key, value);
    if (url !== undefined) call.url(url, ['read', 'write']);
    else if (HOST_KEY.test(key) && HOST_VALUE.test(value) && !MAILBOX.test(value)) call.guessHosts(value);
    if (!isPathKey && (url !== undefined || isProse || value.includes('\n'))) continue;

    // Other short texts may be paths too: enough to deny, not to ask.
    const denialsOnly = url !== undefined || !(isPathKey || PATH_VALUE.test(value));
    for (const path of new Set([value, given]))
      for (const action of ['read', 'write'] as const) touchGiven(call, action, path, { tree, denialsOnly });
  }
}

/** For a request that needs no allowance, but that a server might answer with a file that it names. */
export function mentionedFiles(call: ToolCall): void {
  for (const [, text] of textsIn(call.args, '', 0, () => [])) {
    if (!text.includes('\n')) touchGiven(call, 'read', text, { denialsOnly: true });
  }
}

function urlIn(key: string, value: string): string | undefined {
  if (URL_VALUE.test(value)) return value;
  return URL_KEY.test(key) && /^[\w-]+(?:\.[\w-]+)+(?:[:/]|$)/.test(value) ? `https://${value}` : undefined;
}

/** Every non-empty text, with the nearest key above it in snake case. `claim` names the keys to pass over. */
function* textsIn(value: unknown, key: string, depth: number, claim: Claim): Generator<[string, string]> {
  if (depth > MAX_DEPTH) throw new MalformedCall(`its arguments are nested more than ${MAX_DEPTH} deep`);
  const decoded = typeof value === 'string' && !PROSE_KEY.test(key) ? decodeJson(value) : value;
  if (typeof decoded === 'string') {
    if (decoded.trim() !== '') yield [key, decoded];
  } else if (Array.isArray(decoded)) {
    for (const item of decoded) yield* textsIn(item, key, depth + 1, claim);
  } else if (isRecord(decoded)) {
    const claimed = claim(decoded);
    for (const [name, item] of Object.entries(decoded)) {
      if (claimed.includes(name)) continue;
      // As in `{ files: { "src/a.ts": "…" } }`.
      if (/[./]/.test(name)) yield ['', name];
      yield* textsIn(item, name.replace(/([a-z])([A-Z])/g, '$1_$2').toLowerCase(), depth + 1, claim);
    }
  }
}
