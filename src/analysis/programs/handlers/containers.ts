import { Minimatch } from 'minimatch';
import { type Tree, WHOLE_TREE } from '../../../core/access.ts';
import { type Arg, concat, guessOf, known, leadOf } from '../../arg.ts';
import { quoteStart } from '../../source-text.ts';
import { useUrl } from '../addresses.ts';
import type { Invocation } from '../invocation.ts';
import { use } from '../roles.ts';
import { startElsewhere } from './elsewhere.ts';
import { transfer } from './transfer.ts';

/** `run` and `exec`: an image or a container, then a command. */
export function inContainer(run: Invocation): void {
  for (const volume of run.values('-v')) {
    const [source = '', target, mode = ''] = guessOf(volume).split(':');
    if (!volume.known && !leadOf(volume).includes(':')) use(run, 'read-tree', volume);
    // A source with no slash or dot at its start is a named volume.
    else if (target !== undefined && /^[./]/.test(source)) bind(run, source, mode.split(',').includes('ro'));
  }
  for (const mount of run.values('--mount')) {
    const fields = fieldsOf(run, mount);
    const source = fields.get('source') ?? fields.get('src');
    const isReadOnly = /^(?:|true|1)$/.test(fields.get('readonly') ?? fields.get('ro') ?? 'false');
    if (source && fields.get('type')?.toLowerCase() === 'bind') bind(run, source, isReadOnly);
  }
  const entry = run.parsed.options.findLast(({ name }) => name === '--entrypoint')?.value;
  const command = run.operands.slice(run.operands[1]?.text === '--' ? 2 : 1);
  startElsewhere(run, entry ? [entry, ...command] : command);
}

function bind(run: Invocation, source: string, isReadOnly: boolean): void {
  use(run, 'read-tree', known(source));
  if (!isReadOnly) use(run, 'write-tree', known(source));
}

/** `type=bind,src=.,readonly`. */
function fieldsOf(run: Invocation, list: Arg): Map<string, string> {
  if (!list.known) run.unknownTarget('read', list.text, 'its target cannot be known beforehand');
  const fields = guessOf(list).replaceAll('"', '').split(',');
  return new Map(fields.map((field) => [field.replace(/=.*/s, '').toLowerCase(), field.replace(/^[^=]*=?/, '')]));
}

export function containerCopy(run: Invocation): void {
  transfer(run, { tree: WHOLE_TREE });
  run.is('system');
}

export function buildImage(run: Invocation): void {
  for (const extra of run.values('--secret')) {
    for (const [name, value] of fieldsOf(run, extra)) {
      const path = known(value.replace(/^~(?=\/)/, () => run.survey.setting.home));
      if (name !== 'id' && name !== 'type' && run.locate(path)?.type === 'folder') use(run, 'read-tree', path);
      else use(run, 'maybe-read', path);
    }
  }
  for (const context of run.operands) {
    if (/^\w+:\/\//.test(leadOf(context))) useUrl(run, context);
    else if (context.text !== '-') run.file('read', context, { tree: buildContext(run, context) });
  }
}

/** All that .dockerignore lets through. The last line that matches a path, or a folder above it, decides. */
function buildContext(run: Invocation, folder: Arg): Tree {
  const own = concat([run.values('-f').at(-1) ?? concat([folder, known('/Dockerfile')]), known('.dockerignore')]);
  const file = [own, concat([folder, known('/.dockerignore')])]
    .map((each) => run.locate(each))
    .find((path) => path?.type === 'file');
  const text = file && !run.survey.isDisturbed(file.real) ? quoteStart(file.real, run.survey) : undefined;
  const lines = (text ?? '').split('\n').map((line) => line.trim());
  const rules = lines
    .filter((line) => /^[^#]/.test(line))
    .map((line) => ({
      keeps: line.startsWith('!'),
      pattern: new Minimatch(line.replace(/^!?\s*(?:\.?\/)?|\/$/g, ''), DOCKER_PATTERNS),
    }));
  const hasExceptions = rules.some(({ keeps }) => keeps);
  return {
    followsLinks: false,
    reaches: (relative, isFolder) => {
      if (isFolder && hasExceptions) return true;
      const paths = relative.split('/').map((_, index, names) => names.slice(0, index + 1).join('/'));
      return rules.findLast(({ pattern }) => paths.some((path) => pattern.match(path)))?.keeps ?? true;
    },
  };
}

const DOCKER_PATTERNS = { dot: true, nobrace: true, noext: true, nonegate: true, nocomment: true };
