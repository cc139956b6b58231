// The keys that a program needs for what it was approved to do. They are lent in spite of the rules that hide them.
import type { Decision } from '../../gate/decision.ts';
import { isApproved, runsCode } from './approval.ts';
import { commandsOf, findingsOf, programOf } from './let-through.ts';

/** Files below the home folder start with `~/`. The rest are variables, where `*` is a wildcard. */
const SSH = ['~/.ssh', 'SSH_AUTH_SOCK'];
const GITHUB = ['~/.config/gh', '~/.config/gh/hosts.yml', 'GH_*', 'GITHUB_TOKEN'];
const GITLAB = ['~/.config/glab-cli', 'GITLAB_*'];
const GIT = [
  ...SSH,
  ...GITHUB,
  ...GITLAB,
  '~/.git-credentials',
  '~/.config/git/credentials',
  '~/.netrc',
  '~/.gitconfig',
];
const AWS = ['~/.aws', 'AWS_*'];
const GOOGLE = ['~/.config/gcloud', 'GOOGLE_*', 'CLOUDSDK_*'];
const AZURE = ['~/.azure', 'AZURE_*', 'ARM_*'];

const KEYS: readonly (readonly [programs: RegExp, keys: readonly string[]])[] = [
  [/^(?:git|gh|glab)$/, GIT],
  [/^(?:ssh|scp|sftp|rsync)$/, SSH],
  [/^(?:npm|pnpm|yarn|bun)$/, ['~/.npmrc', 'NPM_*', 'NODE_AUTH_TOKEN']],
  [/^(?:twine|uv|poetry|hatch|flit)$/, ['~/.pypirc', 'TWINE_*', 'UV_PUBLISH_*', 'POETRY_PYPI_*']],
  [/^cargo$/, ['CARGO_REGISTRY_TOKEN']],
  [/^aws$/, AWS],
  [/^(?:gcloud|gsutil)$/, GOOGLE],
  [/^az$/, AZURE],
  [/^(?:kubectl|helm)$/, ['~/.kube', ...AWS, ...GOOGLE, ...AZURE]],
  [/^(?:terraform|tofu)$/, ['~/.terraform.d/credentials.tfrc.json', 'TF_*', ...AWS, ...GOOGLE, ...AZURE]],
  [/^(?:psql|pg_dump)$/, ['~/.pgpass', 'PGPASSWORD']],
  [/^rclone$/, ['~/.config/rclone']],
];
const GIT_REMOTE = ['push', 'pull', 'fetch', 'clone', 'ls-remote', 'submodule', 'remote', 'lfs'];
/** Only clients that run nothing of the project's get their keys unasked. A repository's settings can run anything. */
const PLAIN_CLIENTS = /^(?:gh|glab|aws|gcloud|gsutil|az|kubectl)$/;

export interface Loan {
  readonly files: readonly string[];
  readonly variables: readonly string[];
}

/** Nothing is lent to a call that also runs other code, as in `npm test && git push`: they share one sandbox. */
export function loanFor(decision: Decision | undefined): Loan {
  const keys = commandsOf(decision).some(runsCode)
    ? []
    : findingsOf(decision).flatMap(({ access, ruling }) => {
        if (access.type !== 'command') return [];
        const program = programOf(access);
        const isAsked = program === 'git' ? isApproved(ruling) && usesRemote(access.command.words) : isApproved(ruling);
        const isDue =
          access.kind === 'publish' || isAsked || (access.kind === 'inspect' && PLAIN_CLIENTS.test(program));
        // `./git` is not git.
        const isGenuine = access.command.words[0] === program;
        return isDue && isGenuine ? (KEYS.find(([programs]) => programs.test(program))?.[1] ?? []) : [];
      });
  return { files: keys.filter((key) => key.startsWith('~')), variables: keys.filter((key) => !key.startsWith('~')) };
}

export function usesRemote([program, subcommand = '']: readonly string[]): boolean {
  return program === 'git' ? GIT_REMOTE.includes(subcommand) : PLAIN_CLIENTS.test(program ?? '');
}
