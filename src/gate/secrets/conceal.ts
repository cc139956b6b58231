// What Guard itself shows or stores about a call. Secrets are masked before any text is cut or quoted, which could
// leave a part that the masker would not know.
import type { Access } from '../../core/access.ts';
import type { Call } from '../../core/call.ts';
import { CommandPattern, exactCommand } from '../../core/match/command-pattern.ts';
import type { ResolvedPath } from '../../core/paths.ts';
import { isRecord } from '../../core/text.ts';
import { maskOf } from '../../screen/secrets/masks.ts';
import type { Decision, Finding } from '../decision.ts';
import type { Judge } from '../judge.ts';
import { valueInEscapes, valueInHost } from './disguises.ts';
import { masksSecrets, recentSecrets, type Secrets, secretsFor, type Worker } from './known.ts';

/** Longer text is a file's content, and too slow to search for each value in turn. */
const MAX_LINE_LENGTH = 16_000;
const MASK_IN_COMMAND = 'In what follows, put back the value that you had where the mask is.';
const SECRET_IN_GRANT =
  'A grant for this call would spell out a secret, so none is shown. Take the value out of the command, or the user can allow the program with a rule.';
const APPROVE_BY_CODE = 'A grant for this call would spell out a secret. To allow it, the user answers by its code:';

export class Concealer {
  readonly #secrets: Secrets | undefined;
  readonly #maskedWords = new WeakMap<readonly string[], string[]>();

  /** Without secrets it changes nothing. */
  constructor(secrets: Secrets | undefined) {
    this.#secrets = secrets;
  }

  readonly text = (text: string): string => (this.#secrets ? masked(text, this.#secrets) : text);

  readonly isSecret = (text: string): boolean => this.text(text) !== text;

  /** A grant's command, whose words are quoted and escaped. */
  pattern(pattern: string): string {
    const [words = []] = new CommandPattern(pattern).examples('*');
    return this.isSecret(words.join(' ')) ? exactCommand(this.#words(words)) : this.text(pattern);
  }

  /** A copy of JSON data, masked in every key and value. */
  data<Data>(data: Data): Data {
    const maskItem = (_key: string, value: unknown): unknown => {
      if (isRecord(value))
        return Object.fromEntries(Object.entries(value).map(([key, item]) => [this.text(key), item]));
      if (typeof value !== 'string' && typeof value !== 'number') return value;
      const text = this.text(String(value));
      return text === String(value) ? value : text;
    };
    return JSON.parse(JSON.stringify(data, maskItem));
  }

  /** The shell can put a secret together from pieces that no search of the line would find, so then nothing stays. */
  args({ args }: Call, { findings }: Decision): Call['args'] {
    if (this.#secrets === undefined) return args;
    return this.#showsSecret(findings) ? {} : this.data(args);
  }

  findings(findings: readonly Finding[]): readonly Finding[] {
    if (!this.#showsSecret(findings)) return findings;
    return findings.map(({ access, ruling, within }) => ({
      access: this.#access(access),
      ruling: ruling.verdict === 'allow' ? ruling : { ...ruling, reason: this.text(ruling.reason) },
      within: within && this.#path(within),
    }));
  }

  /** A stop, as the agent and the people in its chat may see it. A grant with a mask in it would allow nothing. */
  stop(decision: Decision): Decision {
    const { reason, advice, nextSteps, rewritten, pending } = decision;
    const findings = this.findings(decision.findings);
    const shown = { ...decision, findings, reason: this.text(reason), advice: advice && this.text(advice) };
    if (rewritten !== undefined && this.isSecret(rewritten))
      return { ...shown, rewritten: this.text(rewritten), advice: `${MASK_IN_COMMAND} ${shown.advice}` };
    const targets = findings === decision.findings ? [] : targetsIn(decision.findings).flat();
    const secretWords = [...new Set(targets)].filter(this.isSecret).map(bare);
    const spellsSecret = (step: string): boolean => {
      const bareStep = bare(step);
      return this.isSecret(step) || secretWords.some((word) => bareStep.includes(word));
    };
    if (!nextSteps.some(spellsSecret)) return shown;
    return { ...shown, nextSteps: [], advice: pending ? APPROVE_BY_CODE : SECRET_IN_GRANT };
  }

  /** One search spares most calls one for each word. */
  #showsSecret(findings: readonly Finding[]): boolean {
    return this.isSecret(
      targetsIn(findings)
        .map((words) => words.join(' '))
        .join('\n'),
    );
  }

  #access(access: Access): Access {
    switch (access.type) {
      case 'file':
        return { ...access, path: this.#path(access.path) };
      case 'command': {
        const command = { ...access.command, words: this.#words(access.command.words) };
        return {
          ...access,
          command,
          path: access.path && this.#path(access.path),
          note: access.note && this.text(access.note),
        };
      }
      case 'network':
        return { ...access, host: this.text(access.host) };
      case 'tool':
        return access;
      case 'unknown':
        return { ...access, text: this.text(access.text) };
    }
  }

  /** A passphrase may be spread over several words, and then the line is shown as one. */
  #words(words: readonly string[]): string[] {
    const known = this.#maskedWords.get(words);
    if (known) return known;
    const masked = words.map(this.text);
    const line = this.text(masked.join(' '));
    const shown = line === masked.join(' ') ? masked : line.split(' ');
    this.#maskedWords.set(words, shown);
    return shown;
  }

  #path(path: ResolvedPath): ResolvedPath {
    return { ...path, ...this.data({ real: path.real, spelt: path.spelt }) };
  }
}

function masked(text: string, secrets: Secrets): string {
  const plain = secrets.masker.mask(text).text;
  const disguised = (part: string): string | undefined =>
    (valueInEscapes(part, secrets) ?? valueInHost(part, secrets))?.name;
  if (plain.length > MAX_LINE_LENGTH || disguised(plain) === undefined) return plain;
  return plain.replace(/\S+/g, (word) => {
    const name = disguised(word);
    return name === undefined ? word : maskOf(name);
  });
}

export function concealerFor(judge: Judge, worker: Worker, decision?: Decision): Concealer {
  const accesses = decision?.findings.map(({ access }) => access) ?? [];
  // An allowed call is the common one, and is spared a fresh look at the files: its result brings one anyway.
  const recent = decision?.verdict === 'allow' ? recentSecrets(judge, worker, accesses) : undefined;
  if (recent) return new Concealer(recent);
  return new Concealer(masksSecrets(judge) ? secretsFor(judge, worker, accesses) : undefined);
}

/** The words of a command stand once, however many findings share them. */
function targetsIn(findings: readonly Finding[]): (readonly string[])[] {
  return [...new Set(findings.flatMap(({ access }) => targetsOf(access)))];
}

function targetsOf(access: Access): (readonly string[])[] {
  switch (access.type) {
    case 'file':
      return [[...new Set([access.path.real, access.path.spelt])]];
    case 'command':
      return [access.command.words, [access.path?.real ?? '', access.note ?? '']];
    case 'network':
      return [[access.host]];
    case 'tool':
      return [];
    case 'unknown':
      return [[access.text], access.via?.command.words ?? []];
  }
}

/** The same however often the text was quoted or escaped. */
function bare(text: string): string {
  return text.replace(/\\+[ntr]|[^A-Za-z\d]/g, '');
}
