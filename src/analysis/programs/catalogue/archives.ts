// Archivers and compressors.
import type { ProgramEntry, Programs } from '../entry.ts';
import { compress } from '../handlers/archives/compressors.ts';
import { jar } from '../handlers/archives/jar.ts';
import { ar, cpio, sevenZipAdd, sevenZipExtract } from '../handlers/archives/other-formats.ts';
import { tar } from '../handlers/archives/tar.ts';
import { unzip, zip } from '../handlers/archives/zip.ts';

const COMPRESSOR: ProgramEntry = {
  kind: 'inspect',
  flags: `-# -f --force -q --quiet -v --verbose -n --no-name -z --compress -e --extreme --fast --best --ultra --long
    --rsyncable --no-progress`,
  options: {
    '-c --stdout --to-stdout': {},
    '-d --decompress --uncompress': {},
    '-t --test -l --list': {},
    '-k --keep': {},
    '-r --recursive': {},
    '-S --suffix': 'text',
    // To some of them, these take no value.
    '-T --threads -p --processes': 'maybe',
  },
};
const KEEPING_COMPRESSOR: ProgramEntry = {
  ...COMPRESSOR,
  options: { ...COMPRESSOR.options, '--rm': {}, '-o --output': { value: 'write', kind: 'edit' }, '-D': 'read' },
};

export const ARCHIVES: Programs = {
  jar: { kind: 'inspect', raw: true, handle: jar },
  'tar gtar bsdtar': {
    kind: 'inspect',
    bundles: true,
    flags: `-z --gzip --gunzip -j --bzip2 -J --xz -Z --zstd --lzma --lzip -a --auto-compress -v --verbose -p
      --preserve-permissions --same-permissions --no-same-permissions -o --no-same-owner --same-owner --numeric-owner
      -k --keep-old-files --skip-old-files --overwrite -m --touch -S --sparse -i --ignore-zeros --ignore-failed-read
      --wildcards --null --force-local --one-file-system --no-recursion --totals --checkpoint --xattrs --no-xattrs
      --acls --no-mac-metadata --exclude-caches --exclude-vcs-ignores --exclude-backups --exclude-vcs --remove-files`,
    options: {
      '-c --create': { kind: 'edit' },
      '-r --append -u --update -A --catenate --concatenate': { kind: 'edit' },
      '--delete': { kind: 'edit' },
      '-x --extract --get': {},
      '-t --list': {},
      '-d --diff --compare': {},
      '-O --to-stdout': {},
      '-h --dereference': {},
      '-P --absolute-names': {},
      '-f --file': 'text',
      '-C --directory': 'text',
      '-T --files-from': 'read',
      '-X --exclude-from': 'read',
      '--exclude': 'text',
      '--strip-components --strip': 'text',
      '--transform --xform': 'text',
      '-b --blocking-factor -H --format --owner --group --mode --mtime --sort --warning': 'text',
      '-I --use-compress-program': 'text',
      '--to-command -F --info-script --new-volume-script --rsh-command': { value: 'text', kind: 'unknown' },
      '--checkpoint-action': 'text',
    },
    handle: tar,
  },
  zip: {
    kind: 'edit',
    flags: '-# -q --quiet -v --verbose -j --junk-paths -X -D -g --grow -e --encrypt -o -@',
    options: {
      '-r --recurse-paths': {},
      '-y --symlinks': {},
      '-m --move': {},
      '-d --delete': {},
      '-x --exclude': 'text',
      '-i --include': 'text',
      '-P --password -Z --compression-method -n --suffixes': 'text',
      '-O --out --output-file': 'write',
      '-u --update': {},
      '-FS --filesync': {},
    },
    handle: zip,
  },
  unzip: {
    kind: 'inspect',
    flags: '-q -o -n -u -f -a -X -D -1',
    options: { '-l -v -t -p -c -z -Z': {}, '-j -C -L': {}, '-x': {}, '-d': 'text', '-P': 'text' },
    handle: unzip,
  },
  zipinfo: { kind: 'inspect', flags: '*', operands: 'read text...' },
  '7z 7za 7zr 7zz': {
    kind: 'inspect',
    flags: '-y -aoa -aos -bd -slt -ba',
    options: { '-p -t -m -x': { value: 'text', attached: true }, '-o': { value: 'text', attached: true } },
    subcommands: {
      'a u': { kind: 'edit', handle: sevenZipAdd },
      'x e': { kind: 'edit', operands: 'read text...', handle: sevenZipExtract },
      'l t': { kind: 'inspect', operands: 'read text...' },
      'd rn': { kind: 'edit', operands: 'edit text...' },
    },
  },
  cpio: {
    kind: 'inspect',
    flags: '-v --verbose -d --make-directories -m -u --unconditional -c -B --quiet --no-absolute-filenames --to-stdout',
    options: {
      '-o --create': { kind: 'edit' },
      '-p --pass-through': { kind: 'edit' },
      '-i --extract': {},
      '-t --list': {},
      '-0 --null': {},
      '-L --dereference': {},
      '-F -I -O --file': 'text',
      '-H --format -R --owner': 'text',
    },
    handle: cpio,
  },
  ar: {
    kind: 'edit',
    bundles: true,
    flags: '-c -d -s -u -v -o -D -U',
    options: { '-t -p': { kind: 'inspect' }, '-r -q': {}, '-x': {} },
    handle: ar,
  },

  'gzip gunzip pigz unpigz': { ...COMPRESSOR, handle: (run) => compress(run, { suffix: '.gz' }) },
  'bzip2 bunzip2 pbzip2': { ...COMPRESSOR, handle: (run) => compress(run, { suffix: '.bz2' }) },
  'xz unxz': { ...COMPRESSOR, handle: (run) => compress(run, { suffix: '.xz' }) },
  'lzma unlzma': { ...COMPRESSOR, handle: (run) => compress(run, { suffix: '.lzma' }) },
  'zstd unzstd': { ...KEEPING_COMPRESSOR, handle: (run) => compress(run, { suffix: '.zst', keeps: true }) },
  brotli: { ...KEEPING_COMPRESSOR, handle: (run) => compress(run, { suffix: '.br', keeps: true }) },
  'zcat gzcat bzcat xzcat lzcat zstdcat lz4cat zless zmore bzless xzless': {
    kind: 'inspect',
    flags: '-f --force -q --quiet -v -c -d',
    operands: 'read',
  },
};
