import { WHOLE_TREE } from '../../../core/access.ts';
import { type Arg, dropLead, known, leadOf } from '../../arg.ts';
import { sourceOfFile } from '../../source-text.ts';
import { useHost, useUrl } from '../addresses.ts';
import type { Role } from '../entry.ts';
import type { Invocation } from '../invocation.ts';
import { parseArguments } from '../parse-arguments.ts';
import { use } from '../roles.ts';
import { inputText, startShellElsewhere } from './elsewhere.ts';
import { isRemote, transfer } from './transfer.ts';

/** What `-o NAME=VALUE` does with its value. */
const SETTINGS: readonly (readonly [RegExp, Role])[] = [
  [/^(?:Proxy|Local|KnownHosts)Command$/i, 'shell'],
  [/^(?:Identity|Certificate|GlobalKnownHosts)File$/i, 'read'],
  [/^UserKnownHostsFile$/i, 'edit'],
  [/^(?:HostName|ProxyJump)$/i, 'host'],
  [/^(?:StrictHostKeyChecking|BatchMode|Connect\w+|ServerAlive\w+|IdentitiesOnly|LogLevel|Port|User)$/i, 'text'],
  [/^(?:\w+Authentications?|\w+Algorithms|Ciphers|Compression|RequestTTY|Control(?:Master|Persist))$/i, 'text'],
];

export function ssh(run: Invocation): void {
  const [host, ...command] = run.operands;
  if (host === undefined && run.has('-V')) run.is('inspect');
  if (host === undefined) return;
  // Options may also follow the host.
  const { operands } = parseArguments(command, run.parsed.grammar);
  const late = command.slice(0, command.length - operands.length);
  if (late.length > 0) run.start([known('ssh'), ...late, host, ...operands], { quiet: true });
  useUrl(run, host);
  useConnection(run);
  startShellElsewhere(run, command.length > 0 ? command : [known(inputText(run))]);
}

export function scp(run: Invocation): void {
  useConnection(run);
  useRemoteOperands(run);
  transfer(run, { tree: run.has('-r') ? { ...WHOLE_TREE, followsLinks: true } : undefined });
}

export function sftp(run: Invocation): void {
  useConnection(run);
  const [server, ...local] = run.operands;
  if (server) useServer(run, server);
  for (const target of local) use(run, 'write-tree', target);
  const batch = run.values('-b').find(({ text }) => text !== '-');
  const script = batch ? (sourceOfFile(batch, run.cwd, run.survey, run.context.stdin).text ?? '') : inputText(run);
  run.notUnderstood('its commands can read and write any file');
  for (const line of script.split('\n')) {
    if (line.startsWith('!')) run.startShell(known(line.slice(1)), { denialsOnly: true });
    else for (const word of line.split(/[\s"']+/).slice(1)) use(run, 'maybe', known(word));
  }
}

/** The hosts of `host:path` operands. The path may be a local one after all, so denials hold for it. */
export function useRemoteOperands(run: Invocation): void {
  for (const operand of run.operands.filter(isRemote)) {
    useServer(run, operand);
    const path = /^(?:[^@]*@)?(?:localhost|127\.[\d.]+):(.*)/s.exec(leadOf(operand))?.[1];
    if (path) use(run, 'maybe', known(/^[~/]/.test(path) ? path : `~/${path}`));
  }
}

function useServer(run: Invocation, arg: Arg): void {
  if (/^\w+:\/\//.test(leadOf(arg))) useUrl(run, arg);
  else useHost(run, isRemote(arg) ? known(/^[^:[]*(?:\[[^\]]*\])?/.exec(leadOf(arg))?.[0] ?? '') : arg);
}

function useConnection(run: Invocation): void {
  for (const jumps of run.values('-J'))
    for (const jump of jumps.known ? jumps.text.split(',').map(known) : [jumps]) useHost(run, jump);
  for (const setting of run.values('-o')) {
    const [start = '', name = ''] = /^\s*(\w+)[\s=]+/.exec(leadOf(setting)) ?? [];
    const role = SETTINGS.find(([pattern]) => pattern.test(name))?.[1];
    const value = dropLead(setting, start.length);
    if (role === undefined) run.notUnderstood(`Guard does not know its setting ${name || setting.text}`);
    const isInHome = value.known && value.text.startsWith('~/');
    use(run, role ?? 'maybe', isInHome ? known(run.survey.setting.home + value.text.slice(1)) : value);
  }
}

export function sshKeygen(run: Invocation): void {
  const usual = run.has('-F', '-R') ? 'known_hosts' : `id_${run.values('-t').at(-1)?.text ?? 'ed25519'}`;
  const file = run.values('-f').at(-1) ?? known(`${run.survey.setting.home}/.ssh/${usual}`);
  use(run, run.kinds.has('edit') ? 'edit' : 'read', file);
  if (run.kinds.has('edit') && file.known) use(run, 'write', known(`${file.text}.pub`));
}
