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
  let socket: Socket;
  // A gateway that is restarted connects again.
  server.on('connection', (newest) => {
    socket = newest;
    createInterface({ input: socket })
      .on('line', (line) => replies.push(JSON.parse(line)))
      .on('error', () => {}); // Killing the gateway resets the connection.
  });
  await Promise.race([
    once(server, 'connection'),
    exited.then(() => Promise.reject(new Error(`The gateway stopped:\n${errors}`))),
  ]);

  async function say(user: string, text: string, reply: RegExp) {
    const seen = replies.length;
    socket.write(`${JSON.stringify({ user, text })}\n`);
    const answered = () => {
      if (!replies.slice(seen).some((text) => reply.test(text))) throw new Error(`${replies.join('\n')}\n${errors}`);
    };
    await vi.waitFor(answered, { timeout: 90_000 });
  }

  return {
    say,
    async run(user: string, steps: Step[]) {
      const script = hermes.model.script(steps);
      const [results] = await Promise.all([script.results, say(user, script.prompt, /Finished script/)]);
      return results;
    },
    async kill() {
      gateway.kill('SIGKILL');
      await exited;
      socket.destroy();
      server.close();
    },
  };
}
