"""Makes Hermes 0.19.0 act as its later releases do, which PyPI does not offer.

The middleware comes before the hook, hooks run on a thread under a time limit, and helpers have moved.
"""

import contextvars
import importlib.machinery
import sys
import types
from concurrent.futures import ThreadPoolExecutor

from hermes_cli import middleware, plugins

LIMIT = 30
LIMITED = ("pre_tool_call", "pre_llm_call", "post_api_request", "transform_llm_output", "on_session_end")
IDS = ("task_id", "session_id", "tool_call_id", "turn_id")
MOVES = {
    "tools.approval_context": ("tools.approval", "_get_approval_timeout"),
    "tools.file_tools_paths": ("tools.file_tools", "_authoritative_workspace_root", "_terminal_env_type_for_task"),
    "tools.terminal_tool_lifecycle": ("tools.terminal_tool", "get_active_env"),
}


def register(ctx):
    limit_hooks()
    put_middleware_first()
    for target, (source, *names) in MOVES.items():
        move(source, names, target)


def limit_hooks():
    invoke = plugins.invoke_hook

    def invoke_limited(name, **event):
        if name not in LIMITED:
            return invoke(name, **event)
        try:
            return ThreadPoolExecutor(1).submit(contextvars.copy_context().run, invoke, name, **event).result(LIMIT)
        except TimeoutError:
            return [{"action": "block", "message": "The hook timed out."}]

    plugins.invoke_hook = invoke_limited
    plugins._resolve_hook_callback_timeout = lambda: LIMIT


def put_middleware_first():
    """Only for the model's own calls. Those of a script have no id, and keep the old order."""
    ask_hooks, run = plugins.resolve_pre_tool_block, middleware.run_tool_execution_middleware
    inside = contextvars.ContextVar("inside", default=None)

    def run_with_hooks(tool, args, next_call, **context):
        call = context.get("tool_call_id")

        def dispatch(final_args):
            from tools.registry import tool_error

            refusal = ask_hooks(tool, final_args, **{name: context.get(name, "") for name in IDS})
            if refusal:
                return tool_error(refusal)
            token = inside.set(call)
            try:
                return next_call(final_args)
            finally:
                inside.reset(token)

        return run(tool, args, dispatch if call and inside.get() != call else next_call, **context)

    plugins.resolve_pre_tool_block = lambda *call, **ids: None if ids.get("tool_call_id") else ask_hooks(*call, **ids)
    middleware.run_tool_execution_middleware = run_with_hooks


def move(source, names, target):
    """Hermes's own code still finds the names where they were. Guard's does not."""

    class Old(types.ModuleType):
        def __getattribute__(self, name):
            if name in names and "hermes_guard" in sys._getframe(1).f_code.co_filename:
                raise AttributeError(name)
            return super().__getattribute__(name)

    old, new = importlib.import_module(source), types.ModuleType(target)
    vars(new).update({name: getattr(old, name) for name in names})
    new.__spec__ = importlib.machinery.ModuleSpec(target, None)
    sys.modules[target], old.__class__ = new, Old
