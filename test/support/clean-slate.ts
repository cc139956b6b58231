// For files that share a worker: what one has faked does not reach the next.
import { afterAll, vi } from 'vitest';

afterAll(() => {
  vi.useRealTimers().unstubAllEnvs().unstubAllGlobals().restoreAllMocks();
});
