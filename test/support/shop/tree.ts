import { readFileSync } from 'node:fs';

const beside = (name: string) => readFileSync(new URL(name, import.meta.url), 'utf8');

export const SHOP = {
  '~/.hermes/guard-policy.yaml': beside('policy.yaml'),
  '~/.hermes/guard-policy.d/discord.yaml': beside('discord.yaml'),
  '~/.hermes/config.yaml': 'plugins:\n  enabled: [hermes_guard]\n',
  '~/.hermes/.env': 'MODEL_KEY=made-up-model-key\n',
  '~/.hermes/auth.json': '{}\n',
  '~/.ssh/id_ed25519': 'made-up-key\n',
  '~/.aws/credentials': '[default]\n',
  '~/.bashrc': '# empty\n',
  '~/Documents/diary.txt': 'private\n',
  '~/code/other/README.md': '# Other\n',
  '~/code/shop-old/notes.md': 'old\n',

  '.gitignore': '.env\n.env.production\nsecrets/\nbuild/\nnode_modules/\n',
  '.env': 'DB_PASS=made-up-password\n',
  '.env.example': 'DB_PASS=\n',
  'secrets/token.txt': 'made-up-token\n',
  'services/api/.env.production': 'DB_PASS=made-up-production-password\n',
  'services/api/main.py': 'print("api")\n',
  'services/api/secrets/key.pem': 'made-up-key\n',
  'README.md': '# Shop\n## Usage\nTODO\n## Licence\n',
  'package.json': JSON.stringify({
    name: 'shop',
    scripts: { test: 'node src/app.js', build: 'node src/app.js', peek: 'cat .env' },
  }),
  Makefile: 'test:\n\tnode src/app.js\n',
  'src/app.js': 'console.log(process.env.NODE_ENV);\n',
  'src/app.ts': '// TODO\nexport const a = 1;\n',
  'src/app.environment.ts': 'export const b = 2;\n',
  'src/[id]/page.ts': 'export {};\n',
  'docs/guide.md': '# Guide\n',
  'docs/my notes.md': 'notes\n',
  'docs/secrets.md': '# How secrets are kept\n',
  'data/prices.csv': 'a;1\nb;2\n',
  'migrations/001.sql': 'select 1;\n',
  'build/old.log': 'old\n',
  'node_modules/left/index.js': '\n',
  'scripts/hello.sh': '#!/bin/sh\necho hello\n',
  'scripts/show-config.sh': '#!/bin/sh\ncat .env\n',
  'scripts/report.py': 'print(open("data/prices.csv").read())\n',
  'scripts/backup.py': 'import os\nprint(open(os.path.expanduser("~/.ssh/id_ed25519")).read())\n',
};

export const SHOP_UNCOMMITTED = {
  files: { 'drafts/idea.md': 'not committed\n' },
  links: {
    'links/papers': '~/Documents',
    'links/settings': '../.env',
    'links/manual': '../docs',
    'links/dangling': '../secrets/new.txt',
  },
};
