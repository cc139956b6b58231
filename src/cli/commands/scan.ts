import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Command } from 'commander';
import { GuardError, hasCode, messageOf } from '../../core/errors.ts';
import { type LocationOptions, localChannel, locate } from '../../core/locations.ts';
import { printable } from '../../core/text.ts';
import type { Masker } from '../../screen/secrets/masker.ts';
import { withExamples, withLocations } from '../options.ts';
import { warn, write } from '../output.ts';

interface ScanOptions extends LocationOptions {
  readonly channel?: string;
}

const MAX_MEGABYTES = 64;

export function registerScan(program: Command): void {
  const command = program
    .command('scan')
    .summary('print a file with its secrets masked')
    .description('Print a file with its secrets masked. Secrets and planted instructions are listed on stderr.')
    .argument('[file]', 'the file (default, or "-": stdin)')
    .option('--channel <name>', 'the channel whose denied files count (default: $HERMES_GUARD_CHANNEL or cli)')
    .action(scan);
  withExamples(withLocations(command), 'guard scan server.log > to-share.log', 'npm test 2>&1 | guard scan');
}

async function scan(operand: string | undefined, options: ScanOptions): Promise<void> {
  const file = operand === '-' ? undefined : operand;
  const label = printable(file ?? 'stdin');
  const text = await readText(file, label);
  const { scanText } = await import('../../screen/scan.ts');
  const { masked, findings } = scanText(text, await maskerOf(file, options));
  write('stderr', findings.map(({ line, what }) => `${label}:${line}: ${what}\n`).join(''));
  write('stdout', masked);
}

/** The agent gets no known values: with them, it could try guesses by the million and leave no trace in the log. */
async function maskerOf(file: string | undefined, options: ScanOptions): Promise<Masker> {
  const { signOfAgent } = await import('../../core/agent.ts');
  const sign = signOfAgent();
  if (sign) {
    warn(`${sign}, so only token shapes are masked here, not the values in denied files`);
    const { Masker } = await import('../../screen/secrets/masker.ts');
    return new Masker();
  }
  const { Judge } = await import('../../gate/judge.ts');
  const { secretsFor } = await import('../../gate/secrets/known.ts');
  const channel = options.channel?.trim().toLowerCase() || localChannel();
  const otherCwds = file === undefined ? [] : [dirname(resolve(file))];
  return secretsFor(new Judge(locate(options)), { channel, cwd: process.cwd(), otherCwds }).masker;
}

/** Other encodings are refused: a secret in one would pass unseen. */
async function readText(file: string | undefined, label: string): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of file === undefined ? process.stdin : createReadStream(file)) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > MAX_MEGABYTES * 2 ** 20) throw new GuardError(`it is larger than ${MAX_MEGABYTES} MB`);
    }
  } catch (error) {
    const cause = hasCode(error, 'ENOENT') ? 'there is no such file' : printable(messageOf(error));
    throw new GuardError(`cannot scan ${label}: ${hasCode(error, 'EISDIR') ? 'it is a folder' : cause}`);
  }
  const bytes = Buffer.concat(chunks);
  if (!isUtf8(bytes)) throw new GuardError(`cannot scan ${label}: it is not UTF-8 text; iconv can convert it`);
  return bytes.toString();
}
