"""The private parts of Hermes that features rest on. A feature whose parts are not all there is switched off.

Each feature is checked when it is first needed. At load, importing `tools.approval` would freeze yolo mode too early.
"""

from __future__ import annotations

from functools import cache
from pkgutil import resolve_name
from types import ModuleType

from .internals import module

_ANY_PROMPT = (
    "agent.redact:redact_sensitive_text",
    "tools.approval:_YOLO_MODE_FROZEN",
    "tools.approval:is_current_session_yolo_enabled",
)
NEEDS = {
    "terminal prompts": (
        *_ANY_PROMPT,
        "hermes_cli.plugins:get_plugin_manager",
        "tools.approval:_get_approval_timeout",
        "tools.approval:prompt_dangerous_approval",
        "tools.terminal_tool:_get_approval_callback",
    ),
    "chat prompts": (
        *_ANY_PROMPT,
        "gateway.slash_commands:GatewaySlashCommandsMixin._handle_approve_command",
        "gateway.slash_commands:GatewaySlashCommandsMixin._handle_deny_command",
        "tools.approval:_await_gateway_decision",
        "tools.approval:_gateway_notify_cbs",
        "tools.approval:get_current_session_key",
        "tools.approval:resolve_gateway_approval",
    ),
    "single prompts": ("tools.approval:detect_dangerous_command",),
    "confinement": (
        "tools.code_execution_tool:subprocess",
        "tools.environments.local:LocalEnvironment._run_bash",
        "tools.environments.local:LocalEnvironment._wrap_command",
        "tools.environments.local:LocalEnvironment.cleanup",
        "tools.environments.local:LocalEnvironment.execute",
        "tools.environments.local:LocalEnvironment.init_session",
        "tools.process_registry:ProcessRegistry.spawn_local",
        "tools.terminal_tool:get_active_env",
    ),
}


def approval() -> ModuleType:
    return module("tools.approval")


@cache
def lacks(feature: str) -> tuple[str, ...]:
    return tuple(name for name in NEEDS[feature] if not _exists(name))


def hooks_are_cut_off() -> bool:
    """Later releases abandon a hook after `plugins.hook_callback_timeout`, and then block every call for a while."""
    limit = getattr(module("hermes_cli.plugins"), "_resolve_hook_callback_timeout", None)
    return bool(limit and limit() > 0)


def scripts_share_a_process() -> bool:
    """Later releases keep `execute_code`'s interpreter between calls, and with it the rights of the first."""
    return _exists("tools.code_kernel")


def may_prompt(feature: str) -> bool:
    if lacks(feature) or hooks_are_cut_off():
        return False
    return not (approval()._YOLO_MODE_FROZEN or approval().is_current_session_yolo_enabled())


def survey() -> dict[str, object]:
    """For `guard doctor`."""
    return {"lacking": {feature: lacks(feature) for feature in NEEDS}, "hooksCutOff": hooks_are_cut_off()}


def _exists(name: str) -> bool:
    try:
        resolve_name(name)
    except Exception:
        return False
    return True
