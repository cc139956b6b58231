import { type Arg, known } from '../../arg.ts';
import { splitNames } from '../entry.ts';
import type { Invocation } from '../invocation.ts';
import { use } from '../roles.ts';
import { runInline, runScript } from '../scripts.ts';
import { environmentOf } from './packages.ts';

/** Modules that are a catalogued program under the same name. */
const SAME_NAME = new Set(
  splitNames(`pip pipx uv poetry pipenv pdm hatch conda twine virtualenv pytest tox nox coverage ruff black isort mypy
    pyright flake8 pylint flask uvicorn gunicorn mkdocs jupyter alembic`),
);
const OTHER_NAME = new Map([
  ['awscli', 'aws'],
  ['venv', 'virtualenv'],
  ['build', 'pyproject-build'],
  ['django', 'django-admin'],
  ['pre_commit', 'pre-commit'],
  ['sphinx', 'sphinx-build'],
  ['hermes_cli', 'hermes'],
  ['hermes_cli.main', 'hermes'],
  ['run_agent', 'hermes-agent'],
  ['gateway.run', 'hermes-agent'],
  ['acp_adapter', 'hermes-acp'],
  ['acp_adapter.entry', 'hermes-acp'],
]);
/** Modules that run the script or module named after them. */
const RUNNERS = /^(?:pdb|cProfile|profile|trace|runpy)$/;

/** `python -m`. It stays `run`, since a file in the working folder can stand in for any module. */
export function runModule(run: Invocation, module: Arg, args: readonly Arg[]): void {
  const name = module.text.replace(/\.__main__$/, '');
  const program = SAME_NAME.has(name) ? name : OTHER_NAME.get(name);
  run.isExact = true;
  if (!module.known) run.runsUnknownCode(module.text, 'the module that it runs cannot be known beforehand');
  if (program !== undefined) {
    const environment = environmentOf(run);
    run.start([known(program), ...args], { environment: environment && [['VIRTUAL_ENV', environment]] });
    return;
  }

  for (const arg of args) use(run, 'maybe-read', arg);
  const operands = args.filter(({ text }) => !text.startsWith('-'));
  if (name === 'ensurepip') run.is('install');
  else if (name === 'http.server') serveFolder(run, args);
  else if (name === 'json.tool') useInputAndOutput(run, operands);
  else if (name === 'zipfile' || name === 'tarfile') useArchive(run, args, operands);
  else if (name === 'timeit') for (const code of operands) runInline(run, code, 'python');
  else if (name === 'dotenv') use(run, 'maybe-read', known('.env'));
  else if (RUNNERS.test(name)) for (const file of operands.filter(isPythonFile)) runScript(run, file, [], 'python');
  else runProjectModule(run, name.replaceAll('.', '/'), args);
}

function isPythonFile({ text }: Arg): boolean {
  return text.endsWith('.py');
}

/** Whoever asks the server can read all that lies below its folder. */
function serveFolder(run: Invocation, args: readonly Arg[]): void {
  const option = args.findIndex(({ text }) => /^(?:-d|--directory)(?:=|$)/.test(text));
  const attached = args[option]?.text.split('=')[1];
  const folder = option < 0 ? known('.') : attached === undefined ? args[option + 1] : known(attached);
  if (folder) use(run, 'read-tree', folder);
}

function useArchive(run: Invocation, args: readonly Arg[], [archive, ...paths]: readonly Arg[]): void {
  const has = (option: RegExp): boolean => args.some(({ text }) => option.test(text));
  if (archive && has(/^(?:-c|--create)$/)) {
    use(run, 'write', archive);
    for (const path of paths) use(run, 'read-tree', path);
  } else if (has(/^(?:-e|--extract)$/)) use(run, 'write-tree', paths[0] ?? known('.'));
}

function useInputAndOutput(run: Invocation, operands: readonly Arg[]): void {
  const [input, output] = operands.filter(({ text }) => !/^\d+$/.test(text));
  if (input) use(run, 'read', input);
  if (output) use(run, 'write', output);
}

function runProjectModule(run: Invocation, path: string, args: readonly Arg[]): void {
  const file = [known(`${path}.py`), known(`${path}/__main__.py`)].find((each) => run.locate(each)?.type === 'file');
  if (file) runScript(run, file, args, 'python');
}
