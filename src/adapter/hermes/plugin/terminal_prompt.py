"""Hermes's approval box in an interactive `hermes chat`."""

from __future__ import annotations

import time

from .callers import Caller
from .internals import module, part
from .mark import started_by_agent
from .question import CHOICES, Person, Question, Reply
from .seams import approval, may_prompt

# What fits below the choices on a terminal of 24 rows.
MAX_DESCRIPTION = 280


def person_at_terminal(channel: str) -> Person | None:
    """The terminal of a Hermes that the agent started is the agent's."""
    return Person(channel, local=True) if _interactive_cli() and not started_by_agent() else None


def ask_at_terminal(question: Question, caller: Caller) -> Reply | None:
    person = may_prompt("terminal prompts") and person_at_terminal(caller.channel)
    if not person:
        return None
    # Subagents and background reviews have callbacks that answer by themselves.
    callback = module("tools.terminal_tool")._get_approval_callback()
    if getattr(callback, "__self__", None) is not _interactive_cli():
        return None
    deadline = time.monotonic() + part("tools.approval:_get_approval_timeout")()
    # This only shows the box. It is Hermes's callers that would write "always" into config.yaml.
    choice = approval().prompt_dangerous_approval(*_box_texts(question), approval_callback=callback)
    # Hermes reports silence as a denial, or in later releases with words such as "timeout".
    if choice not in CHOICES or (choice == "deny" and time.monotonic() >= deadline):
        return None
    return Reply(str(choice), person)


def _box_texts(question: Question) -> tuple[str, str]:
    """The box cuts a long description short, and would lose the preview. It can unfold a long command."""
    if len(question.text) <= MAX_DESCRIPTION:
        return question.heading, question.text
    return f"{question.heading} | {question.text}", question.preview


def _interactive_cli() -> object:
    return getattr(module("hermes_cli.plugins").get_plugin_manager(), "_cli_ref", None)
