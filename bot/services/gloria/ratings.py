"""Who may write which numbers on a sheet. Every edit and import passes through `check`."""

from collections.abc import Iterator, Mapping

from bot.errors import NotAllowed, UserError
from bot.formats.text import at_most
from bot.models import limits
from bot.models.gloria.character import Character, Stat
from bot.rules.gloria.skills import Prism, Skill, allowed_range
from bot.services.scope import Scope

LOCKED = "Sheets are locked here, so only a GM can change ratings or Trauma. /xp spend still works."


def differences(old: Character, new: Character) -> Iterator[tuple[Stat, int | None, int | None]]:
    stats: list[Stat] = [*Prism, *Skill, *(old.attributes | new.attributes)]
    for stat in stats:
        if old.written(stat) != new.written(stat):
            yield stat, old.written(stat), new.written(stat)


def require_unlocked(scope: Scope) -> None:
    if scope.campaign.locked and not scope.is_gm:
        raise NotAllowed(LOCKED)


def require_unlocked_for(scope: Scope, old: Character, new: Character) -> None:
    """Names and languages can change on a locked sheet, and so can losing an item."""
    gained = not {*new.items, *new.blueprints} <= {*old.items, *old.blueprints}
    if gained or any(differences(old, new)) or (old.trauma, old.xp) != (new.trauma, new.xp):
        require_unlocked(scope)


def check(
    scope: Scope,
    old: Character | None,
    new: Character,
    places: Mapping[tuple[str, Stat], str] | None = None,
) -> None:
    """Only what changed is checked, so a high rating that a GM gave can stay.

    `places` says where in a file a character's rating was found.
    """
    old = old or Character(id=new.id, name=new.name)
    require_unlocked_for(scope, old, new)
    for stat, _, value in differences(old, new):
        low, high = allowed_range(skill=isinstance(stat, Skill), gm=scope.is_gm)
        if value is not None and not low <= value <= high:
            more = "" if scope.is_gm else " A GM can go further, for beings that are not ordinary."
            problem = f"{stat} must be from {low} to +{high}, not {value:+}.{more}"
            where = (places or {}).get((new.name, stat))
            raise UserError(f"{where}: {problem}" if where else problem)
    at_most(len(new.attributes), limits.ATTRIBUTES, "attributes on a sheet")


def describe(old: Character, new: Character) -> str:
    """What an edit did, for the change log."""
    words = [
        f"{stat} {_shown(before)} → {_shown(after)}"
        for stat, before, after in differences(old, new)
    ]
    if old.languages != new.languages:
        words.append(f"languages: {', '.join(new.languages) or 'none'}")
    return f"{new.name}: {', '.join(words)}"


def _shown(value: int | None) -> str:
    return "none" if value is None else f"{value:+}"
