"""Hermes's approval prompt in a gateway chat."""

from __future__ import annotations

from collections.abc import Mapping
from contextvars import ContextVar
from types import SimpleNamespace

from .callers import Caller
from .chat import Foreign, current_chat
from .chat_answers import Signed
from .question import CHOICES, Person, Question, Reply, fenced, redacted, unfenced
from .seams import approval, may_prompt

_text_only: ContextVar[bool] = ContextVar("hermes_guard_text_only", default=False)
# By session key: the question on show, and the choice that a `/guard` command made for it.
_waiting: dict[str, Question] = {}
_settled: dict[str, str] = {}


def ask_in_chat(question: Question, caller: Caller) -> Reply | None:
    chat = current_chat.get()
    if not (chat and chat.sender.channel == caller.channel and chat.is_with_person() and may_prompt("chat prompts")):
        return None
    key = chat.session_key
    notify = approval()._gateway_notify_cbs.get(key)
    if not notify or key != approval().get_current_session_key():
        return None
    if question.owners_only and not any(chat.is_open_to(owner.user) for owner in question.owners):
        return None

    token = _text_only.set(question.owners_only)
    _settled.pop(key, None)
    _waiting[key] = question
    try:
        # This only waits. It is Hermes's callers that would write "always" into config.yaml.
        outcome = approval()._await_gateway_decision(key, notify, _prompt(question))
    finally:
        _waiting.pop(key, None)
        settled = _settled.pop(key, None)
        _text_only.reset(token)

    choice, reason = outcome["choice"], str(outcome.get("reason") or "")
    if settled:
        return Reply(settled, None)
    # A prompt that Hermes withdraws, as on `/stop`, can come back as a denial that nobody gave.
    if choice not in CHOICES or outcome.get("cancelled"):
        return None
    if isinstance(choice, Signed):
        return Reply(str(choice), choice.by, reason)
    return None if question.owners_only else Reply(choice, Person(caller.channel), reason)


def end_wait(words: list[str], sender: Person) -> None:
    """Ends the prompt, if one waits, for the request that an owner has answered with `/guard`."""
    choice = {"approve": "once", "reject": "deny"}.get(words[0]) if words else None
    for key, question in list(_waiting.items()):
        if choice and question.code.lower() in words and sender in question.owners:
            _settled[key] = choice
            # Always as a denial: the first in the queue could be a prompt of Hermes's own.
            approval().resolve_gateway_approval(key, "deny")


def withhold_buttons(adapter: Foreign) -> None:
    """Buttons do not say who pressed them. Hermes sends a prompt as text when they fail."""
    if not hasattr(adapter, "send_exec_approval"):
        return
    send = adapter.send_exec_approval

    async def send_unless_text_only(*args: object, **options: object) -> object:
        if _text_only.get():
            return SimpleNamespace(success=False, error="Hermes Guard must know who answers")
        return await send(*args, **options)

    adapter.send_exec_approval = send_unless_text_only


def _prompt(question: Question) -> Mapping[str, object]:
    key = f"hermes_guard:{question.code}"
    return {
        "command": unfenced(redacted(question.heading)),
        "description": fenced(redacted(question.text)),
        "pattern_key": key,
        "pattern_keys": [key],
        "allow_permanent": True,
    }
