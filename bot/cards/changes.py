"""Pages of the change log."""

from bot.cards.actions import Verb, page_buttons
from bot.cards.card import Card, embed
from bot.cards.text import dotted, escape, short, when
from bot.models.change import Change
from bot.models.page import Page


def changes_card(title: str, page: Page[Change], verb: Verb, *numbers: int) -> Card:
    if not page.items:
        return Card(f"{title}: nothing yet.", private=True)
    entries = "\n".join(map(_entry, page.items))
    text = f"{title}, newest first. At the top: {short(page.items[0].summary, 300)}"
    return Card(text, embed(entries), [page_buttons(page, verb, *numbers)], private=True)


def _entry(change: Change) -> str:
    marks = ("🔒 GMs only" if change.secret else "", "undone" if change.undone else "")
    about = dotted(when(change.at), escape(change.by), *marks)
    return f"**{short(change.summary, 300)}**\n{about}"
