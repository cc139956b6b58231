import type { Programs } from '../../entry.ts';
import { globalOptions } from '../../handlers/git/global-options.ts';
import { COMMITS } from './commits.ts';
import { GH } from './gh.ts';
import { GLAB } from './glab.ts';
import { HISTORY } from './history.ts';
import { REFS } from './refs.ts';
import { REMOTES } from './remotes.ts';
import { UPKEEP } from './upkeep.ts';
import { WORKING_TREE } from './working-tree.ts';

export const GIT: Programs = {
  ...GH,
  ...GLAB,
  git: {
    kind: 'inspect',
    flags: '-q --quiet -v --verbose --progress --no-progress',
    globals: {
      '-C': 'folder',
      '-c --config-env': 'text',
      '--git-dir': 'text',
      '--work-tree': 'text',
      '--namespace': 'text',
      '--exec-path': { value: 'text', attached: true },
      '-h -p --paginate -P --no-pager --no-optional-locks --no-replace-objects --no-lazy-fetch --no-advice': {},
      '--bare --version --html-path --man-path --info-path --glob-pathspecs': {},
    },
    subcommands: { ...HISTORY, ...WORKING_TREE, ...COMMITS, ...REFS, ...REMOTES, ...UPKEEP },
    aliases: { stage: 'add' },
    after: globalOptions,
  },
};
