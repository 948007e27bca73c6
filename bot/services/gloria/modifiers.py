"""The campaign's saved modifiers, and reading typed ones with their help."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.errors import UserError
from bot.formats.gloria.stats import make_modifier, read_modifiers
from bot.formats.lists import find_all, read_names
from bot.formats.names import Names, fold
from bot.formats.text import at_most, quote
from bot.models import limits
from bot.models.change import Topic
from bot.models.gloria.modifier import SavedModifier, Tick
from bot.models.gloria.scene import Target
from bot.models.page import Page
from bot.rules.events import event
from bot.rules.gloria.target import Modifier
from bot.services.scope import Scope

_ITEM = re.compile(r"[^,;\n、，]+")
_JOINT = re.compile(r"[,;、，]| and | & ", re.IGNORECASE)
_IN_A_MENU = 25
_LONGEST_CHOICE = 100


def read(scope: Scope, text: str | None, known: Sequence[str] = ()) -> tuple[Modifier, ...]:
    """Typed modifiers, among which a saved name needs no number. `known` names stay whole."""
    if not text:
        return ()
    if not scope.all(SavedModifier):
        return read_modifiers(text, known)
    saved = _names(scope)
    pieces = {part.strip() for name in known for part in _ITEM.findall(name) if part != name}
    joined = [name for name in known if len(read_names(name)) > 1]

    def with_numbers(found: re.Match[str]) -> str:
        item = found[0].strip()
        numbered = any(map(str.isdigit, item)) and not saved.named(item)
        if numbered and not any(name in item for name in joined):
            parts = read_names(item, saved)
            if any(map(saved.named, parts)):
                return _ITEM.sub(with_numbers, ", ".join(parts))
        if numbered or not item or item in pieces:
            return found[0]
        return ", ".join(f"{each.name} {each.amount:+}" for each in find_all(item, saved))

    return read_modifiers(_ITEM.sub(with_numbers, text), [*known, *saved])


def claimed(scope: Scope, added: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
    """Those that are in the table, at its amount. Each can be claimed once."""
    if not added:
        return ()
    table = {(fold(each.name), each.amount) for each in scope.all(SavedModifier)}
    distinct = {(fold(each.name), each.amount): each for each in added}
    return tuple(each for key, each in distinct.items() if key in table)


def save(scope: Scope, name: str, amount: int) -> tuple[SavedModifier, int | None]:
    """GMs only. Returns the modifier, and the amount that it had if it was saved before."""
    scope.require_gm()
    modifier = make_modifier(name, amount)
    if not _reads_back(modifier):
        raise UserError(
            f"{quote(modifier.name)} could not be told apart in a list of modifiers. "
            "Leave commas and signs out of the name."
        )
    old = _names(scope).exact(modifier.name)
    new = SavedModifier(id=scope.new_id(), name=modifier.name, amount=modifier.amount)
    new = replace(new, id=old.id) if old else new
    scope.change(Topic.SCENE, event("modifier.saved", name=new.name, amount=new.amount), new)
    return new, old.amount if old else None


def delete(scope: Scope, name: str) -> SavedModifier:
    """GMs only. TNs that were built with it keep it."""
    scope.require_gm()
    gone = _names(scope).find(name, whole=True)
    scope.change(Topic.SCENE, event("modifier.deleted", name=gone.name), delete=[gone])
    return gone


def page(scope: Scope, number: int) -> Page[SavedModifier]:
    """One page of the table, by name."""
    return Page.of(sorted(scope.all(SavedModifier), key=lambda each: fold(each.name)), number)


def suggest(scope: Scope, typed: str) -> list[str]:
    """The saved names."""
    return _names(scope).suggest(typed)


def complete(scope: Scope, typed: str) -> list[str]:
    """The list so far, with each saved name that its last item could become."""
    cut = max((found.end() for found in _JOINT.finditer(typed)), default=0)
    head, last, saved = typed[:cut].strip(), typed[cut:].strip(), _names(scope)
    if whole := saved.starting(typed) if head and "," not in head else []:
        return whole  # a name with “and” in it
    listed = {fold(item) for item in _JOINT.split(head)}
    numbered = any(map(str.isdigit, last))
    names = saved.starting(last) if numbered else saved.suggest(last)
    lists = (f"{head} {name}".strip() for name in names if fold(name) not in listed)
    return [each for each in lists if len(each) <= _LONGEST_CHOICE]


def ticks(scope: Scope, target: Target | None, number: int) -> Page[Tick]:
    """As many of the table as one menu holds, each with whether the TN has it."""
    on = {fold(each.name) for each in target.modifiers} if target else set()
    table = sorted(scope.all(SavedModifier), key=lambda each: fold(each.name))
    number = min(number, max(len(table) - 1, 0) // _IN_A_MENU)
    shown = table[number * _IN_A_MENU : (number + 1) * _IN_A_MENU]
    more = len(table) > (number + 1) * _IN_A_MENU
    return Page([(each, fold(each.name) in on) for each in shown], number, more=more)


def ticked(scope: Scope, target: Target, was: Collection[int], now: Collection[int]) -> Target:
    """The TN once the saved modifiers with these ids have been ticked or unticked."""
    table = scope.all(SavedModifier)
    off = {fold(each.name) for each in table if each.id in was and each.id not in now}
    kept = [each for each in target.modifiers if fold(each.name) not in off]
    on = {fold(each.name) for each in kept}
    new = (each for each in table if each.id in now and each.id not in was)
    kept += [Modifier(each.name, each.amount) for each in new if fold(each.name) not in on]
    at_most(len(kept), limits.MODIFIERS, "modifiers on a TN")
    return replace(target, modifiers=tuple(kept))


def _names(scope: Scope) -> Names[SavedModifier]:
    return Names("saved modifier", ((each.name, each) for each in scope.all(SavedModifier)))


def _reads_back(modifier: Modifier) -> bool:
    with suppress(UserError):
        back = read_modifiers(f"{modifier.name} {modifier.amount:+}", [modifier.name])
        return back == (modifier,) and bool(_ITEM.fullmatch(modifier.name))
    return False
