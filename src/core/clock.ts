const sleeper = new Int32Array(new SharedArrayBuffer(4));

/** Milliseconds on a clock that never jumps. `performance.now` would do, but takes milliseconds to load. */
export function elapsedMs(): number {
  return process.uptime() * 1000;
}

export function sleep(milliseconds: number): void {
  Atomics.wait(sleeper, 0, 0, milliseconds);
}
