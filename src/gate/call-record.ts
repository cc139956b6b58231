import type { Call } from '../core/call.ts';

/** What the log keeps of a terminal call, so that it can be analysed again under another policy. */
export interface ShellRecord {
  readonly command: string;
  readonly workdir: string | undefined;
  readonly other_cwds: readonly string[] | undefined;
  readonly home: string | undefined;
  readonly remote: boolean | undefined;
}

/** As with the words of a logged command, inline code and file contents stay out. */
const MAX_LENGTH = 200;
/** Further lines, a here-string, or a variable, which often holds a credential. */
const MAY_BE_PRIVATE = /\n|<<|(?:^|[\s;&|("'`])[A-Za-z_]\w*\+?=/;

/** Other calls, and lines that are long or may be private, are known by their accesses alone. */
export function shellRecordOf({ tool, args, otherCwds, home, remote }: Call): ShellRecord | undefined {
  const { command, workdir } = args ?? {};
  if (tool !== 'terminal' || typeof command !== 'string') return undefined;
  const folder = typeof workdir === 'string' ? workdir : undefined;
  if (Math.max(command.length, folder?.length ?? 0) > MAX_LENGTH || MAY_BE_PRIVATE.test(command)) return undefined;
  return { command, workdir: folder, other_cwds: otherCwds?.length ? otherCwds : undefined, home, remote };
}
