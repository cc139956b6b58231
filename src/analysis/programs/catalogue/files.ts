// Programs that list, show, make and remove files.
import type { Programs } from '../entry.ts';
import { cat } from '../handlers/printing.ts';

export const FILES: Programs = {
  ls: {
    kind: 'inspect',
    flags: '*',
    options: { '-I --ignore --hide -w --width -T --tabsize --sort --time --time-style --format --block-size': 'text' },
    operands: 'read',
    fallback: '.',
  },
  cat: { kind: 'inspect', flags: '*', operands: 'read', handle: cat },
  head: { kind: 'inspect', flags: '* -#', options: { '-n --lines -c --bytes': 'text' }, operands: 'read' },
  rm: {
    kind: 'edit',
    flags: '-f --force -i -I --interactive -v --verbose -d --dir --one-file-system --preserve-root --no-preserve-root',
    options: { '-r -R --recursive': { kind: 'destroy', operands: 'destroy' } },
    operands: 'delete',
  },
};
