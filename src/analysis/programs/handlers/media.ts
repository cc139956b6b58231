import type { Arg } from '../../arg.ts';
import type { Invocation } from '../invocation.ts';
import { use } from '../roles.ts';

/** Others, such as `concat` and `lavfi`, open what their input names. */
const PLAIN_FORMAT = /^(?:mp[34]|wav|flac|ogg|webm|matroska|mov|gif|null|rawvideo|s16le)$/;
/** Others, such as `movie` and `drawtext`, open files. */
const PLAIN_FILTER =
  /^(?:\[[\w:]+\])*(?:scale|crop|pad|fps|format|[hv]flip|transpose|setpts|setsar|a?trim|a?fade|volume|atempo|overlay|split|palettegen|paletteuse)(?:[=[]|$)/;
/** A protocol, a numbered series or a playlist: each stands for files other than the one named. */
const INDIRECT = /[:%]|\.(?:m3u8?|mpd|ffconcat)$/i;

function useMedia(run: Invocation, role: 'read' | 'write', arg: Arg): void {
  if (role === 'read' && /^https?:\/\//.test(arg.text)) use(run, 'url', arg);
  else if (INDIRECT.test(arg.text)) run.unknownTarget(role, arg.text, 'the files that it stands for are not known');
  else use(run, role, arg);
}

function judgeInputs(run: Invocation, inputs: readonly Arg[]): void {
  for (const input of inputs) useMedia(run, 'read', input);
  if (!run.values('-f').every(({ known, text }) => known && PLAIN_FORMAT.test(text)))
    run.notUnderstood('this format may open other files');
}

export function ffprobe(run: Invocation): void {
  judgeInputs(run, [...run.values('-i'), ...run.operands]);
}

export function ffmpeg(run: Invocation): void {
  judgeInputs(run, run.values('-i'));
  for (const output of run.operands) useMedia(run, 'write', output);
  const isPlain = ({ known, text }: Arg): boolean =>
    known && text.split(/[,;]/).every((filter) => PLAIN_FILTER.test(filter.trim()));
  if (!run.values('-vf').every(isPlain)) run.notUnderstood('this filter may open other files');
}

/** The program expands `~`, variables and fields in the name. A field in its last part cannot change the folder. */
export function videoDownload(run: Invocation): void {
  for (const { text } of run.values('--output'))
    if (/[~$:]|%.*\//.test(text)) run.unknownTarget('write', text, 'its target cannot be known beforehand');
}
