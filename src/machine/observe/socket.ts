export interface Socket {
  readonly protocol: 'tcp' | 'udp';
  /** `listening` also for a UDP socket that takes packets from anyone. */
  readonly state: string;
  readonly local_address: string;
  readonly local_port: number;
  readonly peer_address: string | undefined;
  readonly peer_port: number | undefined;
  /** Workers can share one socket. Empty where it is another user's. */
  readonly pids: readonly number[];
}

export function isListening({ state }: Socket): boolean {
  return state === 'listening';
}

export function endpoint(address: string | undefined, port: number | undefined): string {
  return address?.includes(':') ? `[${address}]:${port}` : `${address}:${port}`;
}
