import { matchesWildcard, parseWildcard } from '../../core/match/wildcard.ts';

const SECRET_NAME =
  /TOKEN(?!IZER)|SECRET|PASS(?:WORD|WD|PHRASE)|CREDENTIAL|(?:API|ACCESS|PRIVATE)_?KEY|WEBHOOK|(?:^|_)(?:KEYS?|PASS|PAT|AUTH|COOKIE|DSN|JWT)(?:_|$)|_PWD$/i;
const SECRET_VALUE = /:\/\/[^/\s:@]*:[^/\s@]+@|PRIVATE KEY-----/;
/** git refuses to start when one of these is missing from its set. */
const NOT_SECRET = /^GIT_CONFIG_KEY_\d+$/;

/** The variables that look secret by name or value, and that none of the `passed` patterns matches. */
export function withheldVariables(env: NodeJS.ProcessEnv, passed: readonly string[]): string[] {
  const patterns = passed.map((pattern) => parseWildcard(pattern.toUpperCase()));
  return Object.entries(env)
    .filter(([name, value = '']) => (SECRET_NAME.test(name) && !NOT_SECRET.test(name)) || SECRET_VALUE.test(value))
    .map(([name]) => name)
    .filter((name) => !patterns.some((pattern) => matchesWildcard(pattern, name.toUpperCase())));
}
