import type { Command } from 'commander';
import { GuardError } from '../../core/errors.ts';
import { type LocationOptions, locate } from '../../core/locations.ts';
import { printable } from '../../core/text.ts';
import type { GrantRequest } from '../../grants/draft.ts';
import { belongsToSession, type Grant, statusOf } from '../../grants/grant.ts';
import { readGrants } from '../../grants/read.ts';
import { grantJson, grantLines } from '../grant-text.ts';
import { collect, collectList, withExamples, withLocations } from '../options.ts';
import { print, printJson, warn } from '../output.ts';

interface CommonOptions extends LocationOptions {
  readonly json?: boolean;
}

interface RevokeOptions extends CommonOptions {
  readonly id?: readonly string[];
  readonly sessionId?: string;
  readonly expired?: boolean;
}

export function registerGrants(program: Command): void {
  const add = program
    .command('grant')
    .summary('allow something for one call, a session or for good')
    .description('Allow something for one call, a session or for good. Each matcher may be repeated.')
    .option('--action <action>', 'read, write, patch, execute, network or tool', collectList)
    .option('--channel <name>', 'the channel (default: $HERMES_GUARD_CHANNEL or cli)', collectList)
    .option('--path <pattern>', 'a file, a pattern, or a folder with all below it', collect)
    .option('--command <pattern>', "the words of a command, as in 'npm install *'", collect)
    .option('--kind <kind>', 'inspect, edit, run, install, publish, destroy, system or unknown', collectList)
    .option('--host <host>', 'a host; * is a wildcard', collectList)
    .option('--tool <name>', 'a tool; * is a wildcard', collectList)
    .option('--user <id>', "a sender's id", collectList)
    .option('--rule <id>', 'a confirm rule that this grant satisfies', collect)
    .option('--lifetime <lifetime>', 'once, session or persistent (default: session)')
    .option('--session-id <id>', 'the session; on cli, default: the first one that uses the grant')
    .option('--ttl <time>', 'end it sooner, as in 30m, 12h or 7d')
    .option('--expires-at <time>', 'end it at this time')
    .option('--no-resolve', 'store --path as given: for a link itself, or a path on a remote backend')
    .option('--json', 'print JSON')
    .action(grant);
  withExamples(
    withLocations(add),
    'guard grant --channel cli --action write --path /tmp/demo.txt --lifetime session',
    "guard grant --command 'npm install *' --path ~/code/shop --lifetime persistent --ttl 7d",
  );

  const list = program.command('grants').description('list the grants').option('--json', 'print JSON').action(grants);
  withExamples(withLocations(list), 'guard grants --json');

  const remove = program
    .command('revoke')
    .description('take grants back')
    .argument('[id...]', 'ids from "guard grants"')
    .option('--id <id>', 'the same, as a flag', collect)
    .option('--session-id <id>', 'all grants of this session')
    .option('--expired', 'all grants that can no longer match')
    .option('--json', 'print JSON')
    .action(revoke);
  withExamples(withLocations(remove), 'guard revoke grant-3k9x0q2m7fda', 'guard revoke --expired');
}

async function grant(options: CommonOptions & GrantRequest): Promise<void> {
  const { issueGrant } = await import('../../gate/grant-desk.ts');
  const issued = issueGrant(options, locate(options));
  for (const warning of issued.warnings) warn(warning);
  const notes = issued.folders.map(
    (folder) => `${printable(folder)} is a folder, so the grant covers it and everything below it.`,
  );
  if (options.json) printJson(grantJson(issued.grant));
  else print(`Granted ${grantLines(issued.grant).join('\n')}`, ...notes);
}

function grants(options: CommonOptions): void {
  const stored = readGrants(locate(options).grants);
  if (options.json) printJson(stored.map(grantJson));
  else print(...(stored.length > 0 ? stored.flatMap(grantLines) : ['No grants.']));
}

async function revoke(named: readonly string[], options: RevokeOptions): Promise<void> {
  const { id = [], sessionId, expired } = options;
  const ids = [...named, ...id];
  if (ids.length === 0 && !sessionId && !expired)
    throw new GuardError('give a grant\'s id, --session-id or --expired; "guard grants" lists them');
  const isDead = (each: Grant): boolean => ['expired', 'no session'].includes(statusOf(each, Date.now()));
  const isChosen = (each: Grant): boolean =>
    ids.includes(each.id) || belongsToSession(each, sessionId) || (expired === true && isDead(each));

  const { revokeGrants } = await import('../../gate/grant-desk.ts');
  const revoked = revokeGrants(isChosen, locate(options));
  const missing = ids.filter((id) => !revoked.some((each) => each.id === id));
  if (options.json) printJson(revoked.map(grantJson));
  else if (revoked.length > 0) print(...revoked.map((each) => `Revoked ${printable(each.id)}`));
  else if (missing.length === 0) print('No grants to revoke.');
  if (missing.length > 0)
    throw new GuardError(printable(`there is no grant ${missing.join(', ')}; "guard grants" lists them`));
}
