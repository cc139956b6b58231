// curl makes many URLs of one with `{a,b}`, `[1-9]`, `[01-20:2]` or `[a-z]`.
const GLOB = /\{([^{}]*)\}|\[(?:(\d+)-(\d+)|([a-z])-([a-z]))(?::(\d+))?\]/i;
const MAX_URLS = 512;
const MAX_LENGTH = 2000;

/** The first of those URLs, enough to find a host to deny. None for a URL without a pattern. */
export function expandGlobs(url: string): string[] {
  let urls = [url.slice(0, MAX_LENGTH)];
  if (!GLOB.test(urls.join())) return [];
  // Patterns past the host change nothing, and would use the limit up.
  const hasOpenHost = (each: string): boolean => GLOB.test(each) && /^(?:[^/{[]*\/\/)?[^/?#{[]*[{[]/.test(each);
  for (let round = 0; round < 16 && urls.some(hasOpenHost); round++) {
    const next: string[] = [];
    for (const each of urls) if (next.length < MAX_URLS) next.push(...(hasOpenHost(each) ? expandFirst(each) : [each]));
    urls = next;
  }
  return urls;
}

function expandFirst(url: string): string[] {
  const [, list, from, to, firstLetter = '', lastLetter = '', step = '1'] = GLOB.exec(url) ?? [];
  const range = (first: number, last: number): number[] => {
    const stride = Math.max(1, Number(step));
    return Array.from(
      { length: Math.min(MAX_URLS, (last - first) / stride + 1) },
      (_, index) => first + index * stride,
    );
  };
  const choices =
    list?.split(',') ??
    (from
      ? range(Number(from), Number(to)).map((number) => String(number).padStart(from.length, '0'))
      : range(firstLetter.charCodeAt(0), lastLetter.charCodeAt(0)).map((code) => String.fromCharCode(code)));
  return choices.map((choice) => url.replace(GLOB, () => choice));
}
