import { underscored } from '../../core/tool-format.ts';
import { MalformedCall } from '../malformed.ts';
import { isPlainText } from '../survey.ts';
import { executeCode, manageCron, manageProcess, terminal } from './commands.ts';
import { media, pages } from './media.ts';
import { patchTool } from './patch.ts';
import { manageSkill, viewSkill } from './skills.ts';
import type { ToolCall } from './tool-call.ts';
import { mentionedFiles, unfamiliarTool } from './unfamiliar.ts';

export interface Tool {
  /** The names that Hermes versions give it. */
  readonly names: readonly string[];
  /** It also needs a `tool` access, because its other accesses do not describe it fully. */
  readonly byName: boolean;
  /** Its arguments are only guessed at, so a description of one replaces the guess. */
  readonly guesses?: boolean;
  /** The commands that it is described by are not run: only what they would reach counts. */
  readonly runsNothing?: boolean;
  readonly analyse: (call: ToolCall) => void;
}

type Analyse = Tool['analyse'];

const nothing: Analyse = () => {};
const described = (names: string, analyse: Analyse): Tool => ({ names: names.split(' '), byName: false, analyse });
const named = (names: string, analyse: Analyse): Tool => ({ names: names.split(' '), byName: true, analyse });
const words = (text: string): string[] => text.trim().split(/\s+/);

const needing =
  (key: string): Analyse =>
  (call) => {
    call.text(key);
    media(key)(call);
  };

const TOOLS: readonly Tool[] = [
  ...words('todo todo_list clarify skills_list tool_search tool_describe').map((name) => described(name, nothing)),

  described('read_file', (call) => call.file('read', call.text('path'))),
  // A file that a reply names, and that the host would send. No real tool can have this name.
  described('reply:upload', (call) => call.file('read', call.text('path'))),
  // What an MCP prompt is given, or what a result says that it holds. Nor can a real tool have this name.
  described('mcp:mention', mentionedFiles),
  described('write_file', (call) => call.file('write', call.text('path'))),
  described('patch', patchTool),
  // What lies below is filtered from the result instead.
  described('search_files', (call) => call.file('read', call.optionalText('path') ?? '.')),
  // Another host's search, whose matches cannot be filtered, spelt as a command. No real tool can have this name.
  { ...described('host:search', terminal), runsNothing: true },

  described('terminal', terminal),
  described('execute_code', executeCode),
  described('process process_manage', manageProcess),
  named('cronjob cronjob_manage', manageCron),
  named('skill_manage', manageSkill),
  named('skill_view', viewSkill),

  described('web_extract', pages('urls')),
  described('browser_navigate', pages('url')),
  described('vision_analyze', needing('image_url')),
  described('video_analyze', needing('video_url')),
  named('image_generate', media('image_url', 'reference_image_urls')),
  named('video_generate', media('image_url', 'reference_image_urls')),
  named('xai_video_edit', media('video_url')),
  named('xai_video_extend', media('video_url')),
  named('yb_send_dm', media('media_files')),
  named('kanban_complete', media('artifacts')),
  named('text_to_speech', (call) => {
    const output = call.optionalText('output_path');
    if (output !== undefined) call.file('write', output);
  }),

  // Their arguments are prose, whatever it looks like.
  ...words(`web_search x_search memory session_search delegate_task kanban_attach kanban_comment
    browser_back browser_click browser_dialog browser_get_images browser_press browser_scroll browser_snapshot
    browser_type browser_vision`).map((name) => named(name, nothing)),
];

const BY_NAME = new Map(TOOLS.flatMap((tool) => tool.names.map((name) => [name, tool])));

export function toolNamed(name: string): Tool {
  const known = BY_NAME.get(name);
  if (known) return known;
  // No grant could name just this tool.
  if (/[*,]/.test(name) || !isPlainText(name))
    throw new MalformedCall("a tool's name holds no star, comma or broken character");
  const names = name.startsWith('mcp__') ? [name, underscored(name)] : [name];
  return { names, byName: true, guesses: true, analyse: unfamiliarTool };
}
