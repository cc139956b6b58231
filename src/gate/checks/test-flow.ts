// Follows one fact through a command line: the tests have passed, and no file has changed since.
import type { AndOr, Command, If, Pipeline, Statement, SyntaxNode } from 'unbash';
import type { Access } from '../../core/access.ts';
import { isWithin } from '../../core/paths.ts';
import { commandsIn, plainText, type ShellParts, wordsOf } from './shell-parts.ts';
import { isCommit, isTestRun } from './test-commands.ts';

/** Whether the fact holds after a command, by its exit status. It holds for a status that cannot happen. */
interface Tested {
  readonly ok: boolean;
  readonly failed: boolean;
}

const CHANGES_TREE = /^git (?:pull|merge|rebase|stash|cherry-pick|revert|apply|am|restore|checkout (?!-b ))/;

const always = (isTested: boolean): Tested => ({ ok: isTested, failed: isTested });

export class TestFlow {
  /** For each commit that the line makes, whether it is tested by then. */
  readonly commits: boolean[] = [];
  /** The line cannot succeed unless it is tested at its end. */
  readonly succeedsTested: boolean;
  /** Only changes below this folder count. */
  readonly #root: string;
  readonly #parts: ShellParts;
  readonly #options = { errexit: false, pipefail: false };
  #exitsUntested = false;

  constructor(parts: ShellParts, root: string, isTested: boolean) {
    this.#parts = parts;
    this.#root = root;
    this.succeedsTested = this.#follow(parts.script, isTested).ok && !this.#exitsUntested;
  }

  #follow(node: SyntaxNode, before: boolean): Tested {
    switch (node.type) {
      case 'Script':
      case 'CompoundList':
        return this.#list(node.commands, before);
      case 'AndOr':
        return this.#andOr(node, before);
      case 'Pipeline':
        return this.#pipeline(node, before);
      case 'If':
        return this.#branches(node, before);
      case 'Subshell':
      case 'BraceGroup':
        return this.#follow(node.body, before);
      case 'Redirected':
        return this.#follow(node.command, before);
      case 'Command':
        return this.#command(node, before);
      default:
        return this.#unfollowed(this.#parts.accessesOf(node), before);
    }
  }

  #list(statements: readonly Statement[], before: boolean): Tested {
    let [last, isTested] = [always(before), before];
    for (const { command, background } of statements) {
      const { ok, failed } = this.#follow(command, isTested);
      last = background ? always(isTested && ok) : { ok, failed };
      // `set -e` overlooks a failure on the left of `&&`.
      isTested = last.ok && (last.failed || (this.#options.errexit && command.type !== 'AndOr'));
    }
    return last;
  }

  #andOr({ commands, operators }: AndOr, before: boolean): Tested {
    let tested: Tested = { ok: before, failed: true };
    for (const [index, command] of commands.entries()) {
      const onFailure = operators[index - 1] === '||';
      const { ok, failed } = this.#follow(command, onFailure ? tested.failed : tested.ok);
      tested = onFailure ? { ok: ok && tested.ok, failed } : { ok, failed: failed && tested.failed };
    }
    return tested;
  }

  /** Without `pipefail`, `npm test | tail` succeeds whatever the tests do. */
  #pipeline({ commands, prefixes }: Pipeline, before: boolean): Tested {
    const stages = commands.map((command) => this.#follow(command, before));
    const deciding = this.#options.pipefail ? stages : stages.slice(-1);
    const isKept = stages.every(({ ok, failed }) => ok && failed);
    const ok = isKept || deciding.some(({ ok, failed }) => ok && !failed);
    const isNegated = prefixes.filter(({ type }) => type === 'Negation').length % 2 === 1;
    return isNegated ? { ok: isKept, failed: ok } : { ok, failed: isKept };
  }

  #branches(node: If, before: boolean): Tested {
    const ends: Tested[] = [];
    let otherwise = before;
    for (const { clause, then } of [node, ...node.elif]) {
      const { ok, failed } = this.#follow(clause, otherwise);
      ends.push(this.#follow(then, ok));
      otherwise = failed;
    }
    ends.push(node.else ? this.#follow(node.else, otherwise) : always(otherwise));
    return { ok: ends.every(({ ok }) => ok), failed: ends.every(({ failed }) => failed) };
  }

  #command(node: Command, before: boolean): Tested {
    const [program, ...args] = wordsOf(node);
    if (program === 'set') this.#set(args.join(' '));
    if (program === 'exit') {
      this.#exitsUntested ||= !before && !/^[1-9]\d?$/.test(args[0] ?? '');
      return always(true);
    }
    const inner = this.#parts.inner(node);
    if (inner) return this.#inShell(inner, before);
    const accesses = this.#parts.accessesOf(node);
    const [tested, last] = [this.#unfollowed(accesses, before), commandsIn(accesses).at(-1)];
    return last && isTestRun(last) ? { ok: true, failed: false } : tested;
  }

  #set(args: string): void {
    for (const [, sign, letters = '', name] of args.matchAll(/(?:^| )([-+])([a-z]+)(?: (errexit|pipefail))?/g)) {
      if (letters.includes('e') || name === 'errexit') this.#options.errexit = sign === '-';
      if (name === 'pipefail') this.#options.pipefail = sign === '-';
    }
  }

  #inShell(inner: ShellParts, before: boolean): Tested {
    const flow = new TestFlow(inner, this.#root, before);
    this.commits.push(...flow.commits);
    return { ok: flow.succeedsTested, failed: false };
  }

  /** A part whose inner order is not known: its tests do not count, and its changes may come first. */
  #unfollowed(accesses: readonly Access[], before: boolean): Tested {
    const commands = commandsIn(accesses);
    const changes =
      commands.some((command) => command.kind !== 'inspect' && CHANGES_TREE.test(plainText(command))) ||
      accesses.some((access) => this.#isChange(access));
    if (commands.some(isCommit)) this.commits.push(before && !changes);
    return always(before && !changes && !commands.some(isTestRun));
  }

  #isChange(access: Access): boolean {
    if (access.denialsOnly || (access.action !== 'write' && access.action !== 'patch')) return false;
    if (access.type !== 'file') return true;
    return isWithin(access.path.real, this.#root) && !access.path.real.includes('/.git/');
  }
}
