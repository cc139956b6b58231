import type { Item } from './findings.ts';
import { meaningOf } from './functions.ts';
import { either, parentOf, UNKNOWN, type Value, WORKING_FOLDER } from './values.ts';

/** All the variables of a piece of code, in one scope. */
export class Variables {
  readonly #values: Map<string, Value>;
  readonly #unused = new Set<string>();

  constructor(script: string | undefined) {
    this.#values = givenVariables(script);
  }

  get script(): Value | undefined {
    return this.#values.get('__file__');
  }

  /** No use comes after their assignment, but a function above it may have one. */
  get unused(): Item[] {
    return [...this.#unused].map((key) => ({ key, value: this.#values.get(key) ?? UNKNOWN }));
  }

  get(name: string): Value {
    this.#unused.delete(name);
    return this.#values.get(name) ?? { ...UNKNOWN, name };
  }

  /** The name that a function had before `import … as` or an assignment gave it this one. */
  originalName(name: string): string {
    const original = this.#values.get(name)?.name;
    return original !== undefined && meaningOf('', name) === undefined ? original : name;
  }

  assign(name: string, value: Value): void {
    const earlier = this.#values.get(name);
    // Either assignment may be the one that holds, since branches are not followed.
    const keepsBoth = earlier !== undefined && !value.items && value.name === undefined;
    this.#values.set(name, keepsBoth ? either([value, earlier]) : value);
    this.#unused.add(name);
  }
}

/** The variables that a script is born with. */
function givenVariables(script: string | undefined): Map<string, Value> {
  if (script === undefined) return new Map([['__dirname', WORKING_FOLDER]]);
  const file: Value = { texts: [script], isPath: true };
  return new Map([
    ...['__file__', '__filename', '__FILE__', '$0'].map((name) => [name, file] as const),
    ...['__dirname', '__dir__', '__DIR__'].map((name) => [name, parentOf(file)] as const),
  ]);
}
