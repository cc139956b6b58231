import type { Command } from 'commander';
import { type LocationOptions, type Locations, localChannel, locate } from '../../core/locations.ts';
import type * as Desk from '../../gate/approval/desk.ts';
import type { Judge } from '../../gate/judge.ts';
import { describeRequest, type PendingRequest } from '../../grants/pending.ts';
import { grantJson, grantLines } from '../grant-text.ts';
import { withExamples, withLocations } from '../options.ts';
import { print, printJson } from '../output.ts';

interface Options extends LocationOptions {
  readonly json?: boolean;
}

interface OpenDesk {
  readonly desk: typeof Desk;
  readonly judge: Judge;
  readonly reply: Desk.Reply;
}

export function registerPending(program: Command): void {
  const add = (name: string, description: string): Command =>
    program.command(name).description(description).option('--json', 'print JSON');
  const codeHelp = 'a code of "guard pending" (default: pick one, on a terminal)';

  withExamples(
    withLocations(add('pending', 'list the calls that wait for an answer').action(pending)),
    'guard pending',
  );
  const yes = add('approve', 'let a pending call through')
    .argument('[code]', codeHelp)
    .option('--lifetime <lifetime>', 'once, session or persistent (default: once)')
    .option('--ttl <time>', 'end its grants after this long, as in 30m, 12h or 7d')
    .action(approve);
  withExamples(withLocations(yes), 'guard approve', 'guard approve k7m2p --lifetime session');
  const no = add('reject', 'turn a pending call down').argument('[code]', codeHelp).action(reject);
  withExamples(withLocations(no), 'guard reject k7m2p');
}

async function pending(options: Options): Promise<void> {
  const requests = await waiting(locate(options));
  if (options.json) printJson(requests.map(requestJson));
  else if (requests.length === 0) print('No pending requests.');
  else print(...requests.flatMap(describeRequest), '', 'Answer with "guard approve CODE" or "guard reject CODE".');
}

async function approve(code: string | undefined, options: Options & Desk.Terms): Promise<void> {
  const { desk, judge, reply } = await openDesk('approve', code, options);
  const { request, grants } = desk.approve(reply, options, judge);
  if (options.json) printJson({ ...requestJson(request), grants: grants.map(grantJson) });
  else if (grants.length === 0 && !request.single_use)
    print(`${request.code} needs no approval: the call is allowed already.`);
  else {
    const granted = grants.map((grant) => `Granted ${grantLines(grant).join('\n')}`);
    print(`Approved ${describeRequest(request).join('\n')}`, ...granted, 'Ask the agent to try again.');
  }
}

async function reject(code: string | undefined, options: Options): Promise<void> {
  const { desk, judge, reply } = await openDesk('reject', code, options);
  const request = desk.reject(reply, judge);
  if (options.json) printJson(requestJson(request));
  else print(`Rejected ${request.code}.`);
}

async function openDesk(verb: string, code: string | undefined, options: Options): Promise<OpenDesk> {
  const locations = locate(options);
  const { pickRequest } = await import('../picker.ts');
  const { Judge } = await import('../../gate/judge.ts');
  const chosen = code ?? (await pickRequest(verb, await waiting(locations)));
  return {
    desk: await import('../../gate/approval/desk.ts'),
    judge: new Judge(locations),
    reply: { code: chosen, by: { channel: localChannel(), local: true }, via: 'cli' },
  };
}

async function waiting(locations: Locations): Promise<PendingRequest[]> {
  const { PendingStore } = await import('../../grants/pending-store.ts');
  return new PendingStore(locations).list();
}

/** Without the call's arguments, which can hold a file's contents. */
function requestJson({ key: _key, sealed_args: _sealed, call, ...request }: PendingRequest): object {
  const { channel, sessionId, user, tool, cwd } = call;
  return { ...request, channel, session_id: sessionId, user, tool, cwd };
}
