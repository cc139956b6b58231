import type { Files } from './files.ts';
import { STATE_MODULES } from './state.ts';

export interface Project {
  version: string;
  /** Requirements such as `tiny-core==1.0`, met from the upstream's wheels. */
  dependencies?: string[];
  /** There is always an `all`, which the installer asks for. */
  extras?: Record<string, string[]>;
}

/** The least that installs and starts like Hermes. Every module at the top of the repository can be imported. */
export const STAND_IN: Files = {
  '.gitignore': '/venv/\n/.venv/\n__pycache__/\nnode_modules/\n.env\n',
  'README.md': 'A stand-in for Hermes.\n',
  'package-lock.json': '{}\n',
  'hermes_cli/main.py': 'from hermes_cli import __version__\n\n\ndef main():\n    print(__version__)\n',
  ...STATE_MODULES,
  'run_agent.py': '',
  'model_tools.py': '',
  'gateway/__init__.py': '',
  'gateway/run.py': '',
};

export function projectFiles({ version, dependencies = [], extras = {} }: Project): Files {
  const groups = Object.entries({ all: [], ...extras }).map(([name, list]) => `${name} = ${JSON.stringify(list)}`);
  return {
    'hermes_cli/__init__.py': `__version__ = "${version}"\n__release_date__ = "2026.1.1"\n`,
    'pyproject.toml': `[project]
name = "hermes-agent"
version = "${version}"
requires-python = ">=3.11"
dependencies = ${JSON.stringify(dependencies)}

[project.optional-dependencies]
${groups.join('\n')}

[project.scripts]
hermes = "hermes_cli.main:main"

${buildSystem('hermes_cli')}`,
  };
}

/** A package whose one module, `tiny_core` for `tiny-core`, holds its `VERSION`. */
export function packageFiles(name: string, version: string, dependencies: string[]): Files {
  const module = name.replaceAll('-', '_');
  const project = `name = "${name}"\nversion = "${version}"\ndependencies = ${JSON.stringify(dependencies)}`;
  return {
    [`${module}/__init__.py`]: `VERSION = "${version}"\n`,
    'pyproject.toml': `[project]\n${project}\n\n${buildSystem(module)}`,
  };
}

/** uv has this backend built in, so it needs no index. */
function buildSystem(module: string): string {
  return `[build-system]
requires = ["uv_build>=0.8,<1"]
build-backend = "uv_build"

[tool.uv.build-backend]
module-name = "${module}"
module-root = ""
`;
}
