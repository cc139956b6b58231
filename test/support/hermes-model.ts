// A scripted model on loopback. A prompt names a script, and each request gets that script's next step.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

/** `before` runs just ahead of the call, while Hermes waits for the model, and sees the results so far. */
export interface ToolCall {
  tool: string;
  args: Record<string, unknown>;
  before?: (results: string[]) => unknown;
}
/** A list is one parallel batch. */
export type Step = ToolCall | ToolCall[];

export interface Script {
  prompt: string;
  /** What the model was told for each call, once the script has run to its end. */
  results: Promise<string[]>;
}

export async function startModel() {
  const scripts = [];

  async function nextMessage({ messages, tools }) {
    const start = messages.findLastIndex((message) => message.role === 'user');
    const script = tools && scripts[/run-script-(\d+)/.exec(JSON.stringify(messages[start]))?.[1]];
    if (!script || script.over) return { content: 'Done.' };
    const turn = messages.slice(start);
    const results = turn.filter((message) => message.role === 'tool').map((message) => message.content);
    const step = script.steps[turn.filter((message) => message.role === 'assistant').length];
    try {
      if (step) return { tool_calls: await Promise.all([step].flat().map((call, i) => toolCall(call, i, results))) };
      script.resolve(results);
    } catch (error) {
      script.reject(error);
    }
    script.over = true;
    return { content: `Finished script ${scripts.indexOf(script)}.` };
  }

  const server = createServer(async (request, response) => {
    if (request.url !== '/v1/chat/completions') return response.writeHead(404).end();
    const body = await json(request);
    const message = { role: 'assistant', ...(await nextMessage(body)) };
    const finish_reason = message.tool_calls ? 'tool_calls' : 'stop';
    const completion = (choice) => JSON.stringify({ id: 'c', model: 'scripted', choices: [{ index: 0, ...choice }] });
    response.setHeader('content-type', body.stream ? 'text/event-stream' : 'application/json');
    if (!body.stream) return response.end(completion({ message, finish_reason }));
    const events = [completion({ delta: message }), completion({ delta: {}, finish_reason }), '[DONE]'];
    return response.end(events.map((event) => `data: ${event}\n\n`).join(''));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    script(steps: Step[]): Script {
      const prompt = `Please run-script-${scripts.length} now.`;
      return { prompt, results: new Promise((resolve, reject) => scripts.push({ steps, resolve, reject })) };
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
