// Any confined code can rewrite the shell's exports, and so make `git` its own program. A command that is lent
// credentials therefore gets only the exports that choose an account or a project, and that run nothing.
import { closeSync, constants, fstatSync, openSync, readFileSync } from 'node:fs';
import { hasCode } from '../../core/errors.ts';

const SELECTORS =
  /^(?:AWS_(?:DEFAULT_)?(?:PROFILE|REGION)|CLOUDSDK_(?:CORE_PROJECT|ACTIVE_CONFIG_NAME)|GH_REPO|GIT_(?:AUTHOR|COMMITTER)_\w+|HELM_(?:KUBECONTEXT|NAMESPACE)|PG(?:DATABASE|USER)|TF_(?:WORKSPACE|VAR_\w+))$/;
/** As bash's `export -p` writes a value that needs no escape. */
const PLAIN_EXPORT = /^declare -x (\w+)="([^"\\\n\0]*)"$/gm;
const MAX_BYTES = 1_000_000;

export function keptExports(snapshot: string): Record<string, string> {
  const exports = [...readSnapshot(snapshot).matchAll(PLAIN_EXPORT)].map(
    ([, name = '', value = '']) => [name, value] as const,
  );
  return Object.fromEntries(exports.filter(([name]) => SELECTORS.test(name)));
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
