import { decodePercents } from '../../../core/text.ts';
import { type Arg, known } from '../../arg.ts';
import { sourceOfFile } from '../../source-text.ts';
import type { Role } from '../entry.ts';
import type { Invocation } from '../invocation.ts';
import { use } from '../roles.ts';
import { effectOfSql, statementsOf, useSqlStrings } from './sql.ts';

const DOT_COMMAND = /^[ \t]*\.([a-z]\w*)(.*)$/gm;
const ONLY_SHOWS =
  /^(?:tables?|schema|fullschema|indexes|indices|databases|dbinfo|dump|headers?|mode|width|separator|nullvalue|timer|timeout|print|show|help|bail|echo|quit|exit|q)$/;
const FILE_ROLES = new Map<string, Role>([
  ['import', 'read'],
  ['read', 'read'],
  ['restore', 'read'],
  ['output', 'write'],
  ['once', 'write'],
  ['backup', 'write'],
  ['save', 'write'],
]);

/** `sqlite3 FILE [SQL…]`. A database is a file, so changing it is an `edit` and dropping from it loses that path. */
export function sqlite(run: Invocation): void {
  run.is('inspect');
  if (run.parsed.rest.length === 1 && run.parsed.rest[0]?.text === '-version') return;
  const [name, ...inline] = run.operands;
  const database = name && name.text !== ':memory:' ? fileOf(name) : undefined;
  const first = run.has('-cmd', '-init') ? statementsOf(run, run.values('-cmd'), run.values('-init')) : '';
  const script = `${first}\n;\n${statementsOf(run, inline)}`;

  const included = [...script.matchAll(DOT_COMMAND)].map(([, command = '', rest = '']) =>
    dotCommand(run, command, rest),
  );
  const sql = [script.replace(DOT_COMMAND, ''), ...included].join('\n;\n');
  const effect = effectOfSql(sql);
  useSqlStrings(run, sql);
  if (effect !== 'reads') run.is('edit');
  if (effect === 'destroys' && database) run.loses(database);
  if (database) use(run, effect === 'reads' ? 'read' : 'edit', database);
}

function fileOf(name: Arg): Arg {
  if (!name.known || !name.text.startsWith('file:')) return name;
  return known(decodePercents(name.text.replace(/^file:(?:\/\/[^/]*)?|[?#].*/gs, '')));
}

/** Says what a dot command does, and returns SQL that stands for its effect on the database. */
function dotCommand(run: Invocation, command: string, rest: string): string {
  if (ONLY_SHOWS.test(command)) return '';
  const words = [...rest.matchAll(/'([^']*)'|"([^"]*)"|\S+/g)].map(
    ([whole, single, double]) => single ?? double ?? whole,
  );
  const role = FILE_ROLES.get(command);
  const [file, ...others] = words.filter((word) => !/^--?(?:csv|ascii|bom)$/.test(word));
  const isPlain = others.length === (command === 'import' ? 1 : 0) && !/^[-|~]|\\/.test(file ?? '');
  if (role === undefined || !isPlain) {
    run.notUnderstood(`Guard does not follow .${command} here`);
    for (const word of words) use(run, 'maybe', known(word));
    if (/^s[hy]/.test(command) || file?.startsWith('|'))
      run.startShell(known(words.join(' ').replace(/^\|/, '')), { denialsOnly: true });
    return '';
  }
  if (file === undefined || file === 'stdout') return '';
  use(run, role, known(file));
  if (command !== 'read') return command === 'restore' ? 'drop all' : role === 'read' ? 'insert' : '';

  const { text } = sourceOfFile(known(file), run.cwd, run.survey, run.context.stdin);
  if (text === undefined || text.search(DOT_COMMAND) >= 0) run.notUnderstood(`Guard does not follow all of ${file}`);
  return text ?? '';
}
