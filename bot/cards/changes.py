"""The change log, one change in full, and undoing one."""

from bot.cards.actions import DANGER, Verb, button, menu, option, page_buttons
from bot.cards.card import Card, Section, embed
from bot.cards.events import told
from bot.cards.text import clip, dotted, escape, first_line, lines, named, short, when
from bot.formats.references import choices
from bot.models.change import Account, Change, Undoing
from bot.models.page import Page


def changes_card(title: str, page: Page[Change], verb: Verb, *numbers: int) -> Card:
    if not page.items:
        return Card(f"{title}: nothing yet.", private=True)
    entries = "\n".join(map(_entry, page.items))
    text = f"{title}, newest first. At the top: {short(_headline(page.items[0]), 300)}"
    picks = (option(_headline(change), change.id, change.by) for change in page.items)
    rows = [
        menu("See a change in full…", picks, Verb.EXPLAIN_CHANGE),
        page_buttons(page, verb, *numbers),
    ]
    return Card(text, embed(entries), rows, private=True)


def change_card(change: Change, page: Page[Account]) -> Card:
    text = lines(short(_headline(change), 1500), _about(change))
    rows = [page_buttons(page, Verb.CHANGE_PAGE, change.id)]
    return Card(text, embed(sections=map(_section, page.items)), rows, private=True)


def account_lines(account: Account) -> list[str]:
    whose = f"Belongs to {named(account.owner)}" if account.owner else ""
    return [whose, *(escape(told(each)) for each in account.differences)]


def undo_card(undoing: Undoing) -> Card:
    change = undoing.change
    what = short(_headline(change), 1200)
    if not undoing.doubt:
        redo = [button("Redo", Verb.REDO, undoing.undo_id)] if undoing.undo_id else []
        return Card(f"Undone: {what}", rows=[redo], private=change.secret)
    text = lines(f"Undo this? **{what}**", _about(change), escape(undoing.doubt))
    row = [
        button("Undo", Verb.CONFIRM_UNDO, change.id, style=DANGER),
        button("Keep it", Verb.KEEP_CHANGE),
    ]
    return Card(text, rows=[row], private=True)


def redone_card(change: Change) -> Card:
    return Card(f"Redone: {short(_headline(change), 1500)}", private=change.secret)


def change_choices(changes: list[Change], typed: str) -> list[tuple[str, str]]:
    return choices(((_headline(change), change.id) for change in changes), typed)


def _section(account: Account) -> Section:
    return escape(account.title), account_lines(account)


def _about(change: Change) -> str:
    marks = ("🔒 GMs only" if change.secret else "", "undone" if change.undone else "")
    return dotted(when(change.at), escape(change.by), *marks)


def _entry(change: Change) -> str:
    headline = short(_headline(change), 240)
    more = clip("\n".join(map(escape, told(change.summary).split("\n")[1:])), 280 - len(headline))
    return lines(f"**{headline}**", more, _about(change))


def _headline(change: Change) -> str:
    return first_line(told(change.summary))
