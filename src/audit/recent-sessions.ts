import { existsSync, readFileSync } from 'node:fs';
import { isRecord } from '../core/text.ts';

export interface RecentSession {
  readonly sessionId: string;
  readonly channel: string;
  readonly user: string | undefined;
  readonly time: string;
}

const MAX_SESSIONS = 5;

/** The last few sessions that made a call on one of these channels, the newest first. */
export function recentSessions(file: string, channels: readonly string[]): RecentSession[] {
  const sessions = new Map<string, RecentSession>();
  for (const line of existsSync(file) ? readFileSync(file, 'utf8').split('\n').reverse() : []) {
    const { event, session_id: sessionId, channel, user, time } = parseLine(line);
    if (event !== 'decision' || typeof sessionId !== 'string' || typeof channel !== 'string') continue;
    if (sessions.has(sessionId) || !(channels.includes(channel) || channels.includes('*'))) continue;
    sessions.set(sessionId, {
      sessionId,
      channel,
      user: typeof user === 'string' ? user : undefined,
      time: String(time),
    });
    if (sessions.size === MAX_SESSIONS) break;
  }
  return [...sessions.values()];
}

/** A full disk can leave half a line. */
function parseLine(line: string): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(line);
    return isRecord(value) ? value : {};
  } catch {
    return {};
  }
}
