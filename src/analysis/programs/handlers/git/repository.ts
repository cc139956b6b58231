import { dirname, resolve } from 'node:path';
import { isWithin } from '../../../../core/paths.ts';
import { readStart } from '../../../source-text.ts';
import type { Survey } from '../../../survey.ts';
import type { Invocation } from '../../invocation.ts';
import { type Index, readIndex } from './index-file.ts';

/** The repository that a git command works in. Guard reads its files itself, so no configuration can run a program. */
export class Repository {
  /** The top of the working tree. */
  readonly root: string;
  /** Where pathspecs start from. */
  readonly base: string;
  /** Undefined when there is none yet, as before the `git init` of the same line. */
  readonly gitDir: string | undefined;
  readonly survey: Survey;
  #index: { readonly value: Index | undefined } | undefined;

  constructor(survey: Survey, root: string, cwd: string, gitDir: string | undefined) {
    this.survey = survey;
    this.root = root;
    this.base = isWithin(cwd, root) ? cwd : root;
    this.gitDir = gitDir;
  }

  /** What linked working trees share: refs, configuration and `info/exclude`. */
  get commonDir(): string | undefined {
    return this.gitDir && resolve(this.gitDir, readStart(`${this.gitDir}/commondir`, this.survey)?.trim() ?? '.');
  }

  /** Undefined when it cannot be read, and then any file may be tracked. */
  get index(): Index | undefined {
    this.#index ??= { value: readIndex(this.gitDir, this.survey) };
    return this.#index.value;
  }

  hasBranch(name: string): boolean {
    const { commonDir, survey } = this;
    if (commonDir === undefined || name.includes('..')) return false;
    return (
      survey.disk.stat(`${commonDir}/refs/heads/${name}`)?.isFile() ??
      readStart(`${commonDir}/packed-refs`, survey)?.includes(` refs/heads/${name}\n`) ??
      false
    );
  }
}

/** Undefined when the folder that the command works in is not known. */
export function repositoryOf(run: Invocation): Repository | undefined {
  const { survey } = run;
  const cwd = survey.locate('.', run.cwd)?.real;
  if (cwd === undefined) return undefined;
  const [gitDir, workTree] = ['--git-dir', '--work-tree'].map((name) => {
    const given = run.values(name).at(-1);
    return given && run.locate(given)?.real;
  });
  const found = gitDir === undefined ? discover(cwd, survey) : { root: cwd, gitDir };
  return new Repository(survey, workTree ?? found?.root ?? cwd, cwd, found?.gitDir);
}

function discover(folder: string, survey: Survey): { root: string; gitDir: string } | undefined {
  const marker = resolve(folder, '.git');
  const gitDir = survey.disk.stat(marker) && survey.locate(marker, undefined)?.real;
  if (gitDir !== undefined) {
    const pointer = /^gitdir: (.*)/.exec(readStart(gitDir, survey) ?? '')?.[1];
    if (pointer !== undefined) return { root: folder, gitDir: resolve(folder, pointer) };
    if (survey.disk.stat(`${gitDir}/HEAD`)) return { root: folder, gitDir };
  }
  return folder === '/' ? undefined : discover(dirname(folder), survey);
}
