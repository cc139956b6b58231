// What SQL text does, as far as its words tell. It is not parsed, so any doubt counts as a change.
import { type Arg, guessOf, known } from '../../arg.ts';
import { sourceOfFile, sourceOfStream } from '../../source-text.ts';
import type { Invocation } from '../invocation.ts';
import { use } from '../roles.ts';

export type SqlEffect = 'reads' | 'changes' | 'destroys';

const STRING_OR_COMMENT = /'[^']*'|"[^"]*"|`[^`]*`|--\s[^\n]*|\/\*(?![!M])(?:[^*]|\*(?!\/))*(?:\*\/|$)/g;
/** With these, dialects disagree about where a string or a comment ends. */
const AMBIGUOUS_QUOTING = /\\['"]|\$\w*\$|[#[]|--\S|\/\*[^*]*\*(?!\/)/;
const QUERY = /^[\s(]*(?:$|(?:select|with|values|table|show|describe|desc|explain|use|begin|commit|rollback)\b)/i;
const HARMLESS_PRAGMA =
  /^\s*pragma\s+(?:(?:table|index|foreign_key)_\w+\s*\([^()]*\)|\w+_(?:check|list|version|mode))\s*$/i;
const CHANGE =
  /\b(?:insert|update|delete|merge|into|create|alter|copy|attach|setval|nextval|set_config|dblink\w*|lo_\w+|pg_(?:terminate|cancel|reload|drop|create|promote)\w*|writefile|load_extension|edit\s*\()/i;
const LOSS = /\b(?:drop\b|truncate\b(?!\s*\()|delete\s+from\b)/i;
const NAMES_FILES =
  /\b(?:copy|attach|vacuum|(?:in|out|dump)file|\w*file\s*\(|lo_\w+|read_\w+|pg_ls_dir|fsdir)|\bfrom\s+'/i;

export function effectOfSql(sql: string): SqlEffect {
  const bare = AMBIGUOUS_QUOTING.test(sql)
    ? sql
    : sql.replace(STRING_OR_COMMENT, (text) => (/^[-/]/.test(text) ? ' ' : ' _ '));
  if (LOSS.test(bare)) return 'destroys';
  const isQuery = (statement: string): boolean =>
    HARMLESS_PRAGMA.test(statement) || (QUERY.test(statement) && !CHANGE.test(statement));
  return bare.split(';').every(isQuery) ? 'reads' : 'changes';
}

/** In SQL that can touch files, any string may be a path or, after `PROGRAM`, a command. */
export function useSqlStrings(run: Invocation, sql: string): void {
  if (!NAMES_FILES.test(sql)) return;
  run.notUnderstood('its SQL can read or write files');
  for (const [, isProgram, single, double] of sql.matchAll(/(program\s)?(?:'([^']*)'|"([^"]*)")/gi)) {
    const text = known(single ?? double ?? '');
    if (isProgram) run.startShell(text, { denialsOnly: true });
    else use(run, 'maybe', text);
  }
}

/** The statements that a client is given: in words, in files, or failing both on its input. */
export function statementsOf(run: Invocation, inline: readonly Arg[], files: readonly Arg[] = []): string {
  const sources = files.map((file) =>
    file.text === '-'
      ? sourceOfStream(run.context.stdin, run.survey)
      : sourceOfFile(file, run.cwd, run.survey, run.context.stdin),
  );
  if (inline.length + files.length === 0) sources.push(sourceOfStream(run.context.stdin, run.survey));
  const isSeen =
    inline.every((word) => word.known || word.shape === 'number') &&
    sources.every(({ type, text }) => type !== 'foreign' && text !== undefined);
  if (!isSeen) run.notUnderstood('its statements cannot be known beforehand');
  return [...inline.map(guessOf), ...sources.map(({ text }) => text ?? '')].join('\n;\n');
}
