/** Choices drawn from a stream of random numbers. */
export class Dice {
  readonly #numbers: Iterator<number>;

  constructor(numbers: Iterator<number>) {
    this.#numbers = numbers;
  }

  below(limit: number): number {
    return this.#numbers.next().value % limit;
  }

  chance(percent: number): boolean {
    return this.below(100) < percent;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)] as T;
  }
}

/** One template a line. `⏎` is a newline; `\${` and `` \` `` stand for `${` and a backtick. */
export function templates(strings: TemplateStringsArray): string[] {
  const text = strings.raw.join('').replace(/\\(\$\{|`)/g, '$1');
  return text
    .trim()
    .split(/\n\s*/)
    .map((line) => line.replaceAll('⏎', '\n'));
}

/** Fills each `‹name›` of a template, from left to right. */
export function fill(template: string, holes: Readonly<Record<string, () => string>>): string {
  return template.replace(/‹(\w+)›/g, (_, name: string) => {
    const hole = holes[name];
    if (hole === undefined) throw new Error(`nothing fills ‹${name}› in ${template}`);
    return hole();
  });
}

export function quote(text: string): string {
  return `'${text.replaceAll("'", String.raw`'\''`)}'`;
}
