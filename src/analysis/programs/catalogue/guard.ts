import type { ProgramEntry, Programs } from '../entry.ts';

/** Errors quote the lines of a policy or a grants file, so naming one reads it. */
const READ_ONLY: ProgramEntry = {
  kind: 'inspect',
  flags: '--json --explain --batch',
  options: {
    '--policy-path --grants-path': 'read',
    '--hermes-home --action --path --command --host --tool --args --channel --cwd --session-id --user': 'text',
  },
  operands: 'text',
};

const FOR_PEOPLE: ProgramEntry = { kind: 'system', flags: '*', operands: 'text', forbidden: 'guard-command' };

export const GUARD: Programs = {
  'guard hermes-guard': {
    kind: 'inspect',
    flags: '-h -V',
    subcommands: {
      'check grants pending help': READ_ONLY,
      policy: { ...READ_ONLY, subcommands: { 'show lint test help': READ_ONLY, '*': FOR_PEOPLE } },
      completion: { kind: 'inspect', operands: 'text' },
      'log report': {
        ...READ_ONLY,
        flags: '--json -f --follow',
        options: {
          ...READ_ONLY.options,
          '--since --until --verdict --event --rule -n --limit': 'text',
          '--html': 'write',
        },
      },
      doctor: { kind: 'inspect', flags: '--json', options: { '--profile': 'text' }, operands: 'text' },
      // This takes in `update status`: every update command first recovers an interrupted update.
      '*': FOR_PEOPLE,
    },
  },
};
