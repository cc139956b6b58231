import { Anchors } from '../../core/anchors.ts';
import type { Caller } from '../../core/call.ts';
import { expandHome } from '../../core/locations.ts';
import { canonicalise, type ResolvedPath } from '../../core/paths.ts';
import type { Decision } from '../../gate/decision.ts';
import type { Judge } from '../../gate/judge.ts';
import { APPROVED, approvedFiles, openFolders, permitFor, runsCode } from './approval.ts';
import { Assessor } from './assessor.ts';
import { protectBuiltins } from './builtins.ts';
import { cacheVariables, makeCacheFolder } from './caches.ts';
import type { Confinement } from './confinement.ts';
import { loanFor } from './credentials.ts';
import { withheldVariables } from './environment.ts';
import { findLandmarks } from './landmarks.ts';
import { Layout } from './layout.ts';
import { commandsOf } from './let-through.ts';
import { mayUseNetwork } from './network.ts';
import { projectSettingsGlobs, sealProjectSettings } from './project-settings.ts';
import { pushTargets } from './remotes.ts';
import { runtimePaths } from './system.ts';
import { gitSettings, makeInstallTargets } from './targets.ts';
import { whyUnconfined } from './unconfined.ts';

const NEEDED = 'builtin:sandbox';
const ROOT: ResolvedPath = { real: canonicalise('/'), spelt: canonicalise('/'), type: 'folder', folds: false };

export interface ConfineOptions {
  /** The decision on the call, once it is allowed or approved. The command gets what that covers. */
  readonly decision?: Decision | undefined;
  /** The environment that the command would get. By default, that of this process. */
  readonly env?: NodeJS.ProcessEnv | undefined;
  /** What the host needs to run the command at all, such as the folder of its shell snapshot. */
  readonly readable?: readonly string[] | undefined;
  readonly writable?: readonly string[] | undefined;
}

/** Compiles the policy for one command, whatever `enforce` says. If it throws, the command must not run. */
export function confine(judge: Judge, caller: Caller, cwd: string, options: ConfineOptions = {}): Confinement {
  const { decision, env = process.env, readable = [], writable = [] } = options;
  const reason = whyUnconfined(decision);
  if (reason !== undefined) return { type: 'unconfined', reason };

  const { userHome, hermesRoot } = judge.locations;
  const caches = makeCacheFolder(judge.locations, caller.channel);
  const targets = commandsOf(decision).flatMap((command) => makeInstallTargets(command, env, userHome));
  const [assessor, given] = assessorFor(judge, caller, { decision, env, targets });
  const real = (path: string): string => assessor.resolve(path)?.real ?? path;
  const [here, temp] = [real(cwd), real('/tmp')];

  // What the policy says.
  const layout = new Layout(assessor);
  const wide = [userHome, hermesRoot, temp].map(real);
  const settings = projectSettingsGlobs(assessor, commandsOf(decision));
  for (const path of ['/', here, ...wide, ...given, ...findLandmarks(assessor, here, wide, settings)])
    layout.assess(path);
  const holders = protectBuiltins(layout, assessor, targets.map(real), real(userHome));
  sealProjectSettings(layout, settings, here);
  layout.simplify();

  // What this call was approved for.
  const loan = loanFor(decision);
  openFolders(decision, layout, assessor, holders);
  for (const file of loan.files) layout.reveal(expandHome(file, userHome), APPROVED);

  // What any command needs.
  if (layout.around(temp).reach === 'hidden') layout.set(temp, 'scratch', NEEDED);
  for (const path of readable) layout.reveal(path, NEEDED);
  for (const path of [caches, ...writable]) layout.set(path, 'writable', NEEDED);
  const { reach, rule } = layout.around(here);
  if (reach === 'hidden' || reach === 'scratch') layout.set(here, 'hidden', rule);
  const hasTemp = ['writable', 'scratch'].includes(layout.around(real(env.TMPDIR || temp)).reach);

  return {
    type: 'confined',
    regions: layout.regions(),
    withheld: withheldVariables(env, [...assessor.policy.parts.passedVariables, ...loan.variables]),
    variables: { ...cacheVariables(caches), ...(hasTemp ? {} : { TMPDIR: caches }) },
    network: mayUseNetwork(assessor, decision),
    sockets: loan.variables.includes('SSH_AUTH_SOCK') && env.SSH_AUTH_SOCK ? [env.SSH_AUTH_SOCK] : [],
  };
}

interface Needs {
  readonly decision: Decision | undefined;
  readonly env: NodeJS.ProcessEnv;
  readonly targets: readonly string[];
}

/** The policy with the live grants and with grants for this command alone, and the paths that the latter name. */
function assessorFor(judge: Judge, caller: Caller, { decision, env, targets }: Needs): [Assessor, string[]] {
  const { policy, grants } = judge.inForce();
  const { userHome } = judge.locations;
  const anchors = new Anchors(userHome);
  const real = (paths: readonly string[]): string[] => paths.map((path) => anchors.real(path, true));
  const commands = commandsOf(decision);
  const confirmRules = policy.parts.rules.filter(({ effect }) => effect === 'confirm').map(({ id }) => id);
  const remotes = commands.some(runsCode) ? [] : commands.flatMap((command) => pushTargets(command, userHome));
  const held = [...grants.lasting(caller), ...approvedFiles(decision, anchors)];
  const readsAnywhere = new Assessor(caller, policy, held, []).ruleOn('read', ROOT).verdict === 'allow';
  const given = [
    permitFor(readsAnywhere ? [] : real(runtimePaths(env, userHome)), ['read'], [], anchors),
    permitFor(real(remotes), ['read', 'write'], [], anchors),
    permitFor(real(targets), ['read', 'write'], [], anchors),
    permitFor(commands.some(runsCode) ? [] : gitSettings(commands), ['write'], confirmRules, anchors),
  ];
  return [
    new Assessor(caller, policy, held, given),
    given.flatMap(({ scope }) => scope.globs?.map(({ base }) => base) ?? []),
  ];
}
