import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Files, runner, temporaryFolder, writeFiles } from './files.ts';
import { type Project, packageFiles, projectFiles, STAND_IN } from './stand-in.ts';
import { pythonBinary, uvBinary } from './uv.ts';

export interface Release extends Partial<Project> {
  /** `v0.22.1` is also the version, unless `version` gives another. */
  tag: string;
  /** Laid over the stand-in, for this release only. They may replace `uv.lock`. */
  files?: Files;
}

export interface UpstreamOptions {
  /** Oldest first: a commit on `main` and an annotated tag for each. */
  releases: Release[];
  /** Laid over the stand-in in every release. */
  files?: Files;
  /** The packages that can be installed, such as `tiny-core==1.0`, each with its own requirements. */
  wheels?: Record<string, string[]>;
  /** False leaves out `uv.lock`, and uv is not run. */
  locked?: boolean;
}

export type Upstream = ReturnType<typeof makeUpstream>;

/** A repository of releases, which any number of installs can share. Call `remove` when done. */
export function makeUpstream({ releases, files = {}, wheels = {}, locked = true }: UpstreamOptions) {
  const root = temporaryFolder();
  const [path, wheelFolder] = [join(root, 'hermes-agent'), join(root, 'wheels')];
  for (const folder of [path, wheelFolder]) mkdirSync(folder);
  /** What makes uv and pip install from the wheels alone. */
  const index = { UV_OFFLINE: '1', UV_FIND_LINKS: wheelFolder, PIP_NO_INDEX: '1', PIP_FIND_LINKS: wheelFolder };
  const { run, git } = runner(path, { PATH: process.env.PATH, HOME: root, ...index });
  const uv = (...args: string[]) => run(uvBinary(), ...args, '--python', pythonBinary());

  const addWheel = (pin: string, dependencies: string[] = []) => {
    const [name, version] = pin.split('==');
    writeFiles(join(root, 'sources', pin), packageFiles(name, version, dependencies));
    uv('build', '--wheel', '--out-dir', wheelFolder, join(root, 'sources', pin));
  };
  const release = ({ tag, version = tag.slice(1), files: own = {}, ...project }: Release) => {
    git('rm', '-rqf', '--ignore-unmatch', '.');
    writeFiles(path, { ...STAND_IN, ...files, ...projectFiles({ version, ...project }) });
    if (locked) uv('lock');
    writeFiles(path, own);
    git('add', '--all', '--force');
    git('commit', '-qm', `Release ${version}`, '--allow-empty');
    git('tag', '-am', `Hermes Agent v${version}`, tag);
  };

  git('init', '-q', '-b', 'main');
  git('config', 'uploadpack.allowFilter', 'true');
  for (const [pin, dependencies] of Object.entries(wheels)) addWheel(pin, dependencies);
  for (const each of releases) release(each);

  return {
    ...{ path, url: pathToFileURL(path).href, wheels: wheelFolder, index, releases, git, release, addWheel },
    commitOf: (tag: string) => git('rev-parse', `refs/tags/${tag}^{commit}`),
    remove: () => rmSync(root, { recursive: true, force: true }),
  };
}
