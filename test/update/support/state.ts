// The stand-in's config and session modules, and a profile's worth of state for them.
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Files, writeFiles } from './files.ts';
import { pythonBinary } from './uv.ts';

/** A release's `hermes_cli/config.py`, whose migration runs these lines of Python with `home` set. */
export function migration(...lines: string[]): Files {
  const body = ['home = Path(os.environ["HERMES_HOME"])', ...lines].map((line) => `    ${line}\n`).join('');
  const imports = 'import os\nimport sqlite3\nfrom pathlib import Path\n';
  return { 'hermes_cli/config.py': `${imports}\n\ndef migrate_config(interactive, quiet):\n${body}` };
}

export const STATE_MODULES: Files = {
  ...migration(),
  'hermes_state.py': 'class SessionDB:\n    def close(self):\n        pass\n',
};

export const STATE = {
  'config.yaml': '# Mine.\n_config_version: 33\nmodel:\n  default: large\nterminal:\n  cwd: /srv/site\n',
  '.env': '# Keys.\nSERVICE_API_KEY=secret-one\nLLM_MODEL=large\nTELEGRAM_ALLOWED_USERS=1001,1002\n',
  'cron/jobs.json': '{"jobs": [{"id": "daily"}, {"id": "weekly"}]}',
  'auth.json': '{"refresh_token": "first"}',
};

/** Runs the statements, and gives the first value of the last one. */
export function sql(database: string, ...statements: string[]): unknown {
  const script = `import json, sqlite3, sys
database = sqlite3.connect(sys.argv[1], isolation_level=None)
rows = [database.execute(statement).fetchall() for statement in sys.argv[2:]][-1]
database.close()
print(json.dumps(rows[0][0] if rows else None))`;
  mkdirSync(dirname(database), { recursive: true });
  return JSON.parse(execFileSync(pythonBinary(), ['-IS', '-c', script, database, ...statements], { encoding: 'utf8' }));
}

export const ADD_CHAT = "INSERT INTO messages (content) VALUES ('hello')";
export const COUNT_CHATS = 'SELECT count(*) FROM messages';

/** Fills a profile's home with `STATE` and a state.db of two chats. */
export function writeState(home: string): void {
  writeFiles(home, STATE);
  const table = 'CREATE TABLE messages (id INTEGER PRIMARY KEY, content TEXT)';
  sql(join(home, 'state.db'), 'PRAGMA journal_mode = WAL', table, ADD_CHAT, ADD_CHAT);
}
