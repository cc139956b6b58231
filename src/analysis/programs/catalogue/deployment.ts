// Infrastructure as code, and hosting platforms.
import type { ProgramEntry, Programs } from '../entry.ts';
import { DELETES_ELSEWHERE, SHOWS_SECRETS } from './effects.ts';

const LOOKS: ProgramEntry = { kind: 'inspect', flags: '*' };
const RUNS: ProgramEntry = { kind: 'run', flags: '*' };
const CHANGES: ProgramEntry = { kind: 'publish', flags: '*', operands: 'maybe-read' };
const DELETES: ProgramEntry = { ...CHANGES, ...DELETES_ELSEWHERE };
const SECRETS: ProgramEntry = { ...SHOWS_SECRETS, flags: '*' };
const SETTINGS: ProgramEntry = { kind: 'system', flags: '*' };

const LOOKING = 'list ls info status inspect show view logs tail history whoami version';
const DELETING = 'delete destroy remove rm down unset reset *:delete *:destroy *:remove *:reset *:unset';
const RESOURCE: ProgramEntry = { ...CHANGES, subcommands: { [LOOKING]: LOOKS, [DELETING]: DELETES, '*': CHANGES } };

export const DEPLOYMENT: Programs = {
  'terraform tofu terragrunt': {
    kind: 'inspect',
    clusters: false,
    globals: { '-chdir': 'folder', '-version -v -help': {} },
    options: { '-var -target -replace': 'text', '-var-file -state': 'read', '-out -state-out -backup': 'write' },
    subcommands: {
      version: LOOKS,
      // Providers are programs, and a data source can run any command.
      'plan validate graph providers': RUNS,
      fmt: {
        kind: 'edit',
        flags: '-recursive -diff',
        options: { '-check': { dry_run: true } },
        operands: 'edit',
        fallback: '.',
      },
      'init get': { kind: 'install', flags: '*' },
      'output show console': SECRETS,
      apply: { ...CHANGES, options: { '-destroy': DELETES_ELSEWHERE } },
      destroy: DELETES,
      'state workspace': {
        kind: 'inspect',
        subcommands: { list: LOOKS, 'pull show': SECRETS, 'rm delete': DELETES, '*': CHANGES },
      },
      'login logout': SETTINGS,
      '*': CHANGES,
    },
  },
  pulumi: {
    kind: 'inspect',
    options: { '-C --cwd': 'folder', '-s --stack': 'text' },
    subcommands: {
      'version whoami about logs': LOOKS,
      preview: { ...RUNS, options: { '--show-secrets': SHOWS_SECRETS } },
      'destroy down dn': DELETES,
      'config env': SECRETS,
      'login logout': SETTINGS,
      '*': RESOURCE,
    },
  },
  'cdk sam serverless sls': {
    kind: 'inspect',
    subcommands: { 'synth diff build validate package list ls': RUNS, [DELETING]: DELETES, '*': CHANGES },
  },
  'vercel netlify ntl fly flyctl wrangler heroku railway firebase supabase': {
    ...CHANGES,
    options: {
      '-a --app --scope --token --project --site': 'text',
      '--cwd': 'folder',
      '--dir --file': 'read-tree',
    },
    subcommands: {
      [`${LOOKING} *:list *:info`]: LOOKS,
      [DELETING]: DELETES,
      'dev build types': RUNS,
      'env env:list env:get config config:get variables pull token tokens auth auth:token *:credentials': SECRETS,
      'login logout link unlink': SETTINGS,
      'run ssh console': { ...CHANGES, exact: true },
      'deploy publish up': { ...CHANGES, operands: 'read-tree' },
      '*': { ...CHANGES, subcommands: { [LOOKING]: LOOKS, [DELETING]: DELETES, '*': RESOURCE } },
    },
  },
  'ansible ansible-playbook': {
    ...CHANGES,
    options: {
      '-i --inventory -e --extra-vars -a --args': 'maybe-read',
      '--private-key --key-file --vault-password-file': 'read',
      '-m --module-name -l --limit -t --tags -u --user': 'text',
    },
    exact: true,
  },
  'ansible-galaxy': { kind: 'install', flags: '*' },
  'ansible-vault sops': SECRETS,
};
