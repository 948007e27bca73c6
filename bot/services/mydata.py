"""What a server holds about one person: handing it over, and asking before it is erased."""

from collections import defaultdict
from typing import Any

from pydantic_core import to_json

from bot.errors import UserError
from bot.formats.files import documents
from bot.formats.files.parcels import document_of
from bot.models.pending import Erasing, PendingErasure
from bot.models.record import Record, Sheet
from bot.models.versions import VERSION
from bot.models.visibility import Visibility
from bot.services import erasure, exports, pending, pictures, rolls, sheets
from bot.services.scope import Scope


async def export(scope: Scope) -> dict[str, Any]:
    """Everything of the caller's in every campaign, but for other people's secrets."""
    return {
        "format": documents.MYDATA_FORMAT,
        "version": VERSION,
        "user": scope.user_id,
        "server": scope.actor.guild_id,
        "campaigns": [await _held_in(each) for each in scope.everywhere()],
    }


async def preview_erase(scope: Scope) -> tuple[int, int, list[str]]:
    """The id to confirm, how many sheets they hold, and the campaigns whose only GM they are."""
    waiting = PendingErasure(id=scope.new_id(), owner_id=scope.user_id, what=Erasing.MY_DATA)
    everywhere = scope.everywhere()
    held = sum(len(sheets.owned(each, kind)) for each in everywhere for kind in sheets.kinds())
    run_alone = [
        campaign.name
        for campaign in (each.campaign for each in everywhere)
        if {*filter(None, campaign.gm_users)} == {scope.user_id} and not campaign.gm_roles
    ]
    return (await pending.hold(scope, waiting)).id, held, run_alone


async def erase(scope: Scope, pending_id: int) -> None:
    """Erase the caller from every campaign on the server."""
    if (await pending.load(scope, PendingErasure, pending_id)).what is not Erasing.MY_DATA:
        raise UserError("That button does not erase your data.")
    await erasure.erase_caller(scope)


async def _held_in(scope: Scope) -> dict[str, Any]:
    me, gm = scope.user_id, scope.is_gm
    records = await scope.unit.fetch_all(scope.campaign_id)
    own_sheets = {r.id: r for r in records if isinstance(r, Sheet) and r.owner_id == me}
    held: dict[str, list[Any]] = defaultdict(list, {f"{k}s": [] for k in sheets.kinds().values()})
    for parcel in await pictures.packed(scope, exports.parcels(scope, list(own_sheets.values()))):
        held[f"{parcel.sheet.kind}s"].append(document_of(parcel))

    def is_theirs(record: Record) -> bool:
        theirs = me in record.owners or not own_sheets.keys().isdisjoint(record.depends_on)
        return theirs and (gm or not scope.is_secret(record))

    for record in records:
        if record.id not in own_sheets and is_theirs(record):
            held[f"{record.kind}s"].append(record)
    changes = await scope.history.changes(secrets=gm, user_id=me)
    for sheet_id in own_sheets:
        changes += await scope.history.changes(secrets=gm, record_id=sheet_id)
    return {
        "name": scope.campaign.name,
        "named_as_gm": me in scope.campaign.gm_users,
        **held,
        "rolls": await _rolls(scope),
        "changes": sorted({change.id: change for change in changes}.values(), key=lambda c: c.id),
    }


async def _rolls(scope: Scope) -> list[bytes]:
    me, gm, found = scope.user_id, scope.is_gm, list[bytes]()
    async for batch in scope.history.every_roll():
        for roll in filter(None, (entry.roll for entry in batch if str(me) in entry.text)):
            own_secret = roll.visibility is Visibility.PRIVATE and roll.user_id == me
            seen = gm or own_secret or roll.visibility is Visibility.PUBLIC
            if seen and me in (roll.user_id, roll.owner_id):
                found.append(to_json(rolls.view(roll, full=gm), fallback=str))
    return found
