// What the policy has to say about a call to the server.
import type { Call } from '../../../core/call.ts';
import { logDecision } from '../../../gate/call-record.ts';
import { conclude } from '../../../gate/conclude.ts';
import type { Decision } from '../../../gate/decision.ts';
import { concealerFor } from '../../../gate/secrets/conceal.ts';
import { stopMessage } from '../../../gate/stop-message.ts';
import { isByDefault, Rulings } from '../../../sandbox/trial/rulings.ts';
import { logVerdict, needConsent } from './consent.ts';
import type { Tier } from './tool.ts';
import { Stop, type Visit } from './visit.ts';

/** Rules that match a tool's name can deny it or have it confirmed. Defaults do not count: the tier is its default. */
export async function admit(tier: Tier, visit: Visit): Promise<void> {
  const { call, locations } = visit;
  const access = { type: 'tool', action: 'tool', names: [call.tool] } as const;
  const ruling = new Rulings(visit).on(access);
  const verdict = isByDefault(ruling) ? 'allow' : ruling.verdict;
  if (verdict === 'deny') throw stopped(conclude([{ access, ruling }], call, locations), call, visit);
  // A control tool asks in any case, once it has measured its target.
  if (tier === 'control') return;
  // A grant that is good for one use cannot answer here, since nothing would spend it.
  const isLent = ruling.verdict === 'allow' && ruling.permits.some(({ changesOnUse }) => changesOnUse);
  if (verdict === 'allow' && !isLent) return logVerdict(visit, 'allow', `builtin:${tier}`);
  const summary = `use ${call.tool}`;
  await needConsent(visit, { rule: ruling.rule, summary, preview: [JSON.stringify(call.args)], target: call.args });
}

export function needToRead(path: string, visit: Visit): void {
  need({ ...visit.call, tool: 'read_file', args: { path } }, visit);
}

export function needToFetch(url: string, visit: Visit): void {
  need({ ...visit.call, tool: 'web_extract', args: { urls: [url] } }, visit);
}

/** A trial reads file by file, which an approval for one use would not cover. So a stop here gets no code. */
function need(call: Call, visit: Visit): void {
  const checked = visit.gate.check(call);
  const decision = checked.verdict === 'allow' ? visit.gate.decide(call) : checked;
  if (decision.verdict !== 'allow') throw stopped(decision, call, visit);
}

function stopped(decision: Decision, call: Call, { gate, locations }: Visit): Stop {
  const concealer = concealerFor(gate, call, decision);
  logDecision(locations.log, call, decision, concealer);
  return new Stop(stopMessage(concealer.stop(decision), locations));
}
