import { BaseSequencer, type TestSpecification } from 'vitest/node';

const SLOW = ['e2e/update.', 'install/package.', 'update/kill.', 'e2e/', 'update/', 'install/'];

function rank({ moduleId, project }: TestSpecification): number {
  // A worker is only used again for the very next file, so those that share one must follow each other.
  if (!project.config.isolate) return SLOW.length + 1;
  const index = SLOW.findIndex((start) => moduleId.includes(`/test/${start}`));
  return index < 0 ? SLOW.length : index;
}

/** No worker is left alone with a long file at the end. A fresh clone has no earlier times to go by. */
export class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}
