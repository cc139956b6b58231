// The shapes of Hermes's `search_files` result: reading them as rows, and writing rows back.
import * as v from 'valibot';
import { GuardError } from '../../core/errors.ts';

const MatchSchema = v.strictObject({ path: v.string(), line: v.number(), content: v.string() });
export type Match = v.InferOutput<typeof MatchSchema>;

/** Keys that are not listed here are dropped, since they could describe any file. */
const ResultSchema = v.object({
  total_count: v.optional(v.number()),
  matches: v.optional(v.array(MatchSchema), []),
  matches_text: v.optional(v.string()),
  files: v.optional(v.array(v.string()), []),
  counts: v.optional(v.record(v.string(), v.number()), {}),
  limit_reason: v.optional(v.string()),
  error: v.optional(v.string()),
  _warning: v.optional(v.string()),
});
export type SearchResult = Omit<v.InferOutput<typeof ResultSchema>, 'matches_text'>;

const TRAILING_HINT = /\n\n\[Hint: [^\n]*\]$/;
const GROUPED_ROW = /^ {2}(\d+): ?(.*)$/s;
const GROUP_FROM = 5;
const GROUPED_FORMAT = "path-grouped: a file's path on one line, then its indented '<line>: <content>' rows";

export function parseResult(text: string): SearchResult {
  try {
    const { matches_text: grouped, ...result } = v.parse(ResultSchema, JSON.parse(text.replace(TRAILING_HINT, '')));
    if (result.total_count !== undefined || result.error !== undefined) {
      return grouped === undefined ? result : { ...result, matches: ungroup(grouped) };
    }
  } catch {
    // A parser's message quotes its input, so it is not passed on.
  }
  throw new GuardError('the search result has a form that Guard does not know');
}

function ungroup(text: string): Match[] {
  const matches: Match[] = [];
  let path = '';
  for (const line of text.split('\n')) {
    const row = GROUPED_ROW.exec(line);
    if (row) matches.push({ path, line: Number(row[1]), content: row[2] ?? '' });
    else path = line;
  }
  return matches;
}

/** Neither the shape nor the trimming may follow Hermes's choice, which counted the hidden matches too. */
export function formatMatches(matches: readonly Match[]): Record<string, unknown> {
  const rows = matches.map((match) => ({ ...match, content: match.content.replace(/[\s\p{Cc}]+$/u, '') }));
  if (rows.length < GROUP_FROM) return rows.length > 0 ? { matches: rows } : {};
  const lines = rows.flatMap(({ path, line, content }, index) => [
    ...(path === rows[index - 1]?.path ? [] : [path]),
    `  ${line}: ${content}`,
  ]);
  return { matches_format: GROUPED_FORMAT, matches_text: lines.join('\n') };
}
