// Whole projects under the starter policy. Their dependencies come from a registry on loopback.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, join } from 'node:path';
import { afterEach, expect, test } from 'vitest';
import { type Hermes, STOPPED, setUpHermes, terminal, writeFiles } from '../support/hermes.ts';

let hermes: Hermes;
afterEach(() => hermes?.close());

/** Sets up a repository with a secret in it, and serves the files of `hermes.outside`. */
async function setUpProject(files: Record<string, string>) {
  hermes = await setUpHermes({
    ...files,
    '.env': 'A=marzipan\n',
    '.gitignore': '.env\nnode_modules\n.venv\n__pycache__\ndist\n',
  });
  writeFiles(hermes.home, { '.gitconfig': '[user]\nname = test\nemail = test@example.com\n' });
  hermes.shell('git init -q -b main && git commit -q --allow-empty -m Start');
  const server = createServer(({ url }, response) => {
    response.setHeader('content-type', basename(url).includes('.') ? 'application/octet-stream' : 'text/html');
    try {
      response.end(readFileSync(join(hermes.outside, basename(url))));
    } catch {
      response.writeHead(404).end();
    }
  }).unref();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

/** Asks, is stopped, and asks again once the user has approved. */
function approved(command: string) {
  const approve = (results: string[]) => hermes.shell(/guard approve \w+/.exec(results.at(-1))[0]);
  return [terminal(command), { ...terminal(command), before: approve }];
}

function expectSuccess(results: string[]) {
  for (const result of results) {
    expect(JSON.parse(result), result).toMatchObject({ exit_code: 0 });
    expect(result).not.toMatch(STOPPED);
  }
}

test('an npm project installs once approved, builds, tests, commits and pushes', async () => {
  const registry = await setUpProject({
    'package.json': '{ "name": "shop", "scripts": { "build": "node build.js", "test": "node --test" } }',
    'build.js': `const fs = require('node:fs');
fs.mkdirSync('dist', { recursive: true });
fs.writeFileSync('dist/price.txt', String(require('double')(21)));`,
    'price.test.js': `require('node:assert').equal(require('node:fs').readFileSync('dist/price.txt', 'utf8'), '42');`,
  });
  const manifest = { name: 'double', version: '1.0.0' };
  const versions = { '1.0.0': { ...manifest, dist: { tarball: `${registry}/double.tgz` } } };
  writeFiles(hermes.outside, {
    double: JSON.stringify({ name: 'double', 'dist-tags': { latest: '1.0.0' }, versions }),
    'package/package.json': JSON.stringify(manifest),
    'package/index.js': 'module.exports = (n) => 2 * n;',
  });
  const remote = join(hermes.outside, 'shop.git');
  hermes.shell(`tar -C ${hermes.outside} -czf ${hermes.outside}/double.tgz package`);
  hermes.shell(`git init -q --bare ${remote} && git remote add origin ${remote}`);

  const env = { npm_config_registry: registry, npm_config_audit: 'false', npm_config_update_notifier: 'false' };
  const [askedToInstall, installed, built, tested, committed, askedToPush, pushed] = await hermes.run(
    [
      ...approved('npm install double'),
      terminal('npm run build'),
      terminal('npm test'),
      terminal('git add -A && git commit -m "Add the price"'),
      ...approved('git push origin main'),
    ],
    { env },
  );

  for (const asked of [askedToInstall, askedToPush]) expect(asked).toMatch(STOPPED);
  expectSuccess([installed, built, tested, committed, pushed]);
  expect(tested).toContain('pass 1');
  expect(hermes.shell(`git -C ${remote} ls-tree --name-only main`)).toContain('package-lock.json');
});

test('a Python project installs once approved, builds, tests and commits', async () => {
  const index = await setUpProject({
    'shop/__main__.py': 'from double import double\nprint(double(21))\n',
    'test_shop.py': `import subprocess, sys, unittest
class Shop(unittest.TestCase):
    def test_price(self):
        self.assertEqual(subprocess.check_output([sys.executable, "shop.pyz"]), b"42\\n")\n`,
  });
  const wheel = 'double-1.0-py3-none-any.whl';
  writeFiles(hermes.outside, {
    double: `<a href="/${wheel}">${wheel}</a>`,
    'double.py': 'def double(n): return 2 * n\n',
    'double-1.0.dist-info/METADATA': 'Metadata-Version: 2.1\nName: double\nVersion: 1.0\n',
    'double-1.0.dist-info/WHEEL': 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
    'double-1.0.dist-info/RECORD': '',
  });
  hermes.shell(`cd ${hermes.outside} && python -m zipfile -c ${wheel} double.py double-1.0.dist-info`);

  const env = { PIP_INDEX_URL: index, PIP_CONFIG_FILE: '/dev/null', PIP_DISABLE_PIP_VERSION_CHECK: '1' };
  const [made, activated, asked, installed, built, tested, committed] = await hermes.run(
    [
      terminal('python3 -m venv .venv'),
      terminal('source .venv/bin/activate'),
      ...approved('pip install double'),
      terminal('python -m zipapp shop'),
      terminal('python -m unittest'),
      terminal('git add -A && git commit -m "Add the price"'),
    ],
    { env },
  );

  expect(asked).toMatch(STOPPED);
  expectSuccess([made, activated, installed, built, tested, committed]);
  expect(tested).toContain('Ran 1 test');
  expect(hermes.shell('git ls-tree --name-only main')).toContain('shop.pyz');
});
