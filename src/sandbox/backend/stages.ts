// What bubblewrap has no flag for. Node cannot make these system calls, and Perl starts far sooner than Python.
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
    syscall($ADD_RULE, $rules, 1, pack("Q l", $_->[1], fileno $place), 0) == 0 or die "guard: sandbox: Landlock: $!\n";
  }`;

const EXEC = String.raw`
  exec { $ARGV[0] } @ARGV;
  print STDERR "$ARGV[0]: $!\n";
  exit($! == 2 ? 127 : 126);`;

/** Runs before bubblewrap, so that it also binds the process that bubblewrap leaves in the sandbox. */
export function outerStage(processor: Processor): string {
  return String.raw`
  opendir(my $folder, "/proc/self/fd") or die "guard: sandbox: /proc: $!\n";
  my @inherited = grep { $_ > 2 } readdir $folder;
  closedir $folder;
  for (@inherited) { open(my $closing, "<&=", $_) }

  my ($prctl, $NO_NEW_PRIVS, $SECCOMP, $FILTER) = (${processor.prctl}, 38, 22, 2);
  my $filter = pack "H*", "${seccompFilter(processor).toString('hex')}";
  syscall($prctl, $NO_NEW_PRIVS, 1, 0, 0, 0) == 0
    && syscall($prctl, $SECCOMP, $FILTER, pack("S x6 P", length($filter) / 8, $filter)) == 0
    or die "guard: sandbox: seccomp: $!\n";

  # The signals of the group are for the command to handle, and its status must come back.
  $SIG{$_} = "IGNORE" for qw(INT QUIT TERM);
  # Without this, a working folder that is hidden would silently become the home folder.
  splice @ARGV, 1, 0, "--chdir", readlink "/proc/self/cwd";

  # bubblewrap would hold the output open as long as any background job lives, so that goes past it as 3 and 4.
  $^F = 4;
  open(my $output, ">&", 1) && open(my $errors, ">&", 2) && pipe(my $complaints, my $complain)
    && defined(my $child = fork) or die "guard: sandbox: $!\n";
  if ($child == 0) {
    open(STDERR, ">&", $complain);
    open(STDOUT, ">&", $complain) unless -t STDOUT;${EXEC}
  }
  waitpid $child, 0;
  my ($F_SETFL, $O_NONBLOCK) = (4, 04000);
  fcntl $complaints, $F_SETFL, $O_NONBLOCK;
  print STDERR <$complaints>;
  exit($? & 127 ? 128 + ($? & 127) : $? >> 8);`;
}

/** Runs inside, since Landlock forbids mounting. Its first arguments are the sockets to keep in reach. */
export function innerStage(landlock: number, socketCount: number): string {
  return `
  { open(my $output, ">&=", 3); open(STDOUT, ">&", $output) }
  { open(my $errors, ">&=", 4); open(STDERR, ">&", $errors) }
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
  syscall($RESTRICT, $rules, 0) == 0 or die "guard: sandbox: Landlock: $!\n";`;
}
