"""What a prompt shows, and what comes back from it."""

from __future__ import annotations

from typing import NamedTuple

from .internals import module

CHOICES = ("once", "session", "always", "deny")


class Person(NamedTuple):
    channel: str
    user: str = ""
    local: bool = False


class Question(NamedTuple):
    code: str
    heading: str
    text: str
    preview: str
    owners_only: bool
    owners: tuple[Person, ...]


class Reply(NamedTuple):
    """`choice` is one of `CHOICES`. With no `by`, a `/guard` command has answered the request already."""

    choice: str
    by: Person | None
    reason: str = ""


def redacted(text: str) -> str:
    return str(module("agent.redact").redact_sensitive_text(text))


def unfenced(text: str) -> str:
    """For a chat's code block, which the agent's text must not be able to end."""
    return text.replace("``", "`\N{HAIR SPACE}`\N{HAIR SPACE}")


def fenced(text: str) -> str:
    return f"\n```\n{unfenced(text)}\n```"
