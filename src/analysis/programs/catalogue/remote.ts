// Logging in to other machines, and copying to and from them.
import type { Options, Programs } from '../entry.ts';
import { rsync } from '../handlers/rsync.ts';
import { scp, sftp, ssh, sshKeygen } from '../handlers/ssh.ts';

const CONNECTION: Options = {
  '-i': 'read',
  '-o': 'text',
  '-J': 'text',
  '-F': { value: 'read', kind: 'unknown', note: 'a configuration file can make it run anything' },
};

export const REMOTE: Programs = {
  'ssh autossh': {
    kind: 'publish',
    note: 'it can change the other machine',
    flags: '-4 -6 -A -a -C -f -g -K -k -M -N -n -q -s -T -t -v -X -x -Y -y',
    options: {
      ...CONNECTION,
      '-p -l -c -m -b -B -e -O -S': 'text',
      '-L -R -D -W -w': { value: 'text', kind: ['publish', 'system'], note: 'it opens a tunnel' },
      '-E': 'write',
      '-V': {},
    },
    options_first: true,
    exact: true,
    prints: 'download',
    handle: ssh,
  },
  scp: {
    flags: '-3 -4 -6 -A -B -C -O -p -q -T -v',
    options: { ...CONNECTION, '-P -c -l': 'text', '-r': {}, '-S -D': { value: 'command', kind: 'unknown' } },
    handle: scp,
  },
  sftp: {
    kind: 'publish',
    flags: '-4 -6 -A -a -C -f -N -p -q -r -v',
    options: { ...CONNECTION, '-P -c -l -B -R': 'text', '-b': 'read', '-S -D': { value: 'command', kind: 'unknown' } },
    exact: true,
    handle: sftp,
  },
  rsync: {
    flags: `-v --verbose -q --quiet -z --compress -h --human-readable -P --progress --partial -c --checksum -u --update
      -l --links -p --perms -t --times -g --group -o --owner -D -H --hard-links -A --acls -X --xattrs -S --sparse -x
      --one-file-system -i --itemize-changes -m --prune-empty-dirs -W --whole-file -O --omit-dir-times -E -I -4 -6
      --ignore-times --size-only --ignore-existing --existing --stats --inplace --append --append-verify --numeric-ids
      --no-perms --no-owner --no-group --no-times --safe-links --mkpath --ignore-errors --force -C --cvs-exclude`,
    options: {
      '-a --archive -r --recursive -d --dirs': {},
      '-L --copy-links -k --copy-dirlinks --copy-unsafe-links': {},
      '-R --relative': {},
      '-n --dry-run --list-only': { dry_run: true },
      '--delete --del --delete-before --delete-during --delete-delay --delete-after --delete-excluded': {},
      '--remove-source-files': {},
      '--exclude': 'text',
      '--include': 'text',
      '-f --filter': 'text',
      '--include-from': 'read',
      '--files-from': 'read',
      '--exclude-from --password-file --link-dest --compare-dest': 'read',
      '--log-file': { value: 'edit', kind: 'unknown', note: 'it writes its log even in a dry run' },
      '-e --rsh': 'text',
      '--info --chmod --chown --bwlimit --timeout --port --max-size --min-size --out-format --compress-level': 'text',
    },
    handle: rsync,
  },
  'ssh-copy-id': { kind: 'publish', flags: '-f -n -s', options: { '-i': 'read', '-p': 'text' }, operands: 'host' },
  'ssh-keyscan': { kind: 'inspect', flags: '-4 -6 -H -v -c', options: { '-p -t -T': 'text' }, operands: 'host' },
  'ssh-keygen': {
    kind: 'edit',
    flags: '-q -v -o',
    options: {
      '-t -b -C -N -P -E -m -a': 'text',
      '-f': 'text',
      '-l -y -e -B -L': { kind: 'inspect' },
      '-F': { value: 'text', kind: 'inspect' },
      '-R': { value: 'text', kind: 'edit' },
      '-p -c -H': { kind: 'edit' },
    },
    handle: sshKeygen,
  },
  'ssh-add': {
    kind: 'system',
    flags: '-q -v -k -K -c --apple-use-keychain',
    options: { '-l -L': { kind: 'inspect' }, '-d -D -x -X': { kind: 'system' }, '-t -E': 'text' },
    operands: 'read',
  },
  'ssh-agent': { kind: 'system', flags: '-s -c -k -D', options: { '-t': 'text', '-a': 'write' }, operands: 'command' },
};
