// What `gh` and `glab` do that a table cannot say.
import { type Arg, dropLead, known, leadOf } from '../../../arg.ts';
import { shapedStream } from '../../../stream.ts';
import { useHost, useUrl } from '../../addresses.ts';
import type { Invocation } from '../../invocation.ts';
import { use } from '../../roles.ts';
import { textOf } from '../file-text.ts';
import { cloneInto, folderFor, useRepository } from './remotes.ts';

const WEB_ADDRESS = /^https?:\/\//i;
const CHANGES_THE_METHOD = /^x-(?:http-)?method/i;

/** The hosts that the call spells out: in a URL, or as `--repo HOST/OWNER/NAME`. */
export function forgeHosts(run: Invocation): void {
  for (const word of [...run.operands.slice(0, 1), ...run.values('--repo')]) {
    if (WEB_ADDRESS.test(leadOf(word))) useUrl(run, word);
  }
  for (const repository of run.values('--repo')) useQualifiedName(run, repository);
}

function useQualifiedName(run: Invocation, name: Arg): void {
  const host = /^([^/:]+\.[^/:]+)\/[^/]+\/./.exec(leadOf(name))?.[1];
  if (host !== undefined) useHost(run, known(host));
}

/** `--jq .number`, the usual way to learn which pull request or run is meant. */
export function printsNumber(run: Invocation): void {
  const filter = run.values('--jq').at(-1)?.text ?? '';
  if (/^(?:\.\[0\])?\.(?:number|databaseId)$/.test(filter)) run.output = shapedStream('number');
}

export function api(run: Invocation): void {
  readFields(run);
  const hasBody = run.has('--field', '--raw-field', '--input');
  const method = run.values('--method').at(-1) ?? known(hasBody ? 'POST' : 'GET');
  const isDisguised = run.values('--header').some(({ text }) => CHANGES_THE_METHOD.test(text));
  if (!method.known || isDisguised || /^delete$/i.test(method.text)) run.is('publish', 'destroy');
  else if (/^\/?graphql$/.test(run.operands[0]?.text ?? '')) judgeGraphQl(run);
  else if (!/^(?:get|head)$/i.test(method.text)) run.is('publish');
}

function judgeGraphQl(run: Invocation): void {
  const fields = run.values('--field', '--raw-field');
  const queries = fields.filter((field) => !/^(?!query=)[^=]*=/.test(leadOf(field)));
  const texts = queries.map((field) => {
    if (field.text.startsWith('query=@')) return textOf(run, dropLead(field, 'query=@'.length));
    return field.known ? field.text : field.shape === 'number' ? field.guess : undefined;
  });
  const mutations = texts.filter((text) => text === undefined || /\bmutation\b/.test(text));
  if (mutations.length > 0 || run.has('--input')) run.is('publish');
  if (mutations.some((text) => /\bdelete[A-Z]/.test(text ?? ''))) run.loses();
}

/** `--field name=@file`. */
export function readFields(run: Invocation): void {
  for (const field of run.values('--field')) {
    const name = /^[^=]*=@/.exec(leadOf(field))?.[0];
    const mayNameFile = !field.known && field.shape === 'any' && !/=./s.test(field.prefix);
    if (name !== undefined) use(run, 'read', dropLead(field, name.length));
    else if (mayNameFile) run.unknownTarget('read', field.text, 'its value could name a file; --raw-field never does');
  }
}

/** The files come after a release's tag. */
export function uploadAssets(run: Invocation, skipped = 1): void {
  upload(run, run.operands.slice(skipped));
}

export function readAttachments(run: Invocation): void {
  upload(run, run.values('--attach'));
}

/** Each is `file` or `file#label`. */
function upload(run: Invocation, assets: readonly Arg[]): void {
  for (const asset of assets) {
    use(run, 'read', asset);
    if (asset.known && asset.text.includes('#')) use(run, 'read', known(asset.text.replace(/#.*/s, '')));
    if (asset.known && /[*?[]/.test(asset.text) && run.locate(asset)?.type === 'missing')
      run.unknownTarget('read', asset.text, 'it expands this pattern itself; leave that to the shell');
  }
}

export function cloneFromForge(run: Invocation): void {
  const end = run.parsed.terminator ?? run.operands.length;
  const [source, folder] = run.operands.slice(0, end);
  const gitOptions = run.operands.slice(end);
  if (gitOptions.length > 0) run.start([known('git'), known('clone'), ...gitOptions]);
  if (source === undefined) return;
  if (leadOf(source).includes(':')) useRepository(run, source);
  else useQualifiedName(run, source);
  cloneInto(run, folder ?? folderFor(source));
}

export function printsToken(run: Invocation): void {
  const file = run.program.endsWith('glab') ? 'glab-cli/config.yml' : 'gh/hosts.yml';
  run.is('unknown');
  run.note = 'it prints a stored credential';
  run.isExact = true;
  run.file('read', known(`${run.survey.setting.home}/.config/${file}`), { denialsOnly: true });
}
