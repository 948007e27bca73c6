"""Building a sheet by menus. Each pick is saved at once, so it can be left at any point."""

from dataclasses import replace

from bot.errors import Stale
from bot.formats.gloria import stats
from bot.models.gloria.building import Building, DraftRatings
from bot.models.gloria.character import Character, SheetView
from bot.models.transfer import Parcel, Sheets
from bot.rules.gloria.skills import Prism, Skill
from bot.services.gloria import characters
from bot.services.scope import Scope


def create(scope: Scope, name: str, npc: bool) -> Building:
    """Make a blank sheet, to be built."""
    return start(scope, characters.create(scope, name, None, npc).character.id)


def start(scope: Scope, character_id: int) -> Building:
    """For the sheet's owner or a GM. Someone who may not change its ratings gets a draft."""
    view = characters.by_id(scope, character_id)
    if scope.is_gm or not scope.campaign.locked:
        return Building(character_id, view)
    draft = DraftRatings(
        id=scope.new_id(),
        owner_id=scope.user_id,
        character_id=character_id,
        prisms=view.character.prisms,
        skills=view.character.skills,
    )
    return Building(scope.put(draft).id, view)


async def show(scope: Scope, building_id: int) -> Building:
    """The sheet or the draft behind a button."""
    draft = await _draft(scope, building_id)
    if draft is None:
        return Building(building_id, characters.by_id(scope, building_id))
    sheet = characters.by_id(scope, draft.character_id).character
    drafted = replace(sheet, prisms=draft.prisms, skills=draft.skills)
    return Building(draft.id, SheetView(drafted, scope.campaign))


async def rate(scope: Scope, building_id: int, stat: Prism | Skill, value: int) -> Building:
    """Sets one rating, on the sheet or in its draft."""
    old = (await show(scope, building_id)).view.character
    draft = await _draft(scope, building_id)
    if draft is None:
        return Building(building_id, characters.rate(scope, old, stat, value))
    new = stats.with_ratings(old, {stat: value})
    scope.put(replace(draft, prisms=new.prisms, skills=new.skills))
    return Building(draft.id, SheetView(new, scope.campaign))


def proposal(building: Building) -> Sheets:
    """A draft, as an import that speaks of every rating and of nothing else."""
    drafted = building.view.character
    sheet = Character(id=0, name=drafted.name, prisms=drafted.prisms, skills=drafted.skills)
    given = (*(f"prisms.{each}" for each in Prism), *(f"skills.{each}" for each in Skill))
    return Sheets((Parcel(sheet, ("name", *given)),))


async def _draft(scope: Scope, building_id: int) -> DraftRatings | None:
    if scope.get(Character, building_id):
        return None
    draft = await scope.fetch(DraftRatings, building_id)
    if draft and draft.owner_id != scope.user_id:
        raise Stale("That draft is someone else's. /play starts your own.")
    return draft
