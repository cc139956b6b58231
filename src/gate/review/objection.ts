// Which accesses the Watcher has a say in, and what its opinion does to them.
import type { Access } from '../../core/access.ts';
import type { Finding } from '../decision.ts';
import type { Objection, Screening } from '../objection.ts';

/** Any other tool may change or send something. */
const LOOKING_TOOLS = new Set([
  ...['session_search', 'skill_view', 'kanban_show', 'kanban_list'],
  ...['browser_back', 'browser_get_images', 'browser_scroll', 'browser_snapshot', 'browser_vision'],
]);
const ASK_THE_USER = 'Tell the user what you meant to do. After their next message it is reviewed afresh.';

/** Any request to a host sends something, if only its URL. */
function changesOrSends(access: Access): boolean {
  if (access.type === 'command') return access.kind !== 'inspect';
  if (access.type === 'tool') return !LOOKING_TOOLS.has(access.names[0]);
  return access.action !== 'read';
}

export function reviewable(findings: readonly Finding[]): Finding[] {
  return findings.filter(({ access }) => changesOrSends(access));
}

export function watcherObjections({ call: { opinion }, findings }: Screening): Objection[] {
  const about = reviewable(findings);
  if (opinion === undefined || opinion.verdict === 'allow' || about.length === 0) return [];
  const { verdict, failed } = opinion;
  const reason = `the Watcher ${failed ? 'could not review it' : 'objects'}: ${opinion.reason.replace(/\.$/, '')}`;
  return [{ verdict, rule: 'builtin:watcher', reason, advice: verdict === 'deny' ? ASK_THE_USER : undefined, about }];
}
