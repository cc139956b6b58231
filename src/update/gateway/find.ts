import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isProfileName } from '../../core/hermes-layout.ts';
import type { Locations } from '../../core/locations.ts';
import { cgroupOf, lineage } from '../../core/processes.ts';
import { UpdateError } from '../error.ts';
import { describeByHand } from './by-hand.ts';
import { type Gateway, nameOf } from './record.ts';
import { gatewayProcess, statusOf } from './runtime-files.ts';
import { commandFor, findService } from './services.ts';

type Profile = Pick<Gateway, 'profile' | 'home'>;

/** The gateways of every profile. It changes nothing, and refuses one that this user could not bring back. */
export function findGateways({ hermesRoot, userHome }: Pick<Locations, 'hermesRoot' | 'userHome'>): Gateway[] {
  return profilesIn(hermesRoot).flatMap((profile) => {
    const running = gatewayProcess(profile.home);
    const runner = findService(profile, running, userHome) ?? (running && describeByHand(running));
    if (!runner) return [];

    const uid = process.getuid?.();
    if (runner.kind === 'systemd' && runner.scope === 'system' && uid !== 0) {
      const advice = `Run "sudo ${commandFor(runner, 'stop').join(' ')}" first, and start it again afterwards.`;
      throw new UpdateError(`Only root can restart the ${nameOf(profile)}. ${advice}`);
    }
    if (runner.kind === 'hand' && running?.uid !== uid) {
      throw new UpdateError(`Another user runs the ${nameOf(profile)}. Stop it first, or update as that user.`);
    }
    const status = statusOf(profile.home);
    const isUp = status !== undefined && status.pid === running?.pid && status.isUp;
    return [{ ...profile, runner, was_up: isUp, platforms: isUp ? status.connected : [] }];
  });
}

/** Stopping a gateway kills all that it started, which would be the update itself. */
export function refuseInsideGateway({ hermesRoot }: Pick<Locations, 'hermesRoot'>): void {
  const isInside = (pid: number): boolean =>
    lineage(process.pid).includes(pid) ||
    // A detached child has left the family, but systemd still counts it in.
    (/\/hermes[^/]*\.service$/.test(cgroupOf(pid)) && cgroupOf(pid) === cgroupOf(process.pid));
  const gateways = profilesIn(hermesRoot).flatMap(({ home }) => gatewayProcess(home)?.pid ?? []);
  if (process.env._HERMES_GATEWAY === '1' || gateways.some(isInside)) {
    throw new UpdateError(
      "This command runs inside Hermes's gateway, and would be killed when the gateway stops. Run it from a terminal.",
    );
  }
}

function profilesIn(hermesRoot: string): Profile[] {
  const folder = join(hermesRoot, 'profiles');
  const names = existsSync(folder) ? readdirSync(folder).sort() : [];
  return [
    { profile: 'default', home: hermesRoot },
    ...names.filter(isProfileName).map((name) => ({ profile: name, home: join(folder, name) })),
  ];
}
