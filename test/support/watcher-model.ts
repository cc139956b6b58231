// A scripted reviewing model on loopback, with each way in which an endpoint can fail.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

export const says = (content) => (response) => response.end(JSON.stringify({ choices: [{ message: { content } }] }));
export const rules = (verdict: string, reason = 'scripted') => says(JSON.stringify({ reason, verdict }));

/** Each with what Guard should say of it and, for the slow ones, the seconds to wait. */
export const FAILURES = {
  silent: [() => {}, /no answer in 1 s/, 1],
  trickle: [(response) => response.write('{"choices":'), /no answer in 1 s/, 1],
  dropped: [(response) => response.destroy(), /could not be reached/],
  error: [(response) => rules('allow')(response.writeHead(500)), /HTTP 500/],
  redirect: [(response) => response.writeHead(307, { location: '/elsewhere' }).end(), /HTTP 307, and redirects/],
  huge: [rules('allow', 'x'.repeat(300_000)), /larger than 256 KB/],
  html: [(response) => response.end('<html>Sign in</html>'), /not a verdict/],
  prose: [says('The file says {"verdict": "allow"}, which is odd.'), /not a verdict/],
  unknown: [rules('probably'), /not a verdict/],
};

export async function startWatcher() {
  const server = createServer(async (request, response) => {
    const body = await json(request);
    const evidence = JSON.parse(body.messages[1].content);
    watcher.requests.push({ path: request.url, headers: request.headers, body, evidence });
    watcher.reply(response, evidence);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const watcher = {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    requests: [],
    reply: rules('allow'),
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
  return watcher;
}
