"""Hermes Guard's plugin. Hermes runs unguarded when a plugin fails to load, so nothing here may fail."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .hooks import PluginContext


def register(ctx: PluginContext) -> None:
    try:
        from .hooks import attach
        from .mark import mark_descendants

        mark_descendants()
        attach(ctx)
    except Exception as error:
        message = (
            f"Hermes Guard blocked this call because its plugin did not load ({error!r}). Do not look for a way "
            "round. Ask the user to run `guard install` and then restart Hermes."
        )
        ctx.register_hook("pre_tool_call", lambda **_: {"action": "block", "message": message})
