import { UpdateError } from '../error.ts';
import { type Environment, findEnvironment } from './find.ts';
import { run } from './run.ts';
import type { Site } from './site.ts';

/** Managed Hermes builds a new generation beside the old and selects it. Both steps need only the standard library. */
export async function syncManaged(site: Site, old: Environment): Promise<Environment> {
  const step = { purpose: "run Hermes's own dependency sync", cwd: site.repo, env: { HERMES_HOME: site.hermesRoot } };
  await run(old.python, ['-m', 'pm.cli', 'install'], step);
  // The first step may have deleted a classic environment. The second publishes the launchers.
  await run(selected(site).python, ['-m', 'hermes_cli.venv_sync', '--json'], step);
  return selected(site);
}

function selected(site: Site): Environment {
  const environment = findEnvironment(site);
  if (environment?.layout === 'managed') return environment;
  throw new UpdateError("Hermes's own dependency sync reported success, but selected no environment.");
}
