import { createHash } from 'node:crypto';

const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';
const DIGITS = '0123456789';

/** Random-looking text, the same for the same arguments. Tokens are put together here so that none is committed. */
export function madeUp(length: number, seed: unknown = '', alphabet = LETTERS + DIGITS): string {
  const bytes = createHash('shake256', { outputLength: length }).update(`${length}:${seed}`).digest();
  return [...bytes].map((byte) => alphabet[byte % alphabet.length]).join('');
}

const hex = (length: number, seed: unknown) => madeUp(length, seed, `${DIGITS}abcdef`);
const base64 = (value: unknown) => Buffer.from(JSON.stringify(value)).toString('base64');

/** Each token, with the name of its shape. */
export function madeUpTokens(seed: unknown = ''): [name: string, token: string][] {
  const any = (length: number) => madeUp(length, seed);
  return [
    ['1password', `ops_${base64({ k: any(101) })}`],
    ['anthropic', `sk-ant-api03-${any(93)}AA`],
    ['aws', `AKIA${any(16).toUpperCase()}`],
    ['databricks', `dapi${hex(32, seed)}`],
    ['docker', `dckr_pat_${any(27)}`],
    ['figma', `figd_${any(40)}`],
    ['github', `ghp_${any(36)}`],
    ['github', `github_pat_${any(22)}_${any(59)}`],
    ['gitlab', `glpat-${any(20)}`],
    ['grafana', `glsa_${any(32)}_${hex(8, seed)}`],
    ['groq', `gsk_${any(52)}`],
    ['hashicorp-vault', `hvs.${any(95)}`],
    ['huggingface', `hf_${madeUp(34, seed, LETTERS)}`],
    ['linear', `lin_api_${any(40)}`],
    ['notion', `ntn_${madeUp(11, seed, DIGITS)}${any(35)}`],
    ['npm', `npm_${any(36)}`],
    ['openai', `sk-proj-${any(74)}T3Blbk${'FJ'}${any(74)}`],
    ['sendgrid', `SG.${any(22)}.${any(43)}`],
    ['shopify', `shpat_${hex(32, seed)}`],
    ['slack', `xoxb-${madeUp(12, seed, DIGITS)}-${madeUp(13, seed, DIGITS)}-${any(24)}`],
    ['slack', `https://hooks.slack.com/services/T${any(8)}/B${any(9)}/${any(24)}`],
    ['vercel', `vcp_${any(56)}`],
    ['api-key', `sk-or-v1-${hex(64, seed)}`],
    ['api-key', `sk-ant-oat01-${any(95)}`],
    ['api-key', `sk_live_${any(24)}`],
    ['google', `AIza${any(35)}`],
    ['jwt', [base64({ alg: 'HS256' }), base64({ sub: any(8) }), any(43)].join('.').replaceAll('=', '')],
  ];
}
