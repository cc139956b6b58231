import * as like from '../hooks/tools.ts';

export const CODEX_TOOLS: like.ToolTable = {
  'Bash shell shell_command local_shell exec_command': like.shell,
  write_stdin: ({ chars, session_id }) => ({
    tool: 'process',
    args: { action: chars ? 'write' : 'poll', session_id, data: chars },
  }),

  apply_patch: like.applyPatch,
  view_image: like.read,
  read_mcp_resource: like.readResource,

  // A subagent's own calls come through the hook too.
  'Agent spawn_agent resume_agent send_input send_message followup_task': like.renamed('delegate_task'),

  // A tool's namespace and its name arrive run together.
  'collaborationspawn_agent collaborationfollowup_task collaborationsend_message': like.renamed('delegate_task'),
  'collaborationlist_agents collaborationwait_agent collaborationinterrupt_agent clocksleep clockcurr_time': like.inert,
  'goalscreate_goal goalsget_goal goalsupdate_goal message_userrequest_user_input': like.inert,

  'list_agent_models request_user_input_async send_message_to_user_async': like.inert,
  'update_plan request_user_input get_goal create_goal update_goal': like.inert,
  'wait wait_agent list_agents close_agent interrupt_agent list_mcp_resources list_mcp_resource_templates': like.inert,
};
