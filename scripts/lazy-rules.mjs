// Most texts hold nothing like a token, so the bundles set up the rule set only when one does.

/** Stands in for the module that imports the rule set. */
export const lazyRules = {
  name: 'lazy-rules',
  setup(bundler) {
    bundler.onLoad({ filter: /\/secrets\/rule-package\.ts$/ }, () => ({
      contents: "export const loadRules = () => require('@secretlint/secretlint-rule-preset-recommend').rules;",
    }));
  },
};
