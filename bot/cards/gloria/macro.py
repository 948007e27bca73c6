"""Saved rolls."""

from collections.abc import Iterable

from bot.cards.actions import Row, Verb, menu, option, page_buttons
from bot.cards.card import Card
from bot.cards.gloria.roll import rolled_card
from bot.cards.rolls import dice_card
from bot.cards.text import clip, escape, lines, signed
from bot.models.gloria.macro import Macro, MacroView
from bot.models.gloria.test import Rolled
from bot.models.log import RollView
from bot.models.page import Page


def result_card(result: Rolled | RollView | None) -> Card:
    return rolled_card(result) if isinstance(result, Rolled) else dice_card(result)


def saved_card(saved: MacroView) -> Card:
    text = f"Saved {_line(saved)}. Give its name to `/roll` or `/dice`."
    return Card(text, rows=[macro_menu([saved])], private=True)


def deleted_card(macro: Macro) -> Card:
    return Card(f"{escape(macro.name)} is no longer saved.", private=True)


def macros_card(page: Page[MacroView]) -> Card:
    if not page.items:
        return Card("You have no macros. Save a test or dice with `/macro save`.", private=True)
    rows = [macro_menu(page.items), page_buttons(page, Verb.MACROS_PAGE)]
    return Card(lines("**Your macros**", *map(_line, page.items)), rows=rows, private=True)


def macro_menu(views: Iterable[MacroView]) -> Row:
    options = (option(view.macro.name, view.macro.id, _what(view)) for view in views)
    return menu("Roll a macro", options, Verb.ROLL_MACRO)


def _line(view: MacroView) -> str:
    return f"**{clip(escape(view.macro.name), 80)}**: {clip(escape(_what(view)), 100)}"


def _what(view: MacroView) -> str:
    macro = view.macro
    roll = f"{macro.roll} {signed(macro.bonus)}" if macro.bonus else macro.roll
    return " · ".join(filter(None, (view.character, roll, macro.modifiers)))
