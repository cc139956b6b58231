// The Go and Rust toolchains. Building runs the project's generators and build scripts, so it is `run`.
import type { ProgramEntry, Programs } from '../entry.ts';
import { mayShowVersion } from '../handlers/tasks.ts';
import type { Invocation } from '../invocation.ts';

const QUERY: ProgramEntry = { kind: 'inspect', operands: 'text' };

/** A package with a version is fetched, whatever go.mod says. */
function fetchesIfVersioned(run: Invocation): void {
  if (run.operands[0]?.text.includes('@')) run.is('install');
}

export const GO_AND_RUST: Programs = {
  go: {
    kind: 'inspect',
    flags: '*',
    clusters: false,
    options: {
      '-C': 'folder',
      '-o -coverprofile -cpuprofile -memprofile -blockprofile -mutexprofile -trace -outputdir': 'write',
      '-modfile -overlay': 'read',
      '-run -skip -bench -fuzz -tags -ldflags -gcflags -count -timeout -p -f -mod -coverpkg': 'text',
      '-exec -toolexec -vettool': 'shell',
    },
    subcommands: {
      'build test vet generate tool fix': 'run',
      run: { kind: 'run', options_first: true, operands: 'maybe-read', handle: fetchesIfVersioned },
      'get install': { kind: 'install', operands: 'text' },
      'version doc list help': QUERY,
      env: { ...QUERY, options: { '-w -u': { kind: 'system' } } },
      fmt: { kind: 'edit', operands: 'edit', fallback: '.' },
      clean: { kind: 'edit', options: { '-modcache -i': { kind: 'system' } } },
      'mod work': {
        subcommands: { 'graph why verify': QUERY, 'init edit use': 'edit', 'tidy download vendor sync': 'install' },
      },
    },
  },
  'gofmt goimports gofumpt': {
    kind: 'inspect',
    flags: '-l -d -e -s -v -extra',
    clusters: false,
    options: { '-w': { kind: 'edit', operands: 'edit' }, '-r -local': 'text', '-cpuprofile': 'write' },
    operands: 'read',
  },
  'golangci-lint staticcheck govulncheck gotestsum gopls': {
    kind: 'run',
    flags: '* --json',
    options: { '-c --config': 'read', '--junitfile --jsonfile': 'write' },
  },
  cargo: {
    kind: 'inspect',
    flags: '* -q --quiet -v --verbose -V --list --locked --offline --frozen +stable +beta +nightly',
    options: {
      '-C': 'folder',
      '--manifest-path --path': 'read',
      '--target-dir --out-dir --artifact-dir --root': 'write',
      '--git --index': 'url',
      '-p --package -F --features --bin --example --test --target --profile --color -j --jobs -Z --exclude': 'text',
      '--config': { value: 'maybe-read', kind: 'unknown' },
    },
    aliases: { b: 'build', c: 'check', t: 'test', r: 'run', d: 'doc', rm: 'remove' },
    subcommands: {
      'build check test run bench doc clippy fmt fix rustc rustdoc package nextest expand llvm-cov audit deny': 'run',
      'tree metadata search info version help pkgid locate-project verify-project': QUERY,
      'add remove update fetch vendor generate-lockfile install uninstall binstall': 'install',
      'new init': { kind: 'edit', options: { '--name --edition --vcs': 'text' }, operands: 'write', fallback: '.' },
      clean: 'edit',
      publish: { kind: 'publish', options: { '-n --dry-run': { kind: 'run' } } },
      'yank owner': 'publish',
      'login logout': 'system',
    },
  },
  rustc: {
    kind: 'run',
    flags: '*',
    options: { '-o --out-dir': 'write' },
    operands: 'maybe-read',
    handle: mayShowVersion,
  },
  rustfmt: {
    kind: 'edit',
    flags: '-v --verbose -q --quiet -l --files-with-diff',
    options: {
      '--check': { kind: 'inspect', operands: 'read' },
      '--edition --config': 'text',
      '--config-path': 'read',
    },
    operands: 'edit',
  },
  rustup: {
    kind: 'inspect',
    flags: '* -V -v -q',
    subcommands: {
      'show which check help': QUERY,
      'install update uninstall': 'install',
      'toolchain target component': { subcommands: { list: QUERY, '*': 'install' } },
      'default override set self': 'system',
      run: { operands: 'text command' },
    },
  },
};
