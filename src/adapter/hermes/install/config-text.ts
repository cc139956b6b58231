// Switches the plugin on and off in the text of Hermes's config.yaml. Every edit is checked by parsing its result.
import { isDeepStrictEqual } from 'node:util';
import { isMap, isScalar, isSeq, type ParsedNode, parseDocument } from 'yaml';
import { GuardError } from '../../../core/errors.ts';
import { isRecord } from '../../../core/text.ts';
import { append, fill, prepend, remove, replace } from '../../../core/yaml/yaml-text.ts';

export const PLUGIN_NAME = 'hermes_guard';

type ListName = 'enabled' | 'disabled';

interface Config extends Readonly<Record<ListName, unknown[]>> {
  readonly root: ParsedNode | null;
  readonly plugins: Record<string, unknown>;
  /** Everything that an edit must leave as it is. */
  readonly rest: unknown;
}

/** What Hermes makes of the file. It ignores a single value where it expects a list. */
export function pluginState(text: string): 'enabled' | 'disabled' | 'unlisted' {
  const { plugins } = parse(text);
  const lists = (name: ListName): boolean => Array.isArray(plugins[name]) && plugins[name].includes(PLUGIN_NAME);
  if (lists('disabled')) return 'disabled';
  return lists('enabled') ? 'enabled' : 'unlisted';
}

export function enablePlugin(text: string): string {
  const base = unlist(text, 'disabled');
  if (pluginState(base) === 'enabled') return base;
  const edited = additions(base).find((candidate) => sameApartFromPlugin(text, candidate, 'enabled'));
  if (edited === undefined) throw unsafeEdit(`Add ${PLUGIN_NAME} to the list plugins.enabled`);
  return edited;
}

export function removePlugin(text: string): string {
  return unlist(text, 'enabled');
}

/** Whether `edited` parses, leaves the plugin in one of `states`, and means the same as `text` in all else. */
export function sameApartFromPlugin(
  text: string,
  edited: string,
  ...states: ReturnType<typeof pluginState>[]
): boolean {
  const meaning = ({ rest, enabled, disabled }: Config): unknown => [rest, others(enabled), others(disabled)];
  try {
    const wanted = states.length === 0 || states.includes(pluginState(edited));
    return wanted && isDeepStrictEqual(meaning(parse(text)), meaning(parse(edited)));
  } catch {
    return false;
  }
}

/** Ways to add the plugin to `plugins.enabled`, best first. */
function additions(text: string): string[] {
  const config = parse(text);
  const enabled = [...others(config.enabled), PLUGIN_NAME];
  // Values that come through an alias or a merge key are written out, so that their source stays as it is.
  const plugins = { ...config.plugins, enabled };
  const { root } = config;
  if (!isMap(root)) return [fill(text, { plugins }), ...(root ? [replace(text, root, { plugins })] : [])];

  const section = child(root, 'plugins');
  // A line added after an unterminated block scalar would change its value, hence the second choice.
  if (!section) return [append(text, root, { plugins }), prepend(text, root, { plugins })];
  if (!isMap(section)) return [replace(text, section, plugins)];

  const list = child(section, 'enabled');
  if (!list) return [append(text, section, { enabled }), prepend(text, section, { enabled })];
  return [isSeq(list) ? append(text, list, [PLUGIN_NAME]) : replace(text, list, enabled)];
}

function unlist(text: string, name: ListName): string {
  const config = parse(text);
  if (!config[name].includes(PLUGIN_NAME)) return text;
  const edited = withoutOneEntry(text, child(child(config.root, 'plugins'), name), others(config[name]));
  if (edited === text || !sameApartFromPlugin(text, edited)) {
    throw unsafeEdit(`Take ${PLUGIN_NAME} out of plugins.${name}`);
  }
  return unlist(edited, name);
}

function withoutOneEntry(text: string, list: ParsedNode | undefined, remaining: unknown[]): string {
  if (!list) return text;
  if (!isSeq(list)) return replace(text, list, remaining);
  const entry = list.items.find((item) => isScalar(item) && item.value === PLUGIN_NAME);
  return entry ? remove(text, list, entry) : text;
}

/** Reads as Hermes's PyYAML does: YAML 1.1, where the last of two equal keys wins. */
function parse(text: string): Config {
  const document = parseDocument(text, { version: '1.1', uniqueKeys: false });
  const [error] = document.errors;
  if (error) throw new GuardError(`it is not valid YAML: ${error.message.split(':\n')[0]}. Correct that first.`);
  const { plugins: section, ...settings } = asMap(document.toJS(), 'its top level');
  const plugins = asMap(section, 'plugins');
  const { enabled, disabled, ...pluginSettings } = plugins;
  return {
    root: document.contents,
    plugins,
    enabled: asList(enabled, 'plugins.enabled'),
    disabled: asList(disabled, 'plugins.disabled'),
    rest: [settings, pluginSettings],
  };
}

function asMap(value: unknown, name: string): Record<string, unknown> {
  if (isRecord(value)) return value;
  if (value === null || value === undefined) return {};
  throw new GuardError(`${name} must hold keys and values, as in "plugins: {enabled: [${PLUGIN_NAME}]}".`);
}

function asList(value: unknown, name: string): unknown[] {
  if (Array.isArray(value)) return value;
  if (value === null || value === undefined || value === '') return [];
  if (typeof value === 'string') return [value];
  throw new GuardError(`${name} must be a list of plugin names, as in "[some_plugin]".`);
}

function child(node: ParsedNode | null | undefined, key: string): ParsedNode | undefined {
  if (!isMap(node)) return undefined;
  return node.items.findLast((pair) => isScalar(pair.key) && pair.key.value === key)?.value ?? undefined;
}

function others(names: unknown[]): unknown[] {
  return names.filter((name) => name !== PLUGIN_NAME);
}

function unsafeEdit(instruction: string): GuardError {
  return new GuardError(
    `an edit could change other settings (through a YAML anchor, for instance), so none was made. ${instruction} yourself.`,
  );
}
