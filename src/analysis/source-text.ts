import { closeSync, openSync, readSync } from 'node:fs';
import { isStream } from '../core/paths.ts';
import { type Arg, guessOf } from './arg.ts';
import type { Content, Stream } from './stream.ts';
import type { Survey } from './survey.ts';

/** The code that a shell or an interpreter is given. */
export type Source =
  /** Written out in the call itself. */
  | { readonly type: 'inline'; readonly text: string }
  /** In a file of the project's or the agent's. The text is missing when there is none to read. */
  | { readonly type: 'script'; readonly text: string | undefined }
  /** From somewhere that Guard cannot see. The text is whatever part of it is known. */
  | { readonly type: 'foreign'; readonly why: string; readonly text?: string };

/** Only this much of a script is searched. */
export const MAX_BYTES = 512 * 1024;
const MAX_COPIES = 8;

export function sourceOfStream(stream: Stream, survey: Survey): Source {
  const content = stream();
  if (content.type === 'file') return sourceOnDisk(content.path, survey, 0);
  if (content.type === 'text' && content.value.known) return { type: 'inline', text: content.value.text };
  if (content.type === 'terminal') return { type: 'foreign', why: 'it runs whatever is typed into it' };
  return { type: 'foreign', why: 'it runs code from a source that cannot be seen', text: knownPart(content) };
}

export function sourceOfFile(file: Arg, cwd: string | undefined, survey: Survey, stdin: Stream): Source {
  if (file.known && file.feeds) return sourceOfStream(file.feeds, survey);
  const path = file.known ? survey.locate(file.text, cwd) : undefined;
  if (path === undefined) return { type: 'script', text: undefined };
  if (/^\/dev\/stdin$|\/fd\/0$/.test(path.real)) return sourceOfStream(stdin, survey);
  if (isStream(path)) return { type: 'foreign', why: 'it runs code from a source that cannot be seen' };
  return sourceOnDisk(path.real, survey, 0);
}

/** What an earlier command of the line writes to the file counts instead of what is there now. */
function sourceOnDisk(real: string, survey: Survey, copies: number): Source {
  const written = copies < MAX_COPIES ? survey.planned.written(real)?.() : undefined;
  if (written?.type === 'download') return { type: 'foreign', why: 'it runs a file that this line downloads' };
  const copied =
    written?.type === 'file' && written.path !== real ? sourceOnDisk(written.path, survey, copies + 1) : undefined;
  if (copied?.type === 'foreign') return copied;
  const text =
    copied?.text ??
    (written && piecedTogether(written, survey)) ??
    quoteStart(survey.planned.original(real) ?? real, survey);
  return { type: 'script', text };
}

/** What can be seen of a file that was appended to, or put together from several. */
function piecedTogether(content: Content, survey: Survey): string | undefined {
  if (content.type !== 'opaque') return knownPart(content);
  const textOf = (part: Content): string | undefined =>
    part.type === 'file' ? quoteStart(part.path, survey) : piecedTogether(part, survey);
  return content.parts?.map(textOf).join('') || undefined;
}

function knownPart(content: Content): string | undefined {
  if (content.type === 'text') return guessOf(content.value);
  return content.type === 'some-lines' ? content.text : undefined;
}

/** The text of code that is about to be searched. If that is only its start, the call needs confirming. */
export function textToSearch({ type, text = '' }: Source, searcher: Pick<Survey, 'unsearched'>): string {
  // Decoding may have dropped a byte order mark.
  const isCutShort = type === 'script' && text.length > MAX_BYTES / 4 && Buffer.byteLength(text) >= MAX_BYTES - 3;
  if (isCutShort) searcher.unsearched(`a file is longer than ${MAX_BYTES / 1024} KiB`);
  return text;
}

/** For text that may end up in accesses, and so in messages. */
export function quoteStart(real: string, survey: Survey): string | undefined {
  survey.quotes(real);
  return readStart(real, survey);
}

/** Only a regular file is opened: a pipe or a device could block for ever. */
export function readStart(real: string, survey: Survey): string | undefined {
  const stats = survey.disk.stat(real);
  if (!stats?.isFile()) return undefined;
  let descriptor: number | undefined;
  try {
    descriptor = openSync(real, 'r');
    const buffer = Buffer.allocUnsafe(Math.min(stats.size, MAX_BYTES));
    return new TextDecoder().decode(buffer.subarray(0, readSync(descriptor, buffer)));
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
