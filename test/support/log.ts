const TIME = '2026-04-17T12:00:00.000Z';

/** A logged terminal call with one access. */
export function decision({ command = 'git push', decision = 'confirm', rule = 'ask', ...more } = {}) {
  const accesses = [{ action: 'execute', command, decision, rule }];
  return { time: TIME, event: 'decision', decision, rule, channel: 'cli', tool: 'terminal', accesses, ...more };
}

export function approval(more = {}) {
  const { rule, accesses } = decision();
  const answer = { code: 'k7m2', by: 'telegram:1001', via: 'chat', lifetime: 'once', grants: ['grant-1'] };
  return { time: TIME, event: 'approve', channel: 'telegram', rule, accesses, ...answer, ...more };
}

export function logLines(...entries: object[]): string {
  return entries.map((entry) => `${JSON.stringify(entry)}\n`).join('');
}
