import { rmSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { packagesIn } from '../../src/update/environment/packages.ts';
import { addedPackages, installedExtras } from '../../src/update/environment/requirements.ts';
import { temporaryFolder, writeFiles } from './support/files.ts';

const REQUIREMENTS = {
  hermes_agent: [
    'PyJWT[crypto]==2.13.0',
    'discord.py==2.7.1; extra == "messaging"',
    'slack-sdk (>=3) ; extra == "messaging"',
    'pywinpty; sys_platform == "win32" and extra == "messaging"',
    "mautrix; sys_platform == 'linux' and extra == 'matrix'",
    'hermes-agent[messaging]; extra == "all"',
    'hermes-agent[all]; extra == "all"',
    'hermes-agent[matrix]; python_version < "3.12" and extra == "all"',
  ],
  PyJWT: ['cryptography; extra == "crypto"', 'pytest; extra == "tests"'],
  cryptography: [],
};

test.each([
  [[], [], []],
  [['pytest'], [], ['pytest']],
  [['discord_py'], [], ['discord-py']],
  [['discord_py', 'slack_sdk'], ['all', 'messaging'], []],
  [['mautrix'], ['matrix'], []],
])("with %j, the extras are %j and the user's packages %j", (names, extras, added) => {
  const venv = temporaryFolder();
  onTestFinished(() => rmSync(venv, { recursive: true }));
  for (const name of [...Object.keys(REQUIREMENTS), ...names]) {
    const headers = (REQUIREMENTS[name] ?? []).map((line) => `Requires-Dist: ${line}\r\n`).join('');
    const text = `Name: ${name}\r\n${headers}\r\nRequires-Dist: pytest\r\n`;
    writeFiles(venv, { [`lib/python3.11/site-packages/${name}-1.0.dist-info/METADATA`]: text });
  }
  const packages = packagesIn(venv);
  expect(installedExtras(packages, 'hermes-agent', ['all', 'messaging', 'matrix', 'new'])).toEqual(extras);
  expect(addedPackages(packages, 'hermes-agent', extras).map(({ name }) => name)).toEqual(added);
});
