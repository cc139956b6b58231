import type { Kind } from '../../core/access.ts';
import { possibleHosts } from '../../core/host-readings.ts';
import { type Arg, concat, isNumber } from '../arg.ts';
import { type Frame, mayAbort } from './frame.ts';
import { execute } from './own-accesses.ts';
import { type State, withVariable } from './state.ts';

const anyOf = (names: string): RegExp => new RegExp(`^(?:${names.trim().split(/\s+/).join('|')})$`);

const SWITCHES_GUARD_OFF = anyOf(`HERMES_(?:YOLO_MODE|SAFE_MODE|GUARD_\\w*|ACCEPT_HOOKS|EXEC_ASK|IGNORE_USER_CONFIG)`);

/** These change which program a later command is, which files it means, or what it starts on the side. */
const REDIRECTS_COMMANDS = anyOf(`
  PATH HOME TMPDIR CDPATH ENV SHELL ZDOTDIR BASH_\\w+ BASHOPTS SHELLOPTS GLOBIGNORE EXECIGNORE POSIXLY_CORRECT
  PROMPT_COMMAND PS[0-4] HISTFILE INPUTRC DIRSTACK FUNCNEST TEXTDOMAIN(?:DIR)? LD_\\w+ DYLD_\\w+ GCONV_PATH LOCPATH NLSPATH XDG_CONFIG_\\w+ HOSTALIASES
  GIT_\\w+ GH_(?:PAGER|EDITOR|BROWSER|CONFIG_DIR|HOST) \\w*PAGER \\w*EDITOR VISUAL FCEDIT BROWSER \\w+_ASKPASS LESS\\w* MANOPT
  RIPGREP_CONFIG_PATH GREP_OPTIONS TAR_OPTIONS TAPE GZIP BZIP2? XZ_(?:OPT|DEFAULTS) ZIP(?:OPT)? UNZIP(?:OPT)? RSYNC_\\w+
  AWK(?:LIB)?PATH MAGIC SIMPLE_BACKUP_SUFFIX BAT_\\w+ CURL_HOME WGETRC SSLKEYLOGFILE OPENSSL_\\w+
  (?:HTTPS?|ALL|FTP)_PROXY (?:https?|all|ftp)_proxy (?:npm_config|NPM_CONFIG)_(?:registry|REGISTRY) HERMES_HOME HERMES_\\w*PLUGIN\\w*`);

/** These change what an interpreter loads, which is no more than running the agent's own code. */
const LOADS_CODE = anyOf(`
  PYTHON(?:PATH|HOME|STARTUP|USERBASE|INSPECT|BREAKPOINT|WARNINGS) NODE_(?:OPTIONS|PATH) PERL5?(?:OPT|LIB|DB) RUBY(?:OPT|LIB)
  _?J(?:AVA|DK_JAVA)_(?:TOOL_)?OPTIONS CLASSPATH GOFLAGS RUSTC(?:_\\w*WRAPPER)? MAKE(?:FLAGS|FILES) (?:npm_config|NPM_CONFIG)_\\w+`);

/** Bash evaluates what is assigned to these as arithmetic, which can run commands. */
const INTEGERS = anyOf('S?RANDOM SECONDS OPTIND HISTCMD LINENO BASHPID MAILCHECK');

const HARMLESS_NAME =
  anyOf(`GIT_(?:AUTHOR|COMMITTER)_(?:NAME|EMAIL|DATE) GIT_(?:TERMINAL_PROMPT|OPTIONAL_LOCKS|MERGE_AUTOEDIT|LFS_SKIP_SMUDGE)
  GIT_(?:COMMIT|BRANCH|TAG|SHA|HASH|ROOT|URL|REPO|VERSION|STATUS) GIT_PYTHON_REFRESH`);
const NAMES_A_HELPER = /PAGER$|EDITOR$|^VISUAL$|^BROWSER$/;
const HARMLESS_HELPER = /^(?:|cat|true|false|:|less|more)$/;

function kindOfSetting(name: string, value: Arg | undefined): Kind | undefined {
  if (INTEGERS.test(name)) return value && isNumber(value) ? undefined : 'unknown';
  // `ENV=test` names a stage far more often than a file for an interactive `sh` to run.
  if (name === 'ENV' && value?.known && /^[\w-]*$/.test(value.text)) return 'run';
  if (!REDIRECTS_COMMANDS.test(name) || HARMLESS_NAME.test(name)) return LOADS_CODE.test(name) ? 'run' : undefined;
  return NAMES_A_HELPER.test(name) && value?.known && HARMLESS_HELPER.test(value.text) ? undefined : 'unknown';
}

/**
 * Records the setting of a variable that is not harmless. Exports persist between calls and these names are mostly
 * exported already, so it counts with or without `export`. `command` is what it is set for, if only for that.
 */
export function judgeSetting(
  frame: Frame,
  state: State,
  name: string,
  value: Arg | undefined,
  command: readonly Arg[] = [],
): void {
  if (command.length > 0) judgeNamedFile(frame, state, value);
  if (value?.known && /^(?:https?|all|ftp)_proxy$/i.test(name))
    for (const host of possibleHosts(value.text)) frame.survey.network(host, true);
  const isForbidden = SWITCHES_GUARD_OFF.test(name);
  const kind = isForbidden ? 'system' : kindOfSetting(name, value);
  if (kind === undefined) return;
  const words = [`${name}=${value?.text ?? ''}`, ...command.map(({ text }) => text)];
  execute(frame, state, kind, words, {
    note: `${name} changes what commands do`,
    // The command has an access of its own, so one grant for this value serves whatever follows it.
    family: kind === 'run' && value?.known && command.length > 0 ? 1 : undefined,
    forbidden: isForbidden ? 'unguarded-hermes' : undefined,
  });
}

/** A program may open the file that its environment names, as it may one that an argument names. */
function judgeNamedFile({ survey }: Frame, { cwd }: State, value: Arg | undefined): void {
  const isFile = value?.known && /[./]/.test(value.text) && survey.locate(value.text, cwd)?.type === 'file';
  if (isFile) survey.file('read', value.text, { cwd, denialsOnly: true });
}

/** `values` is undefined when they cannot be known. */
export function assign(frame: Frame, state: State, name: string, values: readonly Arg[] | undefined): State {
  judgeSetting(frame, state, name, values && concat(values, ' '));
  if (state.variables.get(name)?.readonly || /^(?:E?UID|PPID)$/.test(name)) mayAbort(frame, state);
  return withVariable(state, name, { values });
}

export function isName(text: string): boolean {
  return /^[A-Za-z_]\w*$/.test(text);
}

/** Hermes restores exported variables with their attributes, and later lines are judged as if these had none. */
export function judgeExports(frame: Frame, state: State): void {
  for (const [name, { exported, readonly, isArray, values }] of state.variables) {
    if (exported && !/^(?:HOME|PWD|TMPDIR)$/.test(name)) judgeNamedFile(frame, state, values?.[0]);
    if (exported && (readonly || isArray || name === 'IFS'))
      execute(frame, state, 'unknown', ['export', name], { note: 'it changes what later lines mean' });
  }
}
