// The proof that a given Hermes is guarded, made with its own Python and its own plugin loader.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import * as v from 'valibot';
import { hasCode } from '../../../core/errors.ts';
import { POLICY_FILE } from '../../../core/locations.ts';
import { clip } from '../../../core/text.ts';
import { type Finding, failed, passed } from '../../setup/finding.ts';
import { lastLine, oneLine } from '../../setup/program-output.ts';
import { PLUGIN_NAME } from '../install/config-text.ts';
import { judgePrompts, Survey } from './prompts.ts';

const RULE = 'builtin:guard-files';

const Answer = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    plugin: v.nullable(v.object({ enabled: v.boolean(), error: v.nullable(v.string()) })),
    /** The message that blocked each call, if one did. */
    denied: v.nullable(v.string()),
    harmless: v.nullable(v.string()),
    prompts: v.nullable(Survey),
    settings: v.record(v.string(), v.string()),
  }),
);
type Answer = v.InferOutput<typeof Answer>;

export interface ProofRequest {
  readonly python: string;
  readonly hermesHome: string;
  readonly timeoutMs?: number | undefined;
  /** Also find out whether Guard can prompt, which loads much more of Hermes. */
  readonly survey?: boolean;
}

export interface Proof {
  readonly finding: Finding;
  /** Absent when the plugin did not load. */
  readonly prompts?: Finding | undefined;
  /** The variables that name Guard's files, as Hermes has them after reading the profile's `.env`. */
  readonly settings: Readonly<Record<string, string>>;
}

export function proveGuarded({ python, hermesHome, timeoutMs = 60_000, survey }: ProofRequest): Proof {
  const args = [PLUGIN_NAME, POLICY_FILE, ...(survey ? ['--survey'] : [])];
  const run = spawnSync(python, ['-E', join(__dirname, 'probe.py'), ...args], {
    cwd: hermesHome,
    env: { ...process.env, HERMES_HOME: hermesHome, HERMES_DISABLE_LAZY_INSTALLS: '1' },
    stdio: ['ignore', 'pipe', 'pipe'],
    encoding: 'utf8',
    timeout: timeoutMs,
    killSignal: 'SIGKILL',
  });
  const answer = v.safeParse(Answer, lastLine(run.stdout));
  if (answer.success) {
    const { prompts, settings } = answer.output;
    return { finding: judge(answer.output), prompts: prompts ? judgePrompts(prompts) : undefined, settings };
  }

  if (hasCode(run.error, 'ETIMEDOUT')) {
    const problem = `Hermes's plugins gave no answer within ${timeoutMs / 1000} s.`;
    return { finding: failed('proof', problem, 'Look for a plugin that hangs, or raise --timeout.'), settings: {} };
  }
  const cause = run.error?.message ?? (clip(lastLine(run.stderr), 300) || 'it gave no answer');
  const fix = "Name the Python of Hermes's virtual environment with --python, or repair Hermes.";
  return { finding: failed('proof', `${python} could not run Hermes's plugin loader: ${cause}`, fix), settings: {} };
}

function judge({ plugin, denied, harmless, settings }: Answer): Finding {
  const reinstall = 'Run "guard install".';
  if (!plugin && settings.HERMES_SAFE_MODE) {
    const fix = "Take HERMES_SAFE_MODE out of the environment and the profile's .env.";
    return failed('proof', 'Hermes is in safe mode, which loads no plugins.', fix);
  }
  if (!plugin) return failed('proof', 'Hermes does not find the plugin.', reinstall);
  if (!plugin.enabled) return failed('proof', `Hermes did not load the plugin: ${plugin.error}`, reinstall);
  if (denied === null) return failed('proof', 'Hermes let a write to the policy file through.', reinstall);
  // A plugin whose child is broken blocks everything, which proves nothing about the policy.
  if (!denied.includes(RULE)) {
    const problem = `A write to the policy file was blocked, but not by its rule: ${oneLine(denied)}`;
    return failed('proof', problem, 'Mend what that message names, or run "guard install".');
  }
  if (harmless !== null) {
    return failed('proof', `The harmless tool todo was blocked: ${oneLine(harmless)}`, 'Mend what that message names.');
  }
  return passed('proof', `Hermes blocked a write to the policy file (${RULE}) and let todo pass.`);
}
