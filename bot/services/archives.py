"""A whole campaign: taking it out, putting it back, and erasing it."""

import asyncio
from dataclasses import replace

from bot.errors import UserError
from bot.formats.names import fold
from bot.formats.text import at_most
from bot.models import limits
from bot.models.archive import Archive
from bot.models.campaign import DEFAULT_CAMPAIGN, Binding, Campaign
from bot.models.gloria.character import Character
from bot.models.kinds import KINDS
from bot.models.noctvale.fighter import Fighter
from bot.models.transfer import Erasing, Pending, PendingCampaign, PendingErasure, Tally
from bot.models.wanted import Wanted
from bot.services import pending
from bot.services.scope import Scope

# A campaign's channels belong to its server, and what awaits an answer is not yet part of it.
_KEPT = [name for kind, name in KINDS.items() if not issubclass(kind, Binding | Pending | Wanted)]


async def export(scope: Scope, logs: bool) -> Archive:
    scope.require_gm()
    records = await scope.unit.fetch_all(scope.campaign_id, *_KEPT) or [scope.campaign]
    if not logs:
        return Archive(scope.actor.guild_id, [each for each in records if each.resident], [], [])
    rolls = await scope.history.rolls()
    changes = await scope.history.changes(secrets=True, with_edits=True)
    return Archive(scope.actor.guild_id, records, rolls[::-1], changes[::-1])


async def preview_import(scope: Scope, text: str, archive: Archive) -> tuple[int, Tally, Tally]:
    """Returns the id to confirm, what the file holds, and what it would replace."""
    scope.require_manager()
    _require_fit(scope, archive)
    waiting = PendingCampaign(id=scope.new_id(), owner_id=scope.user_id, text=text)
    return (await pending.hold(scope, waiting)).id, _tally_of(archive), await _tally(scope)


async def pending_text(scope: Scope, pending_id: int) -> str:
    scope.require_manager()
    return (await pending.load(scope, PendingCampaign, pending_id)).text


async def confirm_import(scope: Scope, pending_id: int, archive: Archive) -> Tally:
    """Put the archive in place of everything here. Ids are kept, so its old buttons work."""
    await pending_text(scope, pending_id)
    _require_fit(scope, archive)
    here = scope.campaign
    others = [
        each.campaign.name for each in scope.everywhere() if each.campaign_id != scope.campaign_id
    ]
    _empty(scope)
    for record in archive.records:
        if isinstance(record, Campaign):
            if fold(record.name) in map(fold, others):
                record = replace(record, name=here.name)
            if archive.guild_id != scope.actor.guild_id:  # its GMs' roles do not exist here
                record = replace(record, gm_roles=here.gm_roles, gm_users=here.gm_users)
        if record.kind in _KEPT:
            scope.unit.put(scope.campaign_id, record)
    await asyncio.to_thread(_add_logs, scope, archive)
    return replace(_tally_of(archive), name=scope.campaign.name)


async def preview_erase(scope: Scope, remove: bool) -> tuple[PendingErasure, Tally]:
    scope.require_manager()
    if remove and scope.campaign_id == DEFAULT_CAMPAIGN:
        raise UserError(
            "A server always has its first campaign. It can be emptied, but not removed."
        )
    what = Erasing.CAMPAIGN if remove else Erasing.CAMPAIGN_DATA
    waiting = PendingErasure(id=scope.new_id(), owner_id=scope.user_id, what=what)
    return await pending.hold(scope, waiting), await _tally(scope)


async def confirm_erase(scope: Scope, pending_id: int) -> str:
    """Erase everything, but for the campaign's name and channels unless it is to be removed."""
    scope.require_manager()
    waiting, name = await pending.load(scope, PendingErasure, pending_id), scope.campaign.name
    if waiting.what is Erasing.CAMPAIGN:
        scope.unit.erase_campaign(scope.campaign_id)
    elif waiting.what is Erasing.CAMPAIGN_DATA:
        _empty(scope)
        scope.put(Campaign(name=name))
    else:
        raise UserError("That button does not erase a campaign.")
    return name


def _empty(scope: Scope) -> None:
    bindings = scope.all(Binding)
    scope.unit.erase_campaign(scope.campaign_id)
    for binding in bindings:
        scope.put(binding)


def _add_logs(scope: Scope, archive: Archive) -> None:
    for roll in archive.rolls:
        scope.unit.add_roll(scope.campaign_id, roll)
    for change in archive.changes:
        scope.unit.add_change(scope.campaign_id, change)


def _require_fit(scope: Scope, archive: Archive) -> None:
    for kind in (Character, Fighter):
        elsewhere = sum(len(each.all(kind)) for each in scope.everywhere()) - len(scope.all(kind))
        arriving = sum(isinstance(record, kind) for record in archive.records)
        at_most(elsewhere + arriving, limits.SHEETS_PER_SERVER, f"{KINDS[kind]}s on a server")


def _tally_of(archive: Archive) -> Tally:
    kinds = [record.kind for record in archive.records]
    (name,) = (record.name for record in archive.records if isinstance(record, Campaign))
    return Tally(name, kinds.count("character"), kinds.count("fighter"), len(archive.rolls))


async def _tally(scope: Scope) -> Tally:
    # Whoever has Manage Server need not be a GM, so count only what they may know of.
    seen = [each for each in scope.all(Character) if scope.is_gm or not each.npc]
    rolls = await scope.history.count_rolls(seen_by=0 if scope.is_gm else scope.user_id)
    return Tally(scope.campaign.name, len(seen), len(scope.all(Fighter)), rolls)
