// The file names in a patch, as `patch` or `git apply` may read them.

export interface PatchedName {
  readonly text: string;
  /** Git's `rename` and `copy` lines leave out the `a/` or `b/`. */
  readonly hasPrefix: boolean;
}

const GIT_HEADER = 'diff --git|(?:rename|copy) (?:from|to|old|new)';
const HEADERS = {
  git: new RegExp(String.raw`^(${GIT_HEADER}|---(?= .*\r?\n\+\+\+ )|\+\+\+) ([^\r\n]+)`, 'gm'),
  // It also takes older formats, and a patch that is indented as a whole.
  patch: new RegExp(String.raw`^[ \tX]*(?:- )*(${GIT_HEADER}|---|\+\+\+|\*\*\*|Index:)[ \t]*([^\r\n]*)`, 'gm'),
};
const NOT_A_NAME = /^(?:$|\/dev\/null\b|[-*+]+$|\d+(?:,\d+)? [-*]{4})/;
/** A date may follow the name, after a tab or a space. */
const NAME_ENDINGS = [/\t.*/, /[\t ]\d{2,4}-\d\d-\d\d.*|\t.*/, /\s.*/];

/** A new link changes where later paths lead. */
export function makesLink(patch: string): boolean {
  return /^[ \tX]*new (?:file )?mode 120000/m.test(patch);
}

export function namesInPatch(patch: string, reader: keyof typeof HEADERS): PatchedName[] {
  return [...patch.matchAll(HEADERS[reader])].flatMap(([, header = '', rest = '']) => {
    const hasPrefix = !/^(?:rename|copy)/.test(header);
    return NOT_A_NAME.test(rest) ? [] : [...new Set(namesIn(header, rest))].map((text) => ({ text, hasPrefix }));
  });
}

function namesIn(header: string, rest: string): string[] {
  if (rest.startsWith('"')) return (rest.match(/"(?:[^"\\]|\\.)*"|(?<=" )\S+$/g) ?? []).map(unquoted);
  if (header !== 'diff --git') return NAME_ENDINGS.map((ending) => rest.replace(ending, '').trimEnd());
  const words = rest.trim().split(/\s+/);
  // Where two names with spaces differ, other headers give them again.
  return words.length === 2
    ? words.map(unquoted)
    : [rest.slice(0, rest.length >> 1), rest.slice((rest.length >> 1) + 1)];
}

/** Names are quoted as in C, with each byte of another character in octal. */
function unquoted(name: string): string {
  if (!name.startsWith('"')) return name;
  const bytes = Buffer.from(name.slice(1, -1))
    .toString('latin1')
    .replace(/\\([0-3][0-7]{2}|.)/g, (_, code: string) =>
      code.length === 3
        ? String.fromCharCode(Number.parseInt(code, 8))
        : ('\x07\b\t\n\v\f\r'['abtnvfr'.indexOf(code)] ?? code),
    );
  return Buffer.from(bytes, 'latin1').toString();
}
