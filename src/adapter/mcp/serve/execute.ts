// The second tier: code runs on a throwaway copy, in the sandbox.
import * as v from 'valibot';
import { GuardError } from '../../../core/errors.ts';
import { ANY_NAME } from '../../../sandbox/plan/assessor.ts';
import { Rulings } from '../../../sandbox/trial/rulings.ts';
import { runTrial } from '../../../sandbox/trial/trial.ts';
import { choice, path, text, wholeNumber } from './arguments.ts';
import { logVerdict, needConsent } from './consent.ts';
import { needToFetch, needToRead } from './rights.ts';
import { defineTool, type Tool } from './tool.ts';
import { trialReport } from './trial-reports.ts';
import type { Visit } from './visit.ts';

const INTERPRETERS = { bash: ['bash', '-c'], python: ['python3', '-c'], javascript: ['node', '-e'] } as const;
const MAX_CODE_LENGTH = 30_000;
const MAX_AT_ONCE = 2;
/** What stands before the host in a git URL, or the user and host of `git@host:path`. */
const REMOTE = /^(?:(?:https?|ssh|git):\/\/|(\w[\w.-]*@[\w.-]+):)/i;

let running = 0;

export const RUN_TRIAL: Tool = defineTool('execute', {
  name: 'run_trial',
  description:
    'Runs code in a sandbox among decoy credentials, and reports what it did. It starts in a throwaway copy of a ' +
    'folder or a git repository, or else in an empty folder. Nothing real changes; promote_trial applies the changes.',
  input: {
    code: text('A command line, or a snippet in the language named.', MAX_CODE_LENGTH),
    language: v.optional(choice(['bash', 'python', 'javascript']), 'bash'),
    folder: v.optional(path('The folder to copy.')),
    repository: v.optional(text('The URL of a git repository to clone instead.')),
    network: v.optional(v.pipe(v.boolean('must be true or false'), v.description("Needs the user's approval.")), false),
    timeout_seconds: v.optional(wholeNumber('When the run is stopped.', 600), 50),
  },
  run: async ({ code, language, folder, repository, network, timeout_seconds }, visit) => {
    if (folder && repository) throw new GuardError('give a folder or a repository, not both');
    if (folder) needToRead(folder, visit);
    if (repository) needToFetch(asWebAddress(repository), visit);
    const [from, command] = [folder ?? repository, [...INTERPRETERS[language], code]];
    if (network) await needNetwork(from, command, visit);

    if (running >= MAX_AT_ONCE) throw new GuardError(`${MAX_AT_ONCE} trials are running; wait for one to end`);
    running++;
    try {
      return trialReport(
        await runTrial({ ...visit, from, command, network, limits: { seconds: timeout_seconds } }),
        visit,
      );
    } finally {
      running--;
    }
  },
});

function asWebAddress(repository: string): string {
  if (!REMOTE.test(repository))
    throw new GuardError('repository must be an https, ssh or git URL; give one on this machine as folder');
  return repository.replace(REMOTE, (_, host?: string) => `https://${host ? `${host}/` : ''}`);
}

/** The kernel cannot tell one host from another, so no rule that allows hosts can vouch for this. */
async function needNetwork(from: string | undefined, command: readonly string[], visit: Visit): Promise<void> {
  const { verdict, rule } = new Rulings(visit).on({ type: 'network', action: 'network', host: ANY_NAME });
  if (verdict === 'deny') {
    logVerdict(visit, verdict, rule);
    throw new GuardError(`the policy denies the network on ${visit.call.channel} (${rule}); run the trial without it`);
  }
  await needConsent(visit, {
    rule: 'builtin:trial-network',
    summary: `run a trial with the network, in ${from ? `a copy of ${from}` : 'an empty folder'}`,
    preview: [
      'It could send what the copy holds to any host, also those of this machine and those that the policy denies.',
      command.join(' '),
    ],
    target: [from, command],
  });
}
