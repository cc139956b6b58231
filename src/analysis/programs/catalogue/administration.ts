// Disks, accounts, firewalls and power.
import type { ProgramEntry, Programs } from '../entry.ts';
import { diskutil, formats, mount, parted, setsWithOperands } from '../handlers/machine.ts';
import { DELETES_HERE, ONLY_LOOKS } from './effects.ts';

const FORMATS: ProgramEntry = { ...DELETES_HERE, flags: '*', handle: formats };
const LISTS = { kind: 'inspect' } as const;
const CHANGES = { kind: 'system' } as const;

export const ADMINISTRATION: Programs = {
  'mkfs mke2fs mkswap mkdosfs mkntfs newfs blkdiscard pvcreate cfdisk sgdisk': FORMATS,
  'fdisk gdisk sfdisk': { ...FORMATS, flags: '-u', options: { '-l --list': LISTS } },
  parted: { ...FORMATS, options: { '-l --list': LISTS, '-a --align': 'text' }, handle: parted },
  wipefs: {
    kind: 'inspect',
    flags: '-f --force -q -J --json',
    options: { '-a --all': DELETES_HERE, '-o --offset': { ...DELETES_HERE, value: 'text' }, '-t': 'text' },
    handle: formats,
  },
  cryptsetup: { kind: 'system', flags: '*', subcommands: { 'luksFormat erase luksErase': FORMATS, '*': 'system' } },
  diskutil: {
    kind: 'inspect',
    subcommands: {
      'list info': ONLY_LOOKS,
      'erase* zeroDisk randomDisk secureErase partitionDisk reformat': { ...FORMATS, handle: diskutil },
      '*': 'system',
    },
  },
  'lvremove vgremove pvremove userdel deluser': { ...DELETES_HERE, flags: '*' },
  mount: { kind: 'system', flags: '*', options: { '-t --types -o --options': 'text', '-a --all': {} }, handle: mount },
  blkid: { kind: 'inspect', options: { '-o -s -t -L -U': 'text' }, operands: 'text' },
  [`umount swapon swapoff losetup fsck e2fsck resize2fs tune2fs shutdown reboot halt poweroff init telinit useradd
    adduser usermod groupadd addgroup groupmod groupdel passwd chpasswd gpasswd chsh chage visudo modprobe insmod rmmod
    ldconfig update-alternatives update-ca-certificates update-rc.d locale-gen setenforce setcap nmcli networksetup
    pmset scutil csrutil spctl softwareupdate pfctl firewall-cmd certbot a2ensite a2enmod`]: {
    kind: 'system',
    flags: '*',
  },
  'hostnamectl timedatectl localectl loginctl resolvectl': {
    kind: 'inspect',
    flags: '--no-pager',
    subcommands: { 'status show show-* list-*': 'inspect', '*': 'system' },
  },
  'iptables ip6tables': {
    kind: 'system',
    flags: '*',
    options: {
      '-L --list -S --list-rules': LISTS,
      '-Z --zero -F --flush -A --append -I --insert -D --delete -R -P --policy -N -X -E -M --modprobe': CHANGES,
      '-t --table': 'text',
    },
  },
  nft: {
    kind: 'system',
    flags: '-a -n -j -s',
    options: { '-f --file': 'read' },
    subcommands: {
      list: {
        kind: 'inspect',
        subcommands: { 'ruleset tables chains': { kind: 'inspect', handle: setsWithOperands(1) } },
      },
      '*': 'system',
    },
  },
  ufw: { kind: 'system', flags: '--force', subcommands: { 'status show version': 'inspect', '*': 'system' } },
};
