import * as v from 'valibot';

const Systemd = v.object({ kind: v.literal('systemd'), scope: v.picklist(['user', 'system']), unit: v.string() });
const Launchd = v.object({ kind: v.literal('launchd'), domain: v.string(), label: v.string(), plist: v.string() });
const ByHand = v.object({
  kind: v.literal('hand'),
  cwd: v.optional(v.string()),
  /** What it was started with, where the system tells. It can hold tokens: never print it. */
  env: v.optional(v.record(v.string(), v.string())),
});

/** A gateway that was running, with all that is needed to bring it back. Show only `profile` and `runner.kind`. */
export const Gateway = v.object({
  profile: v.string(),
  home: v.string(),
  runner: v.variant('kind', [Systemd, Launchd, ByHand]),
  /** False for one that was still starting, or that its service kept respawning. */
  was_up: v.boolean(),
  /** The chat platforms that it was connected to. */
  platforms: v.array(v.string()),
});

export type Gateway = v.InferOutput<typeof Gateway>;
export type Service = v.InferOutput<typeof Systemd> | v.InferOutput<typeof Launchd>;
export type ByHand = v.InferOutput<typeof ByHand>;

export function nameOf({ profile }: Pick<Gateway, 'profile'>): string {
  return `gateway of profile "${profile}"`;
}
