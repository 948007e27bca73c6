"""Keeping uploaded portraits, within bounds, and finding them again."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.formats.text import at_most
from bot.models import limits
from bot.models.picture import KEPT, Picture, link_to, picture_id
from bot.models.record import NOBODY, Record
from bot.models.transfer import Parcel
from bot.services.scope import Scope


async def find(scope: Scope, sheet_id: int, link: str) -> str:
    """The picture behind a sheet's link, if one is kept."""
    found = link.startswith(KEPT) and await scope.fetch(Picture, picture_id(sheet_id, link))
    return found.webp if found else ""


async def packed(scope: Scope, parcels: Iterable[Parcel]) -> list[Parcel]:
    """Each with its sheet's picture."""
    return [replace(p, picture=await find(scope, p.sheet.id, _link(p.sheet))) for p in parcels]


async def keep(scope: Scope, sheets: Iterable[Record], webps: Iterable[str]) -> None:
    """Store those of the pictures to which these sheets, as already staged, link."""
    offered = {link_to(each): each for each in webps if each}
    new = [
        Picture(
            id=picture_id(sheet.id, link),
            owner_id=sheet.owner_id if sheet.owner_id == scope.user_id else NOBODY,
            sheet_id=sheet.id,
            added=scope.new_id(),
            webp=offered[link],
        )
        for sheet in sheets
        if (link := _link(sheet)) in offered and not await find(scope, sheet.id, link)
    ]
    if new:
        await _make_room(scope, new)
    for picture in new:
        scope.put(picture)


async def _make_room(scope: Scope, new: Sequence[Picture]) -> None:
    """Pictures that no sheet shows any more give way, oldest first."""
    shown, spare = list(new), list[tuple[Scope, Picture]]()
    for campaign in scope.everywhere():
        for each in await scope.unit.fetch_all(campaign.campaign_id, "picture"):
            assert isinstance(each, Picture)
            if each.id == picture_id(each.sheet_id, _link(campaign.find(each.sheet_id))):
                shown.append(each)
            else:
                spare.append((campaign, each))
    if any(each.owner_id for each in new) and not scope.is_gm:
        own = Counter(each.owner_id for each in shown)[scope.user_id]
        at_most(own, limits.PICTURES_PER_PLAYER, "portraits for one player")
    at_most(len(shown), limits.PICTURES_PER_SERVER, "portraits on a server")
    spare.sort(key=lambda pair: -pair[1].added)
    for campaign, each in spare[limits.PICTURES_PER_SERVER - len(shown) :]:
        campaign.delete(each)


def _link(sheet: Record | None) -> str:
    return getattr(sheet, "portrait", "")
