// Filters that take a script or a query.
import type { Options, Programs } from '../entry.ts';
import { awk } from '../handlers/filters/awk.ts';
import { jq, yq } from '../handlers/filters/queries.ts';
import { sed } from '../handlers/filters/sed.ts';
import { use } from '../roles.ts';

const JQ_VALUES: Options = {
  '--arg --argjson': { value: 'text', skip: 1 },
  '--rawfile --slurpfile --argfile': { value: 'read', skip: 1 },
};

export const SCRIPTED: Programs = {
  'sed gsed': {
    kind: 'inspect',
    flags: `-n --quiet --silent -E -r --regexp-extended -s --separate -u --unbuffered -z --null-data -b --binary
      --posix --debug --sandbox --follow-symlinks`,
    options: {
      '-e --expression': 'text',
      '-f --file': 'read',
      '-l --line-length': 'text',
      '-i --in-place': { value: 'text', attached: true, kind: 'edit' },
    },
    handle: sed,
  },
  'awk gawk mawk nawk': {
    kind: 'inspect',
    flags: '-b --characters-as-bytes -c --traditional -P --posix -r --re-interval -M --bignum -S --sandbox -k --csv',
    options: {
      '-F --field-separator -v --assign': 'text',
      '-e --source': 'text',
      '-f --file -E --exec': 'read',
      '-i --include': 'maybe-read',
    },
    options_first: true,
    handle: awk,
  },
  'jq gojq jaq': {
    kind: 'inspect',
    flags: `-r --raw-output --raw-output0 -j --join-output -c --compact-output -n --null-input -s --slurp -e --exit-status
      -R --raw-input -S --sort-keys -C --color-output -M --monochrome-output -a --ascii-output --tab --seq --stream
      --stream-errors --unbuffered --args --jsonargs -V`,
    options: { ...JQ_VALUES, '--indent': 'text', '-f --from-file': {} },
    handle: jq,
  },
  // Two programs have this name: one in Go, and one in Python that wraps jq.
  yq: {
    kind: 'inspect',
    flags: `-r --unwrapScalar --raw-output -c -n --null-input -e --exit-status -P --prettyPrint -C --colors -M --no-colors
      -N --no-doc -j --tojson -y --yaml-output -Y --yaml-roundtrip -S -0 --nul-output -v --verbose -V`,
    options: {
      ...JQ_VALUES,
      '-o --output-format -p --input-format -I --indent --front-matter': 'text',
      '--expression': 'text',
      '--from-file': 'text',
      '-i --inplace --in-place': { kind: 'edit' },
    },
    handle: yq,
  },
  xmllint: {
    kind: 'inspect',
    flags: '--noout --format --nonet --html --recover --noblanks --c14n --nowarning --quiet --nocdata --huge',
    options: {
      '--xpath --encode --pretty': 'text',
      '--schema --relaxng --schematron --dtdvalid': 'read',
      '-o --output': { value: 'write', kind: 'edit' },
    },
    clusters: false,
    handle: (run) => {
      for (const source of run.operands) use(run, /^(?:https?|ftp|file):/i.test(source.text) ? 'url' : 'read', source);
    },
  },
};
