// Many of git's settings name a program to run, and new ones keep coming, so only the harmless ones are listed.
import { type Arg, dropLead, guessOf, known, leadOf } from '../../../arg.ts';
import { guessAt } from '../../guess.ts';
import type { Invocation } from '../../invocation.ts';

const HARMLESS_KEYS = String.raw`
  (?:user|author|committer|color|advice|column|status|log|grep|blame|gc\.auto|pack|index|i18n|feature|rerere)(?:\..+)?
  core\.(?:autocrlf|safecrlf|eol|filemode|ignorecase|quotepath|longpaths|abbrev|whitespace|commentchar|compression)
  core\.(?:precomposeunicode|preloadindex|untrackedcache|sparsecheckout(?:cone)?)
  (?:commit|tag)\.(?:gpgsign|verbose|cleanup|sort) init\.defaultbranch safe\.directory protocol\.version maintenance\.auto
  pull\.(?:rebase|ff) push\.(?:default|autosetupremote|followtags) fetch\.(?:prune|parallel) submodule\.recurse
  merge\.(?:ff|conflictstyle|log|renames|renamelimit|autostash) rebase\.(?:autosquash|autostash|updaterefs)
  diff\.(?:algorithm|renames|renamelimit|noprefix|mnemonicprefix|context|colormoved|ignoresubmodules|submodule)
  branch\.(?:sort|autosetup\w+|.+\.(?:merge|rebase|description)) http\.(?:postbuffer|version|lowspeed\w+)`;
const HARMLESS_KEY = new RegExp(`^(?:${HARMLESS_KEYS.trim().split(/\s+/).join('|')})$`, 'i');
/** These are harmless with a value that switches them off. */
const NAMES_A_HELPER = /^(?:core\.(?:pager|editor)|sequence\.editor|pager\..+)$/i;
const NO_HELPER = /^(?:|cat|true|false|:)$/;
const NAMES_A_REMOTE = /^(?:branch\..+\.(?:push)?remote|remote\.pushdefault)$/i;
const NAMES_A_FILE = /file$|\.signingkey$/i;
const BUILT_IN_STRATEGY = /^(?:ort|recursive|resolve|octopus|ours|subtree)$/;

/** `key=value`. With `isIndirect`, the value names a variable that holds the real one. */
export function judgeAssignment(run: Invocation, word: Arg, isIndirect = false): void {
  const equals = leadOf(word).indexOf('=');
  if (equals < 0) {
    judgeKey(run, word, known('true'));
  } else {
    const value = dropLead(word, equals + 1);
    judgeKey(run, known(word.text.slice(0, equals)), isIndirect ? run.context.exported(value.text) : value);
  }
}

export function judgeKey(run: Invocation, key: Arg, value: Arg | undefined): void {
  if (key.known && isHarmless(key.text, value)) {
    if (value && NAMES_A_FILE.test(key.text)) guessAt(run, value, ['read']);
    return;
  }
  run.notUnderstood(`the setting ${key.text} could make git run a program or use other files`);
  run.isExact = true;
  if (!key.known || !value?.known) run.unknownTarget('execute', key.text, 'the setting cannot be known beforehand');
  if (value === undefined) return;
  const text = guessOf(value);
  const isGitAlias = /^alias\./i.test(key.text) && !text.startsWith('!');
  run.startShell(known(isGitAlias ? `git ${text}` : text.replace(/^!/, '')), { denialsOnly: true });
  guessAt(run, value, ['read']);
}

function isHarmless(key: string, value: Arg | undefined): boolean {
  if (HARMLESS_KEY.test(key)) return true;
  if (!value?.known) return false;
  if (NAMES_A_REMOTE.test(key)) return /^[\w.-]+$/.test(value.text);
  return NAMES_A_HELPER.test(key)
    ? NO_HELPER.test(value.text)
    : /^core\.fsmonitor$/i.test(key) && value.text === 'false';
}

/** Any other strategy is a program called `git-merge-NAME`. */
export function mergeStrategy(run: Invocation): void {
  const other = run.values('--strategy').find(({ text }) => !BUILT_IN_STRATEGY.test(text));
  if (other) run.notUnderstood(`the strategy ${other.text} is a program of its own`);
}
