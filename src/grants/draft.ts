import { customAlphabet } from 'nanoid';
import * as v from 'valibot';
import { secondsIn } from '../core/duration.ts';
import { GuardError } from '../core/errors.ts';
import { FileView } from '../core/file-view.ts';
import { expandHome } from '../core/locations.ts';
import { MATCHER_ENTRIES, whyNeverMatches } from '../core/match/matcher-schema.ts';
import { escapePath, parsePathPattern } from '../core/match/path-syntax.ts';
import { resolvePath } from '../core/paths.ts';
import { printable } from '../core/text.ts';
import { nonEmptyListOf, text } from '../core/yaml/schema.ts';
import { type Grant, lifetime } from './grant.ts';

/** A grant as a person asks for it. */
export interface GrantRequest {
  readonly action?: readonly string[] | undefined;
  readonly channel?: readonly string[] | undefined;
  readonly user?: readonly string[] | undefined;
  readonly path?: readonly string[] | undefined;
  readonly command?: readonly string[] | undefined;
  readonly kind?: readonly string[] | undefined;
  readonly host?: readonly string[] | undefined;
  readonly tool?: readonly string[] | undefined;
  readonly rule?: readonly string[] | undefined;
  readonly lifetime?: string | undefined;
  readonly sessionId?: string | undefined;
  readonly ttl?: string | undefined;
  readonly expiresAt?: string | undefined;
  /** False stores the paths as they are given. */
  readonly resolve?: boolean | undefined;
}

export interface Draft {
  readonly grant: Grant;
  /** The folders that were given as paths, and so stand for all below them. */
  readonly folders: readonly string[];
}

const newId = customAlphabet('0123456789abcdefghijklmnopqrstuvwxyz', 12);

const requestSchema = v.object(
  { ...MATCHER_ENTRIES, rule: v.optional(nonEmptyListOf(text)), lifetime: v.optional(lifetime, 'session') },
  'this is required',
);

/** Validates a request and makes the grant that the store would hold. */
export function draftGrant(request: GrantRequest, userHome: string): Draft {
  const path = request.path?.map((pattern) =>
    /^$|^(?:[/~{]|\*\*)/.test(pattern) ? pattern : `${escapePath(process.cwd())}/${pattern}`,
  );
  const result = v.safeParse(requestSchema, { ...request, path, action: request.action ?? impliedAction(request) });
  if (!result.success) {
    throw new GuardError(
      result.issues.map((issue) => printable(`--${issue.path?.[0].key}: ${issue.message}`)).join('\n'),
    );
  }
  const { action, channel, lifetime, ...narrowing } = result.output;
  const useless = whyNeverMatches(result.output);
  if (useless) throw new GuardError(`this grant would do nothing, since ${useless}`);

  const folders: string[] = [];
  const paths =
    request.resolve === false ? narrowing.path : narrowing.path?.flatMap((each) => pin(each, userHome, folders));
  const grant: Grant = {
    id: `grant-${newId()}`,
    action,
    channel,
    ...narrowing,
    path: paths,
    resolved: paths && true,
    effect: 'allow',
    lifetime,
    session_id: (lifetime !== 'persistent' && request.sessionId) || undefined,
    unclaimed: (lifetime === 'session' && !request.sessionId) || undefined,
    created_at: timestamp(Date.now()),
    expires_at: expiry(request),
  };
  return { grant, folders };
}

function impliedAction({ command, kind, host, tool }: GrantRequest): string {
  if (command || kind) return 'execute';
  if (host || tool) return host ? 'network' : 'tool';
  throw new GuardError('say what to allow with --action: read, write, patch, execute, network or tool');
}

/** The pattern with its fixed part resolved, and a folder widened to all below it. */
function pin(pattern: string, userHome: string, folders: string[]): string[] {
  return parsePathPattern(pattern).map(({ prefix, rest, subtree }) => {
    const { real, type } = resolvePath(expandHome(prefix, userHome), new FileView());
    const isFolder = rest.length === 0 && !pattern.endsWith('**') && (type === 'folder' || subtree);
    if (isFolder) folders.push(real);
    return [escapePath(real === '/' ? '' : real), ...rest, ...(subtree || isFolder ? ['**'] : [])].join('/');
  });
}

function expiry({ ttl, expiresAt }: GrantRequest): string | undefined {
  const ends = [];
  if (ttl !== undefined) {
    const seconds = secondsIn(ttl);
    if (seconds === 0) throw new GuardError('--ttl: expected a length of time, such as 90s, 30m, 12h or 7d');
    ends.push(Date.now() + seconds * 1000);
  }
  if (expiresAt !== undefined) {
    const end = /^\d{4}-\d\d-\d\d/.test(expiresAt) ? Date.parse(expiresAt) : Number.NaN;
    if (!(end > Date.now())) throw new GuardError('--expires-at: expected a future time, such as 2030-01-31T18:00:00Z');
    ends.push(end);
  }
  return ends.length === 0 ? undefined : timestamp(Math.min(...ends, Date.UTC(9999, 0)));
}

function timestamp(milliseconds: number): string {
  return new Date(milliseconds).toISOString().replace('Z', '+00:00');
}
