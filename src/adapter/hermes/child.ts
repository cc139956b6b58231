// The plugin's long-lived child. Its arguments are further paths to protect. It exits when its input closes.
import { messageOf } from '../../core/errors.ts';
import { linesOf, writeAll } from '../../core/lines.ts';
import { locate } from '../../core/locations.ts';
import { isRecord, printable } from '../../core/text.ts';
import { Gate } from '../../gate/gate.ts';
import { stopMessage } from '../../gate/stop-message.ts';
import { filterSearchResult, widenSearch } from './search-results.ts';
import { type Answer, parseRequest, type Reply, type Request, type Ruling } from './wire.ts';

const MAX_PROFILES = 64;
const protect = process.argv.slice(2);
const gates = new Map<string, Gate>();

function gateFor(hermesHome: string): Gate {
  const known = gates.get(hermesHome);
  if (known) return known;
  if (gates.size >= MAX_PROFILES) gates.clear();
  const gate = new Gate(locate({ hermesHome }), { protect });
  gates.set(hermesHome, gate);
  return gate;
}

function answer(request: Request): Answer {
  const gate = gateFor(request.home);
  switch (request.op) {
    case 'decide': {
      const decision = gate.decide(request.call);
      const { verdict } = decision;
      return (verdict === 'allow' ? { verdict } : { verdict, message: stopMessage(decision) }) satisfies Ruling;
    }
    case 'widen-search':
      return widenSearch(request.call.args);
    case 'filter-search':
      return filterSearchResult(request.result, request.call, gate.searchFilter(request.call));
    case 'end-session':
      gate.endSession(request.sessionId);
      return true;
    default:
      throw new Error(`${request.op} is not supported`);
  }
}

function reply(line: string): Reply {
  let id: unknown = null;
  try {
    const message: unknown = JSON.parse(line);
    if (isRecord(message)) id = message.id;
    return { id, answer: answer(parseRequest(message)) };
  } catch (error) {
    return { id, error: printable(messageOf(error)) };
  }
}

for (const line of linesOf(0)) writeAll(1, `${JSON.stringify(reply(line))}\n`);
