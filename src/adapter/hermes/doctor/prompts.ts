// What Guard can do in a given Hermes. A missing part is noted, and is no fault of the installation.
import * as v from 'valibot';
import { type Finding, limited, passed } from '../../setup/finding.ts';

/** What the plugin's seams.py found. */
export const Survey = v.object({ lacking: v.record(v.string(), v.array(v.string())), hooksCutOff: v.boolean() });

const BLOCKS = 'a confirm is blocked with a code for "guard approve"';
const CONSEQUENCES: Readonly<Record<string, string>> = {
  'terminal prompts': `in "hermes chat" ${BLOCKS}`,
  'chat prompts': `in gateway chats ${BLOCKS}`,
  'single prompts': 'it may ask again about a command that was just approved',
  confinement: 'its commands run unconfined under "enforce: auto", and are blocked under "required"',
  notices: "what it reports of a background job's output is not screened",
  reminders: 'pinned rules are repeated only when a turn starts and when a call is stopped',
  streams: 'streamed text is shown before it is masked (turn streaming off)',
  uploads: 'the files that a reply names are not uploaded',
};

export function judgePrompts({ lacking, hooksCutOff }: v.InferOutput<typeof Survey>): Finding {
  const limits = Object.entries(lacking)
    .filter(([, names]) => names.length > 0)
    .map(([feature, names]) => `This Hermes lacks ${names.join(', ')}, so ${CONSEQUENCES[feature]}.`);
  if (hooksCutOff) {
    limits.push(
      `This Hermes cuts hooks short, so inside execute_code ${BLOCKS}. For prompts there too, set plugins.hook_callback_timeout to 0.`,
    );
  }
  if (limits.length > 0) return limited('prompts', limits.join('\n'));
  return passed('prompts', 'Hermes has what Guard needs to prompt in its terminal and in chats.');
}
