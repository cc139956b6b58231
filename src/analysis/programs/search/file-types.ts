// The names that `rg --type` may select. They vary by version, so each list takes in too much rather than too little.
import { type Arg, known } from '../../arg.ts';
import { anyOf, globTest, type TextTest, UNSURE } from './patterns.ts';

const TYPES: Readonly<Record<string, string>> = {
  'c cpp h': '*.[ch] *.[ch].in *.cats *.[ch]pp *.[ch]xx *.cc *.hh *.inl *.in',
  'cs csharp': '*.cs',
  css: '*.css *.scss',
  dart: '*.dart',
  elixir: '*.ex *.exs *eex *.livemd',
  go: '*.go',
  html: '*.htm *.html *.ejs',
  java: '*.java *.jsp *.jspx *.properties',
  js: '*.js *.jsx *.cjs *.mjs *.vue',
  json: '*.json *.sarif composer.lock',
  kotlin: '*.kt *.kts',
  lua: '*.lua',
  'md markdown': '*.md *.mdx *.markdown *.mdown *.mdwn *.mkd *.mkdn',
  php: '*.php *.php? *.pht *.phtml',
  protobuf: '*.proto',
  'py python': '*.py *.pyi',
  ruby: '*.rb *.rbw *.rake *.gemspec .irbrc Gemfile Rakefile config.ru',
  rust: '*.rs',
  scala: '*.scala *.sbt',
  sql: '*.sql *.psql',
  svelte: '*.svelte *.svelte.ts',
  swift: '*.swift',
  toml: '*.toml Cargo.lock',
  'ts typescript': '*.ts *.tsx *.cts *.mts',
  txt: '*.txt',
  vue: '*.vue',
  yaml: '*.yaml *.yml',
  zig: '*.zig',
};

export function typeTest(type: Arg): TextTest {
  const globs = Object.entries(TYPES).find(([names]) => names.split(' ').includes(type.text))?.[1];
  const tests = globs?.split(' ').map((glob) => globTest(known(glob), glob.includes('[')));
  return tests ? (name) => anyOf(tests.map((test) => test(name))) : UNSURE;
}
