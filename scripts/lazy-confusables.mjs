/** The table of confusables takes milliseconds to set up, and only a host name beyond ASCII needs it. */
export const lazyConfusables = {
  name: 'lazy-confusables',
  setup(bundler) {
    bundler.onResolve({ filter: /^unhomoglyph$/ }, ({ namespace, path }) =>
      namespace === 'confusables' ? undefined : { path, namespace: 'confusables' },
    );
    bundler.onLoad({ filter: /./, namespace: 'confusables' }, () => ({
      contents: "export default (text) => require('unhomoglyph')(text);",
      resolveDir: '.',
    }));
  },
};
