"""The campaign's saved modifiers."""

from bot.cards.actions import Row, Verb, button, menu, option, page_buttons
from bot.cards.card import Card
from bot.cards.gloria.tn import modifier_line
from bot.cards.text import escape, lines, signed
from bot.models.gloria.modifier import SavedModifier, Tick
from bot.models.page import Page
from bot.rules.gloria.target import Modifier


def saved_card(saved: SavedModifier, was: int | None) -> Card:
    before = "" if was is None else f" It was {signed(was)}."
    return Card(f"Saved: {_line(saved)}.{before} In `modifiers`, its name is now enough.")


def deleted_card(saved: SavedModifier) -> Card:
    return Card(f"{escape(saved.name)} is no longer saved. A TN that has it keeps it.")


def table_card(page: Page[SavedModifier]) -> Card:
    if not page.items:
        return Card("No modifier is saved. A GM adds one with `/modifier save`.", private=True)
    text = lines("**Saved modifiers**", *map(_line, page.items))
    return Card(text, rows=[page_buttons(page, Verb.MODIFIERS_PAGE)], private=True)


def tick_rows(page: Page[Tick], tick: Verb, turn: Verb, *numbers: int) -> list[Row]:
    """A menu of saved modifiers to tick, and buttons for its other pages."""
    options = [
        option(f"{each.name} {signed(each.amount)}", each.id, picked=on) for each, on in page.items
    ]
    turns = (("Earlier modifiers", page.number > 0, -1), ("More modifiers", page.more, 1))
    return [
        menu("Tick modifiers", options, tick, *numbers, page.number, least=0, most=len(options)),
        [button(word, turn, *numbers, page.number + by) for word, can, by in turns if can],
    ]


def _line(saved: SavedModifier) -> str:
    return modifier_line(Modifier(saved.name, saved.amount))
