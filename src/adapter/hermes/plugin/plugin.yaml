name: hermes_guard
version: 0.1.0
description: "Hermes Guard: one policy decides allow, confirm or deny before each tool call."
provides_hooks:
  - pre_tool_call
  - pre_llm_call
  - post_api_request
  - transform_llm_output
  - pre_gateway_dispatch
  - subagent_start
  - on_session_end
  - on_session_finalize
