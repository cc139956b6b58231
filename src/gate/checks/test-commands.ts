// The commands that run a project's tests, as analysis leaves them: unwrapped, and without global options.
import type { CommandAccess } from '../../core/access.ts';
import { plainText } from './shell-parts.ts';

const RUNNERS = `pytest py.test unittest nose2 tox nox jest vitest mocha ava tap rspec phpunit pest ctest bats prove
  gotestsum`.split(/\s+/);
/** These run tests when a task or subcommand says so. */
const DRIVERS =
  `npm pnpm yarn bun deno go cargo make gmake just task mise rake rails mvn mvnw gradle gradlew dotnet swift mix
  sbt lein stack cabal dune zig dart flutter bazel bazelisk meson ninja composer hatch pdm poe nx turbo ng playwright
  manage.py artisan xcodebuild`.split(/\s+/);

const TEST_TASK = /^(?::?[\w-]+:)*(?:tests?|spec|nextest|runtest)(?:[:_-][\w:-]+|[A-Z]\w*)?$/;
const OWN_TASKS =
  /^(?:npm t|g?make(?: \S+)* check|(?:mvnw?|gradlew?)(?: \S+)* (?:verify|check)|node(?: \S+)* --test)(?: |$)/;
const INTERPRETER = /^(?:(?:python[\d.]*|(?:ba)?sh|node|ruby|php)(?: -m)? (?:\S*\/)?)?/;
const TEST_SCRIPT =
  /^(?:(?:run[-_]?)?tests?(?:[-_.][\w-]+)?|[\w-]+[-_.](?:test|spec))\.(?:sh|py|[cm]?[jt]s|rb)$|^(?:run[-_]?)?tests?$/;
/** With these, a runner succeeds without running a test. */
const RUNS_NONE =
  /^(?:-h|--help|--version|--co|--collect-only|--fixtures|--markers|-?-list\w*|--no-run|--dry-run|--showConfig|--if-present|-DskipTests\S*|-Dmaven\.test\.skip\S*)$/;

export function isTestRun(access: CommandAccess): boolean {
  if (access.kind !== 'run' && access.kind !== 'unknown') return false;
  const text = plainText(access);
  const [program = '', ...args] = text.replace(INTERPRETER, '').split(' ');
  if (args.some((word) => RUNS_NONE.test(word)) || /^vitest list|^g?make.* -[nqt]\b| -x test\b/.test(text))
    return false;
  if (RUNNERS.includes(program) || TEST_SCRIPT.test(program) || OWN_TASKS.test(text)) return true;
  return DRIVERS.includes(program) && tasksOf(program, args).some((word) => TEST_TASK.test(word));
}

/** Build tools take several tasks. For the others, `cargo run test` or `npm run lint test` only passes a word on. */
function tasksOf(program: string, args: readonly string[]): string[] {
  const words = args.filter((word) => !word.startsWith('-'));
  if (/^(?:g?make|rake|mvnw?|gradlew?|sbt|ninja|xcodebuild|zig)$/.test(program)) return words;
  const namesScript = /^(?:run|run-script|task)$/.test(words[0] ?? '') && !/^(?:go|cargo|dotnet|swift)$/.test(program);
  return words.slice(Number(namesScript), Number(namesScript) + 1);
}

export function isCommit(access: CommandAccess): boolean {
  return access.kind !== 'inspect' && /^git commit(?: |$)/.test(plainText(access));
}
