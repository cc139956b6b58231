// As much of make as it takes to find the shell lines that a goal runs: plain rules and plain variables.

interface Rule {
  readonly prerequisites: string[];
  readonly recipe: string[];
}

const ASSIGNMENT = /^(?:(?:export|override) )?([\w.-]+)[ \t]*([:?+]*)=(.*)/;
const REFERENCE = /\$(?:\(([^()$]*)\)|\{([^{}$]*)\}|([$@<^]))/g;
const MAX_NESTING = 8;
/** Variables that refer to each other can grow without bound. */
const MAX_EXPANSIONS = 20_000;
const MAX_VALUE_LENGTH = 4096;

class Makefile {
  readonly rules = new Map<string, Rule>();
  readonly #variables = new Map([
    ['MAKE', 'make'],
    ['RM', 'rm -f'],
    ['HOME', '~'],
    ['CURDIR', '.'],
  ]);
  readonly #overrides: ReadonlyMap<string, string>;
  #expansions = 0;

  constructor(text: string, overrides: ReadonlyMap<string, string>) {
    this.#overrides = overrides;
    let current: Rule[] = [];
    for (const line of text.replace(/\\\r?\n/g, ' ').split(/\r?\n/)) {
      if (line.startsWith('\t')) for (const rule of current) rule.recipe.push(line);
      else current = this.#declare(line.replace(/#.*/, '').trim()) ?? current;
    }
  }

  /** What is not a known variable, such as a function call, becomes a shell variable of unknown value. */
  expand(text: string, automatic: Readonly<Record<string, string | undefined>> = {}, depth = 0): string {
    return text.replace(REFERENCE, (_, round?: string, curly?: string, sign?: string) => {
      if (sign !== undefined) return sign === '$' ? '$' : (automatic[sign] ?? '');
      const name = round ?? curly ?? '';
      if (name.startsWith('shell ')) return `$(${name.slice('shell '.length)})`;
      const value = this.#overrides.get(name) ?? this.#variables.get(name);
      if (value === undefined || depth > MAX_NESTING || ++this.#expansions > MAX_EXPANSIONS) return '${unknown}';
      return this.expand(value, automatic, depth + 1).slice(0, MAX_VALUE_LENGTH);
    });
  }

  /** Returns the rules that the line starts, if it starts any. */
  #declare(line: string): Rule[] | undefined {
    const [, name, operator, value = ''] = ASSIGNMENT.exec(line) ?? [];
    if (name !== undefined) {
      const before = operator === '+' ? (this.#variables.get(name) ?? '') : '';
      this.#variables.set(name, `${before} ${value}`.trim().slice(0, MAX_VALUE_LENGTH));
      return undefined;
    }
    const [, targets, prerequisites = '', inline] = /^([^:=]+)::?([^;=]*)(?:;(.*))?/.exec(line) ?? [];
    if (targets === undefined) return undefined;
    const needed = this.#words(prerequisites);
    return this.#words(targets).map((target) => {
      const rule = this.rules.get(target) ?? { prerequisites: [], recipe: [] };
      rule.prerequisites.push(...needed);
      if (inline !== undefined) rule.recipe.push(inline);
      this.rules.set(target, rule);
      return rule;
    });
  }

  #words(text: string): string[] {
    return this.expand(text.slice(0, MAX_VALUE_LENGTH)).match(/\S+/g)?.slice(0, 100) ?? [];
  }
}

/** The shell lines that `make` would run, given these goals and `NAME=value` words. */
export function recipesFor(text: string, words: readonly string[]): string[] {
  const settings = words.map((word) => ASSIGNMENT.exec(word));
  const makefile = new Makefile(
    text,
    new Map(settings.flatMap((match) => (match?.[1] ? [[match[1], match[3] ?? '']] : []))),
  );
  const named = words.filter((word, index) => !settings[index] && !/^\d+$/.test(word));
  const first = [...makefile.rules.keys()].filter((target) => !/^\.|%/.test(target)).slice(0, 1);

  const goals = new Set(named.length > 0 ? named : first);
  const lines: string[] = [];
  for (const goal of goals) {
    const { prerequisites = [], recipe = [] } = makefile.rules.get(goal) ?? {};
    for (const each of prerequisites) goals.add(each);
    const automatic = { '@': goal, '<': prerequisites[0], '^': prerequisites.join(' ').slice(0, MAX_VALUE_LENGTH) };
    for (const line of recipe) lines.push(makefile.expand(line, automatic).replace(/^[\s@+-]+/, ''));
  }
  return lines;
}
