// A scripted model on loopback. A prompt names a script, and each request gets that script's next step.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

/** `before` runs just ahead of the call, while Hermes waits for the model, and sees the results so far. */
export interface ToolCall {
  tool: string;
  args: Record<string, unknown>;
  before?: (results: string[]) => unknown;
  /** What the model says along with the call. */
  remark?: string;
  /** The size that the model reports for the request that it answers with this call. */
  tokens?: number;
}
/** A list is one parallel batch. */
export type Step = ToolCall | ToolCall[];

export interface Script {
  prompt: string;
  /** What the model was told for each call, once the script has run to its end. */
  results: Promise<string[]>;
  /** The messages of each request so far. */
  requests: { role: string; content: string }[][];
}

/** Replies are streamed in pieces of this many characters. */
const PIECE = /.{1,7}/gs;

export async function startModel() {
  const scripts = [];
  /** By the id of a call, its script and the step that follows. Compression takes away any other way to tell. */
  const places = new Map();

  function placeOf(messages) {
    const start = messages.findLastIndex((message) => message.role === 'user');
    const lastResult = messages.slice(start).findLast((message) => message.role === 'tool');
    const named = scripts[/run-script-(\d+)/.exec(JSON.stringify(messages[start]))?.[1]];
    return places.get(lastResult?.tool_call_id) ?? { script: named, index: 0 };
  }

  async function nextMessage({ messages, tools }) {
    const { script, index } = placeOf(messages);
    if (!tools || !script || script.over) return { content: 'Done.' };
    script.requests.push(messages);
    for (const { tool_call_id: id, content } of messages)
      if (places.get(id)?.script === script && !script.told.has(id)) script.told.set(id, content);
    const results = [...script.told.values()];
    const step = [script.steps[index] ?? []].flat();
    try {
      const tool_calls = await Promise.all(step.map((call, i) => toolCall(call, i, results)));
      for (const { id } of tool_calls) places.set(id, { script, index: index + 1 });
      if (step.length > 0) return { tool_calls, content: step[0].remark, tokens: step[0].tokens };
      script.resolve(results);
    } catch (error) {
      script.reject(error);
    }
    script.over = true;
    return { content: `${script.reply}Finished script ${scripts.indexOf(script)}.` };
  }

  const server = createServer(async (request, response) => {
    if (request.url !== '/v1/chat/completions') return response.writeHead(404).end();
    const body = await json(request);
    const { content, tool_calls, tokens } = await nextMessage(body);
    const finish_reason = tool_calls ? 'tool_calls' : 'stop';
    const usage = tokens && { prompt_tokens: tokens, completion_tokens: 0, total_tokens: tokens };
    const completion = (choice) =>
      JSON.stringify({ id: 'c', model: 'scripted', choices: [{ index: 0, ...choice }], usage });
    response.setHeader('content-type', body.stream ? 'text/event-stream' : 'application/json');
    if (!body.stream)
      return response.end(completion({ message: { role: 'assistant', content, tool_calls }, finish_reason }));
    const deltas = [...(content?.match(PIECE) ?? []).map((piece) => ({ content: piece })), { tool_calls }];
    const events = deltas.map((delta) => completion({ delta: { role: 'assistant', ...delta } }));
    events.push(completion({ delta: {}, finish_reason }), '[DONE]');
    return response.end(events.map((event) => `data: ${event}\n\n`).join(''));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    /** The final reply starts with `reply`. */
    script(steps: Step[], reply = ''): Script {
      const prompt = `Please run-script-${scripts.length} now.`;
      const script = { steps, reply, requests: [], told: new Map() };
      const results = new Promise((resolve, reject) => scripts.push({ ...script, resolve, reject }));
      return { prompt, results, requests: script.requests };
    },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

async function toolCall({ tool, args, before }: ToolCall, index: number, results: string[]) {
  await before?.(results);
  const id = `call_${crypto.randomUUID().slice(0, 8)}`;
  return { index, id, type: 'function', function: { name: tool, arguments: JSON.stringify(args) } };
}
