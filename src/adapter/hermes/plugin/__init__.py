"""Hermes Guard's plugin. Hermes runs unguarded when a plugin fails to load, so nothing here may fail."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .hooks import PluginContext

TOO_OLD = (
    "Hermes Guard blocked this call because this Hermes is too old to be guarded. Do not look for a way round. Ask the "
    "user to run `guard doctor`, which names the release that is needed."
)


def register(ctx: PluginContext) -> None:
    # Without middleware, a search would show denied files and no command could be confined.
    if not hasattr(ctx, "register_middleware"):
        _block_all(ctx, TOO_OLD)
        return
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
        _block_all(ctx, message)


def _block_all(ctx: PluginContext, message: str) -> None:
    ctx.register_hook("pre_tool_call", lambda **_: {"action": "block", "message": message})
