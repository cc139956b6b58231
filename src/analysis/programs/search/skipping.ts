// How `rg` and `fd`, which share their walker, choose what to pass over.
import { join } from 'node:path';
import { braceExpand } from 'minimatch';
import { isWithin } from '../../../core/paths.ts';
import type { Arg } from '../../arg.ts';
import { type Dialect, IgnoreFiles, IgnoreRules, type Ignoring } from '../ignore-files.ts';
import type { Invocation } from '../invocation.ts';

/** `relative` is from the starting point. */
export type Rule = (relative: string, isFolder: boolean) => Ignoring;

const MAX_BRACES = 3;
const MAX_GLOB_LENGTH = 500;

/** What the ignore files of these names say below a starting point. */
export function byIgnoreFiles(run: Invocation, start: Arg, names: readonly string[]): Rule {
  const top = run.locate(start)?.real;
  if (top === undefined || names.length === 0) return () => 'unmatched';
  const dialect: Dialect = (lines, folder, hasBom) => {
    // Unlike git, they expand braces.
    if (lines.some((line) => line.startsWith('!') && line.includes('{'))) return undefined;
    // Some versions miss the line after a BOM, and a line with a path in a file above the starting point.
    const missesPaths = start.text !== '.' && !isWithin(folder, top);
    return lines.filter(
      (line, index) =>
        line.startsWith('!') || !((hasBom && index === 0) || (missesPaths && /\/./.test(line.replace(/^\*\*\//, '')))),
    );
  };
  const files = new IgnoreFiles(run.survey, names, dialect);
  return (relative, isFolder) => files.test(join(top, relative), isFolder);
}

/** The lines of an ignore file that mean the same as this glob. Undefined when that cannot be told. */
export function linesOf(glob: Arg): string[] | undefined {
  const { text } = glob;
  if (!glob.known || text.length > MAX_GLOB_LENGTH || /^!?#|^!!|\n/.test(text)) return undefined;
  if (!text.replace(/\\./g, '').includes('{')) return [text];
  const isPlain = text.split('{').length <= MAX_BRACES + 1 && !/\\|\.\.|\$|\{[^,]*\}|\{[^}]*[{/]/.test(text);
  return isPlain ? braceExpand(text) : undefined;
}

/** What lines given as options say. They are matched against the path as it is printed. */
export function byLines(run: Invocation, start: Arg, lines: readonly string[], ignoresCase = false): Rule {
  const rules = new IgnoreRules('/', lines, ignoresCase);
  const { cwd } = run;
  const spelt = `${start.text.replace(/\/$/, '')}/`.replace(/^\.\//, '');
  const prefix = cwd !== undefined && spelt.startsWith(`${cwd}/`) ? spelt.slice(cwd.length + 1) : spelt;
  return (relative, isFolder) => rules.test(`/${prefix.replace(/^\/+/, '')}${relative}`, isFolder);
}
