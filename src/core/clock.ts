const sleeper = new Int32Array(new SharedArrayBuffer(4));

/** Milliseconds on a clock that never jumps. `performance.now` would do, but takes milliseconds to load. */
export function elapsedMs(): number {
  return process.uptime() * 1000;
}

export function sleep(milliseconds: number): void {
  Atomics.wait(sleeper, 0, 0, milliseconds);
}

/** How far clocks may disagree, or be corrected, without anyone minding. */
const DRIFT_MS = 5 * 60_000;

/** Something was made at this time, and the clock has since been set back. */
export function isStillToCome(time: number): boolean {
  return time > Date.now() + DRIFT_MS;
}

/** Whether a period of this length and end is under way. Setting the clock back must not stretch it. */
export function isRunning(end: number, lengthMs: number): boolean {
  return Date.now() < end && !isStillToCome(end - lengthMs);
}
