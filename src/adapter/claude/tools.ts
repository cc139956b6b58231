import * as like from '../hooks/tools.ts';

const bash: like.Translator = (input) => [like.shell(input)].flat().map((use) => ({ ...use, hasUgrep: true }));

export const CLAUDE_TOOLS: like.ToolTable = {
  Bash: bash,
  Monitor: (input) =>
    input.command === undefined ? { tool: 'Monitor', args: input } : bash({ ...input, run_in_background: true }),
  PowerShell: like.powerShell,

  'Read NotebookRead': like.read,
  LSP: ({ filePath }) => like.read({ path: filePath }),
  Write: like.write,
  'Edit MultiEdit NotebookEdit': like.edit,
  Grep: like.searchText,
  'Glob LS': like.listNames,

  WebFetch: like.fetchPage,
  WebSearch: like.renamed('web_search'),
  'ReadMcpResourceTool ReadMcpResourceDirTool': like.readResource,

  // A subagent's own calls come through the hook too.
  'Agent Task SendMessage': like.renamed('delegate_task'),
  Skill: ({ skill }) => ({ tool: 'skill_view', args: { name: skill } }),

  'TodoWrite TodoRead TaskCreate TaskGet TaskList TaskUpdate EnterPlanMode ExitPlanMode AskUserQuestion': like.inert,
  'TaskOutput TaskStop BashOutput KillShell KillBash': ({ task_id }) => ({
    tool: 'process',
    args: { action: 'poll', session_id: task_id },
  }),
  'ToolSearch ListMcpResourcesTool WaitForMcpServers CronList ListAgents StructuredOutput ReportFindings': like.inert,
};
