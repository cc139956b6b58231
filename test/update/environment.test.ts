import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import {
  activateEnvironment,
  assertRestorable,
  EnvironmentRecordSchema,
  findEnvironment,
  planEnvironment,
  pruneEnvironments,
} from '../../src/update/environment/index.ts';
import { packagesIn } from '../../src/update/environment/packages.ts';
import { Shelf } from '../../src/update/environment/shelf.ts';
import { LONG } from '../support/long.ts';
import { installed } from './environment-support.ts';
import { temporaryFolder, writeFiles } from './support/files.ts';
import { packageFiles } from './support/stand-in.ts';
import { makeUpstream } from './support/upstream.ts';
import { uvBinary } from './support/uv.ts';

const [OLD, NEW, UNLOCKED, UNINSTALLABLE] = ['v0.1.0', 'v0.2.0', 'v0.3.0', 'v0.4.0'];
const extras = (version) => ({ all: ['hermes-agent[web]'], web: [`web==${version}`], chat: [`chat==${version}`] });
const newer = { dependencies: ['core==2.0'], extras: extras('2.0') };
const upstream = makeUpstream({
  wheels: {
    ...Object.fromEntries(['core', 'web', 'chat'].flatMap((name) => [1, 2].map((n) => [`${name}==${n}.0`, []]))),
    'dropped==1.0': [],
    'picky==1.0': ['core<2'],
  },
  releases: [
    { tag: OLD, dependencies: ['core==1.0', 'dropped==1.0'], extras: extras('1.0') },
    { tag: NEW, ...newer },
    { tag: UNLOCKED, ...newer, files: { 'uv.lock': null } },
    { tag: UNINSTALLABLE, files: { 'uv.lock': null, ...packageFiles('hermes-agent', '0.4.0', ['nowhere==1']) } },
  ],
});
afterAll(upstream.remove);

const moduleFile = ({ venv }, name) => join(packagesIn(venv).get(name).info, '..', name, '__init__.py');
const shelved = ({ site }) => readdirSync(site.shelf).flatMap((name) => name.match(/^\w+(?=-)/) ?? []);

describe('updating', () => {
  test.each([NEW, UNLOCKED])("%s keeps extras and the user's packages, and can be undone and redone", async (tag) => {
    const hermes = installed(upstream);
    for (const name of ['private', 'editable'])
      writeFiles(join(hermes.home, name), packageFiles(name, '3.0', ['core']));
    hermes.add('chat==1.0', join(hermes.home, 'private'), '-e', join(hermes.home, 'editable'));
    rmSync(join(hermes.home, 'private'), { recursive: true });
    hermes.write({ [join(moduleFile(hermes, 'core'), '../../loose.py')]: 'VERSION = "4.0"' });
    const versions = () => ['core', 'web', 'chat', 'private', 'editable', 'loose'].map(hermes.versionOf).join(' ');

    const { before, changes } = await hermes.apply(tag);
    expect(changes).toEqual([
      { name: 'chat', from: '1.0', to: '2.0' },
      { name: 'core', from: '1.0', to: '2.0' },
      { name: 'dropped', from: '1.0', to: null },
      { name: 'web', from: '1.0', to: '2.0' },
    ]);
    expect(versions()).toBe('2.0 2.0 2.0 3.0 3.0 4.0');
    expect(() => hermes.versionOf('dropped')).toThrow('ModuleNotFoundError');
    expect(hermes.hermes()).toBe(tag.slice(1));
    expect(hermes.run('sh', '-c', 'grep -rIl -e scratch- -e /source- venv; git status -s')).toBe('?? .install_method');
    expect(v.parse(EnvironmentRecordSchema, JSON.parse(JSON.stringify(before)))).toMatchObject({
      python_version: expect.stringMatching(/^3\.\d+/),
      packages: { 'hermes-agent': '0.1.0', core: '1.0' },
    });

    const after = hermes.capture();
    hermes.checkout(OLD);
    expect(hermes.restore(before)).toEqual([]);
    expect(versions()).toBe('1.0 1.0 1.0 3.0 3.0 4.0');
    expect(hermes.hermes()).toBe('0.1.0');
    hermes.restore(after);
    expect(hermes.capture()).toEqual(after);
  });

  test('a dry run gives the changes, adds no extra and leaves nothing behind', async () => {
    const hermes = installed(upstream);
    const changes = await planEnvironment(hermes.site, hermes.exported(NEW), () => {});
    expect(changes.map(({ name }) => name)).toEqual(['core', 'dropped', 'web']);
    expect(hermes.versionOf('core')).toBe('1.0');
    expect(existsSync(hermes.site.shelf)).toBe(false);
  });

  test("a conflict with the user's package is named before anything changes", async () => {
    const hermes = installed(upstream);
    hermes.add('picky');
    const before = hermes.capture();
    await expect(hermes.build(NEW)).rejects.toThrow(/packages you added \(picky==1\.0\).*core<2/s);
    expect(hermes.capture()).toEqual(before);
  });

  test("a release may not downgrade the user's package", async () => {
    const hermes = installed(upstream);
    upstream.release({ tag: 'v0.5.0', dependencies: ['chat==1.0'] });
    hermes.add('chat==2.0');
    await expect(hermes.build('v0.5.0')).rejects.toThrow('chat>=2.0');
  });

  test('a failing installer fails again, and what it damaged is not the environment in use', async () => {
    const hermes = installed(upstream);
    const before = hermes.capture();
    await expect(hermes.build(UNINSTALLABLE)).rejects.toThrow('nowhere');
    await expect(hermes.build(UNINSTALLABLE)).rejects.toThrow('nowhere');

    const damage = 'for file in "$UV_PROJECT_ENVIRONMENT"/lib/*/site-packages/core/*.py; do : > "$file"; done';
    hermes.write({ '../bin/uv': null });
    hermes.write({
      '../bin/uv': `#!/bin/sh\n"${uvBinary()}" "$@"\n[ "$1" != sync ] && exit\n${damage}\necho hollow >&2; exit 1\n`,
    });
    await expect(hermes.build(OLD)).rejects.toThrow('hollow');
    expect(hermes.versionOf('core')).toBe('1.0');
    expect(hermes.capture()).toEqual(before);
    pruneEnvironments(hermes.site, [before]);
    expect(shelved(hermes)).toEqual(['kept']);
  });

  test('a rename that fails deletes nothing', async () => {
    const hermes = installed(upstream);
    const [built, before] = [await hermes.build(NEW), hermes.capture()];
    // Stops the second rename, when the old environment has been moved away already.
    const { keep } = Shelf.prototype;
    vi.spyOn(Shelf.prototype, 'keep').mockImplementationOnce(function (tree) {
      renameSync(tree, `${tree}-gone`);
      return keep.call(this);
    });
    await expect(activateEnvironment(hermes.site, built, () => {})).rejects.toThrow('rename');
    expect(existsSync(hermes.venv)).toBe(false);
    hermes.restore(before);
    expect(hermes.capture()).toEqual(before);
  });

  test.runIf(LONG)('pip does the work where there is no uv', async () => {
    const hermes = installed(upstream);
    // pip cannot run uv's built-in backend, so this release brings one that hands over a ready wheel.
    const wheel = join(hermes.home, 'hermes_agent-0.2.0-py3-none-any.whl');
    hermes.uv('build', '--wheel', '--python', hermes.venv, '--out-dir', hermes.home, hermes.exported(NEW));
    upstream.release({
      ...{ tag: 'v0.6.0', ...newer },
      files: {
        'backend.py': `import os, shutil\ndef build_editable(to, *a, **k): return os.path.basename(shutil.copy("${wheel}", to))\n`,
        'pyproject.toml': `[project]\nname = "hermes-agent"\n[project.optional-dependencies]\nall = []
[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n`,
      },
    });
    hermes.git('fetch', '-q');
    hermes.write({ '../bin/uv': null });
    vi.stubEnv('PATH', '/nonexistent');
    await hermes.apply('v0.6.0');
    expect([hermes.hermes(), hermes.versionOf('web')]).toEqual(['0.2.0', '2.0']);
    expect(hermes.run(join(hermes.venv, 'bin/pip'), '--version')).toContain(hermes.venv);
  });

  test('a space in the path, and restore points on another file system', async () => {
    const parent = join(temporaryFolder(), 'my home');
    const far = temporaryFolder(existsSync('/dev/shm') ? '/dev/shm' : undefined);
    mkdirSync(parent);
    onTestFinished(() => [join(parent, '..'), far].forEach((each) => void rmSync(each, { recursive: true })));
    const hermes = installed(upstream, { parent });
    hermes.site.shelf = join(far, 'environments');
    const { before } = await hermes.apply(NEW);
    expect([hermes.hermes(), hermes.git('status', '-s')]).toEqual(['0.2.0', '?? .install_method']);
    hermes.restore(before);
    expect(hermes.versionOf('core')).toBe('1.0');
  });

  test('an environment whose Python is gone is refused', async () => {
    const hermes = installed(upstream);
    rmSync(join(hermes.venv, 'bin/python'));
    await expect(hermes.build(NEW)).rejects.toThrow('bin/python is gone');
  });

  test('a repository with no environment is code only', async () => {
    const hermes = installed(upstream, { venv: false });
    expect([hermes.capture(), await hermes.build(NEW)]).toEqual([null, null]);
  });
});

describe('restoring', () => {
  test('undoes whatever was done in place after a checkpoint, each time', () => {
    const hermes = installed(upstream);
    const point = hermes.capture();
    const changes = [
      () => hermes.add('core==2.0', 'chat'),
      () => writeFileSync(moduleFile(hermes, 'core'), 'VERSION = "6.6"\n'),
      () => rmSync(moduleFile(hermes, 'core')),
      () => rmSync(hermes.venv, { recursive: true }),
    ];
    for (const change of changes) {
      change();
      expect(hermes.capture()).not.toEqual(point);
      hermes.restore(point);
      hermes.restore(point);
      expect([hermes.capture(), hermes.versionOf('core'), hermes.hermes()]).toEqual([point, '1.0', '0.1.0']);
    }
  });

  test('refuses a kept copy that is damaged or gone, and leaves the environment in use', () => {
    const hermes = installed(upstream);
    const point = hermes.capture();
    const kept = join(hermes.site.shelf, `kept-${point.fingerprint}`);
    hermes.add('core==2.0');
    rmSync(join(kept, 'bin/hermes'));
    expect(() => hermes.restore(point)).toThrow('is damaged');
    rmSync(kept, { recursive: true });
    expect(() => assertRestorable(hermes.site, point)).toThrow('no longer in');
    expect(hermes.versionOf('core')).toBe('2.0');
  });

  test('pruning leaves what a point names, one spare and the copy of the environment in use', async () => {
    const hermes = installed(upstream);
    const points = [(await hermes.apply(NEW)).before, (await hermes.apply(UNLOCKED)).before];
    pruneEnvironments(hermes.site, points);
    expect(shelved(hermes)).toEqual(['kept', 'kept', 'kept', 'spare']);
    expect(existsSync(join(hermes.site.shelf, `spare-${points[1].fingerprint}`))).toBe(true);
    pruneEnvironments(hermes.site, [points[0]]);
    expect(shelved(hermes)).toEqual(['kept', 'kept']);
    hermes.restore(points[0]);
    expect(hermes.versionOf('core')).toBe('1.0');
  });
});

test('with both venv and .venv, the launcher and the services decide', () => {
  const hermes = installed(upstream, { venv: '.venv' });
  const found = () => findEnvironment(hermes.site).path;
  const unit = join(hermes.home, '.config/systemd/user/hermes-gateway-work.service');
  hermes.write({ 'venv/pyvenv.cfg': '' });
  expect(found()).toBe(hermes.venv);

  rmSync(hermes.launcher);
  expect(found).toThrow('no launcher or service names either');
  symlinkSync(join(hermes.venv, 'bin/hermes'), hermes.launcher);
  expect(found()).toBe(hermes.venv);

  hermes.write({ [unit]: `[Service]\nExecStart=${hermes.repo}/venv/bin/python -m hermes_cli.main gateway run\n` });
  expect(found).toThrow(`${hermes.launcher} uses .venv, ${unit} uses venv`);
  rmSync(hermes.launcher);
  expect(found()).toBe(join(hermes.repo, 'venv'));
});
