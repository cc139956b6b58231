import { dirname } from 'node:path';
import { type SimpleGit, type SimpleGitOptions, simpleGit } from 'simple-git';
import { messageOf } from '../../core/errors.ts';
import { clip, printable } from '../../core/text.ts';
import { UpdateError } from '../error.ts';
import { UPDATE_MARK } from '../mark.ts';

export interface GitOptions {
  readonly input?: string;
  readonly env?: NodeJS.ProcessEnv;
  /** Without it git is kept off the network, where a partial clone would otherwise go by itself. */
  readonly online?: boolean;
  /** For a download that prints no progress. */
  readonly patient?: boolean;
  /** Exit code 1 is an answer, as it is for `rev-parse --verify --quiet`. */
  readonly mayMiss?: boolean;
}

/** Nothing of the user's runs, nothing is left running, and what is written survives a power cut. */
const CONFIG: Readonly<Record<string, string>> = {
  'core.hooksPath': '/dev/null',
  'core.fsmonitor': 'false',
  'core.fsync': 'all',
  'gc.auto': '0',
  'maintenance.auto': 'false',
  'submodule.recurse': 'false',
};
/** Git's variables can point it at another repository. Those that say how to reach a remote are kept. */
const FOREIGN = /^GIT_(?!SSH|SSL_|HTTP_|PROXY_|ASKPASS$|EXEC_PATH$|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)$)/;
const OFFLINE = { GIT_ALLOW_PROTOCOL: 'none', GIT_NO_LAZY_FETCH: '1' };
const SILENCE_MS = { remote: 30_000, patient: 300_000 };

/** Runs git in one repository. simple-git waits 50 ms after a silent command, so callers prefer ones that print. */
export class Git {
  readonly path: string;
  readonly #env: NodeJS.ProcessEnv;

  constructor(path: string, env: NodeJS.ProcessEnv) {
    this.path = path;
    this.#env = {
      ...Object.fromEntries(Object.entries(env).filter(([name]) => !FOREIGN.test(name))),
      // With a damaged .git, git would go on to a repository further up, such as the user's dotfiles.
      GIT_CEILING_DIRECTORIES: dirname(path),
      GIT_OPTIONAL_LOCKS: '0',
      GIT_TERMINAL_PROMPT: '0',
      LC_ALL: 'C',
    };
  }

  at(path: string): Git {
    return new Git(path, this.#env);
  }

  async run(args: readonly string[], options: GitOptions = {}): Promise<string> {
    return (await this.#call(`git ${args[0]}`, options, (git) => git.raw([...args]))).replace(/\n$/, '');
  }

  blob(id: string): Promise<Buffer> {
    return this.#call('git cat-file', {}, (git) => git.binaryCatFile(['blob', id]));
  }

  /** The entries of a command's output, which ends each with NUL if it has `-z` and with a newline if not. */
  async list(args: readonly string[], options?: GitOptions): Promise<string[]> {
    return (await this.run(args, options)).split(args.includes('-z') ? '\0' : '\n').filter(Boolean);
  }

  /** The full id of the commit that `name` stands for, if there is one here. */
  async commitOf(name: string): Promise<string | undefined> {
    const answer = await this.run(['cat-file', '--batch-check=%(objectname)'], { input: `${name}^{commit}\n` }).catch(
      // A partial clone that may not fetch fails instead of answering.
      () => '',
    );
    return /^[0-9a-f]+$/.test(answer) ? answer : undefined;
  }

  /** Whether every file of the commit can be read without the network. */
  async hasFilesOf(commit: string): Promise<boolean> {
    const objects = await this.list(['rev-list', '--objects', '--no-object-names', '--missing=print', '-1', commit]);
    return !objects.some((object) => object.startsWith('?'));
  }

  /** Runs commands of `git update-ref --stdin`, all or none. */
  async updateRefs(commands: readonly string[]): Promise<void> {
    await this.run(['update-ref', '--stdin'], { input: ['start', ...commands, 'commit', ''].join('\n') });
  }

  async #call<T>(name: string, options: GitOptions, task: (git: SimpleGit) => Promise<T>): Promise<T> {
    const env = {
      ...this.#env,
      [UPDATE_MARK]: process.env[UPDATE_MARK],
      ...(options.online ? {} : OFFLINE),
      ...options.env,
    };
    try {
      const git = simpleGit({ ...settings(options), baseDir: this.path, allowEnvironment: Object.keys(env) });
      return await task(git.env(env));
    } catch (error) {
      throw new UpdateError(`${name} failed in ${printable(this.path)}: ${causeOf(error)}`, { cause: error });
    }
  }
}

function settings({ input = '', online, patient, mayMiss }: GitOptions): Partial<SimpleGitOptions> {
  return {
    config: Object.entries(CONFIG).map(([key, value]) => `${key}=${value}`),
    allowConfig: Object.keys(CONFIG),
    // A buffer, since empty text would leave stdin open.
    input: () => Buffer.from(input),
    timeout: { block: online && !patient ? SILENCE_MS.remote : SILENCE_MS.patient },
    // A transport that outlives git keeps its output open.
    completion: { onExit: online ? 200 : false },
    errors: (error, { exitCode, stdErr }) => {
      const said = Buffer.concat(stdErr);
      // A checkout can fail to write a file, say so, and still exit with 0. One that is killed says nothing.
      if (error || (!online && /^error: unable to /m.test(said.toString()))) return error ?? said;
      return exitCode === 0 || (mayMiss && exitCode === 1) ? undefined : Buffer.from('it was stopped.');
    },
  };
}

function causeOf(error: unknown): string {
  const message = messageOf(error);
  if (message.includes('spawn git ENOENT')) return 'git is not installed.';
  if (message.includes('block timeout')) return 'there was no answer in time.';
  if (message.includes('unable to write file')) return 'files could not be written. The disk may be full.';
  const cause = message.slice(Math.max(0, message.search(/^(fatal|error): /m))).replace(/^(fatal|error): /gm, '');
  return printable(clip(cause.replace(/\s+/g, ' ').trim(), 500));
}
