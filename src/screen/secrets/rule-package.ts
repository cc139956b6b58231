// The bundles replace this file, so that the package is set up only once a text may hold a token: scripts/lazy-rules.mjs.
import { rules } from '@secretlint/secretlint-rule-preset-recommend';

export function loadRules(): typeof rules {
  return rules;
}
