// The operating system's package managers.
import type { ProgramEntry, Programs } from '../entry.ts';

const INSTALLS: ProgramEntry = { kind: 'install', operands: 'maybe-read' };
const QUERY = { kind: 'inspect' } as const;
const RUNS_HOOKS = { value: 'maybe', kind: 'unknown', note: 'a setting can make it run anything' } as const;

export const OS_PACKAGES: Programs = {
  'apt apt-get aptitude apt-cache apt-mark': {
    kind: 'inspect',
    flags: `-y --yes --assume-yes -q --quiet -f --fix-broken -m --fix-missing --no-install-recommends --reinstall --purge
      --no-install-suggests --only-upgrade --allow-downgrades --allow-unauthenticated --auto-remove --installed
      --upgradable -a --all-versions -n --names-only --full -v`,
    options: { '-s --simulate --dry-run': { dry_run: true }, '-t': 'text', '-o --option -c --config-file': RUNS_HOOKS },
    subcommands: {
      'list search show showpkg showsrc showhold showmanual policy madison depends rdepends pkgnames stats': 'inspect',
      'install reinstall update upgrade dist-upgrade full-upgrade build-dep source download satisfy': INSTALLS,
      'remove purge autoremove autopurge clean autoclean hold unhold auto manual': 'system',
    },
  },
  'add-apt-repository apt-key dpkg-reconfigure': { kind: 'system', flags: '*', operands: 'maybe-read' },
  'dpkg dpkg-query': {
    kind: 'system',
    options: {
      '-l --list -L --listfiles -s --status -S --search -W --show -p --get-selections --print-architecture': QUERY,
      '--compare-versions': QUERY,
      '-c --contents -I --info': { ...QUERY, operands: 'read' },
      '-f --showformat': 'text',
      '-i --install --unpack': { kind: 'install', operands: 'read' },
      '-r --remove -P --purge --configure -a --add-architecture': { kind: 'system' },
    },
  },
  'dnf yum microdnf zypper': {
    kind: 'inspect',
    flags: '-y --assumeyes -q --quiet -n --non-interactive --installed --available --refresh --nogpgcheck',
    options: { '--enablerepo --disablerepo': 'text' },
    subcommands: {
      'list search se info provides repolist repoquery check-update deplist': 'inspect',
      'install in reinstall localinstall groupinstall update up upgrade downgrade makecache refresh': INSTALLS,
      '*': 'system',
    },
  },
  rpm: {
    kind: 'system',
    flags: '-a -l -f -p -v -h -i',
    options: { '-q --query': QUERY, '-U --upgrade --install': { kind: 'install' }, '-e --erase': { kind: 'system' } },
  },
  apk: {
    kind: 'inspect',
    flags: '--no-cache -U --update -q --quiet -v -e -L --installed',
    options: { '-t --virtual': 'text', '-X --repository': 'url' },
    subcommands: { 'info list search policy version': 'inspect', 'add update upgrade fix': INSTALLS, '*': 'system' },
  },
  'pacman yay paru': {
    kind: 'install',
    flags: '--noconfirm --needed -s -i -l -o -e -q -u -y -n -d -t -c',
    options: {
      '-Q --query -Ss -Si': QUERY,
      '-S --sync -U --upgrade': { kind: 'install' },
      '-R --remove': { kind: 'system' },
    },
  },
  brew: {
    kind: 'inspect',
    flags: '* --prefix --cellar --repository --cache -v',
    subcommands: {
      'list ls info search outdated deps uses leaves desc config doctor shellenv': 'inspect',
      'install reinstall upgrade update tap bundle fetch': INSTALLS,
      services: { kind: 'inspect', subcommands: { 'list info': 'inspect', '*': 'system' } },
      'uninstall remove rm untap link unlink cleanup autoremove pin unpin': 'system',
      // `brew --prefix NAME` prints where a formula is.
      '*': { kind: 'unknown', handle: (run) => run.has('--prefix', '--cellar') && run.is('inspect') },
    },
  },
  'snap flatpak port': {
    kind: 'inspect',
    flags: '*',
    subcommands: {
      'list info find search installed version services': 'inspect',
      'install refresh update upgrade': INSTALLS,
      '*': 'system',
    },
  },
  nix: {
    kind: 'inspect',
    flags: '*',
    options: { '--extra-experimental-features': 'text' },
    subcommands: {
      'build run shell develop profile flake eval search fmt': { kind: ['install', 'run'], exact: true },
      copy: 'publish',
      '*': 'system',
    },
  },
  'nix-shell': { kind: ['install', 'run'], flags: '*', options: { '--run --command': 'shell' }, exact: true },
  'nix-env nix-build nix-channel': { kind: 'install', flags: '*' },
  'nix-collect-garbage nixos-rebuild darwin-rebuild home-manager': { kind: 'system', flags: '*' },
};
