"""What a post-game puts on a sheet or takes off it, besides a table's row."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from bot.rules import limits
from bot.rules.events import Event, event
from bot.rules.noctvale import after, purchases, rows
from bot.rules.noctvale.effects import SPENT, Tag, Tie, Until
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.gear import Weapon
from bot.rules.noctvale.rows import On

F = TypeVar("F", bound=Fighter)


def using_up(old: Fighter, names: Iterable[str], left: Iterable[Tag]) -> Fighter:
    """Without one of each of these, and without the tags that the battle `left` to be read."""
    new = old
    for name in names:
        for part in ("equipment", "keywords", "feats"):
            held = list(getattr(new, part))
            if found := next((each for each in held if rows.borne(each) is rows.ROWS[name]), None):
                held.remove(found)
                new = replace(new, **{part: tuple(held)})  # type: ignore[arg-type]
                break
    read = {each for each in left if each.until is Until.AFTER}
    new = replace(new, tags=tuple(each for each in new.tags if each not in read))
    ties = tuple(tie for tie in new.ties if tie.name not in names or new.carried(tie.name))
    return purchases.repriced(old, replace(new, ties=ties))


def spent(tags: Iterable[Tag]) -> list[str]:
    gear = (t for t in tags if t.label == SPENT and t.name in after.USED_UP)
    return [tag.name for tag in gear for _ in range(tag.count)]


def inheriting(old: F, name: str, weapon: Weapon) -> F:
    tie = Tie(name, weapon.name)
    if tie in old.ties or len(old.weapons) >= limits.WEAPONS or len(old.ties) >= limits.FEATS:
        return old
    new = replace(old, weapons=(*old.weapons, weapon), ties=(*old.ties, tie))
    return purchases.repriced(old, new)


def passing_on(slain: Fighter, fellows: Iterable[F]) -> tuple[F, Event] | None:
    """Whoever gains the heirloom of one who is Slain outside a post-game, and the news."""
    its, living = after.snapshot(slain), {each.id: each for each in fellows}
    heirs = after.heirs(map(after.snapshot, living.values()))
    if not (its.heirloom and heirs):
        return None
    heir, by = living[heirs[0].fighter_id], its.sets(On.AFTER, "heirloom")
    told = event("postgame.inherited", who=heir, weapon=its.heirloom.name, by=by)
    return inheriting(heir, by[0], its.heirloom), told


def disinherited(old: Fighter, name: str, weapon: Weapon) -> Fighter:
    tie, weapons = Tie(name, weapon.name), list(reversed(old.weapons))
    if tie not in old.ties or weapon not in weapons:
        return old
    weapons.remove(weapon)
    ties = tuple(each for each in old.ties if each != tie)
    return purchases.repriced(old, replace(old, weapons=tuple(reversed(weapons)), ties=ties))
