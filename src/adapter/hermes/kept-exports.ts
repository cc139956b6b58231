// Any confined code can rewrite the shell's exports, and so make `git` its own program. A command that is lent
// credentials therefore inherits only the exports that choose an account or a project, and that run nothing. Those
// that its own text expands are given to its shell alone.
import { closeSync, constants, fstatSync, openSync, readFileSync } from 'node:fs';
import { hasCode } from '../../core/errors.ts';

const SELECTORS =
  /^(?:AWS_(?:DEFAULT_)?(?:PROFILE|REGION)|CLOUDSDK_(?:CORE_PROJECT|ACTIVE_CONFIG_NAME)|GH_REPO|GIT_(?:AUTHOR|COMMITTER)_\w+|HELM_(?:KUBECONTEXT|NAMESPACE)|PG(?:DATABASE|USER)|TF_(?:WORKSPACE|VAR_\w+))$/;
/** These steer the shell itself, exported or not. */
const SHELLS_OWN =
  /^(?:_|BASH\w*|CDPATH|ENV|(?:EXEC|GLOB)IGNORE|FUNCNEST|GLOBSORT|HIST\w+|HOME|IFS|LANG|LC_\w+|(?:OLD)?PWD|OPT(?:ARG|ERR|IND)|PATH|POSIXLY_CORRECT|PROMPT_COMMAND|PS\d|S?RANDOM|SECONDS|SHELL(?:OPTS)?|SHLVL|TEXTDOMAIN(?:DIR)?|TMOUT|TMPDIR|E?UID|PPID|LINENO|__hermes\w*)$/;
/** As bash's `export -p` writes them: in double quotes, or as `$'…'` where there are control characters. */
const EXPORT = /^declare -x ([A-Za-z_]\w*)=(?:"((?:[^"\\\0]|\\[^\0])*)"|\$'.*')$/gm;
const EXPANSION = /\$\{?#?([A-Za-z_]\w*)/g;
/** An option, a forcing or deleting refspec, a file to send, a git transport helper, or code for arithmetic to run. */
const MORE_THAN_A_WORD = /(?:^|\s)[-+:@]\S|^\s*\w+::|`|\$\(|\$\{/;
const MAX_BYTES = 1_000_000;

export interface KeptExports {
  readonly exported: Readonly<Record<string, string>>;
  readonly expanded: Readonly<Record<string, string>>;
  /** The names that the command expands, and whose values it cannot be given. */
  readonly doubtful: readonly string[];
}

export const NO_EXPORTS: KeptExports = { exported: {}, expanded: {}, doubtful: [] };

/** `env` is what the command starts with anyway. */
export function keptExports(snapshot: string, command: string, env: Readonly<Record<string, string>>): KeptExports {
  const named = new Set(Array.from(command.matchAll(EXPANSION), ([, name]) => name));
  const exported: Record<string, string> = {};
  const expanded: Record<string, string> = {};
  const doubtful: string[] = [];
  for (const [, name = '', quoted] of readSnapshot(snapshot).matchAll(EXPORT)) {
    const value = quoted?.replace(/\\(["$\\`])/g, '$1');
    const isExpanded = named.has(name) && !SHELLS_OWN.test(name) && (value === undefined || value !== env[name]);
    const isPlain = value !== undefined && !MORE_THAN_A_WORD.test(value);
    if (isExpanded && !isPlain) doubtful.push(name);
    else if (value !== undefined && SELECTORS.test(name)) exported[name] = value;
    else if (value !== undefined && isExpanded) expanded[name] = value;
  }
  return { exported, expanded, doubtful };
}

/** Confined code may have put a link or a pipe in its place. */
function readSnapshot(path: string): string {
  let file: number | undefined;
  try {
    file = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    const stats = fstatSync(file);
    return stats.isFile() && stats.size <= MAX_BYTES ? readFileSync(file, 'utf8') : '';
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ELOOP')) return '';
    throw error;
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
