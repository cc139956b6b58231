// As much of make as it takes to find the shell lines that a goal runs: plain rules and plain variables.

interface Rule {
  readonly prerequisites: string[];
  readonly recipe: string[];
}

/** The values of `$@`, `$<` and `$^`. */
type Automatic = Readonly<Record<string, string | undefined>>;

const ASSIGNMENT = /^(?:(?:export|override) )?([\w.-]+)[ \t]*([:?+!]*)=(.*)/;
const REFERENCE = /\$(?:\(((?:[^()]|\([^()]*\))*)\)|\{([^{}$]*)\}|([$@<^]))/g;
const DEFINE = /^(?:(?:export|override) )?define +([\w.-]+)/;
const INCLUDE = /^[-s]?include\s+(.*)/;
/** Functions that come to the shell text or the names that they are given. */
const FUNCTION = /^(shell |file *< *|info |wildcard |abspath |realpath |strip )(.*)/s;
/** Variables that refer to each other can grow without bound. This many characters may be handled in all. */
const MAX_WORK = 4_000_000;
const MAX_NESTING = 32;
const MAX_INCLUDES = 1000;

/** What lies around the makefile. */
export interface Surroundings {
  /** The goals and `NAME=value` words. */
  readonly words: readonly string[];
  readonly exported: (name: string) => string | undefined;
  readonly include: (name: string) => string;
}

export interface Build {
  /** The shell lines that make runs while it reads the makefile, even in a dry run. */
  readonly setup: readonly string[];
  readonly recipes: readonly string[];
  readonly isComplete: boolean;
}

class Makefile {
  readonly rules = new Map<string, Rule>();
  readonly #variables = new Map([
    ['MAKE', 'make'],
    ['RM', 'rm -f'],
    ['HOME', '~'],
    ['CURDIR', '.'],
  ]);
  readonly setup: string[] = [];
  readonly #overrides = new Map<string, string>();
  readonly #patterns = new Set<string>();
  readonly #included = new Set<string>();
  readonly #around: Surroundings;
  #work = 0;

  constructor(text: string, around: Surroundings) {
    this.#around = around;
    for (const word of around.words) {
      const [, name, , value = ''] = ASSIGNMENT.exec(word) ?? [];
      if (name !== undefined) this.#overrides.set(name, value);
    }
    this.#read(text);
  }

  get defaultGoals(): string[] {
    const named = this.#variables.get('.DEFAULT_GOAL');
    return named ? this.#words(named) : [...this.rules.keys()].filter((target) => !/^\.|%/.test(target)).slice(0, 1);
  }

  /** A goal with no recipe of its own takes that of a pattern rule. */
  recipeOf(goal: string): readonly string[] {
    const own = this.rules.get(goal)?.recipe ?? [];
    if (own.length > 0 || !this.#afford(this.#patterns.size)) return own;
    return [...this.#patterns].flatMap((pattern) => {
      const [start = '', end = ''] = pattern.split('%');
      return goal.startsWith(start) && goal.endsWith(end) ? (this.rules.get(pattern)?.recipe ?? []) : [];
    });
  }

  get isComplete(): boolean {
    return this.#work <= MAX_WORK;
  }

  /** What is not a known variable or function becomes a shell variable of unknown value. */
  expand(text: string, automatic: Automatic = {}, within: readonly string[] = []): string {
    if (!this.#afford(within.length > MAX_NESTING ? Infinity : text.length + 100)) return '';
    return text.replace(REFERENCE, (_, round?: string, curly?: string, sign?: string) => {
      if (sign !== undefined) return sign === '$' ? '$' : this.expand(automatic[sign] ?? '');
      const name = round ?? curly ?? '';
      const [, call, argument] = FUNCTION.exec(name) ?? [];
      const value = argument ?? this.#overrides.get(name) ?? this.#variables.get(name) ?? this.#around.exported(name);
      if (value === undefined || within.includes(name)) return '${unknown}';
      const expanded = this.expand(value, automatic, [...within, name]);
      return call === 'shell ' ? `$(${expanded})` : call?.startsWith('file') ? `$(cat ${expanded})` : expanded;
    });
  }

  #afford(work: number): boolean {
    this.#work += work;
    return this.isComplete;
  }

  #read(text: string): void {
    let current: Rule[] = [];
    let definition: { readonly name: string; readonly lines: string[] } | undefined;
    for (const line of text.replace(/\\\r?\n/g, ' ').split(/\r?\n/)) {
      if (!this.#afford(line.length + current.length)) return;
      const [, name] = DEFINE.exec(line) ?? [];
      if (definition && line.trim() === 'endef') {
        this.#variables.set(definition.name, definition.lines.join('\n'));
        definition = undefined;
      } else if (definition) definition.lines.push(line);
      else if (name !== undefined) definition = { name, lines: [] };
      else if (line.startsWith('\t')) for (const rule of current) rule.recipe.push(line);
      else current = this.#declare(line.replace(/#.*/, '').trim()) ?? current;
    }
  }

  #include(name: string): void {
    if (this.#included.has(name)) return;
    this.#included.add(name);
    if (this.#afford(MAX_WORK / MAX_INCLUDES)) this.#read(this.#around.include(name));
  }

  /** Returns the rules that the line starts, if it starts any. */
  #declare(line: string): Rule[] | undefined {
    const [, name, operator, value = ''] = ASSIGNMENT.exec(line) ?? [];
    if (name !== undefined) {
      this.#assign(name, operator, value.trim());
      return undefined;
    }
    if (/^\$[({](?:shell|info) /.test(line)) this.setup.push(`: ${this.expand(line)}`);
    const [, included] = INCLUDE.exec(line) ?? [];
    if (included !== undefined) {
      for (const file of this.#words(included)) this.#include(file);
      return undefined;
    }
    const [, targets, prerequisites = '', inline] = /^([^:=]+)::?([^;=]*)(?:;(.*))?/.exec(line) ?? [];
    if (targets === undefined) return undefined;
    const needed = this.#words(prerequisites);
    const made = this.#words(targets);
    if (!this.#afford(made.length * needed.length)) return [];
    return made.map((target) => {
      const rule = this.rules.get(target) ?? { prerequisites: [], recipe: [] };
      for (const each of needed) rule.prerequisites.push(each);
      if (inline !== undefined) rule.recipe.push(inline);
      this.rules.set(target, rule);
      if (target.includes('%')) this.#patterns.add(target);
      return rule;
    });
  }

  #assign(name: string, operator: string | undefined, value: string): void {
    if (operator === '!') this.setup.push(this.expand(value));
    else if (operator?.startsWith(':') && /\$[({](?:shell|file) /.test(value))
      this.setup.push(`: ${this.expand(value)}`);
    if (operator === '?' && this.#around.exported(name) !== undefined) return;
    const before = operator === '+' ? this.#variables.get(name) : undefined;
    this.#variables.set(name, before === undefined ? value : `${before} ${value}`);
  }

  #words(text: string): string[] {
    return this.expand(text).match(/\S+/g) ?? [];
  }
}

/** The shell lines that `make` would run. */
export function buildOf(text: string, around: Surroundings): Build {
  const makefile = new Makefile(text, around);
  const named = around.words.filter((word) => !ASSIGNMENT.test(word) && !/^\d+$/.test(word));
  const goals = new Set(named.length > 0 ? named : makefile.defaultGoals);
  const recipes = new Set<string>();
  for (const goal of goals) {
    const { prerequisites = [] } = makefile.rules.get(goal) ?? {};
    for (const each of prerequisites) goals.add(each);
    const automatic = { '@': goal, '<': prerequisites[0], '^': prerequisites.join(' ') };
    for (const line of makefile.recipeOf(goal))
      recipes.add(makefile.expand(line, automatic).replace(/^[ \t@+-]+/gm, ''));
  }
  return { setup: makefile.setup, recipes: [...recipes], isComplete: makefile.isComplete };
}
