// Most calls meet no screen, so a cold check sets each one up only when it is first called.
import { readFileSync } from 'node:fs';

const VALUE_IMPORT = /^import \{([^}]+)\} from '(.*)';$/gm;

/** Turns each function that the list of screens imports into one that loads its file. */
export const lazyScreens = {
  name: 'lazy-screens',
  setup(bundler) {
    bundler.onLoad({ filter: /\/gate\/screens\.ts$/ }, ({ path }) => ({
      loader: 'ts',
      contents: readFileSync(path, 'utf8').replace(VALUE_IMPORT, (_, names, file) =>
        names
          .split(',')
          .map((name) => name.trim())
          .filter((name) => /^\w+$/.test(name))
          .map((name) => `const ${name} = (...args) => require('${file}').${name}(...args);`)
          .join('\n'),
      ),
    }));
  },
};
