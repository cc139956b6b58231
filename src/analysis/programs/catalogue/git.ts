import type { Programs } from '../entry.ts';

export const GIT: Programs = {
  git: {
    kind: 'inspect',
    globals: { '-C': 'folder', '-P --no-pager --no-optional-locks': {} },
    subcommands: {
      status: {
        kind: 'inspect',
        flags: '-s --short -b --branch --porcelain --long -z --ignored',
        options: { '-u --untracked-files': { value: 'text', attached: true } },
        operands: 'text',
      },
      push: {
        kind: 'publish',
        flags: '-u --set-upstream -q --quiet -v --verbose --tags --follow-tags',
        options: { '-f --force --force-with-lease -d --delete --mirror --prune': { kind: ['publish', 'destroy'] } },
        operands: 'text',
        handle: (run) => {
          if (run.operands.some(({ text }) => /^[+:]/.test(text))) run.loses();
        },
      },
    },
  },
};
