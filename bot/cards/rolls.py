"""Rolls of any kind: one in full, or a page of the log."""

from dataclasses import replace
from datetime import datetime, timedelta

from bot.cards import sums
from bot.cards.actions import Verb, button, page_buttons
from bot.cards.card import Card, embed
from bot.cards.events import throw_told, told
from bot.cards.gloria.roll import headline, test_card
from bot.cards.text import clip, dotted, escape, lines, quoted, short, when
from bot.formats.references import choices
from bot.models.gloria.test import TestView
from bot.models.log import Filter, RollView
from bot.models.noctvale.throw import Throw
from bot.models.page import Page
from bot.models.roll import Roll, Sum
from bot.models.visibility import Visibility


def roll_card(view: RollView) -> Card:
    detail = view.detail
    if isinstance(detail, TestView):
        return test_card(replace(detail, repeatable=False))
    if isinstance(detail, Sum):
        return Card(_verdict(view), sums.sum_embed(detail, told(view.note)))
    return Card(_verdict(view), embed(lines(quoted(told(view.note)), _faces(view))))


def dice_card(view: RollView | None) -> Card:
    if view is None:
        return Card("Rolled blind. Only GMs can see it.", private=True)
    again = [button("Roll again", Verb.DICE_AGAIN, view.id)]
    return replace(roll_card(view), rows=[again], private=view.visibility is not Visibility.PUBLIC)


def revealed_card(view: RollView) -> Card:
    card = roll_card(view)
    return replace(card, text=f"{card.text}\nRevealed by a GM; rolled {when(view.at)}.")


def log_card(page: Page[RollView], whose: Filter) -> Card:
    if not page.items:
        return Card("No roll to show.", private=True)
    entries = "\n".join(clip(_entry(view), 400) for view in page.items)
    rows = [page_buttons(page, Verb.ROLLS_PAGE, whose.user_id, whose.sheet_id)]
    text = f"Rolls, newest first. At the top: {_verdict(page.items[0])}"
    return Card(text, embed(entries), rows, private=True)


def roll_choices(rolls: list[Roll], now: datetime, typed: str) -> list[tuple[str, str]]:
    return choices(((_choice(roll, now), roll.id) for roll in rolls), typed)


def _choice(roll: Roll, now: datetime) -> str:
    detail, label = roll.detail, roll.label
    if isinstance(detail, Throw):
        label, _, total = _throw(label, detail)
    elif isinstance(detail, Sum):
        total = str(detail.total)
    else:
        total = str(detail.outcome.total if detail.outcome.faces else detail.outcome.verdict)
    what = f"{roll.name[:20]} {label[:24]}".strip()
    return f"{what}: {total[:12]} ({roll.visibility}, {_ago(now - roll.at)})"


def _ago(age: timedelta) -> str:
    minutes = age // timedelta(minutes=1)
    for unit, size in (("d", 24 * 60), ("h", 60), ("min", 1)):
        if minutes >= size:
            return f"{minutes // size} {unit} ago"
    return "just now"


def _entry(view: RollView) -> str:
    secret = "" if view.visibility is Visibility.PUBLIC else f"🔒 {view.visibility}"
    note = f"“{short(told(view.note), 60)}”" if view.note else ""
    about = dotted(when(view.at), escape(view.by), secret, _faces(view), note)
    return f"{_verdict(view)}\n{about}"


def _verdict(view: RollView) -> str:
    detail = view.detail
    if isinstance(detail, TestView):
        return headline(detail)
    if isinstance(detail, Sum):
        return dotted(escape(view.name), f"{escape(view.label)}: {sums.outcome(detail)}")
    label, _, result = map(escape, _throw(view.label, detail))
    return dotted(escape(view.name), f"{label}: {result}")


def _faces(view: RollView) -> str:
    detail = view.detail
    faces = sums.faces(detail) if isinstance(detail, Sum) else detail.faces
    working = escape(_throw(view.label, detail)[1]) if isinstance(detail, Throw) else ""
    return dotted(clip(f"🎲 {' '.join(map(str, faces))}", 70) if faces else "", working)


def _throw(label: str, throw: Throw) -> list[str]:
    return throw_told(throw.event) if throw.event else [label, throw.working, throw.result]
