import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { GuardError } from '../../../core/errors.ts';
import type { Health, HermesChecks, HermesTarget } from '../../../core/hermes-checks.ts';
import { printable } from '../../../core/text.ts';
import { proveGuarded } from '../doctor/proof.ts';
import { type Profile, selectProfiles } from '../install/profiles.ts';
import { inHermes } from './in-hermes.ts';

/** The first import compiles all of Hermes, and a migration may rebuild a large search index. */
const TIMEOUTS_MS = { health: 180_000, migrate: 900_000 };

export function hermesChecks(timeoutsMs = TIMEOUTS_MS): HermesChecks {
  return {
    health: (target) => health(target, timeoutsMs.health),
    migrate: (target) => migrate(target, timeoutsMs.migrate),
  };
}

async function health({ python, hermesRoot }: HermesTarget, timeoutMs: number): Promise<Health> {
  const faults = await importFaults(python, timeoutMs);
  const guarded: string[] = [];
  for (const { name, locations } of profilesIn(hermesRoot)) {
    const finding = existsSync(locations.plugin)
      ? proveGuarded({ python, hermesHome: locations.hermesHome, timeoutMs }).finding
      : { ok: false, message: 'The plugin is not installed.' };
    if (finding.ok) guarded.push(name);
    else faults.push(printable(`Guard does not protect the profile ${name}: ${finding.message}`));
  }
  return { faults, guarded };
}

/** Importing Hermes rewrites .env and asks secret stores, so it gets an empty home, outside the real one. */
async function importFaults(python: string, timeoutMs: number): Promise<string[]> {
  const hermesHome = mkdtempSync(join(tmpdir(), 'guard-health-'));
  try {
    const { faults } = await inHermes({ name: 'imports', python, hermesHome, timeoutMs });
    return faults.map((fault) => fault.replaceAll(hermesHome, '$HERMES_HOME'));
  } finally {
    rmSync(hermesHome, { recursive: true, force: true, maxRetries: 3 });
  }
}

async function migrate({ python, hermesRoot }: HermesTarget, timeoutMs: number): Promise<string[]> {
  const all: string[] = [];
  for (const { name, locations } of profilesIn(hermesRoot)) {
    const { faults, warnings } = await inHermes({
      name: 'migrate',
      python,
      hermesHome: locations.hermesHome,
      timeoutMs,
    });
    if (faults.length > 0) throw new GuardError(`Hermes could not migrate the profile ${name}: ${faults.join('; ')}`);
    all.push(...warnings.map((warning) => `Profile ${name}: ${warning}`));
  }
  return all;
}

function profilesIn(hermesRoot: string): Profile[] {
  return existsSync(hermesRoot) ? selectProfiles({ hermesHome: hermesRoot }) : [];
}
