// Python's development tools. Those that import the project's code or plugins are `run`.
import type { OptionEntry, ProgramEntry, Programs } from '../entry.ts';
import { runUnderPython } from '../handlers/python-packages.ts';

const TOOL: ProgramEntry = { kind: 'run', flags: '*', operands: 'maybe-read' };
const ONLY_REPORTS: OptionEntry = { operands: 'read' };

export const PYTHON_TOOLS: Programs = {
  'pytest py.test': {
    ...TOOL,
    flags: '* --co --cov',
    options: {
      '-k -m -p -W -n -r -o --tb --ignore --ignore-glob --deselect --cov-report --maxfail --durations': 'text',
      '-c --config-file': 'read',
      '--junitxml --junit-xml --log-file --html': 'write',
      // Pytest empties this folder.
      '--basetemp': 'write-tree',
    },
  },
  'tox nox': { ...TOOL, options: { '-e -s --session -k': 'text', '-c --conf -f --noxfile': 'read' } },
  ruff: {
    kind: 'inspect',
    flags: '* -q --quiet -v --verbose -V',
    options: {
      '--config': 'maybe-read',
      '-o --output-file --cache-dir': 'write',
      '--select --ignore --extend-select --exclude --extend-exclude --output-format --line-length': 'text',
      '--target-version --stdin-filename': 'text',
    },
    subcommands: {
      check: { kind: 'run', options: { '--fix --fix-only --add-noqa': { operands: 'edit' } }, operands: 'maybe-read' },
      format: { kind: 'run', options: { '--check --diff': ONLY_REPORTS }, operands: 'edit', fallback: '.' },
      'rule config linter version help': { kind: 'inspect', operands: 'text' },
      clean: 'edit',
    },
  },
  'black isort': {
    ...TOOL,
    options: {
      '--config --settings-path': 'read',
      '-l --line-length -t --target-version --profile --exclude --extend-exclude --include --skip': 'text',
      '--check --check-only --diff': ONLY_REPORTS,
    },
    operands: 'edit',
  },
  'mypy pyright basedpyright ty flake8 pylint pycodestyle pyflakes bandit': {
    ...TOOL,
    options: {
      '--config-file --config --rcfile': 'read',
      '--cache-dir --junit-xml --output-file --html-report': 'write',
      '--exclude --ignore --select --disable --enable -p --package -m --module': 'text',
    },
  },
  coverage: {
    ...TOOL,
    options: { '--rcfile': 'read', '-o -d --directory --data-file': 'write', '--source --include --omit': 'text' },
    subcommands: {
      run: { kind: 'run', options: { '-m': 'text' }, options_first: true, last_options: '-m', handle: runUnderPython },
    },
  },
  'django-admin manage.py': {
    ...TOOL,
    options: { '--settings': 'text', '-o --output': 'write' },
    subcommands: { 'flush reset_db': 'destroy' },
  },
  'setup.py': { ...TOOL, subcommands: { 'install develop': 'install', 'upload register': 'publish' } },
  alembic: {
    ...TOOL,
    options: { '-c --config': 'read', '-n --name -x': 'text' },
    subcommands: { downgrade: 'destroy' },
  },
  'flask uvicorn gunicorn celery streamlit jupyter': { ...TOOL, options: { '--env-file': 'read' } },
  'sphinx-build': {
    ...TOOL,
    options: { '-b --builder -M -D -j -t': 'text', '-c': 'read', '-d -w': 'write' },
    operands: 'read write read...',
  },
  'sphinx-apidoc sphinx-autogen': {
    ...TOOL,
    options: { '-o --output-dir': 'write', '-t --templatedir --templates': 'read', '-d -s -H -A -V -R': 'text' },
  },
  'autopep8 yapf autoflake': { ...TOOL, options: { '-i --in-place': { operands: 'edit' } } },
  'pydoc pydocstyle vulture radon': TOOL,
  mkdocs: {
    ...TOOL,
    options: { '-f --config-file': 'read', '-d --site-dir': 'write' },
    subcommands: { 'gh-deploy': 'publish' },
  },
  'pre-commit': {
    kind: 'run',
    flags: '*',
    options: { '-c --config': 'read' },
    subcommands: {
      'run validate-config validate-manifest sample-config': 'run',
      'install install-hooks uninstall autoupdate try-repo': 'install',
      'clean gc': 'system',
    },
  },
};
