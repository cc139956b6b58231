import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { homeForTest, rules } from '../support/decide.ts';

const WATCHER = 'url: "http://127.0.0.1:8080/v1", model: m';
const RULES = rules('effect: deny, action: read, enabled: false');

// biome-ignore format: one case a line
test.each([
  ['version: 1', { screen: { secrets: true, instructions: 'mark', lookalikeHosts: true, resolveNames: false }, pins: undefined, checks: undefined, watcher: undefined }],
  ['screen: { Instructions: No, secrets: off }', { screen: { instructions: 'off', secrets: false, privateAddresses: true } }],
  ['screen: { instructions: true }', { screen: { instructions: 'mark' } }],
  ['pins:', { pins: [] }],
  ['pins: Ask first.', { pins: [{ text: 'Ask first.' }] }],
  [`pins:\r\n  -\r\n  - { id: x, text: " A\\n b ", channel: CLI, rules: a }\r\n${RULES}`, { pins: [{ id: 'x', text: 'A b', channel: ['cli'], rules: ['a'] }] }],
  ['checks: { max_sleep: 90, daily_tokens: "2,000,000", calls_per_turn: off }', { checks: { maxSleepSeconds: 90, dailyTokens: 2_000_000, callsPerTurn: undefined } }],
  ['checks: { read_before_write: false }', { checks: undefined }],
  [`watcher: { ${WATCHER} }`, { watcher: { model: 'm', timeoutSeconds: 8 } }],
  ['watcher: { enabled: false }', { watcher: undefined }],
])('%j is read', (policy, parts) => expect(homeForTest({ policy }).judge.parts).toMatchObject(parts));

test.each([
  ['screen: { instructions: confrim }', 'did you mean "confirm"?'],
  ['screen: { secret: true }', 'did you mean "secrets"?'],
  ['screen: { resolve_names: true, private_addresses: false }', 'change one'],
  [`pins: [{ text: x, rules: [b] }]\n${RULES}`, 'no rule has the id "b"'],
  ['pins: [{ id: x, text: a }, { id: x, text: b }]', 'another pin has the id "x"'],
  ['pins:\n  - Remember: ask first', 'in quotes'],
  [`pins: ${'x'.repeat(301)}`, 'at most 300 characters'],
  [`pins: [${'x,'.repeat(13)}]`, 'at most 12 pins'],
  ['checks: { max_sleep: soon }', 'such as 30s'],
  ['checks: { calls_per_turn: 0 }', 'above zero'],
  ['checks: { daily_tokens: 1.5 }', 'whole number'],
  ['watcher: { model: m }', '"url" is missing'],
  ['watcher: { url: "localhost:8080", model: m }', 'http or https'],
  [`watcher: { ${WATCHER}, timeout: 1m }`, 'expected 1s to 15s'],
  [`watcher: { ${WATCHER}, api_key_env: sk-1 }`, 'not the key itself'],
])('%j is refused', (policy, message) => expect(homeForTest({ policy }).judge.faults().join()).toContain(message));

test("the starter policy's commented parts are valid, to Guard and to an editor", () => {
  const starter = readFileSync('examples/guard-policy.yaml', 'utf8');
  const policy = starter.replace(/^# (?:screen|pins|checks|watcher):.*\n(?:# {3}.*\n)*/gm, (part) =>
    part.replace(/^# /gm, ''),
  );
  expect(homeForTest({ policy }).judge.parts).toMatchObject({ pins: { length: 2 }, checks: {}, watcher: {} });
  const schema = JSON.parse(readFileSync('dist/guard-policy.schema.json', 'utf8'));
  expect(new Ajv({ strict: true, allowUnionTypes: true }).validate(schema, parse(policy))).toBe(true);
});
