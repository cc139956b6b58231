import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Locations } from '../../core/locations.ts';
import type { Policy } from '../../policy/policy.ts';
import { runExpectations } from '../expectations.ts';
import { loadCandidate } from '../replay/candidate.ts';

/** A text of the policy, as Guard would load it. */
export interface Trial {
  readonly policy: Policy;
  /** For each of its tests, how it fails, if it does. */
  readonly failures: readonly (string | undefined)[];
}

/** Goes through a real file, so that what is tried is what would be saved. */
export function tryPolicy(text: string, locations: Locations): Trial {
  const folder = mkdtempSync(join(tmpdir(), 'guard-suggest-'));
  try {
    const file = join(folder, 'policy.yaml');
    writeFileSync(file, text);
    const failures = runExpectations({ ...locations, policy: file }, [locations.policy]).map(
      ({ passed, test, decision }) => (passed ? undefined : `${JSON.stringify(test)} would get ${decision}`),
    );
    return { policy: loadCandidate(file, locations), failures };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
