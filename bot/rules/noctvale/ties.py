"""Naming the weapon that a poison, Silver, an heirloom or Skilled Craftsman is on."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from bot.rules.noctvale import profiles
from bot.rules.noctvale.effects import Tie
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.gear import Kind, Weapon
from bot.rules.noctvale.rows import ROWS, Row

F = TypeVar("F", bound=Fighter)


def wanted(fighter: Fighter) -> list[Row]:
    """Its rows that are on one weapon."""
    return [row for row in fighter.bearing.rows if "ties" in row.data]


def choices(fighter: Fighter) -> list[Tie]:
    found = (
        Tie(row.name, weapon.name, option)
        for row in wanted(fighter)
        for weapon in _suiting(fighter, row)
        for option in row.data.get("options", [""])
    )
    return list(dict.fromkeys(found))


def tying(fighter: F, tie: Tie) -> F:
    """In place of its last choice, and of any other poison on that weapon."""
    rest = (
        each
        for each in fighter.ties
        if each.name != tie.name and not (each.weapon == tie.weapon and _poisons(each, tie))
    )
    return tidied(replace(fighter, ties=(*rest, tie)))


def tidied(fighter: F) -> F:
    """Without the ties of gear that it no longer has."""
    possible = choices(fighter)
    return replace(fighter, ties=tuple(each for each in fighter.ties if each in possible))


def undone(old: Fighter, new: Fighter) -> list[Tie]:
    """The choices that were changed or dropped, though they could have stood."""
    return [each for each in old.ties if each not in new.ties and each in choices(new)]


def one_too_many(old: Fighter, new: Fighter, fellows: Iterable[Fighter]) -> Row | None:
    """A row that it takes up, although the rest of its retinue has as many as are allowed."""
    gained = [r for r in wanted(new) if "bearers" in r.data and new.tie(r.name)]
    gained = [row for row in gained if not old.tie(row.name)]
    others = list(fellows) if gained else []
    full = (r for r in gained if sum(bool(f.tie(r.name)) for f in others) >= r.data["bearers"])
    return next(full, None)


def is_for_good(tie: Tie) -> bool:
    """A poison or a Craftsman's work can be moved between battles. Silver cannot."""
    return bool(ROWS[tie.name].data.get("for_good"))


def already_crafted(fighter: Fighter) -> list[Weapon]:
    """Its weapons with one die more than the catalogue's, as the builder prints a Craftsman's."""

    def dice(weapon: Weapon) -> int:
        return weapon.might.amount + weapon.skill.amount

    return [w for w in fighter.weapons if dice(w) == dice(profiles.current(w)) + 1]


def _suiting(fighter: Fighter, row: Row) -> list[Weapon]:
    if "options" in row.data and already_crafted(fighter):
        return []
    if row.data["ties"] == "firearm":
        return [each for each in fighter.weapons if each.kind is Kind.FIREARM]
    weapons = fighter.weapons + fighter.bearing.weapons
    return [each for each in weapons if not (row.data.get("melee_only") and each.kind.shoots)]


def _poisons(*ties: Tie) -> bool:
    return all(each.name in ROWS and ROWS[each.name].data.get("ties") == "poison" for each in ties)
