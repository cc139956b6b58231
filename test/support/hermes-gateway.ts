// Hermes's real gateway, with a stub chat platform named `stubchat`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { vi } from 'vitest';
import type { Hermes } from './hermes.ts';
import type { Step } from './hermes-model.ts';

/** For `setUpHermes`. */
export const GATEWAY_CONFIG = `plugins:
  enabled: [stub_chat]
platforms: {stubchat: {enabled: true}}
platform_toolsets: {stubchat: [file, terminal, delegation, code_execution]}
`;

export const PROMPT = /^\[buttons\]|requires approval/;

export async function startGateway(hermes: Hermes) {
  const stub = fileURLToPath(new URL('stub_chat', import.meta.url));
  cpSync(stub, join(hermes.hermesHome, 'plugins/stub_chat'), { recursive: true });
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const gateway = spawn(join(hermes.venv, 'bin/hermes'), ['gateway', 'run'], {
    cwd: hermes.home,
    env: {
      ...hermes.env,
      STUB_CHAT_PORT: server.address().port,
      GATEWAY_ALLOW_ALL_USERS: 'true',
      HERMES_GUARD_CHANNEL: 'laptop',
    },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let errors = '';
  gateway.stderr.on('data', (chunk) => {
    errors += chunk;
  });
  const exited = once(gateway, 'exit');
  const replies: string[] = [];
  const handled = new Set<string>();
  let socket: Socket;
  // A gateway that is restarted connects again.
  server.on('connection', (newest) => {
    socket = newest;
    createInterface({ input: socket })
      .on('line', (line) => {
        const sent = JSON.parse(line);
        if (sent.handled === undefined) replies.push(sent);
        else handled.add(sent.handled);
        // A message that comes during start-up is handled twice: it is put aside, and later answered.
        if (/Finished script/.test(sent)) handled.clear();
      })
      .on('error', () => {}); // Killing the gateway resets the connection.
  });
  await Promise.race([
    once(server, 'connection'),
    exited.then(() => Promise.reject(new Error(`The gateway stopped:\n${errors}`))),
  ]);

  /** Waits for a reply, and returns it. */
  function hear(reply: RegExp, seen = replies.length): Promise<string> {
    const answered = () => {
      const found = replies.slice(seen).find((text) => reply.test(text));
      if (!found) throw new Error(`No ${reply} in:\n${replies.slice(seen).join('\n')}\n${errors}`);
      return found;
    };
    return vi.waitFor(answered, { timeout: 90_000 });
  }

  /** `sender` is a user in their own chat, or `USER#THREAD` in a thread that all share. */
  function say(sender: string, text: string, reply: RegExp): Promise<string> {
    const [user, thread] = sender.split('#');
    socket.write(`${JSON.stringify({ user, thread, text })}\n`);
    return hear(reply);
  }

  /** `answer` is given the turn's first approval prompt. */
  async function run(sender: string, steps: Step[], answer?: (prompt: string) => unknown) {
    const script = hermes.model.script(steps);
    const answered = answer && hear(PROMPT).then(answer);
    const [results] = await Promise.all([script.results, say(sender, script.prompt, /Finished script/), answered]);
    // The next message would interrupt a turn that is not over. Another chat's reply can clear the mark: then go on.
    await vi.waitUntil(() => handled.has(script.prompt), { timeout: 5000, interval: 10 }).catch(() => {});
    return results;
  }

  return {
    say,
    hear,
    /** Waits until all is sent that follows from a message: a streamed reply comes before its turn is over. */
    settle: (text: string) => vi.waitUntil(() => handled.has(text), { timeout: 90_000 }),
    run,
    replies,
    press: (button: string) => socket.write(`${JSON.stringify({ button })}\n`),
    async kill() {
      gateway.kill('SIGKILL');
      await exited;
      socket.destroy();
      server.close();
    },
  };
}
