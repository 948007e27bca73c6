"""Recording and healing Trauma. It changes no roll unless a GM gives it a modifier."""

from dataclasses import replace

from bot.errors import NotFound, UserError
from bot.formats.gloria.bearings import typed_bearing
from bot.formats.names import Names, numbered
from bot.formats.text import at_most, read_note
from bot.models import limits
from bot.models.change import Topic
from bot.models.gloria.character import Character
from bot.rules.events import event
from bot.rules.gloria.character import Bearing, Trauma, TraumaKind
from bot.services.gloria import characters
from bot.services.scope import Scope


def add(
    scope: Scope,
    who: str | None,
    kind: TraumaKind,
    description: str,
    permanent: bool,
    bearing: Bearing | None,
) -> tuple[Character, Trauma]:
    """For the owner or a GM. Refuses a blank description, and a sheet with no room left."""
    old = characters.acting(scope, who)
    trauma = Trauma(kind, read_note(description), permanent, bearing)
    if not trauma.description:
        raise UserError("Describe the Trauma in a few words.")
    at_most(len(old.trauma) + 1, limits.TRAUMA, "Trauma on a sheet")
    new = replace(old, trauma=(*old.trauma, trauma))
    scope.change(Topic.SHEET, event("trauma.suffered", who=new, trauma=trauma.description), new)
    return new, trauma


def heal(scope: Scope, who: str | None, typed: str | None) -> tuple[Character, Trauma]:
    """Removes one Trauma, which must be named if there are several."""
    old = characters.acting(scope, who, whole=True)
    left = list(old.trauma)
    trauma = left.pop(_which(old, typed))
    new = replace(old, trauma=tuple(left))
    scope.change(Topic.SHEET, event("trauma.healed", who=new, trauma=trauma.description), new)
    return new, trauma


def modify(
    scope: Scope, who: str | None, typed: str | None, modifier: int, tests: str | None
) -> tuple[Character, Trauma]:
    """A GM gives a Trauma a modifier in place of any it has; 0 takes it away."""
    scope.require_gm()
    old = characters.acting(scope, who)
    borne, index = list(old.trauma), _which(old, typed)
    borne[index] = ruled = replace(borne[index], bearing=typed_bearing(modifier, tests))
    new = replace(old, trauma=tuple(borne))
    scope.change(Topic.SHEET, event("trauma.modified", who=new, trauma=str(ruled)), new)
    return new, ruled


def suggest(scope: Scope, typed: str, who: str | None) -> list[str]:
    """The Trauma that the acting character bears."""
    return _names(characters.acting(scope, who)).suggest(typed)


def _names(character: Character) -> Names[int]:
    return Names("Trauma", numbered((t.description, i) for i, t in enumerate(character.trauma)))


def _which(character: Character, typed: str | None) -> int:
    if not character.trauma:
        raise NotFound(f"{character.name} has no Trauma.")
    if not typed and len(character.trauma) > 1:
        raise NotFound(f"{character.name} has several. Say which Trauma you mean.")
    return _names(character).find(typed, whole=True) if typed else 0
