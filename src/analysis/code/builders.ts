// The functions and properties that make a path or a string out of others.
import {
  fill,
  HOME,
  joinPaths,
  joinTexts,
  listOf,
  mapTexts,
  parentOf,
  textValue,
  UNKNOWN,
  type Value,
  WORKING_FOLDER,
  wordsOf,
} from './values.ts';

const MAKES_PATH = /^(?:(?:Pure)?(?:Posix)?Path|Pathname|resolve|joinpath|catfile|catdir)$/;
const KEEPS_PATH =
  /^(?:expanduser|expandvars|abspath|realpath|realpathSync|normpath|normalize|absolute|fileURLToPath)$/;
const KEEPS_TEXT =
  /^(?:str|String|fspath|toString|to_s|as_posix|strip|trim|encode|decode|freeze|quote|sorted|list|set)$/;
const PATH_MODULE = /^(?:path|posix|posixpath|File|)$/;
const ENVIRONMENT = /^(?:environ|env|\$?ENV|\$_ENV|\$_SERVER)$/;
const HERMES_HOME: Value = { texts: ['~/.hermes'], isPath: true };

/** `owner.name` or `owner['name']`, without a call. */
export function property(owner: Value, name: string, script: Value | undefined): Value | undefined {
  if (ENVIRONMENT.test(owner.name ?? '')) return environmentVariable(name);
  if (name === 'executable' || name === 'execPath') return textValue(name === 'execPath' ? 'node' : 'python');
  if (owner.name === 'Dir') return name === 'home' ? HOME : name === 'pwd' ? WORKING_FOLDER : undefined;
  if (owner.name === 'meta' && script) return name.startsWith('dir') ? parentOf(script) : script;
  if (owner.isPath && name === 'parent') return parentOf(owner);
  return owner.name === undefined && KEEPS_TEXT.test(name) ? owner : undefined;
}

function environmentVariable(name: string | undefined): Value | undefined {
  return name === 'HOME' ? HOME : name === 'PWD' ? WORKING_FOLDER : name === 'HERMES_HOME' ? HERMES_HOME : undefined;
}

/** What `owner.name(args)` gives, if it is one of the builders. An owner that is a module has a name and no text. */
export function build(owner: Value | undefined, name: string, args: readonly Value[]): Value | undefined {
  const module = owner === undefined ? '' : owner.name;
  const subjects = owner !== undefined && module === undefined ? [owner, ...args] : args;
  const [first, second] = subjects;

  if (/^(?:home|homedir)$/.test(name)) return HOME;
  if (/^(?:cwd|getcwd)$/.test(name)) return WORKING_FOLDER;
  if (name === 'getenv' || ENVIRONMENT.test(module ?? '')) return environmentVariable(args[0]?.texts[0]) ?? args[1];
  if (first === undefined) return undefined;
  if (MAKES_PATH.test(name) && module !== 'Promise') return joinPaths(subjects);
  if (name === 'new' && module === 'Pathname') return joinPaths(subjects);
  if (name === 'expand_path') return joinPaths(subjects.toReversed());
  if (name === 'URL' && second?.isPath) return joinPaths([parentOf(second), first]);
  if (KEEPS_PATH.test(name)) return joinPaths([mapTexts(first, (text) => text.replace(/^\$\{?HOME\}?/, '~'))]);
  if (KEEPS_TEXT.test(name)) return first;
  if (name === 'dirname') return parentOf(first);
  if (name === 'with_name' && second) return joinPaths([parentOf(first), second]);
  if (name === 'split') return wordsOf(first);
  if (name === 'concat')
    return first.items ? listOf(subjects.flatMap((each) => each.items ?? each)) : joinTexts(subjects);
  if (/^(?:format|sprintf)$/.test(name)) return fill(first, /\{\w*\}|%s/, subjects.slice(1));
  return name === 'join' ? join(subjects, PATH_MODULE.test(module ?? '.')) : undefined;
}

/** What a glob function finds, as its pattern. */
export function patternOf(owner: Value | undefined, name: string, [pattern = UNKNOWN]: readonly Value[]): Value {
  return owner?.isPath ? joinPaths([owner, ...(name === 'rglob' ? [textValue('**')] : []), pattern]) : pattern;
}

function join(subjects: readonly Value[], isOfPaths: boolean): Value | undefined {
  const [first = textValue(''), second] = subjects;
  if (first.items) return joinTexts(first.items, second?.texts[0] ?? ',');
  if (second?.items) return joinTexts(second.items, first.texts[0]);
  return isOfPaths || first.isPath ? joinPaths(subjects, false) : undefined;
}
