import { type Arg, guessOf, known, leadOf } from '../../arg.ts';
import { guessHosts, useHost, useUrl } from '../addresses.ts';
import type { Invocation } from '../invocation.ts';
import { use } from '../roles.ts';
import { expandGlobs } from './curl-globs.ts';
import {
  readMarkedFile,
  saveDownload,
  savesUnderUnknownName,
  saveUnderRemoteName,
  sends,
  useMethod,
} from './requests.ts';

/** With these, the URL itself is a message to the server. */
const RAW_SCHEME = /^(?:gophers?|dict|telnet|smtps?|mqtt):/i;

export function curl(run: Invocation): void {
  const urls = [...run.operands, ...run.values('--url')];
  if (run.has('-d', '--data-raw', '--data-urlencode') && !run.has('-G')) sends(run);
  for (const method of run.values('-X')) useMethod(run, method);
  for (const url of urls) {
    useUrl(run, url);
    if (url.known) for (const each of expandGlobs(url.text)) guessHosts(run, each);
    if (RAW_SCHEME.test(leadOf(url))) sends(run);
    if (run.has('-T') && /^file:/i.test(leadOf(url))) use(run, 'maybe', url);
  }
  readSentFiles(run);
  saveAnswers(run, urls);
  for (const route of run.values('--resolve', '--connect-to')) followRoute(run, route);
}

function readSentFiles(run: Invocation): void {
  for (const value of run.values('-d', '-H', '-w')) readMarkedFile(run, value, /^@/, /^./s);
  for (const value of run.values('--data-urlencode', '--url-query')) readMarkedFile(run, value, /^[^=@]*@/, /=/);
  for (const field of run.values('-F')) readFormFiles(run, field);
  for (const file of run.values('-T')) {
    if (/[{[]/.test(file.text) && !run.has('-g'))
      run.unknownTarget('read', file.text, 'curl expands this pattern itself');
    for (const name of file.known ? file.text.split(/[{,}]/) : []) use(run, 'maybe-read', known(name));
    if (file.text !== '.') use(run, 'read', file);
  }
  for (const jar of run.values('-b')) if (!leadOf(jar).includes('=')) use(run, 'read', jar);
  for (const cert of run.values('-E')) use(run, 'read', cert.known ? known(cert.text.replace(/:.*/s, '')) : cert);
  if (run.has('-n')) use(run, 'read', known(`${run.survey.setting.home}/.netrc`));
}

/** `name=@one,"two";type=text/plain;headers=@three`, or `name=<file`. */
function readFormFiles(run: Invocation, field: Arg): void {
  if (!field.known) {
    readMarkedFile(run, field, /^[^=]*=[@<]/, /=./s);
    return;
  }
  const names = /^[^=]*=[@<]/.test(field.text) ? /(?:^[^=]*=[@<]|,|headers=[@<])/ : /headers=[@<]/;
  for (const part of field.text.split(names).slice(1))
    use(run, 'read', known(/^\s*"([^"]*)"/.exec(part)?.[1] ?? part.replace(/;.*/s, '').trim()));
}

function saveAnswers(run: Invocation, urls: readonly Arg[]): void {
  const folder = run.values('--output-dir').at(-1);
  for (const file of run.values('-o')) {
    if (/#\d/.test(file.text)) savesUnderUnknownName(run, file.text);
    saveDownload(run, file, folder);
  }
  if (run.has('-O')) for (const url of urls) saveUnderRemoteName(run, url, folder);
  if (run.has('-J')) savesUnderUnknownName(run, '--remote-header-name');
  for (const format of run.values('-w')) {
    for (const [, file = ''] of guessOf(format).matchAll(/%output\{(?:>>)?([^{}]*)\}/g)) use(run, 'write', known(file));
  }
}

/** `HOST:PORT:ADDRESS,…` or `HOST:PORT:HOST:PORT`: what follows the first port is where it really connects. */
function followRoute(run: Invocation, route: Arg): void {
  if (!route.known) useHost(run, route);
  const targets = route.known ? route.text.replace(/^(?:\[[^\]]*\]|[^:]*):[^:]*:/, '').split(',') : [];
  for (const target of targets) if (!/^:\d*$/.test(target)) useHost(run, known(target));
}
