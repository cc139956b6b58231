import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { enableInConfig, removeFromConfig, stateInConfig } from '../../src/adapter/hermes/install/config-file.ts';
import { EDITS } from './config-cases.ts';

let home: string;
let config: string;
const read = () => readFileSync(config, 'utf8');

beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), 'guard-config-'));
  config = join(home, 'config.yaml');
});
afterEach(() => rmSync(home, { recursive: true }));

describe.each([
  ['LF', (text: string) => text],
  ['CRLF and a BOM', (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
])('with %s', (_, save) => {
  it.each(EDITS)('%s', (_, before, after) => {
    writeFileSync(config, save(before));
    expect(enableInConfig(home)).toBe(true);
    // A file without a line break has no style to follow.
    expect(read()).toBe(before.includes('\n') ? save(after) : save(after).replaceAll('\r', ''));
    expect(enableInConfig(home)).toBe(false);
    expect(removeFromConfig(home)).toBe(true);
    expect(read()).toBe(save(before));
  });
});

it.each([
  ['model: [\n', /not valid YAML.*line 2/],
  ['a: 1\n---\nb: 2\n', /not valid YAML/],
  ['- a\n', /top level must hold keys/],
  ['plugins: [a]\n', /plugins must hold keys/],
  ['plugins: {enabled: true}\n', /must be a list/],
  ['plugins:\n  enabled: &list [a]\nother: *list\n', /Add hermes_guard to the list plugins.enabled yourself/],
  [Buffer.from('name: caf\xe9\n', 'latin1'), /only UTF-8/],
])('refuses %j and leaves it alone', (content, message) => {
  writeFileSync(config, content);
  expect(() => enableInConfig(home)).toThrow(message);
  expect(readFileSync(config)).toEqual(Buffer.from(content));
});

it('creates a missing file privately, and removes it again', () => {
  enableInConfig(home);
  expect(statSync(config).mode & 0o777).toBe(0o600);
  removeFromConfig(home);
  expect(existsSync(config)).toBe(false);
});

it('writes through a link and keeps the mode', () => {
  const real = join(home, 'dotfile.yaml');
  symlinkSync(real, config);
  expect(() => enableInConfig(home)).toThrow(/links to a missing file/);
  writeFileSync(real, 'model: x\n');
  chmodSync(real, 0o660);
  enableInConfig(home);
  expect(lstatSync(config).isSymbolicLink()).toBe(true);
  expect(statSync(real).mode & 0o777).toBe(0o660);
  expect(stateInConfig(home)).toBe('enabled');
});

it.each([
  ['other settings', (text: string) => `# mine\n${text}more: 1\n`, '# mine\nmodel: x\nmore: 1\n'],
  ['another plugin', (text: string) => `${text}    - b\n`, 'model: x\nplugins:\n  enabled:\n    - b\n'],
  ['a rewrite', () => 'plugins: {enabled: [a, hermes_guard]}\n', 'plugins: {enabled: [a]}\n'],
])('uninstalling keeps a later change: %s', (_, change, expected) => {
  writeFileSync(config, 'model: x\n');
  enableInConfig(home);
  writeFileSync(config, change(read()));
  removeFromConfig(home);
  expect(read()).toBe(expected);
});
