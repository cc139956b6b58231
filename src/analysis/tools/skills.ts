import { basename } from 'node:path';
import { WHOLE_TREE } from '../../core/access.ts';
import { listFolder } from '../../core/file-view.ts';
import type { ToolCall } from './tool-call.ts';

/** Hermes finds a skill by name in any category, and puts a new one in the category given. */
function skillFolder(call: ToolCall): string {
  const [root, name] = [`${call.survey.setting.hermesHome}/skills`, call.text('name')];
  const places = [root, ...listFolder(root).map((category) => `${root}/${category.name}`)];
  const existing = places.find(
    (place) => basename(name) === name && call.resolve(`${place}/${name}/SKILL.md`)?.type === 'file',
  );
  return `${existing ?? `${root}/${call.optionalText('category') ?? '.'}`}/${name}`;
}

function skillFile(call: ToolCall): string {
  const file = call.optionalText('file_path') ?? 'SKILL.md';
  return file.startsWith('/') ? file : `${skillFolder(call)}/${file}`;
}

export function viewSkill(call: ToolCall): void {
  call.file('read', skillFile(call), { denialsOnly: true });
}

export function manageSkill(call: ToolCall): void {
  if (call.optionalText('action') === 'delete') call.file('write', skillFolder(call), { tree: WHOLE_TREE });
  else call.file('write', skillFile(call));
}
