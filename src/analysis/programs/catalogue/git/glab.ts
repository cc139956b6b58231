// GitLab's command-line tool.
import type { ProgramEntry, Programs } from '../../entry.ts';
import { forgeHosts, uploadAssets } from '../../handlers/git/forges.ts';
import { ADDS_KEY, API, AUTH_STATUS, CLONES, CONFIGURES, DELETES, PUBLISHES } from './forge-shared.ts';
import { LOOKS, type Subcommands } from './shared.ts';

const POSTS: ProgramEntry = {
  kind: 'publish',
  flags: '*',
  options: { '-t --title -d --description -m --message -l --label': 'text' },
  operands: 'text',
};

const DISCUSSES: Subcommands = { 'create new update note comment close reopen subscribe unsubscribe': POSTS };

function group(own: Subcommands = {}): ProgramEntry {
  return {
    kind: 'inspect',
    subcommands: {
      'list ls view show status diff search': LOOKS,
      'delete del remove': DELETES,
      ...own,
    },
  };
}

export const GLAB: Programs = {
  glab: {
    kind: 'inspect',
    options: { '-R --repo': 'text' },
    after: forgeHosts,
    subcommands: {
      'help version': LOOKS,
      api: API,
      'issue incident label milestone': group(DISCUSSES),
      mr: group({
        ...DISCUSSES,
        'approvers issues': LOOKS,
        'approve revoke rebase todo': PUBLISHES,
        'merge accept': {
          ...PUBLISHES,
          options: { '-m --message': 'text', '-d --remove-source-branch': { kind: DELETES.kind } },
        },
        checkout: { kind: 'edit', options: { '-b --branch -u --set-upstream-to': 'text' }, operands: 'text' },
      }),
      'ci pipe pipeline': group({
        'get trace': LOOKS,
        lint: { ...LOOKS, operands: 'read' },
        'run retry trigger cancel': PUBLISHES,
      }),
      'repo project': group({ clone: CLONES, contributors: LOOKS, 'create fork update': PUBLISHES }),
      release: group({
        'create upload': {
          ...PUBLISHES,
          options: { '-n --name -N --notes -r --ref': 'text', '-F --notes-file': 'read' },
          handle: uploadAssets,
        },
      }),
      snippet: group({
        'create new': { ...POSTS, options: { ...POSTS.options, '-f --filename': 'maybe-read' }, operands: 'read' },
      }),
      'ssh-key': group({ add: ADDS_KEY }),
      // Listing them shows their values.
      'variable var': { subcommands: { 'set update': PUBLISHES, delete: DELETES } },
      auth: { kind: 'inspect', subcommands: { status: AUTH_STATUS, 'login logout': CONFIGURES } },
    },
  },
};
