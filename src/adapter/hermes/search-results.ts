// Makes a `search_files` result what it would be if the files that the caller may not read did not exist.
import type { Call } from '../../core/call.ts';
import { formatMatches, parseResult } from './search-format.ts';
import { Sources } from './search-sources.ts';

type Args = Call['args'];

/** How many rows from hidden files a search can pass over before they displace visible ones. */
const SPARE_ROWS = 1000;
const DEFAULT_LIMIT = 50;
/** These are raised before any file is opened. Other failures name files, and show only when nothing matched. */
const BAD_PATTERN = /^Search failed: (?:(?:rg: )?(?:regex parse error|error parsing glob)|grep: [^:\n]*$)/;
const LINE_BREAK_NOTE = 'The search reads one line at a time, so a pattern cannot match a line break.';

function pageOf(args: Args): { start: number; end: number } {
  const whole = (value: unknown, fallback: number): number => {
    const number = Math.trunc(Number(value ?? fallback));
    return Number.isSafeInteger(number) ? number : fallback;
  };
  const start = Math.max(0, whole(args.offset, 0));
  return { start, end: start + Math.max(1, whole(args.limit, DEFAULT_LIMIT)) };
}

/** The arguments that Hermes is to search with. Paging comes after filtering, or a gap would betray a hidden match. */
export function widenSearch(args: Args): Record<string, unknown> {
  const widened: Record<string, unknown> = { ...args, offset: 0, limit: pageOf(args).end + SPARE_ROWS };
  // Hermes puts both on a command line, where a leading dash makes an option, such as ripgrep's `--pre=PROGRAM`.
  if (typeof args.pattern === 'string') widened.pattern = args.pattern.replace(/^-/, '[-]');
  if (typeof args.path === 'string') widened.path = args.path.replace(/^-/, './-');
  return widened;
}

/** `text` is the result of the widened search, and `call` the search as it was asked for. Throws on an unknown form. */
export function filterSearchResult(text: string, call: Call, mayRead: (path: string) => boolean): string {
  const result = parseResult(text);
  const error = result.error && safeError(result.error);
  if (error) return JSON.stringify({ error });

  const sources = new Sources(call, mayRead);
  const matches = result.matches.filter((match) => sources.showsMatch(match));
  const files = result.files.filter((path) => sources.showsFile(path));
  const counts = Object.entries(result.counts).filter(([path]) => sources.showsFile(path));

  const { start, end } = pageOf(call.args);
  const rows = matches.length + files.length + counts.length;
  const pageFiles = files.slice(start, end);
  const pageCounts = counts.slice(start, end);
  const truncated = rows > end || result.limit_reason !== undefined;
  const filtered = JSON.stringify({
    // Counted only to the end of the page, as Hermes does. Beyond it, the sum would depend on the hidden rows.
    total_count: counts.length > 0 ? pageCounts.reduce((sum, [, count]) => sum + count, 0) : Math.min(rows, end),
    ...formatMatches(matches.slice(start, end)),
    files: pageFiles.length > 0 ? pageFiles : undefined,
    counts: pageCounts.length > 0 ? Object.fromEntries(pageCounts) : undefined,
    truncated: truncated || undefined,
    limit_reason: result.limit_reason,
    warning: rows === 0 && /\n|\\n/.test(String(call.args.pattern)) ? LINE_BREAK_NOTE : undefined,
    _warning: result._warning,
  });
  return truncated
    ? `${filtered}\n\n[Hint: There are more results. Use offset=${end}, or narrow the search.]`
    : filtered;
}

function safeError(error: string): string | undefined {
  if (error.startsWith('Search failed:')) return BAD_PATTERN.test(error) ? error : undefined;
  return error.replace(/\. Similar paths: .*/s, '');
}
