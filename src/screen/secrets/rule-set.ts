// secretlint's recommended rules, called directly. Its own engine is asynchronous, reads the whole text once for each
// rule, and lets the text switch rules off with a comment.
import { startsWord } from './boundaries.ts';
import type { Span } from './masks.ts';
import { matchesOf } from './matches.ts';
import { loadRules } from './rule-package.ts';

/** How each rule's tokens begin. A rule is shown only the words that begin so. */
export const BEGINNINGS: Readonly<Record<string, string>> = {
  '1password': 'ops_ey',
  anthropic: 'sk-ant-',
  aws: 'A[KS]IA|(?:SECRET|[Ss]ecret)_?(?:ACCESS|[Aa]ccess)_?(?:KEY|[Kk]ey)',
  databricks: 'dapi',
  docker: 'dckr_pat_',
  figma: 'figd_',
  github: 'gh[opusr]_|github_pat_',
  gitlab: 'glpat-',
  grafana: 'glc_|glsa_',
  groq: 'gsk_',
  'hashicorp-vault': 'hv[sbr]\\.',
  huggingface: 'hf_',
  linear: 'lin_api_',
  notion: 'ntn_',
  npm: 'npm_',
  openai: 'sk-',
  sendgrid: 'SG\\.',
  shopify: 'shp(?:pa|ca|at|ss)_',
  slack: 'xox[bpaor]-|xapp-|https://hooks\\.slack',
  vercel: 'vc[piark]_',
};

const ANY_BEGINNING = new RegExp(Object.values(BEGINNINGS).join('|'), 'g');
/** A word, with the value if one is assigned to it: an AWS secret key is known only by its name. */
const WORD = /[\w+/=.:-]*(?:[\\"' ]{1,4}(?:(?:[:=]|=>)[\\"' ]{0,4})?[\w+/=]{40})?/y;
const SHORTEST_TOKEN = 20;

/** What a rule reports: where its match starts, and the token, as the first value that its message would show. */
interface Report {
  readonly range: readonly number[];
  readonly message: Readonly<Record<string, string>>;
}

type Scanner = (word: string) => Report[];

const scanners = new Map<string, Scanner>();
const rulesByBeginning = new Map<string, string>();

export function findByRuleSet(text: string): Span[] {
  const spans: Span[] = [];
  const shownUpTo = new Map<string, number>();
  for (const { 0: beginning, index } of matchesOf(ANY_BEGINNING, text)) {
    const name = ruleFor(beginning);
    if (index < (shownUpTo.get(name) ?? 0) || !startsWord(text, index)) continue;
    WORD.lastIndex = index;
    const word = WORD.exec(text)?.[0] ?? '';
    shownUpTo.set(name, index + word.length);
    if (word.length < SHORTEST_TOKEN) continue;
    // The rules expect no JSON escapes before their quotes.
    for (const { range, message } of scannerFor(name)(word.replace(/\\+["']/g, (mark) => ' '.repeat(mark.length)))) {
      const [token = ''] = Object.values(message);
      const start = index + word.indexOf(token, range[0]);
      if (token.length >= SHORTEST_TOKEN) spans.push({ kind: 'shape', name, start, end: start + token.length });
    }
  }
  return spans;
}

function ruleFor(beginning: string): string {
  const begins = ([, source]: [string, string]): boolean => new RegExp(`^(?:${source})$`).test(beginning);
  const name = rulesByBeginning.get(beginning) ?? Object.entries(BEGINNINGS).find(begins)?.[0] ?? '';
  rulesByBeginning.set(beginning, name);
  return name;
}

function scannerFor(name: string): Scanner {
  const scanner = scanners.get(name) ?? createScanner(name);
  scanners.set(name, scanner);
  return scanner;
}

function createScanner(name: string): Scanner {
  const rule = loadRules().find(({ meta }) => meta.id === `@secretlint/secretlint-rule-${name}`);
  if (!rule) throw new Error(`the rule set has no rule for ${name}`);
  let reports: Report[] = [];
  const context = {
    createTranslator: () => (_id: string, values: Report['message']) => values,
    report: (report: Report) => reports.push(report),
  };
  // The rules use no more of the engine's context and source than this. The tests run each of them.
  const handlers = rule.create(context as never, { enableIDScanRule: true });
  return (content) => {
    reports = [];
    handlers.file?.({ content, filePath: 'text' } as never);
    return reports;
  };
}
