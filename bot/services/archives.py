"""A whole campaign: taking it out, putting it back, and erasing it."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace

from bot.errors import UserError
from bot.formats.files.sizes import TOO_LARGE
from bot.formats.names import fold
from bot.formats.text import at_most
from bot.models import limits
from bot.models.archive import Archive, Dump, Summary, Upload
from bot.models.campaign import DEFAULT_CAMPAIGN, SETTINGS_ID, Binding, Campaign
from bot.models.kinds import KINDS
from bot.models.pending import Erasing, PendingCampaign, PendingErasure
from bot.models.picture import Picture
from bot.models.traits import AtMost, Export
from bot.models.transfer import Tally
from bot.services import guard, pending, sheets
from bot.services.scope import Scope
from bot.storage import packing

_LARGEST_EXPORT = 4 * limits.CAMPAIGN_BYTES


async def export(scope: Scope, logs: bool) -> Dump:
    """Every record that its kind exports; and with `logs`, those that pile up, and both logs."""
    scope.require_gm()
    exported = {k: n for k, n in KINDS.items() if k.traits.export is not Export.NEVER}
    kinds = [n for k, n in exported.items() if logs or k.resident or k is Picture]
    present = (record for k in exported if k.resident and not logs for record in scope.all(k))
    used = {each for record in present for each in record.uses}
    history, batches, size = scope.history, list[bytes](), 0
    parts = {"records": history.every_record(kinds, also=used)}
    if logs:
        parts |= {"rolls": history.every_roll(), "changes": history.every_change()}
    for name, part in parts.items():
        async for batch in part:
            size += sum(len(each.text) for each in batch)
            if size > _LARGEST_EXPORT:
                raise UserError(f"{TOO_LARGE} Or export with logs: False.")
            batches += packing.pack(
                (name, {"id": each.id, "format": each.format, "body": each.text}) for each in batch
            )
    return Dump(scope.actor.guild_id, scope.campaign, batches, size)


async def preview_import(scope: Scope, upload: Upload) -> tuple[int, Tally, Tally]:
    """Returns the id to confirm, what the file holds, and what it would replace."""
    scope.require_manager()
    _require_fit(scope, upload.summary)
    waiting = PendingCampaign(
        id=scope.new_id(), owner_id=scope.user_id, packed=upload.packed, people=upload.people
    )
    await pending.hold(scope, waiting)
    return waiting.id, _tally_of(scope, upload.summary), await _tally(scope)


async def pending_file(scope: Scope, pending_id: int) -> str:
    """The packed file that waits for Confirm."""
    scope.require_manager()
    return (await pending.load(scope, PendingCampaign, pending_id)).packed


async def confirm_import(scope: Scope, pending_id: int, archive: Archive) -> Tally:
    """Put the archive in place of everything here. Ids are kept, so its old buttons work."""
    await pending_file(scope, pending_id)
    _require_fit(scope, archive.summary)
    tally = _tally_of(scope, archive.summary)
    scope.unit.keep_ids_above(archive.last_id)
    await _empty(scope, {record.id for record in archive.records})
    for record in archive.records:
        scope.unit.put(scope.campaign_id, tally.campaign if record.id == SETTINGS_ID else record)
    await scope.unit.add_logs(scope.campaign_id, archive.batches)
    return replace(tally, name=tally.campaign.name)


async def preview_erase(scope: Scope, remove: bool) -> tuple[PendingErasure, Tally]:
    """Returns what to confirm, and what it would erase."""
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
    if waiting.what is Erasing.MY_DATA:
        raise UserError("That button does not erase a campaign.")
    if waiting.what is Erasing.CAMPAIGN:
        await scope.unit.erase_campaign(scope.campaign_id)
    else:
        await _empty(scope)
        scope.put(Campaign(name=name))
    return name


async def _empty(scope: Scope, reusing: Collection[int] = ()) -> None:
    bindings = scope.all(Binding)
    await scope.unit.erase_campaign(scope.campaign_id, {*reusing, *(b.id for b in bindings)})
    for binding in bindings:
        scope.put(binding)


def _require_fit(scope: Scope, summary: Summary) -> None:
    """The file is within each bound by itself. The server's other campaigns count too."""
    growth = 0
    for kind, name in KINDS.items():
        added = summary.counts.get(name, 0) - len(scope.all(kind))
        growth += added * kind.resident
        for rule in kind.traits.holds:
            if isinstance(rule, AtMost) and rule.whole_server:
                held = sum(len(each.all(kind)) for each in scope.everywhere())
                at_most(held + added, rule.limit, rule.what)
    guard.require_room_for(scope, growth, spare=limits.ENDING_RECORDS)


def _tally_of(scope: Scope, summary: Summary) -> Tally:
    """With the settings as they would be here. GMs who are named here stay the GMs."""
    here, settings = scope.campaign, summary.settings
    name = settings.name
    others = (each for each in scope.everywhere() if each.campaign_id != scope.campaign_id)
    if any(fold(each.campaign.name) == fold(settings.name) for each in others):
        settings = replace(settings, name=here.name)
    if here.names_gms or summary.guild_id != scope.actor.guild_id:
        settings = replace(settings, gm_roles=here.gm_roles, gm_users=here.gm_users)
    return Tally(name, settings, _of_sheets(summary.counts), summary.rolls)


async def _tally(scope: Scope) -> Tally:
    # Whoever has Manage Server need not be a GM, so count only what they may know of.
    seen = [s for kind in sheets.kinds() for s in scope.all(kind) if scope.is_gm or not s.secret]
    rolls = await scope.history.count_rolls(seen_by=0 if scope.is_gm else scope.user_id)
    return Tally(
        scope.campaign.name, scope.campaign, _of_sheets(Counter(s.kind for s in seen)), rolls
    )


def _of_sheets(counts: Mapping[str, int]) -> dict[str, int]:
    return {name: counts.get(name, 0) for name in sheets.kinds().values()}
