// Clients of database servers. A query is `inspect`, a change is `publish`, and a loss has no path.
import { guessOf, known, leadOf } from '../../arg.ts';
import { useHost, useUrl } from '../addresses.ts';
import type { Invocation } from '../invocation.ts';
import { use } from '../roles.ts';
import { effectOfSql, type SqlEffect, statementsOf, useSqlStrings } from './sql.ts';

const BACKSLASH_COMMAND = /\\([a-zA-Z]+\+?|[!.])([^\n\\]*)/g;
const PSQL_SHOWS = /^(?:d\w*\+?|l\+?|list|x|q|z|t|a|sf|sv|conninfo|timing|pset|echo)$/;
const REDIS_READS =
  /^(?:ping|info|dbsize|time|exists|type|p?ttl|keys|[hsz]?scan|[mh]?get|hm?get(?:all)?|h(?:keys|vals|exists)|(?:str|[hlx])len|[lzx]range|lindex|s(?:is)?members?|[sz]card|zscore)$/i;
const REDIS_LOSES = /^(?:flushall|flushdb|del|unlink)$/i;
const MONGO_LOSES = /\.(?:drop\w*|delete(?:One|Many)|remove)\s*\(/;

/** The server, named by an option, a URL or `host=…`. */
export function useConnectionStrings(run: Invocation): void {
  for (const host of run.values('--host')) if (!leadOf(host).startsWith('/')) useHost(run, host);
  for (const word of [...run.operands, ...run.values('--dbname', '--uri')]) {
    if (/^[\w+]+:\/\/[^/]/.test(guessOf(word)) || (!word.known && word.prefix === '')) useUrl(run, word);
    for (const [, host = ''] of word.text.matchAll(/\bhost(?:addr)?\s*=\s*'?([^\s&'/]+)/g)) useHost(run, known(host));
  }
}

export function psql(run: Invocation): void {
  useConnectionStrings(run);
  const script = run.has('-l') ? '' : statementsOf(run, run.values('-c'), run.values('-f'));
  // A variable's value is pasted into the SQL as it is.
  if (run.values('-v').some(({ text }) => !/^\w+=[\w.-]*$/.test(text)) || /(?<![:\w]):[a-z]/i.test(script))
    run.kinds.add('publish');
  judgeScript(run, script, (command, rest) => PSQL_SHOWS.test(command) && !rest.includes('`'));
}

export function mysql(run: Invocation): void {
  useConnectionStrings(run);
  const script = statementsOf(run, run.values('-e')).replace(/(^|;)[ \t]*(system|source|tee|pager)\b/gim, '$1\\$2');
  judgeScript(run, script.replace(/\\g/gi, ';'), () => false);
}

function judgeScript(run: Invocation, script: string, onlyShows: (command: string, rest: string) => boolean): void {
  for (const [, command = '', rest = ''] of script.matchAll(BACKSLASH_COMMAND)) {
    if (onlyShows(command, rest)) continue;
    run.notUnderstood(`Guard does not follow its command \\${command}`);
    const code = /^(?:!|system)$/.test(command) ? rest : /[|`]([^`]*)/.exec(rest)?.[1];
    if (code) run.startShell(known(code), { denialsOnly: true });
    else for (const word of rest.split(/[\s';]+/)) use(run, 'maybe', known(word));
  }
  useSqlStrings(run, script);
  // What follows a command on its line is mostly its arguments, but a semicolon may start more SQL.
  record(run, effectOfSql(script.replace(/\\[a-zA-Z!.][^\n\\;]*/g, ';')));
  if (effectOfSql(script) === 'destroys') record(run, 'destroys');
}

export function redis(run: Invocation): void {
  const [command] = run.operands;
  const lines = command || !run.has('--scan') ? statementsOf(run, command ? [command] : []).split('\n') : [];
  const verbs = lines.flatMap((line) => /\w+/.exec(line) ?? []);
  const onlyReads = verbs.every((verb) => REDIS_READS.test(verb)) && !run.has('--eval');
  record(run, verbs.some((verb) => REDIS_LOSES.test(verb)) ? 'destroys' : onlyReads ? 'reads' : 'changes');
}

/** Its statements are JavaScript, with all of Node.js to hand. */
export function mongosh(run: Invocation): void {
  useConnectionStrings(run);
  const files = [...run.values('--file'), ...run.operands.filter(({ text }) => text.endsWith('.js'))];
  for (const file of files) use(run, 'read', file);
  const script = statementsOf(run, run.values('--eval'), files);
  if (MONGO_LOSES.test(script)) run.loses();
  for (const [, text = ''] of script.matchAll(/["'`]([^"'`\s]+)(?=["'`])/g)) use(run, 'maybe-read', known(text));
}

function record(run: Invocation, effect: SqlEffect): void {
  if (effect !== 'reads') run.kinds.add('publish');
  if (effect === 'destroys' && !run.kinds.has('destroy')) run.loses();
  if (run.kinds.size === 0) run.kinds.add('inspect');
}
