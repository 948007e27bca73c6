"""Each person's saved tests and dice."""

from contextlib import suppress
from dataclasses import replace

from bot.errors import NotAllowed, UserError
from bot.formats.dice import read_expression, write_expression
from bot.formats.gloria.stats import find_stat, stat_names
from bot.formats.names import LABEL_SEPARATOR, Names, fold, looks_like_dice
from bot.formats.text import quote, read_name, read_note
from bot.models.change import Topic
from bot.models.game import Game
from bot.models.gloria.character import Character
from bot.models.gloria.macro import Macro, MacroView
from bot.models.gloria.test import Rolled, Typed
from bot.models.log import RollView
from bot.models.page import Page
from bot.models.record import NOBODY
from bot.models.visibility import Visibility
from bot.rules.events import event
from bot.services import dice, sheets
from bot.services.gloria import characters, modifiers, rolling
from bot.services.scope import Scope

Result = Rolled | RollView | None
"""A test, or dice. None is dice that are blind to their roller."""


def save(
    scope: Scope, name: str, text: str, typed_modifiers: str | None, bonus: int, who: str | None
) -> MacroView:
    """Saves a test or dice, in place of the caller's macro of that name."""
    name = read_name(name)
    if stat_names().exact(name) or looks_like_dice(name) or LABEL_SEPARATOR in name:
        raise UserError(f"{quote(name)} would be taken for a test or for dice. Pick another name.")
    old = _names(scope).exact(name)
    macro = Macro(
        id=old.id if old else scope.new_id(),
        owner_id=scope.user_id,
        name=name,
        roll=read_note(text),
        modifiers=read_note(typed_modifiers),
        bonus=bonus,
        character_id=characters.acting(scope, who).id if who else NOBODY,
        by_gm=scope.is_gm,
    )
    if _is_dice(text):
        macro = replace(macro, dice=True)
        _expression(macro, Typed(text, None, typed_modifiers, 0, 0, 0))
        if who:
            raise UserError("Plain dice have no character, so name none.")
    else:
        modifiers.read(scope, typed_modifiers)
        macro = replace(macro, roll=_test(scope, text, who))
    scope.change(Topic.SHEET, event("macro.saved", name=name), macro)
    return _view(scope, macro)


def delete(scope: Scope, name: str) -> Macro:
    """One of the caller's own."""
    gone = _names(scope).find(name, whole=True)
    scope.change(Topic.SHEET, event("macro.deleted", name=gone.name), delete=[gone])
    return gone


def mine(scope: Scope) -> list[MacroView]:
    """The caller's macros, by name."""
    return [_view(scope, each) for each in _own(scope)]


def page(scope: Scope, number: int) -> Page[MacroView]:
    """One page of `mine`."""
    return Page.of(mine(scope), number)


def roll(scope: Scope, who: str | None, typed: Typed) -> Result:
    """`/roll`: the caller's macro of that name, or else a plain test."""
    names = _names(scope)
    macro = names.named(typed.test)
    if not macro and names.matches(typed.test) and not _could_be_a_test(scope, typed.test, who):
        macro = [names.find(typed.test)]
    return _roll(scope, macro[0], who, typed) if macro else rolling.roll(scope, who, typed)


def roll_dice(scope: Scope, text: str, note: str | None, visibility: Visibility | None) -> Result:
    """`/dice`: the caller's macro of that name, or else an expression."""
    names = _names(scope)
    is_macro = names.named(text) or (names.matches(text) and not _is_dice(text))
    if is_macro and scope.actor.hosted.meets(Game.GLORIA):
        return _roll(
            scope, names.find(text), None, Typed(text, None, None, 0, 0, 0, note, visibility)
        )
    return dice.roll(scope, text, note, visibility or Visibility.PUBLIC)


def roll_by_id(scope: Scope, macro_id: int, character_id: int = NOBODY) -> Result:
    """The macro picked on a card, for its owner. One that names no character takes the card's."""
    macro = scope.need(Macro, macro_id)
    if macro.owner_id != scope.user_id:
        raise NotAllowed("That macro is not yours. Save your own with /macro save.")
    macro = replace(macro, character_id=macro.character_id or character_id)
    return _roll(scope, macro, None, Typed(macro.name, None, None, 0, 0, 0))


def suggest(scope: Scope, typed: str) -> list[tuple[str, str]]:
    """The caller's macros, each labelled with what it rolls."""
    names = _names(scope)
    found = dict.fromkeys(names.starting(typed) if looks_like_dice(typed) else names.suggest(typed))
    return [(f"{name}{LABEL_SEPARATOR}{names[name].roll}", name) for name in found]


def suggest_for_dice(scope: Scope, typed: str) -> list[tuple[str, str]]:
    """Both games have `/dice`, but only Gloria Nocturna has macros."""
    return suggest(scope, typed) if scope.game.meets(Game.GLORIA) else []


def suggest_with_stats(scope: Scope, typed: str, who: str | None) -> list[tuple[str, str]]:
    """The caller's macros first, then the tests."""
    return suggest(scope, typed) + characters.suggest_stats(scope, typed, who)


def _roll(scope: Scope, macro: Macro, who: str | None, typed: Typed) -> Result:
    """What was typed beside the macro's name is added to what it holds."""
    note = typed.note or macro.name
    if macro.dice:
        seen = typed.visibility or Visibility.PUBLIC
        return dice.roll(scope, _expression(macro, typed), note, seen)
    added = ", ".join(filter(None, (macro.modifiers, typed.modifiers)))
    typed = replace(typed, test=macro.roll, modifiers=added, bonus=macro.bonus + typed.bonus)
    typed = replace(typed, note=note)
    if who or not macro.character_id:
        return rolling.roll(scope, who, typed)
    return rolling.roll_for(scope, characters.by_id(scope, macro.character_id).character, typed)


def _expression(macro: Macro, typed: Typed) -> str:
    if typed.foe:
        raise UserError(f"{macro.name} is plain dice. Only a test takes a target.")
    if typed.modifiers or typed.advantage or typed.disadvantage or typed.tn is not None:
        raise UserError(
            f"{macro.name} is plain dice, which have no TN to move. Give a bonus instead."
        )
    read, bonus = read_expression(macro.roll), macro.bonus + typed.bonus
    if not bonus:
        return macro.roll
    return f"{write_expression(read)} {bonus:+} {read.note}"


def _is_dice(text: str) -> bool:
    with suppress(UserError):
        return bool(read_expression(text))
    return looks_like_dice(text)


def _test(scope: Scope, text: str, who: str | None) -> str:
    """A skill or a PRISM needs no sheet yet. An attribute does."""
    with suppress(UserError):
        return str(find_stat(characters.acting(scope, who), text))
    return str(stat_names().find(text))


def _could_be_a_test(scope: Scope, text: str, who: str | None) -> bool:
    attributes: dict[str, int] = {}
    with suppress(UserError):
        attributes = characters.acting(scope, who).attributes
    return bool(stat_names(*attributes).matches(text))


def _own(scope: Scope) -> list[Macro]:
    own = (each for each in scope.all(Macro) if each.owner_id == scope.user_id)
    return sorted(own, key=lambda each: fold(each.name))


def _names(scope: Scope) -> Names[Macro]:
    return Names("macro of yours", ((each.name, each) for each in _own(scope)))


def _view(scope: Scope, macro: Macro) -> MacroView:
    character = scope.get(Character, macro.character_id)
    return MacroView(
        macro, character.name if character and sheets.controls(scope, character) else ""
    )
