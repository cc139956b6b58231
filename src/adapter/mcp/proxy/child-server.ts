// A server that the proxy starts, and talks to on its standard streams.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { constants } from 'node:os';
import { resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { GuardError, hasCode, messageOf } from '../../../core/errors.ts';
import { expandHome } from '../../../core/locations.ts';
import { folderOf } from '../../../core/processes.ts';
import { printable } from '../../../core/text.ts';
import { jsonLines } from './json-lines.ts';
import { GRACE_MS, type Upstream } from './upstream.ts';

export async function startServer([program = '', ...args]: readonly string[], userHome: string): Promise<Upstream> {
  const child = spawn(program, args, { stdio: ['pipe', 'pipe', 'inherit'] });
  await once(child, 'spawn').catch((error: unknown) => {
    const cause = hasCode(error, 'ENOENT') ? 'there is no such program' : messageOf(error);
    throw new GuardError(printable(`cannot start ${program}: ${cause}`));
  });
  // Each write reports its own failure.
  child.stdin.on('error', () => {});
  const exited = new Promise<number>((done) =>
    child.once('exit', (code, signal) => done(signal ? 128 + constants.signals[signal] : (code ?? 1))),
  );
  const named = foldersAmong(args, userHome);

  const close = (signal?: NodeJS.Signals): void => {
    child.stdin.end();
    setTimeout(() => child.kill(signal ?? 'SIGTERM'), signal ? 0 : GRACE_MS).unref();
    setTimeout(() => child.kill('SIGKILL'), signal ? GRACE_MS : 2 * GRACE_MS).unref();
  };
  return {
    close,
    // Where there is no /proc, it is taken to have stayed where it was started.
    folders: () => [folderOf(child.pid ?? 0) ?? process.cwd(), ...named],
    send: (message) =>
      new Promise((done, fail) =>
        child.stdin.write(`${JSON.stringify(message)}\n`, (error) => (error ? fail(error) : done())),
      ),
    async listen(receive) {
      const read = async (): Promise<void> => {
        for await (const value of jsonLines(child.stdout)) receive(value);
      };
      try {
        // A process that the server left behind may hold its output open.
        await Promise.race([read(), exited.then(() => delay(GRACE_MS, undefined, { ref: false }))]);
      } finally {
        close();
        child.stdout.destroy();
        await exited;
      }
      return exited;
    },
  };
}

/** As in `server ~/code/shop` or `server --root=docs`. */
function foldersAmong(args: readonly string[], userHome: string): string[] {
  const values = args.map((arg) => arg.replace(/^-[\w-]+=/, '')).filter((value) => value !== '');
  return values.map((value) => resolve(expandHome(value, userHome))).filter(isFolder);
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}
