const SECTION = 'plugins:\n  enabled:\n    - hermes_guard\n';

/** Name, config.yaml before, config.yaml after. */
export const EDITS: [string, string, string][] = [
  ['an empty file', '', SECTION],
  ['only comments', '# note\n', `# note\n${SECTION}`],
  ['only a document marker', '---\n', `---\n${SECTION}`],
  ['an empty flow map', '{}\n', '{plugins: {enabled: [hermes_guard]}}\n'],
  ['no section', 'model:   "x"  # mine\n', `model:   "x"  # mine\n${SECTION}`],
  ['no final newline', 'a: 1\nb: 2 # two', `a: 1\nb: 2 # two\n${SECTION.trimEnd()}`],
  ['an end marker', 'a: |\n  text\n...\n', `a: |\n  text\n${SECTION}...\n`],
  ['an unterminated block scalar', 'a: |+\n  text\n  ', `${SECTION}a: |+\n  text\n  `],
  ['a null section', 'plugins:\nb: 1\n', 'plugins: {enabled: [hermes_guard]}\nb: 1\n'],
  ['a null section with a comment', 'plugins: # none\n', 'plugins: {enabled: [hermes_guard]} # none\n'],
  ['no list', 'plugins:\n    x: 1\nb: 1\n', 'plugins:\n    x: 1\n    enabled:\n      - hermes_guard\nb: 1\n'],
  ['a null list', 'plugins:\n  enabled: ~\n', 'plugins:\n  enabled: [hermes_guard]\n'],
  ['a blank list', 'plugins:\n  enabled:\n  # - a\nb: 1\n', 'plugins:\n  enabled: [hermes_guard]\n  # - a\nb: 1\n'],
  ['an empty list', 'plugins:\n  enabled: []\n', 'plugins:\n  enabled: [hermes_guard]\n'],
  ['one value', 'plugins:\n  enabled: a # x\n', 'plugins:\n  enabled: [a, hermes_guard] # x\n'],
  ['its own name as one value', 'plugins:\n  enabled: hermes_guard\n', 'plugins:\n  enabled: [hermes_guard]\n'],
  [
    'a block list',
    'plugins:\n  enabled:\n  - a # x\nb: 1\n',
    'plugins:\n  enabled:\n  - a # x\n  - hermes_guard\nb: 1\n',
  ],
  ['an empty entry', 'plugins:\n  enabled:\n  -\n', 'plugins:\n  enabled:\n  -\n  - hermes_guard\n'],
  ['a flow list', 'plugins: {enabled: [ "a", # x\n  ]}\n', 'plugins: {enabled: [ "a", hermes_guard, # x\n  ]}\n'],
  ['an aliased list', 'l: &l [a]\nplugins:\n  enabled: *l\n', 'l: &l [a]\nplugins:\n  enabled: [a, hermes_guard]\n'],
  ['an aliased section', 'p: &p {x: 1}\nplugins: *p\n', 'p: &p {x: 1}\nplugins: {x: 1, enabled: [hermes_guard]}\n'],
  [
    'a merge key',
    'p: &p {enabled: [a]}\nplugins:\n  <<: *p\n',
    'p: &p {enabled: [a]}\nplugins:\n  <<: *p\n  enabled:\n    - a\n    - hermes_guard\n',
  ],
  ['a repeated key', 'plugins: {}\nplugins: {}\n', 'plugins: {}\nplugins: {enabled: [hermes_guard]}\n'],
  [
    'disabled in a block list',
    'plugins:\n  disabled:\n    - hermes_guard\n    - b\n  enabled: []\n',
    'plugins:\n  disabled:\n    - b\n  enabled: [hermes_guard]\n',
  ],
  [
    'enabled and disabled',
    'plugins: {enabled: [hermes_guard], disabled: [hermes_guard, b, hermes_guard]}\n',
    'plugins: {enabled: [hermes_guard], disabled: [b]}\n',
  ],
];
