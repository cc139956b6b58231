// What bubblewrap has no flag for. Node cannot make these system calls, and Perl starts in about a millisecond.
import { type Processor, seccompFilter } from './seccomp.ts';

/** The Landlock versions that shut out abstract sockets and signals, and then sockets with a path. */
export const LANDLOCK = { scopes: 6, sockets: 9 } as const;

/** Prints the kernel's Landlock version, or -1. */
export const PRINT_LANDLOCK = 'print syscall(444, 0, 0, 1)';

/** Hermes makes a socket for the tool calls of `execute_code` just before it starts the script. */
const HERMES_SOCKET = 'HERMES_RPC_SOCKET';

/** Any rule on paths makes Landlock refuse moves between folders, so those are allowed again. */
const PATH_RULES = String.raw`
  my $O_PATH = 010000000;
  for (["/", $MOVE], map { [$_, $CONNECT] } @sockets) {
    sysopen(my $place, $_->[0], $O_PATH) or next;
    syscall($ADD_RULE, $rules, 1, pack("Q l", $_->[1], fileno $place), 0) == 0 or die "guard: Landlock: $!\n";
  }`;

const EXEC = String.raw`
  exec { $ARGV[0] } @ARGV;
  print STDERR "$ARGV[0]: $!\n";
  exit($! == 2 ? 127 : 126);`;

/**
 * Runs before bubblewrap, so that it also binds bubblewrap's own process in the sandbox. That process ignores the
 * signals of the process group: they are the command's to handle, and its exit status must come back. Without
 * `--chdir`, a working folder that is hidden would silently become the home folder.
 */
export function outerStage(processor: Processor): string {
  return String.raw`
  opendir(my $descriptors, "/proc/self/fd") or die "guard: /proc: $!\n";
  for (grep { $_ > 2 } readdir $descriptors) { open(my $inherited, "<&=", $_) }
  splice @ARGV, 1, 0, "--chdir", readlink "/proc/self/cwd";
  $SIG{$_} = "IGNORE" for qw(INT QUIT TERM);
  my ($prctl, $NO_NEW_PRIVS, $SECCOMP, $FILTER) = (${processor.prctl}, 38, 22, 2);
  my $filter = pack "H*", "${seccompFilter(processor).toString('hex')}";
  syscall($prctl, $NO_NEW_PRIVS, 1, 0, 0, 0) == 0
    && syscall($prctl, $SECCOMP, $FILTER, pack("S x6 P", length($filter) / 8, $filter)) == 0
    or die "guard: seccomp: $!\n";${EXEC}`;
}

/** Runs inside, since Landlock forbids mounting. Its first arguments are the sockets to keep in reach. */
export function innerStage(landlock: number, socketCount: number): string {
  return `
  my @sockets = (splice(@ARGV, 0, ${socketCount}), $ENV{${HERMES_SOCKET}});
  delete $ENV{PERL_BADLANG};
  $SIG{$_} = "DEFAULT" for qw(INT QUIT TERM);${landlockRules(landlock)}${EXEC}`;
}

/** Sockets and processes that were made inside stay in reach. */
function landlockRules(landlock: number): string {
  if (landlock < LANDLOCK.scopes) return '';
  const byPath = landlock >= LANDLOCK.sockets;
  return String.raw`
  my ($CREATE, $ADD_RULE, $RESTRICT, $MOVE, $CONNECT, $ABSTRACT, $SIGNAL) = (444, 445, 446, 1 << 13, 1 << 16, 1, 2);
  my $wanted = pack "Q3", ${byPath ? '$MOVE | $CONNECT' : 0}, 0, $ABSTRACT | $SIGNAL;
  my $rules = syscall($CREATE, $wanted, length $wanted, 0);${byPath ? PATH_RULES : ''}
  syscall($RESTRICT, $rules, 0) == 0 or die "guard: Landlock: $!\n";`;
}
