// Programs that make, copy, move and remove files, or change their permissions.
import type { Options, Programs } from '../entry.ts';
import { cp, install, ln, mv, takeAway } from '../handlers/files/copying.ts';
import { dd, mkdir, rmdir, tee } from '../handlers/files/making.ts';
import { changeEach, chmod, chown } from '../handlers/files/permissions.ts';

const PLACING: Options = {
  '-t --target-directory': 'text',
  '-T --no-target-directory': {},
  '-b --backup': {},
  '-S --suffix': 'text',
};
const PERMITTING: Options = { '-R --recursive': {}, '-h --no-dereference': {}, '--reference': 'read' };

export const FILES: Programs = {
  mkdir: { kind: 'edit', flags: '*', options: { '-p --parents': {}, '-m --mode': 'text' }, handle: mkdir },
  mkfifo: { kind: 'edit', flags: '*', options: { '-m --mode': 'text' }, operands: 'write' },
  touch: {
    kind: 'edit',
    flags: '*',
    options: { '-d --date -t --time': 'text', '-r --reference': 'read' },
    operands: 'write',
  },
  truncate: { kind: 'edit', flags: '*', options: { '-s --size': 'text', '-r --reference': 'read' }, operands: 'write' },
  fallocate: { kind: 'edit', flags: '*', options: { '-l --length -o --offset': 'text' }, operands: 'write' },
  'tee sponge': { kind: 'inspect', flags: '*', options: { '-a --append': {} }, handle: tee },
  dd: { kind: 'inspect', handle: dd },
  sync: { kind: 'inspect', flags: '*', operands: 'text' },

  cp: {
    kind: 'edit',
    flags: `-f --force -i --interactive -n --no-clobber -p --preserve -u --update -v --verbose -x --one-file-system -c
      --reflink --parents --remove-destination --attributes-only --debug -H -d`,
    options: {
      ...PLACING,
      '-R -r --recursive': {},
      '-a --archive': {},
      '-L --dereference': {},
      '-P --no-dereference': {},
      '-l --link': {},
      '-s --symbolic-link': {},
      '--no-preserve --sparse': 'text',
    },
    handle: cp,
  },
  mv: {
    kind: 'edit',
    flags: '-f --force -i --interactive -n --no-clobber -u --update -v --verbose',
    options: PLACING,
    handle: mv,
  },
  'ln link': {
    kind: 'edit',
    flags: '-f --force -i --interactive -v --verbose -P --physical',
    options: { ...PLACING, '-s --symbolic': {}, '-r --relative': {}, '-L --logical': {}, '-n -h --no-dereference': {} },
    handle: ln,
  },
  install: {
    kind: 'edit',
    flags: '-c -C --compare -D -p --preserve-timestamps -s --strip -v --verbose',
    options: { ...PLACING, '-d --directory': {}, '-m --mode': 'text', '-o --owner -g --group': 'text' },
    handle: install,
  },
  // One program of this name takes Perl code, and another two pieces of text.
  'rename prename': {
    kind: 'edit',
    flags: '*',
    handle: (run) => {
      run.runsUnknownCode(run.operands[0]?.text ?? '', 'the new names cannot be known beforehand');
      for (const file of run.operands.slice(1)) takeAway(run, file);
    },
  },

  rm: {
    kind: 'edit',
    flags: '-f --force -i -I --interactive -v --verbose -d --dir --one-file-system --preserve-root --no-preserve-root',
    options: { '-r -R --recursive': { kind: 'destroy', operands: 'destroy' } },
    operands: 'delete',
  },
  unlink: { kind: 'edit', operands: 'delete' },
  rmdir: { kind: 'edit', flags: '*', options: { '-p --parents': {} }, operands: 'delete', handle: rmdir },
  shred: {
    kind: 'destroy',
    flags: '-f --force -u --remove -v --verbose -x --exact -z --zero',
    options: { '-n --iterations -s --size': 'text', '--random-source': 'read' },
    // It overwrites what a link leads to.
    handle: (run) => {
      for (const file of run.operands) {
        run.file('write', file);
        run.losses.push(run.locate(file));
      }
    },
  },
  'trash trash-put': {
    kind: 'edit',
    flags: '-f --force -r -R --recursive -d -i -v --verbose -F',
    // What is in the bin can be read there.
    handle: (run) => {
      for (const file of run.operands) takeAway(run, file);
    },
  },
  'trash-empty trash-rm': { kind: 'destroy', flags: '*', operands: 'text' },

  chmod: {
    kind: 'edit',
    flags: '-c --changes -f --silent --quiet -v --verbose --preserve-root --no-preserve-root -H -L -P',
    options: { ...PERMITTING, '-x -r -w -X -s -t': {} },
    handle: chmod,
  },
  'chown chgrp': {
    kind: 'edit',
    flags: '-c --changes -f --silent --quiet -v --verbose --preserve-root --no-preserve-root --dereference -H -L -P',
    options: { ...PERMITTING, '--from': 'text' },
    handle: chown,
  },
  setfacl: {
    kind: 'edit',
    flags: '-b --remove-all -k --remove-default -d --default -n --no-mask -L -P',
    options: { '-R --recursive': {}, '-m --modify -x --remove --set': 'text', '-M -X --set-file': 'read' },
    handle: changeEach,
  },
  chattr: { kind: 'system', flags: '*', options: { '-R --recursive': {} }, handle: changeEach },
};
