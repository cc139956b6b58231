// Hermes's own command line, as of 0.19.0.
import type { ProgramEntry, Programs } from '../entry.ts';
import { hermes, hermesBackup, hermesSend, hermesUpdate, startsAgent } from '../handlers/hermes.ts';
import { DELETES_HERE, ONLY_LOOKS } from './effects.ts';

const UNGUARDED = { kind: 'system', forbidden: 'unguarded-hermes' } as const;
/** It rewrites config.yaml, .env, the plugins or the installed code, or opens a way to. */
const RECONFIGURES: ProgramEntry = { ...UNGUARDED, flags: '*', operands: 'text' };
const CHANGES: ProgramEntry = { kind: 'system', flags: '*', operands: 'maybe-read' };
const STARTS_AGENT: ProgramEntry = { ...CHANGES, note: 'it starts another agent', exact: true, handle: startsAgent };
const SETTINGS: ProgramEntry = { ...RECONFIGURES, subcommands: { 'list ls status': ONLY_LOOKS, '*': RECONFIGURES } };
const LOOKS = 'list ls show status stats info';

export const HERMES: Programs = {
  hermes: {
    ...STARTS_AGENT,
    flags: '-h -w --worktree --tui --cli --dev --ignore-rules --pass-session-id --no-restore-cwd -c --continue',
    operands: undefined,
    handle: hermes,
    options: {
      '--yolo --safe-mode --ignore-user-config --accept-hooks': UNGUARDED,
      '-z --oneshot': { ...UNGUARDED, value: 'text', note: 'a one-shot run approves every command' },
      '-p --profile': 'text',
      '-m --model --provider -t --toolsets -r --resume -s --skills -q --query': 'text',
      '--usage-file': 'write',
      '--image': 'read',
    },
    globals: { '-V': {} },
    subcommands: {
      'chat acp': STARTS_AGENT,
      'version status logs insights prompt-size completion dump security': ONLY_LOOKS,
      doctor: { kind: 'inspect', options: { '--fix': UNGUARDED, '--ack': { ...UNGUARDED, value: 'text' } } },
      config: {
        kind: 'inspect',
        subcommands: { 'show path env-path check': ONLY_LOOKS, get: CHANGES, '*': RECONFIGURES },
      },
      'plugins moa fallback secrets tools': SETTINGS,
      'memory hooks mcp profile': {
        kind: 'inspect',
        subcommands: { [`${LOOKS} catalog`]: ONLY_LOOKS, 'test serve reset': CHANGES, '*': RECONFIGURES },
      },
      [`model migrate setup postinstall whatsapp whatsapp-cloud login logout import console claw uninstall dashboard serve
        desktop gui`]: RECONFIGURES,
      update: { ...CHANGES, handle: hermesUpdate },
      gateway: {
        ...STARTS_AGENT,
        subcommands: { 'status list': ONLY_LOOKS, 'setup enroll': RECONFIGURES, '*': STARTS_AGENT },
      },
      cron: { kind: 'inspect', subcommands: { 'list status runs history': ONLY_LOOKS, '*': STARTS_AGENT } },
      skills: {
        kind: 'inspect',
        subcommands: {
          'list browse search inspect check list-modified diff': ONLY_LOOKS,
          'install update': { kind: 'install', flags: '*' },
          publish: { kind: 'publish', flags: '*' },
          config: RECONFIGURES,
          '*': CHANGES,
        },
      },
      'sessions checkpoints': {
        kind: 'inspect',
        subcommands: { [LOOKS]: ONLY_LOOKS, 'delete prune clear*': { ...DELETES_HERE, flags: '*' }, '*': CHANGES },
      },
      'auth webhook portal kanban project pairing bundles curator pets proxy lsp computer-use slack journey': {
        ...CHANGES,
        subcommands: { [LOOKS]: ONLY_LOOKS, '*': CHANGES },
      },
      send: {
        kind: 'publish',
        flags: '--quiet -q --json',
        options: { '-t --to -s --subject': 'text', '-f --file': 'read', '-l --list': { kind: 'inspect' } },
        handle: hermesSend,
      },
      debug: { kind: 'publish', flags: '*' },
      backup: {
        kind: 'system',
        flags: '-q --quick',
        options: { '-o --output': 'write', '-l --label': 'text' },
        handle: hermesBackup,
      },
    },
  },
  'hermes-agent hermes-acp': STARTS_AGENT,
};
