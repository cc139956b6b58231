// A cold check meets a few programs, so its bundle sets up each group of the catalogue only when it is asked for one.
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { buildSync } from 'esbuild';

const GROUP_IMPORT = /^import \{ (\w+) \} from '(\.\/.*)';$/gm;

/** Stands in for the catalogue's index. */
export const lazyCatalogue = {
  name: 'lazy-catalogue',
  setup(bundler) {
    bundler.onLoad({ filter: /\/catalogue\/index\.ts$/ }, async ({ path }) => {
      const imports = [...readFileSync(path, 'utf8').matchAll(GROUP_IMPORT)];
      const groups = await evaluate(
        imports.map(([line]) => line.replace('import', 'export')).join('\n'),
        dirname(path),
      );
      const rows = imports.map(([, name, file]) => {
        const programs = ` ${Object.keys(groups[name]).join(' ').replace(/\s+/g, ' ')} `;
        return `[${JSON.stringify(programs)}, () => byName(require('${file}').${name})]`;
      });
      const contents = `
        import { byName } from '../../../core/program-format.ts';
        const groups = [${rows}];
        const tables = new Map();
        export const CATALOGUE = {
          get(name) {
            const load = groups.find(([programs]) => programs.includes(\` \${name} \`))?.[1];
            if (load && !tables.has(load)) tables.set(load, load());
            return tables.get(load)?.get(name);
          },
        };`;
      return { contents };
    });
  },
};

function evaluate(contents, resolveDir) {
  const [{ text }] = buildSync({
    stdin: { contents, resolveDir },
    bundle: true,
    write: false,
    platform: 'node',
    format: 'esm',
  }).outputFiles;
  return import(`data:text/javascript,${encodeURIComponent(text)}`);
}
