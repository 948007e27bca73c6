"""Errors, which only the caller sees."""

from collections.abc import Iterable

from bot.cards.actions import PRIMARY, Verb, button
from bot.cards.card import Card, embed
from bot.cards.text import escape
from bot.errors import NoSheet, UserError


def error_card(error: UserError, typed: Iterable[str] = ()) -> Card:
    """`typed` is what a refused form held: Discord has thrown it away, so hand it back."""
    message = "\n".join(map(escape, str(error).splitlines()))
    kept = "\n".join(filter(None, typed)).replace("`", "'")
    echo = embed(f"What you typed, to copy:\n```\n{kept[:4000]}\n```") if kept else None
    return Card(f"⚠️ {message}", echo, private=True)


def no_sheet_card(error: NoSheet, wanted_id: int) -> Card:
    verb = Verb.NEW_CHARACTER if error.kind == "character" else Verb.NEW_FIGHTER
    offer = button(f"Create a {error.kind}", verb, wanted_id, style=PRIMARY)
    return Card(str(error), rows=[[offer]], private=True)


def crash_card(reference: str) -> Card:
    return Card(
        "⚠️ Something went wrong on our side. Check /log before you try again, "
        f"and give the bot's host this reference: `{reference}`",
        private=True,
    )
