"""The private parts of Hermes that features rest on. A feature whose parts are not all there is switched off.

Each feature is checked when it is first needed. At load, importing `tools.approval` would freeze yolo mode too early.
"""

from __future__ import annotations

import threading
from collections.abc import Callable
from functools import cache, wraps
from pkgutil import resolve_name
from types import ModuleType

from .internals import module, part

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
    "notices": ("tools.process_registry:format_process_notification",),
    "reminders": ("agent.conversation_compression:compress_context", "agent.tool_executor:make_tool_result_message"),
    "streams": (
        "agent.chat_completion_helpers:interruptible_api_call",
        "agent.chat_completion_helpers:interruptible_streaming_api_call",
    ),
    "uploads": (
        "cron.scheduler:_deliver_result",
        "gateway.platforms.base:BasePlatformAdapter._process_message_background",
        "gateway.platforms.base:validate_media_delivery_path",
    ),
}

_wrapping = threading.Lock()
_wrapped: set[str] = set()


def approval() -> ModuleType:
    return module("tools.approval")


@cache
def lacks(feature: str) -> tuple[str, ...]:
    return tuple(name for name in NEEDS[feature] if not _exists(name))


def wrap(name: str, around: Callable[..., object]) -> None:
    """From now on, a call of that function is a call of `around`, which gets the function and then the arguments."""
    if name in _wrapped:
        return
    original = resolve_name(name)
    source, _, inside = name.partition(":")
    holder, _, attribute = inside.rpartition(".")
    owner = resolve_name(f"{source}:{holder}")
    with _wrapping:
        if name not in _wrapped:
            setattr(owner, attribute, wraps(original)(lambda *args, **options: around(original, *args, **options)))
            _wrapped.add(name)


def hooks_are_cut_off() -> bool:
    """Later releases abandon a hook after `plugins.hook_callback_timeout`, and then block every call for a while."""
    limit = "hermes_cli.plugins:_resolve_hook_callback_timeout"
    return _exists(limit) and part(limit)() > 0


def scripts_share_a_process() -> bool:
    """Later releases keep `execute_code`'s interpreter between calls, and with it the rights of the first."""
    return _exists("tools.code_kernel")


def may_prompt(feature: str) -> bool:
    if lacks(feature):
        return False
    return not (approval()._YOLO_MODE_FROZEN or approval().is_current_session_yolo_enabled())


def survey() -> dict[str, object]:
    """For `guard doctor`."""
    return {"lacking": {feature: lacks(feature) for feature in NEEDS}, "hooksCutOff": hooks_are_cut_off()}


def _exists(name: str) -> bool:
    try:
        part(name)
    except Exception:
        return False
    return True
