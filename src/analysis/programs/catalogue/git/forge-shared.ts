// What the command-line tools of GitHub and GitLab have in common.
import type { ProgramEntry } from '../../entry.ts';
import { api, cloneFromForge, printsToken } from '../../handlers/git/forges.ts';

export const PUBLISHES: ProgramEntry = { kind: 'publish', flags: '*', operands: 'text' };
export const DELETES: ProgramEntry = { ...PUBLISHES, kind: ['publish', 'destroy'] };
export const CONFIGURES: ProgramEntry = { kind: 'system', flags: '*', operands: 'text' };
export const CLONES: ProgramEntry = {
  kind: 'edit',
  options: { '-u --upstream-remote-name': 'text' },
  handle: cloneFromForge,
};
export const PRINTS_TOKEN: ProgramEntry = { flags: '*', operands: 'text', handle: printsToken };
export const ADDS_KEY: ProgramEntry = { ...PUBLISHES, options: { '-t --title --type': 'text' }, operands: 'read' };

export const AUTH_STATUS: ProgramEntry = {
  kind: 'inspect',
  flags: '-a --active --all',
  options: { '-h --hostname': 'host', '-t --show-token': {} },
  handle: (run) => {
    if (run.has('--show-token')) printsToken(run);
  },
};

export const API: ProgramEntry = {
  kind: 'inspect',
  flags: '-i --include --paginate --slurp --silent --verbose',
  options: {
    '-X --method': 'text',
    '-f --raw-field': 'text',
    '-F --field': 'text',
    '-H --header': 'text',
    '-p --preview --cache -t --template': 'text',
    '--input': 'read',
    '--hostname': 'host',
  },
  prints: 'download',
  handle: api,
};
