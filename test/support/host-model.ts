// A scripted model on loopback for Claude Code (the Messages API) and Codex (the Responses API).
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

export interface HostCall {
  tool: string;
  /** A string is the input of one of Codex's free-form tools. */
  args: Record<string, unknown> | string;
  /** Codex groups some of its tools under one. */
  namespace?: string;
  /** Runs just ahead of the call, while the host waits for the model, and sees the results so far. */
  before?: (told: Record<string, string>) => unknown;
}

/** Calls by name, made one a turn in this order. Without a call, a subagent's turn ends. */
export type HostScript = Record<string, HostCall | undefined>;

const textOf = (content): string =>
  typeof content === 'string' ? content : content.map((part) => part.text ?? '').join('\n');

const messagesApi = {
  idPrefix: 'toolu_',
  /** A request for a title, say. */
  isAside: ({ tools }) => !tools?.length,
  results: ({ messages }) =>
    messages
      .flatMap((message) => message.content)
      .filter((part) => part.type === 'tool_result')
      .map((part) => [part.tool_use_id, textOf(part.content)]),
  events(id: string, call?: HostCall) {
    const usage = { input_tokens: 1, output_tokens: 1 };
    const content_block = call ? { type: 'tool_use', id, name: call.tool, input: {} } : { type: 'text', text: '' };
    const delta = call
      ? { type: 'input_json_delta', partial_json: JSON.stringify(call.args) }
      : { type: 'text_delta', text: 'Done.' };
    return [
      { type: 'message_start', message: { id: `msg_${id}`, role: 'assistant', model: 'scripted', content: [], usage } },
      { type: 'content_block_start', index: 0, content_block },
      { type: 'content_block_delta', index: 0, delta },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: call ? 'tool_use' : 'end_turn' }, usage },
      { type: 'message_stop' },
    ];
  },
};

const responsesApi = {
  idPrefix: 'call_',
  results: ({ input }) =>
    input.filter((item) => item.type?.endsWith('_call_output')).map((item) => [item.call_id, textOf(item.output)]),
  events(id: string, call?: HostCall) {
    return [
      { type: 'response.created', response: { id } },
      { type: 'response.output_item.done', item: responseItem(id, call) },
      { type: 'response.completed', response: { id } },
    ];
  },
};

function responseItem(call_id: string, call?: HostCall) {
  if (!call) return { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'Done.' }] };
  const { tool: name, namespace, args } = call;
  return typeof args === 'string'
    ? { type: 'custom_tool_call', call_id, name, input: args }
    : { type: 'function_call', call_id, name, namespace, arguments: JSON.stringify(args) };
}

const APIS = { '/v1/messages': messagesApi, '/v1/responses': responsesApi };

function sessionOf(script: HostScript) {
  return {
    waiting: Object.entries(script),
    /** What the model was told for each call. */
    told: {} as Record<string, string>,
    /** The text of each request so far. */
    requests: [] as string[],
    errors: [] as unknown[],
  };
}

/** Plays one script at a time. It is also the hosts' proxy, and refuses whatever is meant for anyone else. */
export async function startHostModel() {
  let session = sessionOf({});

  async function nextTurn(api, body): Promise<[string, HostCall?]> {
    if (api.isAside?.(body)) return ['aside'];
    session.requests.push(JSON.stringify(body));
    for (const [id, text] of api.results(body)) session.told[id.slice(api.idPrefix.length)] ??= text;
    const [name, call] = session.waiting.shift() ?? [`end${session.requests.length}`];
    try {
      await call?.before?.(session.told);
      return [name, call];
    } catch (error) {
      session.errors.push(error);
      return ['failed'];
    }
  }

  const server = createServer(async (request, response) => {
    const api = APIS[request.url.split('?')[0]];
    if (!api || request.method !== 'POST') return response.writeHead(404).end();
    const [name, call] = await nextTurn(api, await json(request));
    const events = api.events(api.idPrefix + name, call);
    response.setHeader('content-type', 'text/event-stream');
    return response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    play(script: HostScript) {
      session = sessionOf(script);
      return session;
    },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
