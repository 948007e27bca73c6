"""What a server holds about one person: handing it over, and erasing it."""

import re
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar, cast

from bot.errors import UserError
from bot.formats.gloria.sheets import character_document
from bot.formats.noctvale.sheets import fighter_document
from bot.models.campaign import Choice
from bot.models.change import Change, UndoBy
from bot.models.gloria.call import Invitee
from bot.models.gloria.character import Character
from bot.models.gloria.project import Project
from bot.models.gloria.scene import Target
from bot.models.noctvale.battle import Battle
from bot.models.noctvale.fighter import Fighter
from bot.models.record import NOBODY, Record, Sheet
from bot.models.roll import Roll
from bot.models.transfer import Erasing, PendingCampaign, PendingErasure
from bot.services import pending, rolls, sheets
from bot.services.noctvale import field
from bot.services.scope import Scope
from bot.storage.pacing import paced

T = TypeVar("T")


async def export(scope: Scope) -> dict[str, Any]:
    campaigns = [await _held_in(each) for each in scope.everywhere()]
    return {"user": scope.user_id, "server": scope.actor.guild_id, "campaigns": campaigns}


async def preview_erase(scope: Scope) -> tuple[int, int]:
    """Returns the id to confirm, and how many sheets would go."""
    waiting = PendingErasure(id=scope.new_id(), owner_id=scope.user_id, what=Erasing.MY_DATA)
    owned = (
        sheets.owned(each, kind) for each in scope.everywhere() for kind in (Character, Fighter)
    )
    return (await pending.hold(scope, waiting)).id, sum(map(len, owned))


async def erase(scope: Scope, pending_id: int) -> None:
    if (await pending.load(scope, PendingErasure, pending_id)).what is not Erasing.MY_DATA:
        raise UserError("That button does not erase your data.")
    await scope.unit.catch_up()
    for each in scope.everywhere():
        await _Eraser(each).run()


async def _held_in(scope: Scope) -> dict[str, Any]:
    me, gm = scope.user_id, scope.is_gm
    characters = sheets.owned(scope, Character)
    mine = {character.id for character in characters}
    about_me = await scope.history.rolls(seen_by=0 if gm else me, mentioning=me)
    return {
        "name": scope.campaign.name,
        "named_as_gm": me in scope.campaign.gm_users,
        "characters": [character_document(character) for character in characters],
        "fighters": [fighter_document(fighter) for fighter in sheets.owned(scope, Fighter)],
        "projects": [project for project in scope.all(Project) if project.character_id in mine],
        "battles": [battle for battle in scope.all(Battle) if field.plays_in(battle, me)],
        "active_sheets": [choice for choice in scope.all(Choice) if choice.owner_id == me],
        "rolls": [
            rolls.view(r, full=gm) async for r in paced(about_me) if me in (r.user_id, r.owner_id)
        ],
        "changes": await scope.history.changes(secrets=gm, user_id=me),
    }


class _Eraser:
    """Deletes what is a person's own in one campaign, and takes their name off the rest."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._user_id = scope.user_id
        self._mention = re.compile(rf"(?<!\d){scope.user_id}(?!\d)")
        self._sheet_ids: set[int] = set()

    async def run(self) -> None:
        scope, unit = self._scope, self._scope.unit
        records = await unit.fetch_all(scope.campaign_id)
        changes = await scope.history.changes(secrets=True, with_edits=True)
        # Each sheet as it last was, deleted ones included: whoever had it then is its owner.
        latest = {e.id: e.after or e.before for change in reversed(changes) for e in change.edits}
        for record in (latest | {record.id: record for record in records}).values():
            if isinstance(record, Sheet) and record.owner_id == self._user_id:
                self._sheet_ids.add(record.id)
        async for record in paced(records):
            if self._is_theirs(record):
                scope.delete(record)
            else:
                scope.put(self._without(record))
        async for change in paced(changes):
            if (rest := self._rest_of(change)) != change:
                unit.erase_change(scope.campaign_id, change.id)
                if rest:
                    unit.add_change(scope.campaign_id, rest)
        unit.erase_rolls(scope.campaign_id, user_id=self._user_id, sheet_ids=self._sheet_ids)
        async for roll in paced(await scope.history.rolls(mentioning=self._user_id)):
            if not self._is_theirs(roll):
                unit.erase_roll(scope.campaign_id, roll.id)
                unit.add_roll(scope.campaign_id, self._without(roll))

    def _is_theirs(self, thing: object) -> bool:
        match thing:
            case Roll():
                return thing.user_id == self._user_id or thing.sheet_id in self._sheet_ids
            case Invitee():
                return thing.user_id == self._user_id
            case Sheet():
                return thing.id in self._sheet_ids
            case Battle():
                return field.plays_in(thing, self._user_id)
            case PendingCampaign() if self._mention.search(thing.text):
                return True
            case Record():
                return thing.owner_id == self._user_id or not self._sheet_ids.isdisjoint(
                    thing.depends_on
                )
        return type(thing) is int and thing == self._user_id

    def _rest_of(self, change: Change) -> Change | None:
        edits = tuple(
            e for e in change.edits if not (self._is_theirs(e.before) or self._is_theirs(e.after))
        )
        if change.edits and not edits:
            return None
        rest = self._without(replace(change, edits=edits))
        if len(edits) < len(change.edits):
            rest = replace(rest, summary="A change that is partly erased")
        return replace(rest, undo_by=UndoBy.NOBODY) if rest.edits != change.edits else rest

    def _without(self, value: T) -> T:
        """A copy of any value with the person left out, wherever in it they are."""
        scrubbed: Any = value
        if is_dataclass(scrubbed) and not isinstance(scrubbed, type):
            parts = {f.name: self._without(getattr(value, f.name)) for f in fields(scrubbed)}
            if isinstance(value, Target) and value.set_by == self._user_id:
                parts["setter"] = ""
            if isinstance(value, Change) and value.user_id == self._user_id:
                parts["by"] = ""
            scrubbed = replace(scrubbed, **parts)
        elif isinstance(value, tuple):
            scrubbed = tuple(self._without(each) for each in value if not self._is_theirs(each))
        elif isinstance(value, dict):
            scrubbed = {self._without(key): self._without(each) for key, each in value.items()}
        elif type(value) is str:
            scrubbed = self._mention.sub("0", scrubbed)
        elif type(value) is int and value == self._user_id:
            scrubbed = NOBODY
        return cast("T", scrubbed)
