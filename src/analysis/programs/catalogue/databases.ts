// Database clients.
import type { Options, Programs } from '../entry.ts';
import { mongosh, mysql, psql, redis, useConnectionStrings } from '../handlers/databases.ts';
import { sqlite } from '../handlers/sqlite.ts';
import { DELETES_ELSEWHERE } from './effects.ts';

const POSTGRES: Options = { '-h --host': 'text', '-d --dbname': 'text', '-p --port -U --username': 'text' };
const MYSQL: Options = {
  '-h --host': 'text',
  '-u --user -P --port -D --database -S --socket --protocol --default-character-set --ssl-mode': 'text',
  '-p --password': { value: 'text', attached: true },
  '--defaults-file --defaults-extra-file': { value: 'read', kind: 'unknown' },
};
const MONGO: Options = {
  '--host': 'text',
  '--uri --port -u --username -p --password --authenticationDatabase': 'text',
};

export const DATABASES: Programs = {
  'sqlite3 sqlite': {
    flags:
      '-header -noheader -column -csv -json -line -list -table -box -markdown -batch -bail -echo -readonly -version',
    options: { '-separator -nullvalue -newline': 'text', '-cmd': 'text', '-init': 'read' },
    clusters: false,
    exact: true,
    handle: sqlite,
  },
  psql: {
    flags:
      '-A -t -q -x -X -w -W -1 -a -e -b -H --csv --tuples-only --no-align --quiet --no-psqlrc --single-transaction',
    options: {
      ...POSTGRES,
      '-l --list -V': {},
      '-c --command': 'text',
      '-f --file': 'read',
      '-o --output -L --log-file': 'write',
      '-v --set --variable -F --field-separator -P --pset': 'text',
    },
    exact: true,
    handle: psql,
  },
  pg_isready: { kind: 'inspect', flags: '-q', options: { ...POSTGRES, '-t': 'text' }, handle: useConnectionStrings },
  'pg_dump pg_dumpall': {
    kind: 'inspect',
    flags: '*',
    options: { ...POSTGRES, '-f --file': { value: 'write-tree', kind: 'edit' }, '-F --format -t -T -n -N -j': 'text' },
    handle: useConnectionStrings,
  },
  pg_restore: {
    kind: 'publish',
    flags: '*',
    options: { ...POSTGRES, '-c --clean': DELETES_ELSEWHERE, '-f --file': 'write', '-F -t -n -j': 'text' },
    operands: 'read-tree',
    handle: useConnectionStrings,
  },
  'createdb createuser': { kind: 'publish', flags: '*', options: POSTGRES, handle: useConnectionStrings },
  'dropdb dropuser': { ...DELETES_ELSEWHERE, flags: '*', options: POSTGRES, handle: useConnectionStrings },
  'mysql mariadb': {
    flags: '-B --batch -N --skip-column-names -s --silent -t --table -v -E --vertical -r --raw -f --force -A -V',
    options: { ...MYSQL, '-e --execute --init-command': 'text', '--tee': 'write', '--pager': 'shell' },
    exact: true,
    handle: mysql,
  },
  'mysqldump mariadb-dump': {
    kind: 'inspect',
    flags: '*',
    options: {
      ...MYSQL,
      '-r --result-file --log-error -T --tab': { value: 'write-tree', kind: 'edit' },
      '--delete-master-logs --delete-source-logs': DELETES_ELSEWHERE,
    },
    handle: useConnectionStrings,
  },
  mysqladmin: {
    kind: 'inspect',
    flags: '-f --force -s --silent',
    options: MYSQL,
    subcommands: { drop: DELETES_ELSEWHERE, '*': 'system' },
  },
  'redis-cli valkey-cli': {
    flags: '--raw --no-raw --csv --json --tls -c -x --no-auth-warning',
    options: {
      '-h': 'host',
      '-u': 'url',
      '-p -a -n -s -r -i --user --pass --pattern': 'text',
      '--scan --bigkeys --stat --latency': {},
      '--rdb': 'write',
      '--eval --cacert --cert --key': 'read',
    },
    clusters: false,
    options_first: true,
    exact: true,
    handle: redis,
  },
  'mongosh mongo': {
    kind: 'publish',
    flags: '--quiet --norc --json --tls',
    options: { ...MONGO, '--eval': 'text', '-f --file': 'read' },
    exact: true,
    handle: mongosh,
  },
  'mongodump mongoexport': {
    kind: 'edit',
    flags: '*',
    options: { ...MONGO, '-o --out --archive': 'write-tree' },
    handle: useConnectionStrings,
  },
  'mongorestore mongoimport': {
    kind: 'publish',
    flags: '*',
    options: { ...MONGO, '--drop': DELETES_ELSEWHERE, '--file --archive --dir': 'read-tree' },
    operands: 'maybe-read',
    handle: useConnectionStrings,
  },
};
