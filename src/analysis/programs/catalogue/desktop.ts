// The desktop: opening things, the clipboard, the keychain and manuals.
import type { Programs } from '../entry.ts';
import { osascript } from '../handlers/desktop.ts';
import { ONLY_LOOKS, SHOWS_SECRETS } from './effects.ts';

export const DESKTOP: Programs = {
  'open xdg-open wslview': {
    kind: 'system',
    note: 'it starts another application',
    flags: '*',
    options: { '-a -b': 'text' },
    operands: 'maybe-read',
  },
  osascript: { kind: 'system', options: { '-e': 'text', '-l -s': 'text' }, handle: osascript },
  'pbcopy pbpaste wl-copy wl-paste xsel': {
    kind: 'system',
    note: 'it uses the clipboard',
    flags: '*',
    operands: 'text',
  },
  xclip: { kind: 'system', note: 'it uses the clipboard', flags: '*', operands: 'maybe-read' },
  'screencapture scrot xdotool say notify-send': { kind: 'system', flags: '*' },
  'security secret-tool pass op bw vault': { ...SHOWS_SECRETS, flags: '*' },
  'defaults gsettings': {
    kind: 'inspect',
    subcommands: { 'read read-type domains find get list-*': 'inspect', '*': { kind: 'system', flags: '*' } },
  },
  man: {
    kind: 'inspect',
    flags: '-a -f -k -w --where -l --local-file',
    options: { '-s -S': 'text', '-P --pager': 'shell' },
    operands: 'maybe-read',
  },
  'apropos whatis': ONLY_LOOKS,
};
