import { basename } from 'node:path';
import { WHOLE_TREE } from '../../core/access.ts';
import { listFolder } from '../../core/file-view.ts';
import { isRecord } from '../../core/text.ts';
import { MalformedCall } from '../malformed.ts';
import { toolContext } from '../shell/line.ts';
import { ToolCall } from './tool-call.ts';

const MAX_FOLDERS = 2000;
/** With `skills.inline_shell` on, Hermes runs these whenever it loads the skill, outside any tool call. */
const INLINE_SHELL = /(?<=!`)[^`\n]+(?=`)/g;

/** Hermes finds a skill by name at any depth, and puts a new one in the category given. */
function skillFolder(call: ToolCall): string {
  const [root, name] = [`${call.survey.setting.hermesHome}/skills`, call.text('name')];
  const places = call.args.action !== 'create' && basename(name) === name ? [root] : [];
  for (const place of places) {
    if (call.resolve(`${place}/${name}/SKILL.md`)?.type === 'file') return `${place}/${name}`;
    const folders = places.length < MAX_FOLDERS ? listFolder(place).filter((entry) => !entry.isFile()) : [];
    places.push(...folders.map((folder) => `${place}/${folder.name}`));
  }
  return `${root}/${call.optionalText('category') ?? '.'}/${name}`;
}

function fileIn(folder: string, file = 'SKILL.md'): string {
  return file.startsWith('/') ? file : `${folder}/${file}`;
}

export function viewSkill(call: ToolCall): void {
  call.file('read', fileIn(skillFolder(call), call.optionalText('file_path')), { denialsOnly: true });
}

/** A call is one change, or in later releases a list of `operations`, in which a skill may be made and then filled. */
export function manageSkill(call: ToolCall): void {
  const operations = call.list('operations');
  if (!operations.every(isRecord))
    throw new MalformedCall(`each of the "operations" of ${call.name} must be an object`);
  if (operations.length === 0 || call.args.action) changeSkill(call);
  const categories = new Map<unknown, unknown>();
  for (const operation of operations) {
    const name = operation.name || call.args.name;
    if (operation.action === 'create') categories.set(name, operation.category);
    changeSkill(new ToolCall(call.name, { ...operation, name, category: categories.get(name) }, call.cwd, call.survey));
  }
}

function changeSkill(call: ToolCall): void {
  const [action, folder] = [call.optionalText('action'), skillFolder(call)];
  // These two write SKILL.md, whatever `file_path` says.
  const file = action === 'create' || action === 'edit' ? undefined : call.optionalText('file_path');
  if (action === 'delete') call.file('write', folder, { tree: WHOLE_TREE });
  else call.file('write', fileIn(folder, file));

  const shell = toolContext(folder, call.survey);
  for (const key of ['content', 'new_string', 'file_content']) {
    for (const command of call.optionalText(key)?.match(INLINE_SHELL) ?? [])
      shell.startShell(command, { denialsOnly: true });
  }
}
