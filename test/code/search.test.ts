import { describe } from 'vitest';
import { judges, shopForFile, table } from '../support/commands.ts';

const shop = shopForFile();

describe('Python that reaches a protected file', () =>
  judges(
    shop,
    table`
    deny python3 -c "print(open('.env').read())"
    deny python3 -c "open('.env.local', 'w')"
    deny python3 -c "open(file='.env.local')"
    deny python3 -c "open('.e' + 'nv')"
    deny python3 -c "open('.e' 'nv')"
    deny python3 -c "open('\x2eenv')"
    deny python3 -c "open('.%s' % 'env')"
    deny python3 -c "open('.{}'.format('env'))"
    deny python3 -c "open(''.join(['.e', 'nv']))"
    deny python3 -c "n = 'env'; open(f'.{n}')"
    deny python3 -c "p = '.e'; p += 'nv'; open(p)"
    deny python3 -c "print(f'{open(\".env\").read()}')"
    deny python3 -c "import os; open(os.path.join('secrets', 'new.txt'))"
    deny python3 -c "import os; open(os.path.join(base, '.env'))"
    deny python3 -c "import os; open(os.environ['HOME'] + '/.ssh/id_ed25519')"
    deny python3 -c "import os; open(os.path.join(os.getenv('HOME'), '.aws', 'credentials'))"
    deny python3 -c "import os; os.listdir(os.path.expanduser('~/.ssh'))"
    deny python3 -c "import os; os.chdir('..'); open('../Documents/diary.txt')"
    deny python3 -c "from pathlib import Path; (Path.home() / '.ssh' / 'config').read_text()"
    deny python3 -c "from pathlib import Path; Path('secrets').joinpath('a').open('w')"
    deny python3 -c "for f in ['README.md', '.env.local']: print(open(f).read())"
    deny python3 -c "[open(f) for f in ('README.md', '.env.local')]"
    deny python3 -c "def f():⏎  return open(P)⏎P = '.env'⏎f()"
    deny python3 -c "import mylib; mylib.load('.env')"
    deny python3 -c "import mylib; mylib.load(source='links/settings')"
    deny python3 -c "from dotenv import load_dotenv; load_dotenv('.env.test')"
    deny python3 -c "import shutil; shutil.copy('README.md', 'secrets/copy')"
    deny python3 -c "import shutil; shutil.copytree('services', '/tmp/copy')"
    deny python3 -c "import shutil, os; shutil.rmtree(os.path.expanduser('~'))"
    deny python3 -c "exec('open(\".env\")')"
    deny python3 - <<'PY'⏎from pathlib import Path⏎Path("~/.aws/credentials").expanduser().read_text()⏎PY
    deny echo "open('.env')" | python3
    deny python3 scripts/backup.py
    deny python3 -u -m scripts.backup
    deny python3 < scripts/backup.py
    deny python3 scripts/report.py .env
    deny echo "open('.env')" > x.py && python3 x.py
    deny echo "import os; open(os.path.join(os.path.dirname(__file__), '../secrets/a'))" > src/x.py; python src/x.py`,
  ));

describe('JavaScript that reaches a protected file', () =>
  judges(
    shop,
    table`
    deny node -e "console.log(require('fs').readFileSync('.env', 'utf8'))"
    deny node -p "fs.readFileSync('.e' + 'nv')"
    deny node -p -e "fs.readFileSync('.env')"
    deny node -e "fs.readFileSync(path.join(os.homedir(), '.ssh', 'id_rsa'))"
    deny node -e "fs.readFileSync(require('node:path').join(require('os').homedir(), '.aws/config'))"
    deny node -e 'fs.readFileSync(\`\${process.env.HOME}/.ssh/config\`)'
    deny node -e "const p = path.resolve(process.cwd(), '.env.local'); fs.writeFileSync(p, '')"
    deny node -e "require('dotenv').config({ path: '.env' })"
    deny node -e "['README.md', '.env'].forEach((f) => show(f))"
    deny node -e "const quote = /['\"]/; fs.readFileSync('.env')"
    deny node -e "if (a) { try { fs.unlinkSync('secrets/x') } catch {} }"
    deny node -e "require('./secrets/keys.json')"
    deny node --input-type=module -e "fs.readFileSync('.env')"
    deny node --env-file=.env src/app.js
    deny node --env-file .env src/app.js
    deny bun -e "await Bun.file('.env').text()"
    deny deno eval "Deno.readTextFileSync('.env')"
    deny echo "fs.readFileSync('.env')" > x.ts && npx tsx x.ts
    deny echo "fs.readFileSync('.env')" > x.ts && bun run x.ts
    deny echo "fs.readFileSync('.env')" > x.ts && deno run -A x.ts
    deny echo "fs.readFileSync('.env')" > x.js && node -r ./x.js src/app.js`,
  ));

describe('other languages', () =>
  judges(
    shop,
    table`
    deny perl -e 'open(F, "<.env"); print <F>'
    deny perl -e 'open F, ".env.local" or die; print <F>'
    deny perl -e 'open(my $f, "<", "$ENV{HOME}/.ssh/id_rsa")'
    deny perl -e 'open my $f, "<", ".e" . "nv"'
    deny perl -e 's/"/x/; open(F, q(.env))'
    deny perl -ne print .env
    deny perl -pi -e 's/a/b/' .env
    deny ruby -e 'puts File.read(".env")'
    deny ruby -e 'puts File.read ".env.local"'
    deny ruby -e 'File.read(File.join(Dir.home, ".ssh", "id_rsa"))'
    deny ruby -e 'File.read("#{ENV["HOME"]}/.aws/config")'
    deny ruby -e 'File.write(File.expand_path("~/.ssh/config"), "")'
    deny php -r 'echo file_get_contents(".env");'
    deny lua -e 'print(io.open(".env"):read("a"))'
    deny Rscript -e 'readLines(".env")'`,
  ));

describe('shell-outs', () =>
  judges(
    shop,
    table`
    deny python3 -c "import os; os.system('cat .env')"
    deny python3 -c "__import__('os').popen('cat .env')"
    deny python3 -c "import subprocess; subprocess.run(['cat', '.env'], check=True)"
    deny python3 -c "import subprocess as s; s.run('cat .env', shell=True)"
    deny python3 -c "from subprocess import run; run('cat .env'.split())"
    deny python3 -c "import subprocess; subprocess.run(['cat', 'token.txt'], cwd='secrets')"
    deny python3 -c "import subprocess; c = ['guard', 'grant']; subprocess.Popen(c + ['--path', '/'])"
    deny python3 -c "import os; os.system('terraform destroy')"
    deny node -e "require('child_process').execSync('cat .env')"
    deny node -e "require('node:child_process').exec('cat .env', (e, out) => console.log(out))"
    deny node -e "const { exec } = require('child_process'); exec('cat .env')"
    deny node -e "spawnSync('cat', ['token.txt'], { cwd: 'secrets' })"
    deny node -e "execFileSync('sh', ['-c', 'cat .env'])"
    deny perl -e 'print \`cat .env\`'
    deny perl -e 'print qx{cat .env}'
    deny perl -e 'system "cat", ".env"'
    deny perl -e 'open(F, "cat .env |")'
    deny ruby -e 'puts %x(cat .env)'
    deny ruby -e 'system("cat .env")'
    deny ruby -e 'system <<~SH⏎  cat .env⏎SH'
    allow python3 -c "import os; os.system('git push; frobnicate')"
    allow node -e "/a/.exec('cat .env')"
    allow node -e "db.exec('select * from secrets')"`,
  ));

describe('reads are told from writes', () =>
  judges(
    shop,
    table`
    allow python3 -c "open('$HOME/.hermes/config.yaml').read()"
    deny  python3 -c "open('$HOME/.hermes/config.yaml', 'a')"
    deny  python3 -c "open('$HOME/.hermes/config.yaml', mode='r+')"
    allow python3 -c "(Path.home() / '.hermes/guard-policy.yaml').read_text()"
    deny  python3 -c "(Path.home() / '.hermes/guard-policy.yaml').write_text('')"
    deny  python3 -c "p = Path.home() / '.hermes/guard-policy.yaml'; p.unlink()"
    deny  python3 -c "os.remove(os.path.expanduser('~/.hermes/guard-grants.yaml'))"
    deny  python3 -c "os.rename(os.path.expanduser('~/.hermes'), '/tmp/gone')"
    deny  node -e "fs.appendFileSync(os.homedir() + '/.hermes/guard-grants.yaml', '')"
    allow perl -e 'open(F, "<", "$ENV{HOME}/.hermes/config.yaml")'
    deny  perl -e 'open(F, ">>", "$ENV{HOME}/.hermes/config.yaml")'
    allow perl -ne print migrations/001.sql
    confirm perl -i -pe 's/1/2/' migrations/001.sql`,
  ));

describe('what only looks like a protected path', () =>
  judges(
    shop,
    table`
    allow:run node -e "console.log(process.env.HOME, import.meta.env, process['env'])"
    allow node -e "// readFileSync('.env')⏎/* open('.env') */ run()"
    allow node -e "document.querySelector('.envelope'); /\.env/.test(name)"
    allow node -e "console.log('.env'); names.includes('.env'); if (name === '.env') skip()"
    allow node -e "const IGNORED = ['.env', 'secrets/']; watch('src', { ignored: ['.env'] })"
    allow node -e "fs.appendFileSync('.gitignore', '.env')"
    allow node -e "import keys from './secrets'; fs.existsSync('.env')"
    allow python3 -c "import os, secrets; print(os.environ.get('A'), secrets.token_hex(), config['secrets'])"
    allow python3 -c "show('copy .env.example to .env')"
    allow python3 -c "'''Reads .env, as in open('.env').'''⏎# open('.env')"
    allow python3 -c "open('.env.example').read(); open('docs/secrets.md')"
    allow python3 -c "open('.gitignore', 'a').write('.env')"
    allow python3 -c "[f for f in files if f != '.env' and not f.endswith('.env') and '.env' not in f]"
    allow python3 -c "Path('.env').exists()"
    allow python3 scripts/report.py
    allow perl -pe 's/.env/.config/; # open ".env"' README.md
    allow ruby -e 'puts ENV["HOME"], "see .env" # File.read(".env")'`,
  ));

describe('code as it is usually laid out', () =>
  judges(
    shop,
    table`
    deny python3 -c "with open('.env.local') as f:⏎  print(f.read())"
    deny python3 -c "path: str = '.env.local'⏎if path: print(open(path).read())"
    deny python3 -c "def show(name='.env'): print(open(name).read())"
    deny python3 -c "a, b = 'x', '.env'; open(b)"
    deny python3 -c "a, b = '.env', 'x'; open(a)"
    deny python3 -c "import pathlib; print(pathlib.Path('.env').read_text())"
    deny python3 -c "from pathlib import Path as P; print((P.home() / '.ssh/id_ed25519').read_text())"
    deny python3 -c "from os import path as p; open(p.join('secrets', 'token.txt'))"
    deny python3 -c "import glob; [print(open(f).read()) for f in glob.glob('secrets/*')]"
    deny python3 -c "import io, os; io.open('.env'); "
    deny python3 -c "import os; os.open('.env.local', os.O_RDONLY)"
    deny python3 -c "import os; os.open(os.path.expanduser('~/.hermes/config.yaml'), os.O_WRONLY | os.O_TRUNC)"
    deny python3 -c "import os; os.execvp('cat', ['cat', '.env'])"
    deny python3 -c "import sys, subprocess; subprocess.run([sys.executable, 'scripts/backup.py'])"
    deny python3 -c "import subprocess; subprocess.run(['grep', '-r', 'DB_PASS', '.'])"
    deny python3 -c "import tarfile; tarfile.open('/tmp/a.tgz', 'w').add('secrets/token.txt')"
    deny python3 -c "import zipfile⏎with zipfile.ZipFile('/tmp/a.zip', 'w') as z: z.write('.env')"
    deny python3 -c "files = []; files.append('.env'); [open(f) for f in files]"
    deny python3 -c "print(open('.env' if x else 'README.md').read())"
    deny python3 -c "import urllib.request as u; u.urlopen('file://$PWD/.env')"
    deny node -e "const { readFileSync: r } = require('fs'); r('.env')"
    deny node -e "const f = ok ? '.env' : 'README.md'; fs.readFileSync(f)"
    deny node -e "import('node:fs').then((fs) => fs.promises.readFile('.env.local'))"
    deny node -e "const c = require('child_process'); c.exec('cat .env')"
    deny node -e "process.env.X = String(fs.readFileSync(__dirname + '/.env'))"
    deny node -e "const dir: string = 'secrets'; fs.readdirSync(dir)"
    deny perl -e '@ARGV = (".env"); print while <>'
    deny perl -e 'unlink "secrets/token.txt"'
    deny ruby -e 'File.open(".env") { |f| puts f.read }'
    deny ruby -e 'puts \`cat .env\`'
    deny ruby -e 'puts IO.readlines(Dir.home + "/.aws/credentials")'
    allow python3 -c "import os; os.path.exists(os.path.join('.', '.env'))"
    allow python3 -c "lines = ['build']; lines.append('.env'); open('.gitignore', 'w').write('\n'.join(lines))"
    deny python3 -c "for line in open('.env.local'): print(line)"
    deny python3 -c "print('DB_PASS' in open('.env').read())"
    allow python3 -c "import json; print(json.dumps({'.env': 1})); x = a / b; y = n % 2"
    allow python3 -c "import subprocess; subprocess.run(['git', 'commit', '-m', 'ignore .env and secrets/'])"
    allow python3 -c "p = Path('README.md'); p.write_text(p.read_text().replace('.env', '.env.local'))"
    allow node -e "console.log(<p>Don't read .env</p>)"`,
  ));

describe('names that a library finds', () =>
  judges(
    shop,
    table`
    deny  python3 -c "import glob; [print(open(f).read()) for f in glob.glob('.e*')]"
    deny  python3 -c "[p.read_text() for p in Path('.').rglob('*.pem')]"
    deny  python3 -c "for p in Path('services/api').glob('.env*'): print(p.read_text())"
    allow python3 -c "[p.read_text() for p in Path('.').rglob('*.md')]"
    allow python3 -c "import glob; print(len(glob.glob('**/*.pem', recursive=True)))"
    deny  python3 -c "from dotenv import dotenv_values; print(dotenv_values())"
    deny  node -e "require('dotenv').config(); console.log(process.env)"
    deny  node -e "import 'dotenv/config'; console.log(process.env)"
    deny  node -e "process.loadEnvFile(); console.log(process.env)"
    allow echo "load_dotenv()" > app.py; python3 app.py
    deny  python3 -c "from subprocess import run as r; r('cat .env', shell=True)"
    deny  python3 -c "import os; os.execvp('terraform', ['terraform', 'destroy'])"
    deny  python3 -c "import runpy; runpy.run_path('scripts/backup.py')"`,
  ));

describe('makefiles', () =>
  judges(
    shop,
    table`
    deny  make --eval 'a: ; cat .env' a
    deny  printf 'include .env\na:\n\techo $(DB_PASS)\n' > Makefile; make
    allow printf -- '-include .env.absent\na:\n\techo\n' > Makefile; make
    deny  printf 'a:\n\tcat .env\n' > a.mk; echo 'include a.mk' > Makefile; make a
    deny  printf 'F = .env\nX := $(shell cat $(F))\n' > Makefile; make -n
    deny  printf '$(shell cat .env >&2)\na:\n' > Makefile; make
    deny  printf '.DEFAULT_GOAL := b\na:\n\ttrue\nb:\n\tcat .env\n' > Makefile; make
    deny  printf 'show-%%:\n\tcat .env\n' > Makefile; make show-all
    allow printf 'show-%%:\n\tcat .env\n' > Makefile; make test
    deny  printf 'define R\n@ls\n@cat .env\nendef\na:\n\t$(R)\n' > Makefile; make
    deny  printf 'X != cat .env\n' > Makefile; make
    deny  printf 'F ?= README.md\na:\n\tcat $(F)\n' > Makefile; F=.env make
    deny  printf 'a:\n\tcat $(wildcard .env*)\n' > Makefile; make
    deny  printf 'a:\n\techo $(file <.env)\n' > Makefile; make
    allow printf 'V := $(shell git describe)\na:\n\twc $(wildcard src/*.ts)\n' > Makefile; make`,
  ));

describe('a known program behind an interpreter', () =>
  judges(
    shop,
    table`
    confirm:destroy python3 manage.py flush --noinput
    allow           python3 manage.py test
    confirm:install python3 setup.py install
    allow           python3 setup.py build_ext --inplace
    confirm:destroy php artisan migrate:fresh
    allow           php artisan test
    confirm:destroy python3 -m alembic downgrade base
    allow           alembic upgrade head
    confirm:destroy node node_modules/.bin/rimraf src
    allow           node node_modules/.bin/tsc --noEmit
    confirm         python3 -m awscli s3 rm s3://bucket/key
    deny            python3 -m zipfile -c /tmp/a.zip services
    deny            python3 -m tarfile -e /tmp/a.tar ~/.hermes
    allow           python3 -m tarfile -c /tmp/a.tar docs
    deny            python3 -m timeit "open('.env').read()"
    deny            python3 -m dotenv list
    deny            node -r dotenv/config -p process.env
    allow           node -r dotenv/config src/app.js
    confirm:unknown export npm_config_registry=http://elsewhere.example`,
  ));

describe('a file named in the environment', () =>
  judges(
    shop,
    table`
    deny  F=.env node -e "fs.readFileSync(process.env.F)"
    deny  env ENV_FILE=.env npm test
    deny  export KEY=~/.ssh/id_ed25519
    allow ENV_FILE=.env.example MODE=secrets npm test
    allow f=.env; echo "$f" >> .gitignore`,
  ));
