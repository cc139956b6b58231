// The toolchains of Java, .NET, Ruby, PHP, C and a few more.
import type { ProgramEntry, Programs } from '../entry.ts';
import { judgeGoals, mayShowVersion } from '../handlers/tasks.ts';

const QUERY: ProgramEntry = { kind: 'inspect', operands: 'text' };
const TOOL: ProgramEntry = { kind: 'run', flags: '*', operands: 'maybe-read' };

export const OTHER_LANGUAGES: Programs = {
  'javac kotlinc scalac javadoc': {
    ...TOOL,
    clusters: false,
    options: {
      '-d': 'write',
      '-cp -classpath --class-path -sourcepath': 'maybe-read',
    },
    handle: mayShowVersion,
  },
  'mvn mvnw': {
    ...TOOL,
    clusters: false,
    options: { '-f --file -s --settings': 'read', '-l --log-file': 'write', '-pl --projects -P -T': 'text' },
    handle: judgeGoals({ publish: /^(?:deploy|site-deploy|release:)|:deploy/, install: /^dependency:(?:get|copy)$/ }),
  },
  'gradle gradlew sbt': {
    ...TOOL,
    options: { '-p --project-dir': 'folder', '-b --build-file -I --init-script': 'read', '--tests -x': 'text' },
    handle: judgeGoals({ publish: /(?:^|:)(?:publish(?!\w*Local)|upload|jib$)/ }),
  },
  dotnet: {
    ...TOOL,
    flags: '* --info --list-sdks --list-runtimes',
    clusters: false,
    options: { '-o --output --results-directory': 'write', '--project': 'read', '-c --configuration --filter': 'text' },
    subcommands: {
      'add remove restore tool workload package': 'install',
      new: { kind: 'run', operands: 'maybe', subcommands: { 'install uninstall update': 'install' } },
      nuget: { subcommands: { list: QUERY, push: 'publish', delete: { kind: ['publish', 'destroy'] } } },
      ef: { ...TOOL, subcommands: { database: { subcommands: { drop: 'destroy', update: 'run' } } } },
      'dev-certs user-secrets': 'system',
    },
  },
  gem: {
    kind: 'inspect',
    flags: '* -v',
    options: { '-i --install-dir -o --output': 'maybe', '-s --source --host': 'url' },
    subcommands: {
      'list search info which contents env environment outdated dependency help': QUERY,
      'install update uninstall cleanup pristine fetch exec': 'install',
      build: 'run',
      'push owner': 'publish',
      yank: { kind: ['publish', 'destroy'] },
    },
  },
  'bundle bundler': {
    kind: 'install',
    flags: '* -v',
    options: { '--gemfile': 'read', '--path': 'write' },
    handle: (run) =>
      run.operands.length > 0 ? run.notUnderstood('Guard does not know this subcommand') : mayShowVersion(run),
    subcommands: {
      exec: { kind: 'run', operands: 'command' },
      'install update add remove cache clean': 'install',
      'list show info check outdated lock platform binstubs init': 'run',
      config: 'system',
    },
  },
  'rake rails': {
    ...TOOL,
    options: { '-C --directory': 'folder', '-f --rakefile': 'read' },
    handle: judgeGoals({
      destroy: /^db:(?:drop|reset|purge|truncate_all|schema:load|migrate:reset)/,
      publish: /^release/,
    }),
  },
  'rspec rubocop phpunit phpstan pest': { ...TOOL, options: { '-o --out': 'write', '-e --example --filter': 'text' } },
  artisan: {
    ...TOOL,
    subcommands: { 'migrate:fresh migrate:refresh migrate:reset migrate:rollback db:wipe': 'destroy' },
  },
  composer: {
    kind: 'inspect',
    flags: '* -V -q -n --no-interaction',
    options: { '-d --working-dir': 'folder' },
    subcommands: {
      'install i update u require remove reinstall create-project global': 'install',
      'show info outdated why depends licenses search audit validate diagnose': QUERY,
      'run run-script test dump-autoload dumpautoload': 'run',
      exec: { kind: 'run', operands: 'command' },
      'config self-update clear-cache': 'system',
    },
  },
  'gcc g++ cc c++ clang clang++ gfortran nvcc': {
    ...TOOL,
    clusters: false,
    options: { '-o -MF': 'write', '-include -imacros': 'read', '-x -D -U -l': 'text', '-I -L -isystem': 'maybe-read' },
    // `-oFILE` is not a cluster, yet its value is attached.
    handle: (run) => {
      for (const { arg } of run.parsed.unlisted)
        if (arg.known && arg.text.startsWith('-o')) run.file('write', { known: true, text: arg.text.slice(2) });
    },
  },
  'clang-format': {
    kind: 'inspect',
    flags: '-n --dry-run -Werror --Werror --verbose',
    clusters: false,
    options: { '-i': { kind: 'edit', operands: 'edit' }, '-style --style --lines --assume-filename': 'text' },
    operands: 'read',
  },
  'swift zig dart flutter mix': {
    ...TOOL,
    options: { '-o --output': 'write' },
    handle: judgeGoals({
      install: /^(?:deps\.(?:get|update)|\w+\.install|get|add|fetch|upgrade|resolve|activate)$/,
      publish: /^(?:hex\.)?publish$/,
      destroy: /^ecto\.(?:drop|reset)$/,
    }),
  },
  shellcheck: {
    kind: 'inspect',
    flags: '*',
    options: {
      '-e --exclude -i --include -f --format -s --shell -S --severity -o --enable': 'text',
      '--rcfile': 'read',
    },
    operands: 'read',
  },
  shfmt: {
    kind: 'inspect',
    flags: '-l --list -d --diff -s --simplify -ci -bn -sr -fn',
    clusters: false,
    options: { '-w --write': { kind: 'edit', operands: 'edit' }, '-i --indent -ln': 'text' },
    operands: 'read',
  },
};
