import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';

export const YES = { action: 'accept', content: { approve: true } };

export const codeIn = (text: string) => /guard approve (\w+)/.exec(text)?.[1];

/** The SDK's client. With `person`, it can show questions. */
export async function connect(transport, person?: (question: string) => unknown) {
  const client = new Client({ name: 'test', version: '1' }, { capabilities: person ? { elicitation: {} } : {} });
  if (person) client.setRequestHandler(ElicitRequestSchema, ({ params }) => person(params.message));
  await client.connect(transport);
  const call = async (name: string, args: object, wantsError: boolean): Promise<string> => {
    const { content, isError = false } = await client.callTool({ name, arguments: args });
    if (isError !== wantsError) throw new Error(`${name} answered: ${content[0].text}`);
    return content[0].text;
  };
  return {
    client,
    use: async (name: string, args = {}) => JSON.parse(await call(name, args, false)),
    stopped: (name: string, args = {}) => call(name, args, true),
  };
}
