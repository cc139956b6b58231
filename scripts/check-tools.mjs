// `npm install -g git+...` builds without the devDependencies. Say what works instead of failing on an import.
import { createRequire } from 'node:module';

try {
  createRequire(import.meta.url).resolve('esbuild');
} catch {
  console.error(`error: Guard's build tools are not installed.
In a clone, run:     npm run setup
From a git URL, run: npm install -g "./$(npm pack --silent git+URL)"`);
  process.exitCode = 1;
}
