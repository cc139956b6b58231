// The plugin's long-lived child. Its arguments are further paths to protect. It exits when its input closes.
import { messageOf } from '../../core/errors.ts';
import { linesOf, writeAll } from '../../core/lines.ts';
import { locate } from '../../core/locations.ts';
import { isRecord, printable } from '../../core/text.ts';
import { mayAnswerPrompt } from '../../gate/approval/people.ts';
import { noteTokens } from '../../gate/checks/notes.ts';
import { Gate } from '../../gate/gate.ts';
import { reminderFor } from '../../gate/pins/reminder.ts';
import { noteRequest } from '../../gate/review/memory.ts';
import { screenReply, screenResult } from '../../gate/screen-text.ts';
import { maskFor } from '../../gate/secrets/known.ts';
import { chatCommand } from './chat-command.ts';
import { failureNote, launchOf } from './confining.ts';
import { answerPrompt, rulingOn } from './prompts.ts';
import { referralOf } from './referral.ts';
import { screened } from './results.ts';
import { filterSearchResult, widenSearch } from './search-results.ts';
import { uploadRefusal } from './uploads.ts';
import { type Answer, parseRequest, type Reply, type Request } from './wire.ts';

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
    case 'decide':
      return gate.underOnePolicy(() => referralOf(request.call, gate) ?? rulingOn(request.call, gate));
    case 'widen-search':
      return widenSearch(request.call.args);
    case 'filter-search':
      return filterSearchResult(request.result, request.call, gate.searchFilter(request.call));
    case 'end-session':
      gate.endSession(request.sessionId);
      return true;
    case 'may-answer':
      return mayAnswerPrompt(request.by, gate.owners);
    case 'answer':
      return answerPrompt(request, gate);
    case 'command':
      return maskFor(gate, request.by)(chatCommand(request.text, request.by, gate));
    case 'confine':
      return launchOf(request, gate);
    case 'explain':
      return failureNote(request, gate);
    case 'result':
      return gate.underOnePolicy(() => screened(request, gate));
    case 'notice':
      return screenResult(gate, request.call, request.text, { marks: request.marks });
    case 'masks':
      return gate.parts?.screen.secrets ?? true;
    case 'reply':
      return screenReply(gate, request.caller, request.text);
    case 'mask':
      return maskFor(gate, request.caller)(request.text);
    case 'upload':
      return uploadRefusal(request, gate);
    case 'request':
      noteRequest(gate, request.caller, request.text);
      return true;
    case 'tokens':
      noteTokens(gate, request.tokens);
      return true;
    case 'remind':
      return reminderFor(gate, request.caller, request.moment) ?? '';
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
