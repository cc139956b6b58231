// What HTTP clients have in common.
import { type Arg, concat, dropLead, guessOf, known, leadOf } from '../../arg.ts';
import { DOWNLOAD } from '../../stream.ts';
import type { Invocation } from '../invocation.ts';
import { use } from '../roles.ts';

const ONLY_FETCHES = /^(?:GET|HEAD|OPTIONS)$/i;

export function sends(run: Invocation): void {
  run.kinds.delete('inspect');
  run.kinds.add('publish');
}

export function useMethod(run: Invocation, method: Arg): void {
  if (!method.known || !ONLY_FETCHES.test(method.text)) sends(run);
  if (!method.known || /^DELETE$/i.test(method.text)) run.loses();
}

/** Reads the file that follows `marker`, as in `@body.json`. `settled` matches a start after which no marker counts. */
export function readMarkedFile(run: Invocation, arg: Arg, marker: RegExp, settled: RegExp): void {
  const lead = leadOf(arg);
  const length = marker.exec(lead)?.[0].length;
  if (length !== undefined) use(run, 'read', dropLead(arg, length));
  else if (!arg.known && arg.shape === 'any' && !settled.test(lead))
    run.unknownTarget('read', arg.text, 'this value cannot be known beforehand, and could name a file to send');
}

/** The answer goes to this file, so running the file later in the line runs a download. */
export function saveDownload(run: Invocation, file: Arg, folder?: Arg): void {
  if (file.text === '-' || /^\/dev\/(?:null|stdout|stderr)$/.test(file.text)) return;
  const path = folder ? concat([folder, file], '/') : file;
  if (run.kinds.delete('inspect')) run.kinds.add('edit');
  run.file('write', path);
  run.leaves(path, { type: 'file', content: DOWNLOAD });
}

/** Saves under the last part of the URL's path. */
export function saveUnderRemoteName(run: Invocation, url: Arg, folder?: Arg): void {
  const path = guessOf(url).replace(/^\w+:\/\/|[?#].*/gs, '');
  const name = /\/([^/]+)$/.exec(path.slice(path.lastIndexOf('/')))?.[1] ?? 'index.html';
  if (!url.known || /[{[%]/.test(name)) savesUnderUnknownName(run, url.text);
  saveDownload(run, known(name), folder);
}

export function savesUnderUnknownName(run: Invocation, text: string): void {
  run.unknownTarget('write', text, 'the name of the file that it saves cannot be known beforehand');
}
