import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describeEntry } from '../../../src/audit/describe.ts';
import { readLog } from '../../../src/audit/read.ts';
import { readText } from '../../../src/core/yaml/yaml-file.ts';
import { Judge } from '../../../src/gate/judge.ts';
import { StoreDocument } from '../../../src/grants/store-document.ts';
import { replay } from '../../../src/insight/replay/replay.ts';
import { summarise } from '../../../src/insight/report/summary.ts';
import { summaryLines } from '../../../src/insight/report/text.ts';
import type { Home } from '../../support/home.ts';
import { approval, decision, logLines } from '../../support/log.ts';
import { SHOP } from '../../support/shop/tree.ts';
import { assertIsNoBug, assertIsStopped, judged, unlessRefused } from '../checks.ts';
import type { Reader } from '../fuzzer.ts';
import { yamlExamples } from '../seeds.ts';

const ALIASED = `rules:
  - &a { id: a, action: &b [read, write], path: "**/a", effect: deny }
  - { <<: *a, id: b, action: *b }
`;
const GRANTS = `version: 1
grants: # comment
  - &a
    id: a
    action: [read, execute]
    channel: [cli]
    path: "~/code/**"
    effect: allow
    lifetime: session
    session_id: s1
    created_at: "2026-04-17T21:00:00+00:00"
    expires_at: 2099-01-01T00:00:00Z
  - { <<: *a, id: b, action: execute, command: "npm *", kind: run, lifetime: once, rule: env-files }
`;

export function files(home: Home): Reader[] {
  const { locations } = home;
  const policy = 'rules: [{ id: kept, action: read, path: "**/.env", effect: deny }]\n';
  const calls = [home.call('read_file', { path: '.env' }), home.call('terminal', { command: 'tickets list; npm i a' })];
  const examples = [ALIASED, SHOP['~/.hermes/guard-policy.d/discord.yaml'], ...yamlExamples()];

  const saved = (name: string, file: string, seeds: string[], read: () => unknown): Reader => ({
    name,
    seeds,
    read: (text) => {
      for (const path of [locations.channelPolicies, locations.grants, locations.log])
        rmSync(path, { recursive: true, force: true });
      home.write({ [locations.policy]: policy, [file]: text });
      return read();
    },
  });
  const load = (keepsDenial: boolean) => {
    const judge = new Judge(locations, { resolve: () => assert.fail('nothing is looked up') });
    const faults = judge.faults();
    faults.forEach(assertIsNoBug);
    const decisions = calls.map((call) => judged({ ...home, judge }, call));
    if (faults.length > 0) for (const each of decisions) assertIsStopped(each, 'a file is broken');
    if (keepsDenial) assertIsStopped(decisions[0], 'a rule denies it');
    return [decisions.map(({ verdict }) => verdict), faults[0]?.replace(/".*"|\d+|\n.*/gs, '')];
  };
  const rewrite = () => {
    const store = unlessRefused(() => new StoreDocument(locations.grants, readText(locations.grants)));
    if (store === undefined) return;
    store.remove(({ id }) => id === 'a');
    assert.deepEqual(new StoreDocument(locations.grants, String(store)).grants, store.grants);
  };
  const readBack = () => {
    const lines = [...readLog(locations.log)].map(describeEntry);
    summaryLines(summarise({}, locations), (title) => title);
    return [lines.length, replay(locations.policy, locations).changed];
  };

  const shell = { shell: { command: 'cat a', workdir: 'src' }, cwd: '/srv' };
  const file = { accesses: [{ action: 'read', path: '/srv/a', spelt: '/srv/b', decision: 'allow', rule: 'a' }] };
  return [
    saved('policy', locations.policy, examples, () => load(false)),
    saved('channel', join(locations.channelPolicies, 'cli.yaml'), examples, () => load(true)),
    saved('grants', locations.grants, [GRANTS], () => [load(true), rewrite()]),
    saved('log', locations.log, [logLines(decision(shell), approval()), logLines(decision(file))], readBack),
  ];
}
