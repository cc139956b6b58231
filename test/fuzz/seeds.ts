// What the fuzzer starts from: the cases of the other tests, and the examples in the docs.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** npm and vitest start in the project's folder. */
function textsIn(...folders: string[]): string[] {
  return folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((name) => /\.(?:ts|md|yaml)$/.test(name))
      .sort()
      .map((name) => readFileSync(join(folder, name), 'utf8')),
  );
}

function found(pattern: RegExp, texts: readonly string[]): string[] {
  return [...new Set(texts.flatMap((text) => [...text.matchAll(pattern)].map(([, match]) => match)))];
}

/** The command lines in these folders' tables. */
export function commandsIn(...folders: string[]): string[] {
  return found(/^ *(?:allow|confirm|deny)(?::\w+)? +(.*?)(?:`[,);]+)?$/gm, textsIn(...folders)).map((command) =>
    command.replace(/\\(\$\{|`)/g, '$1').replaceAll('⏎', '\n'),
  );
}

export function stringsIn(...folders: string[]): string[] {
  return found(/'((?:[^'\\\n]|\\.){6,})'[,)\]]/g, textsIn(...folders)).map((text) =>
    text.replaceAll('\\n', '\n').replace(/\\u([\da-f]{4})/g, (_, hex) => String.fromCharCode(Number(`0x${hex}`))),
  );
}

export function yamlExamples(): string[] {
  return [...found(/^```yaml\n(.*?)^```/gms, textsIn('docs')), ...textsIn('examples')];
}
