import { onTestFinished } from 'vitest';
import { type Home, type HomeOptions, makeHome } from './home.ts';

/** A home that lasts as long as the running test. */
export function homeForTest(options?: HomeOptions): Home {
  const home = makeHome(options);
  onTestFinished(home.remove);
  return home;
}

/** A policy of these rules, each the inside of a YAML mapping. They get the ids `a`, `b` and so on. */
export function rules(...entries: string[]): string {
  return `rules:\n${entries.map((entry, index) => `  - { id: ${String.fromCharCode(97 + index)}, ${entry} }\n`).join('')}`;
}

const CALLS = {
  read: (path: string) => ['read_file', { path }],
  write: (path: string) => ['write_file', { path, content: 'text' }],
  patch: (path: string) => ['patch', { path, old_string: 'a', new_string: 'b' }],
  fetch: (url: string) => ['web_extract', { urls: [url] }],
  run: (command: string) => ['terminal', { command }],
  tool: (name: string) => [name, {}],
};

/** The call that `read .env` or `fetch example.com` stands for. */
export function callFor(home: Home, request: string, caller = {}) {
  const [verb, ...target] = request.split(' ');
  return home.call(...CALLS[verb](target.join(' ')), caller);
}

/** The verdict and its rule, as in `deny env-files`. */
export function outcome(home: Home, request: string, caller = {}): string {
  const { verdict, rule } = home.judge.check(callFor(home, request, caller));
  return `${verdict} ${rule}`;
}
