// GitHub's command-line tool.
import { WHOLE_TREE } from '../../../../core/access.ts';
import { known } from '../../../arg.ts';
import type { Options, ProgramEntry, Programs } from '../../entry.ts';
import { forgeHosts, printsNumber, readAttachments, readFields, uploadAssets } from '../../handlers/git/forges.ts';
import { ADDS_KEY, API, AUTH_STATUS, CLONES, CONFIGURES, DELETES, PRINTS_TOKEN, PUBLISHES } from './forge-shared.ts';
import { DESTROYS, type Subcommands } from './shared.ts';

const VIEWS: ProgramEntry = {
  kind: 'inspect',
  flags: '*',
  options: { '-t --template -S --search --label --workflow --branch --head --base --filename --exclude': 'text' },
  operands: 'text',
  handle: printsNumber,
};
const POST_OPTIONS: Options = {
  '-b --body -t --title --subject -l --label --add-label --remove-label -B --base -H --head': 'text',
  '-F --body-file --recover': 'read',
  '--attach': 'text',
};
const POSTS: ProgramEntry = {
  ...PUBLISHES,
  options: { ...POST_OPTIONS, '-T --template': 'maybe-read' },
  handle: readAttachments,
};
const COMMENTS: ProgramEntry = {
  ...PUBLISHES,
  options: { ...POST_OPTIONS, '--delete --delete-last': { kind: DELETES.kind } },
  handle: readAttachments,
};
const DELETES_BRANCH: Options = { '-d --delete-branch': { kind: DELETES.kind } };
const CHECKS_OUT: ProgramEntry = {
  kind: 'edit',
  flags: '--detach --recurse-submodules',
  options: { '-b --branch': 'text', '-f --force': DESTROYS, '--worktree': 'write' },
  operands: 'text',
};
const DOWNLOADS: ProgramEntry = {
  kind: 'edit',
  flags: '--clobber --skip-existing',
  options: { '-D --dir': 'write', '-O --output': 'write', '-p --pattern -n --name -A --archive': 'text' },
  operands: 'text',
  handle: (run) => {
    if (!run.has('--dir', '--output')) run.file('write', known('.'));
    // The names come from the server, so any file there could be replaced.
    if (run.has('--clobber') && !run.has('--output'))
      run.file('write', run.values('--dir').at(-1) ?? known('.'), {
        tree: { ...WHOLE_TREE, reaches: (_, isFolder) => !isFolder },
      });
  },
};

/** Most groups use the same verbs. */
function group(own: Subcommands = {}): ProgramEntry {
  return {
    kind: 'inspect',
    subcommands: {
      'list ls view status get check': VIEWS,
      'delete remove': DELETES,
      ...own,
    },
  };
}

export const GH: Programs = {
  gh: {
    kind: 'inspect',
    options: { '-R --repo': 'text', '-q --jq': 'text', '--json': 'text' },
    after: forgeHosts,
    subcommands: {
      'status search browse help version completion licenses': VIEWS,
      'org ruleset rs cache': group(),
      api: API,
      co: CHECKS_OUT,
      pr: group({
        'diff checks': VIEWS,
        'create new edit review revert': POSTS,
        comment: COMMENTS,
        merge: { ...PUBLISHES, options: { ...POST_OPTIONS, ...DELETES_BRANCH } },
        close: { ...PUBLISHES, options: { '-c --comment': 'text', ...DELETES_BRANCH } },
        'ready update-branch reopen lock unlock': PUBLISHES,
        'checkout co': CHECKS_OUT,
      }),
      'issue discussion': group({
        'create new edit': POSTS,
        comment: COMMENTS,
        'close reopen': { ...PUBLISHES, options: { '-c --comment -r --reason': 'text' } },
        'pin unpin transfer lock unlock': PUBLISHES,
        develop: { ...PUBLISHES, options: { '--worktree': 'write' } },
      }),
      run: group({ watch: VIEWS, 'rerun cancel': PUBLISHES, download: DOWNLOADS }),
      workflow: group({
        'enable disable': PUBLISHES,
        run: {
          ...PUBLISHES,
          options: { '-F --field': 'text', '-f --raw-field -r --ref': 'text', '--json': {} },
          handle: readFields,
        },
      }),
      release: group({
        'create new edit upload': {
          ...PUBLISHES,
          options: {
            '-n --notes -t --title --target --notes-start-tag --discussion-category --tag': 'text',
            '-F --notes-file': 'read',
            '--clobber': { kind: DELETES.kind },
          },
          handle: uploadAssets,
        },
        'delete-asset': DELETES,
        download: DOWNLOADS,
        verify: VIEWS,
      }),
      repo: group({
        'create new': { ...PUBLISHES, options: { '-d --description -h --homepage': 'text', '-s --source': 'read' } },
        'archive unarchive edit rename': PUBLISHES,
        fork: {
          kind: 'publish',
          flags: '--clone --remote --default-branch-only',
          options: { '--org --fork-name --remote-name': 'text' },
          handle: CLONES.handle,
        },
        sync: { ...PUBLISHES, options: { '--force': { kind: DELETES.kind } } },
        clone: CLONES,
        'set-default': { kind: 'edit', flags: '-u --unset', options: { '-v --view': { kind: 'inspect' } } },
        'gitignore license autolink': group({ 'create new': PUBLISHES }),
        'deploy-key': group({ add: ADDS_KEY }),
        'read-dir': VIEWS,
        'read-file': { kind: 'inspect', options: { '--ref': 'text', '-o --output': 'write' }, operands: 'text' },
      }),
      gist: group({
        rename: PUBLISHES,
        'create new': {
          ...PUBLISHES,
          options: { '-d --desc -f --filename': 'text' },
          operands: 'text',
          handle: (run) => uploadAssets(run, 0),
        },
        edit: {
          ...PUBLISHES,
          options: { '-d --desc -f --filename -r --remove': 'text', '-a --add': 'read' },
          operands: 'text read...',
        },
        clone: CLONES,
      }),
      label: group({ 'create edit clone': PUBLISHES }),
      project: group({
        'field-list item-list': VIEWS,
        'field-delete item-delete': DELETES,
        'create edit close field-create item-* copy link unlink mark-template': PUBLISHES,
      }),
      'secret variable': group({
        set: { ...PUBLISHES, options: { '-b --body -e --env -o --org -r --repos': 'text', '-f --env-file': 'read' } },
      }),
      'ssh-key gpg-key': group({ add: ADDS_KEY }),
      auth: {
        kind: 'inspect',
        subcommands: {
          status: AUTH_STATUS,
          'token git-credential': PRINTS_TOKEN,
          'login logout refresh switch setup-git': CONFIGURES,
        },
      },
      config: {
        kind: 'inspect',
        subcommands: {
          'list ls': VIEWS,
          get: {
            ...VIEWS,
            handle: (run) => run.operands.some(({ text }) => /token/.test(text)) && PRINTS_TOKEN.handle?.(run),
          },
          'set clear-cache': CONFIGURES,
        },
      },
      alias: {
        kind: 'inspect',
        subcommands: {
          'list ls': VIEWS,
          delete: CONFIGURES,
          import: { ...CONFIGURES, operands: 'read' },
          set: {
            ...CONFIGURES,
            exact: true,
            handle: (run) => {
              for (const { text } of run.operands.slice(1))
                run.startShell(known(text.replace(/^!/, '')), { denialsOnly: true });
            },
          },
        },
      },
      'extension extensions ext': {
        kind: 'inspect',
        subcommands: {
          'list ls search': VIEWS,
          'install upgrade': { kind: 'install', flags: '*' },
          'remove uninstall': CONFIGURES,
        },
      },
      'codespace cs': group({ logs: VIEWS, 'create edit stop rebuild': PUBLISHES }),
    },
  },
};
