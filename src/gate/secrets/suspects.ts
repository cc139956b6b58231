// Quick tests of which calls the screens for secrets need to look at.
import type { Access, CommandAccess } from '../../core/access.ts';
import type { Call } from '../../core/call.ts';
import { holdsMask } from '../../screen/secrets/masks.ts';
import type { Screening } from '../objection.ts';

/** What these are given stays with Hermes. Any other tool may pass its arguments on. */
const LOCAL_TOOLS = /^(?:memory|session_search|delegate_task|skill_view|skill_manage|cronjob|cronjob_manage)$/;
/** Their messages leave with the next push. */
const GIT_RECORDS = ['commit', 'commit-tree', 'tag', 'notes', 'merge'];
const OPAQUE_KINDS = ['run', 'unknown', 'system'];
const NETWORK_CODE = /:\/\/|socket|requests|urllib|https?\b|httpx|fetch|smtp|ftplib|axios|\bdns\b|\bnet\b/i;

/** Tools that Guard knows by their accesses, and that hand them to a model or a chat. */
export const UPLOADING_TOOLS = /^(?:reply:upload|vision_analyze|video_analyze)$/;

export function maySend({ call, accesses }: Screening): boolean {
  return UPLOADING_TOOLS.test(call.tool) || accesses.some(sendsIn(call));
}

/** Which accesses of this call may send something. */
export function sendsIn({ args }: Call): (access: Access) => boolean {
  let hasNetworkCode: boolean | undefined;
  return (access) => {
    if (access.action === 'network') return true;
    if (access.type === 'tool') return !LOCAL_TOOLS.test(access.names[0]);
    if (access.type !== 'command') return false;
    if (access.kind === 'publish' || access.kind === 'install' || isForRemote(access)) return true;
    if (!OPAQUE_KINDS.includes(access.kind)) return false;
    hasNetworkCode ??= [args.command, args.code, args.data].some((code = '') =>
      NETWORK_CODE.test(typeof code === 'string' ? code : JSON.stringify(code)),
    );
    return hasNetworkCode;
  };
}

/** Clients that reach their service without the call naming a host, even to read, and git's messages. */
function isForRemote({ command: { words } }: CommandAccess): boolean {
  const [program = '', subcommand = ''] = words;
  if (program === 'git') return GIT_RECORDS.includes(subcommand) || /^(?:fetch|pull|push|ls-remote)$/.test(subcommand);
  if (/^(?:npm|pnpm|yarn|pip3?|cargo|docker)$/.test(program))
    return /^(?:view|info|search|index|pull)$/.test(subcommand);
  return /^(?:gh|glab|aws|gcloud|gsutil|az|kubectl|curl|wget|ssh|dig|nslookup|host|ping|nc)$/.test(program);
}

/** A mask can come from the call itself, or from a file that it copies or runs. */
export function mayWriteMask({ call, accesses }: Screening): boolean {
  if (!accesses.some((access) => overwrites(access, call))) return false;
  return accesses.some(({ action }) => action === 'read') || holdsMask(JSON.stringify(call.args));
}

export function overwrites(access: Access, { remote = false }: Call): boolean {
  if (access.action !== 'write' && access.action !== 'patch') return false;
  return remote || access.type !== 'file' || access.path.type === 'file' || access.path.type === 'link';
}
