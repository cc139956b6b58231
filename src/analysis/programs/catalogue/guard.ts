import { expandHome, logIn } from '../../../core/locations.ts';
import { known } from '../../arg.ts';
import type { ProgramEntry, Programs } from '../entry.ts';
import type { Invocation } from '../invocation.ts';

/** Errors quote the lines of a policy or a grants file, so naming one reads it. Guard expands a quoted `~` itself. */
function readsSettings(run: Invocation, files = run.values('--policy-path', '--grants-path')): void {
  for (const file of files)
    if (file.known && file.text.startsWith('~'))
      run.file('read', known(expandHome(file.text, run.survey.setting.home)));
}

const READ_ONLY: ProgramEntry = {
  kind: 'inspect',
  handle: readsSettings,
  flags: '--json --explain --batch',
  options: {
    '--policy-path --grants-path': 'read',
    '--hermes-home --action --path --command --host --tool --args --channel --cwd --session-id --user': 'text',
  },
  operands: 'text',
};

const FOR_PEOPLE: ProgramEntry = { kind: 'system', flags: '*', operands: 'text', forbidden: 'guard-command' };

/** The log and the pending requests hold every channel's commands, so showing them takes the right to read the log. */
function readsLog(run: Invocation): void {
  readsRecords(run, logIn);
}

function readsTrials(run: Invocation): void {
  readsRecords(run, (hermesHome) => `${hermesHome}/guard/trials`);
}

function readsRecords(run: Invocation, placeIn: (hermesHome: string) => string): void {
  readsSettings(run);
  const { home, hermesHome } = run.survey.setting;
  const folder = run.values('--hermes-home').at(-1) ?? known(hermesHome);
  run.file('read', folder.known ? known(placeIn(expandHome(folder.text || hermesHome, home))) : folder);
}

function replays(run: Invocation): void {
  readsLog(run);
  readsSettings(run, [...run.operands]);
}

export const GUARD: Programs = {
  'guard hermes-guard': {
    kind: 'inspect',
    flags: '-h -V',
    subcommands: {
      'check grants help': READ_ONLY,
      pending: { ...READ_ONLY, handle: readsLog },
      scan: { ...READ_ONLY, operands: 'read' },
      completion: { kind: 'inspect', operands: 'text' },
      'log report': {
        ...READ_ONLY,
        flags: '--json -f --follow',
        handle: readsLog,
        options: {
          '--policy-path --grants-path': 'read',
          '--hermes-home': 'text',
          '--since --until --channel --session-id --user --verdict --event --rule --path -n --limit': 'text',
          '--html': 'write',
        },
      },
      policy: {
        ...READ_ONLY,
        subcommands: {
          'show lint test help': READ_ONLY,
          replay: { ...READ_ONLY, handle: replays, operands: 'read' },
          suggest: {
            ...READ_ONLY,
            handle: readsLog,
            options: {
              ...READ_ONLY.options,
              '--min-approvals': 'text',
              '--apply': { kind: 'system', forbidden: 'guard-command' },
            },
          },
          '*': FOR_PEOPLE,
        },
      },
      pin: {
        ...READ_ONLY,
        subcommands: { 'list help': { ...READ_ONLY, flags: '--json --reminder' }, '*': FOR_PEOPLE },
      },
      trial: { ...READ_ONLY, subcommands: { 'list show': { ...READ_ONLY, handle: readsTrials }, '*': FOR_PEOPLE } },
      doctor: { kind: 'inspect', flags: '--json', options: { '--profile --host': 'text' }, operands: 'text' },
      // This takes in `hook` and `mcp`, which could forge calls and spend grants, and `update status`, which first
      // recovers an interrupted update.
      '*': FOR_PEOPLE,
    },
  },
};
