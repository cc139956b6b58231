import type { HereDoc, Redirect, Redirection } from 'unbash';
import type { FileAction } from '../../core/access.ts';
import { possibleHosts } from '../../core/host-readings.ts';
import { canonicalHost } from '../../core/hosts.ts';
import { type Arg, concat, guessOf, known, unknown } from '../arg.ts';
import { touchFile } from '../file-operand.ts';
import { writeFile } from '../stamped-name.ts';
import { DOWNLOAD, OPAQUE, Sink, type Stream, textStream } from '../stream.ts';
import { assign, isName } from './environment.ts';
import type { Expander } from './expander.ts';
import { type Frame, Input, markUncertain } from './frame.ts';
import { breaksExpansion } from './misreadings.ts';
import { commandAccess, execute, needsBash, unknowable } from './own-accesses.ts';
import type { State } from './state.ts';

/** A command's surroundings once its redirections are in place. */
export interface Redirected {
  readonly frame: Frame;
  /** A file might not open, and then the command does not run. */
  readonly mayFail: boolean;
}

const SOCKET = /^\/dev\/(?:tcp|udp)\/([^/]*)/;

/** Records what the redirections open. `words` is the command that they belong to. */
export function redirect(redirects: readonly Redirection[], words: readonly string[], expander: Expander): Redirected {
  let { frame } = expander;
  let mayFail = false;
  for (const node of redirects) {
    const isInput = node.operator.startsWith('<');
    const descriptor =
      node.descriptor?.type === 'FileDescriptorVariable' ? undefined : (node.descriptor?.value ?? (isInput ? 0 : 1));
    if (node.descriptor?.type === 'FileDescriptorVariable') {
      expander.state = assign(frame, expander.state, node.descriptor.name, [unknown(node.descriptor.name, 'number')]);
      if (!isName(node.descriptor.name))
        unknowable(frame, expander.state, words, 'a subscript in the name can run commands');
      needsBash(frame, expander.state, `{${node.descriptor.name}}`);
    }

    let [input, sink]: [Stream, Sink | undefined] = [OPAQUE, undefined];
    if (node.type === 'HereDoc') input = textStream(expander.perhaps(() => hereDocument(node, expander)));
    else if (node.type === 'HereString')
      input = textStream(
        concat([expander.perhaps(() => node.target && expander.text(node.target)) ?? known(''), known('\n')]),
      );
    else {
      const { target: word } = node;
      const targets = word ? expander.perhaps(() => expander.fields(word)) : [];
      mayFail ||= !/^(?:\/dev\/null$|&[12]$)/.test(`${node.operator.endsWith('&') ? '&' : ''}${word?.text}`);
      if (node.operator.startsWith('&') && isFollowedByWords(node, frame)) needsBash(frame, expander.state, '&>');
      if (node.operator.endsWith('&') && /^-./s.test(word?.text ?? ''))
        unknowable(frame, expander.state, words, 'bash takes the text after `&-` for an argument');
      for (const target of targets) {
        if (isDuplicate(node, target))
          frame.redirections.crossesStreams ||= descriptor !== 0 && !/^[12-]$/.test(target.text);
        else [input, sink] = open(node, descriptor, target, words, frame, expander.state);
      }
    }
    if (descriptor === 0) frame = { ...frame, stdin: new Input(input) };
    if (mayComeBack(node, descriptor)) frame.sink?.add(OPAQUE);
    if (descriptor === 1) frame = { ...frame, sink };
  }
  if (mayFail) markUncertain(expander.frame);
  return { frame, mayFail };
}

/** Output that goes by another descriptor may reach the same reader by a way that is not followed. */
function mayComeBack(node: Redirection, descriptor: number | undefined): boolean {
  return node.type === 'Redirect' && node.target?.text !== '/dev/null' && (descriptor !== 0 || node.operator !== '<');
}

/** To dash, `a &> file b` is two commands. */
function isFollowedByWords({ end }: Redirect, { source }: Frame): boolean {
  return !/^[ \t]*(?:$|[\n;&|)])/.test(source.slice(end));
}

function isDuplicate({ operator }: Redirect, target: Arg): boolean {
  return operator.endsWith('&') && (target.known || target.shape === 'number') && /^(?:\d+-?|-)$/.test(guessOf(target));
}

function open(
  node: Redirect,
  descriptor: number | undefined,
  target: Arg,
  words: readonly string[],
  frame: Frame,
  state: State,
): [Stream, Sink | undefined] {
  const { survey, denialsOnly, redirections } = frame;
  const spelt = [...words, node.operator, target.text];
  if (node.operator === '>&' && /[$`\\'"*?[{(~]/.test(target.text))
    unknowable(frame, state, spelt, 'bash expands the word after `>&` twice; use `&>`');
  const socket = SOCKET.exec(guessOf(target));
  if (socket) {
    const host = target.known ? canonicalHost(socket[1] ?? '') : undefined;
    if (host === undefined) unknowable(frame, state, spelt, 'it connects to a host that is not known');
    else survey.network(host, denialsOnly);
    for (const other of possibleHosts(socket[1] ?? ''))
      if (target.known || target.text.includes(other)) survey.network(other, true);
    execute(frame, state, 'publish', spelt, { note: 'it opens a connection' });
    return [DOWNLOAD, undefined];
  }

  const via = commandAccess(frame, state, 'inspect', spelt);
  const actions: FileAction[] =
    node.operator === '<>' ? ['read', 'write'] : [node.operator.startsWith('<') ? 'read' : 'write'];
  const sink = new Sink();
  // What `exec` or a group writes may come by ways that the sink does not see.
  const isPlainAppend = node.operator === '>>' && descriptor === 1 && /^(?:echo|printf|cat)$/.test(words[0] ?? '');
  const appends = isPlainAppend ? sink.stream : undefined;
  const touch = { cwd: state.cwd, via, denialsOnly };
  if (actions.includes('read')) touchFile(survey, 'read', target, touch);
  if (actions.includes('write')) writeFile(survey, target, { ...touch, appends });
  const path = target.known ? survey.locate(target.text, state.cwd) : undefined;
  if (path === undefined || !target.known) return [OPAQUE, undefined];

  if (!actions.includes('write')) {
    redirections.opened.push({ path: path.real, cwd: state.cwd, via });
    redirections.crossesStreams ||= descriptor === 1 || descriptor === 2;
    return [target.feeds ?? (() => ({ type: 'file', path: path.real })), undefined];
  }
  const whole = new Sink();
  if (node.operator.endsWith('>>')) whole.add(survey.planned.written(path.real) ?? existing(path.real, path.type));
  whole.add(sink.stream);
  survey.planned.plan(path.real, { type: 'file', content: whole.stream });
  return [OPAQUE, sink];
}

function existing(path: string, type: string): Stream {
  return type === 'missing' ? textStream('') : () => ({ type: 'file', path });
}

function hereDocument({ body, delimiter, operator, closing }: HereDoc, expander: Expander): Arg {
  if (closing === undefined)
    unknowable(expander.frame, expander.state, [`<<${delimiter?.text ?? ''}`], 'a here-document is not closed');
  if (!delimiter?.quoted && breaksExpansion(body.text))
    unknowable(
      expander.frame,
      expander.state,
      [`<<${delimiter?.text ?? ''}`],
      'a line is continued inside an expansion',
    );
  const unescaped = delimiter?.quoted ? body.text : body.text.replace(/\\([$`\\])|\\\n/g, '$1');
  const text = body.parts && !delimiter?.quoted ? expander.quotedText(body.parts) : known(unescaped);
  return operator === '<<-' && text.known ? known(text.text.replace(/^\t+/gm, '')) : text;
}

/** Linux opens `/dev/stdin` and `/dev/fd/N` afresh, so a file that was redirected in can be written through them. */
export function judgeReopenedFiles({ survey, redirections }: Frame): void {
  if (redirections.opened.length === 0) return;
  const isReopening = (path: string): boolean =>
    /^\/(?:dev|proc\/self)\/(?:stdin|fd\/(?!(?:1|2|63)$))/.test(path) ||
    (redirections.crossesStreams && /^\/(?:dev|proc\/self)\/(?:std|fd\/)/.test(path));
  if (!survey.written.some(isReopening)) return;
  for (const { path, cwd, via } of redirections.opened)
    survey.file('write', path, { cwd, via, denialsOnly: via.denialsOnly });
}
