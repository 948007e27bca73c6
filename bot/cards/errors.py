"""Errors, which only the caller sees."""

from collections.abc import Iterable
from dataclasses import replace

from bot.cards.actions import PRIMARY, SECONDARY, Verb, button
from bot.cards.card import Card, embed
from bot.cards.events import told
from bot.cards.mentions import error_text
from bot.cards.text import clip_lines, first_line, short
from bot.errors import InTheWay, NoSheet, UserError
from bot.rules.events import Event

_CLAIMS = 10

BLOCKED = Card(
    "⚠️ This server's AutoMod blocked the answer, most likely for a word in a name or a note. "
    "Whatever you did still counts, and `/log` has it. Change the word, or ask a moderator.",
    private=True,
)


def error_card(error: UserError, typed: Iterable[str] = (), form_id: int = 0) -> Card:
    """`typed` is what a refused form held: Discord has thrown it away, so hand it back.

    `form_id` is that of its kept copy, if it can be opened again.
    """
    message = error_text(error)
    if isinstance(error, InTheWay) and isinstance(error.later, Event | str):
        message += f"\nIn the way: **{short(first_line(told(error.later)), 300)}**"
    kept = "\n".join(filter(None, typed)).replace("`", "'")
    echo = embed(f"What you typed, to copy:\n```\n{clip_lines(kept, 4000)}\n```") if kept else None
    again = [button("Edit and try again", Verb.REOPEN_FORM, form_id, style=PRIMARY)]
    return Card(f"⚠️ {message}", echo, [again] if form_id else [], private=True)


def outdated_card(error: UserError, present: Card) -> Card:
    """A refusal that shows the pressed card as it is now, with buttons that work."""
    text = f"{error_card(error).text} As it is now:\n{present.text}"
    return Card(text, present.embed, present.rows, private=True)


def no_sheet_card(error: NoSheet, wanted_id: int) -> Card:
    verb = Verb.NEW_CHARACTER if error.kind == "character" else Verb.NEW_FIGHTER
    style = SECONDARY if error.unclaimed else PRIMARY
    create = [button(f"Create a {error.kind}", verb, wanted_id, style=style)]
    if error.kind == "character":
        create.append(button("Build by menus", Verb.NAME_CHARACTER, wanted_id))
    if not error.unclaimed:
        return Card(str(error), rows=[create], private=True)
    shown = error.unclaimed[:_CLAIMS]
    claims = [
        button(f"Claim {name}", Verb.CLAIM_AND_RESUME, sheet_id, wanted_id, style=PRIMARY)
        for name, sheet_id in shown
    ]
    more = len(error.unclaimed) - len(shown)
    text = f"You have no {error.kind} here yet. Claim one that waits for its player, or make one."
    text += f" `/sheet list` has {more} more to claim." * bool(more)
    return Card(text, rows=[claims[:5], claims[5:], create], private=True)


def without_picture(card: Card) -> Card:
    """Only its sheet says so, which is private."""
    note = "The portrait is not kept here. `/sheet portrait` uploads it again."
    return replace(card, text=f"{card.text}\n{note}") if card.private else card


def crash_card(reference: str) -> Card:
    return Card(
        "⚠️ Something went wrong on our side. Check `/log changes` before you try again, "
        f"and give the bot's host this reference: `{reference}`",
        private=True,
    )
