// Screens every text in what a server sends, wherever it stands, so that fields yet to be invented are covered too.
import { isUtf8 } from 'node:buffer';
import type { Call } from '../../../core/call.ts';
import { GuardError } from '../../../core/errors.ts';
import { isRecord } from '../../../core/text.ts';
import type { Judge } from '../../../gate/judge.ts';
import { screenParts, screenReply } from '../../../gate/screen-text.ts';
import { mention } from './calls.ts';
import { withoutDeniedFinds } from './search-results.ts';

type Payload = Readonly<Record<string, unknown>>;

interface Changes {
  readonly text: (text: string) => string;
  /** Bytes that are no text, one to a character. */
  readonly binary: (bytes: string) => string;
}

const MAX_DEPTH = 200;
/** Only programs read these, and they must come back as they went. */
const HANDLES = ['nextCursor', 'progressToken', 'requestId', 'taskId', 'protocolVersion'];

/** A result, an error or a message's parameters, masked and marked. If this throws, withhold it. */
export function screenPayload<Body extends Payload>(judge: Judge, call: Call, payload: Body): Body {
  const content = Object.fromEntries(Object.entries(payload).filter(([key]) => !HANDLES.includes(key)));
  const texts = new Set<string>();
  const collect = (text: string): string => {
    texts.add(text);
    return text;
  };
  rewrite(content, { text: collect, binary: (bytes) => bytes }, (uri) => refuseIfDenied(judge, call, uri));

  const kept = [...texts].map((text) => withoutDeniedFinds(judge, call, text));
  const results = screenParts(judge, call, kept);
  const screened = new Map([...texts].map((text, index) => [text, results[index]]));
  const changes: Changes = {
    text: (text) => screened.get(text) ?? '',
    binary: (bytes) => screenReply(judge, call, bytes),
  };
  const handles = Object.entries(payload).filter(([key]) => HANDLES.includes(key));
  // Only texts have changed, so the shape is the same.
  return { ...(rewrite(content, changes) as Payload), ...Object.fromEntries(handles) } as Body;
}

function refuseIfDenied(judge: Judge, call: Call, uri: string): void {
  const { verdict, rule } = judge.check({ ...call, ...mention({ uri }) });
  if (verdict === 'deny') throw new GuardError(`it holds a file that may not be read (rule ${rule})`);
}

function rewrite(top: unknown, changes: Changes, onResource?: (uri: string) => void): unknown {
  const visit = (value: unknown, depth: number): unknown => {
    if (typeof value === 'string') return changes.text(value);
    if (depth > MAX_DEPTH) throw new GuardError(`it is nested more than ${MAX_DEPTH} deep`);
    if (Array.isArray(value)) return value.map((item) => visit(item, depth + 1));
    if (!isRecord(value)) return value;
    if (typeof value.uri === 'string' && ('text' in value || 'blob' in value)) onResource?.(value.uri);
    const encodedKey = value.type === 'image' || value.type === 'audio' ? 'data' : 'blob';
    const entries = Object.entries(value).map(([key, item]) => [
      changes.text(key),
      (key === encodedKey ? rewriteBase64(item, changes) : undefined) ?? visit(item, depth + 1),
    ]);
    return Object.fromEntries(entries);
  };
  return visit(top, 0);
}

/** Screens the bytes and not their encoding, which a mask would break. Undefined if it is no base64. */
function rewriteBase64(encoded: unknown, changes: Changes): string | undefined {
  if (typeof encoded !== 'string') return undefined;
  const bytes = Buffer.from(encoded, 'base64');
  if (bytes.toString('base64') !== encoded.replace(/\s/g, '')) return undefined;
  const [change, encoding] = isUtf8(bytes) ? [changes.text, 'utf8' as const] : [changes.binary, 'latin1' as const];
  return Buffer.from(change(bytes.toString(encoding)), encoding).toString('base64');
}
