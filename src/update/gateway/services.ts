// systemd and launchd respawn a gateway that is merely killed, so theirs are stopped and started through them.
import { type SpawnSyncReturns, spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { cgroupOf, environmentOf, lineage, type Process } from '../../core/processes.ts';
import { clip, printable } from '../../core/text.ts';
import { UpdateError } from '../error.ts';
import type { Gateway, Service } from './record.ts';

/** Longer than a gateway may take to finish its conversations. */
const TIMEOUT_MS = 300_000;
const AT_WORK = ['active', 'activating', 'reloading', 'deactivating'];

type Profile = Pick<Gateway, 'profile' | 'home'>;

/** The service that runs the profile's gateway or, where none is alive, is about to respawn it. */
export function findService(profile: Profile, gateway: Process | undefined, userHome: string): Service | undefined {
  for (const [service, file] of hermesServices(profile, userHome)) {
    if (!existsSync(file)) continue;
    const main = mainPid(service);
    if (main === undefined) continue;
    // Every Hermes home gives its services the same names.
    if (gateway ? lineage(gateway.pid).includes(main) : namesHome(file, profile.home)) return service;
  }
  return gateway && usersOwnUnit(gateway);
}

/** Undefined when the service is stopped, and 0 between two runs. */
export function mainPid(service: Service): number | undefined {
  if (service.kind === 'launchd') {
    const { status, stdout } = run(['launchctl', 'print', `${service.domain}/${service.label}`]);
    return status === 0 ? Number(/^\s*pid = (\d+)/m.exec(stdout)?.[1] ?? 0) : undefined;
  }
  const { status, stdout } = run([...systemctl(service.scope), 'show', '--property=ActiveState,MainPID', service.unit]);
  if (status !== 0) return undefined;
  const property = (name: string): string => new RegExp(`^${name}=(.*)$`, 'm').exec(stdout)?.[1] ?? '';
  return AT_WORK.includes(property('ActiveState')) ? Number(property('MainPID')) : undefined;
}

export function control(service: Service, action: 'start' | 'stop'): void {
  // launchd fails when asked for what is already so.
  if (service.kind === 'launchd' && (mainPid(service) === undefined) === (action === 'stop')) return;
  const command = commandFor(service, action);
  const { status, stderr, error } = run(command);
  if (status === 0) return;
  const cause = printable(clip(error?.message ?? stderr.trim(), 300));
  throw new UpdateError(`"${command.join(' ')}" failed: ${cause}\nMend that, or ${action} the gateway yourself.`);
}

export function commandFor(service: Service, action: 'start' | 'stop'): [string, ...string[]] {
  if (service.kind === 'systemd') return [...systemctl(service.scope), action, service.unit];
  return action === 'stop'
    ? ['launchctl', 'bootout', `${service.domain}/${service.label}`]
    : ['launchctl', 'bootstrap', service.domain, service.plist];
}

/** What `hermes gateway install` may have made, each with the file that defines it. */
function hermesServices({ profile }: Profile, userHome: string): [Service, string][] {
  const suffix = profile === 'default' ? '' : `-${profile}`;
  const unit = `hermes-gateway${suffix}.service`;
  const label = `ai.hermes.gateway${suffix}`;
  const plist = join(userHome, 'Library/LaunchAgents', `${label}.plist`);
  return [
    [{ kind: 'systemd', scope: 'user', unit }, join(userHome, '.config/systemd/user', unit)],
    [{ kind: 'systemd', scope: 'system', unit }, join('/etc/systemd/system', unit)],
    [{ kind: 'launchd', domain: `gui/${process.getuid?.()}`, label, plist }, plist],
    [{ kind: 'launchd', domain: `user/${process.getuid?.()}`, label, plist }, plist],
  ];
}

/** A unit under any other name. It must run the gateway itself: a terminal or cron can be a service too. */
function usersOwnUnit({ pid }: Process): Service | undefined {
  const cgroup = cgroupOf(pid);
  if (!cgroup.endsWith('.service') || !environmentOf(pid)?.INVOCATION_ID) return undefined;
  const scope = cgroup.includes('/user@') ? 'user' : 'system';
  const service: Service = { kind: 'systemd', scope, unit: basename(cgroup) };
  return mainPid(service) === pid ? service : undefined;
}

function namesHome(file: string, home: string): boolean {
  const definition = readFileSync(file, 'utf8');
  return [`HERMES_HOME=${home}"`, `<string>${home}</string>`].some((setting) => definition.includes(setting));
}

function systemctl(scope: 'user' | 'system'): [string, ...string[]] {
  return ['systemctl', `--${scope}`, '--no-ask-password'];
}

function run([program, ...args]: [string, ...string[]]): SpawnSyncReturns<string> {
  // Under cron or su, nothing else tells systemctl where the user's manager listens.
  const env = { XDG_RUNTIME_DIR: `/run/user/${process.getuid?.()}`, ...process.env };
  return spawnSync(program, args, { env, input: '', encoding: 'utf8', timeout: TIMEOUT_MS });
}
