"""Sheets on their way out, each with all that belongs to it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from bot.errors import NotFound
from bot.formats.names import Names, fold, numbered
from bot.models.game import Game
from bot.models.record import NOBODY, Group, Live, Record, Sheet
from bot.models.traits import Export
from bot.models.transfer import Contents, Parcel, Sheets
from bot.services import groups, pictures, sheets
from bot.services.scope import Scope


async def export(scope: Scope, contents: Contents | None, name: str | None) -> Sheets:
    """The caller's sheets, or only those of one name or retinue. A GM gets every character."""
    found = _within_reach(scope, contents)
    if not found:
        raise NotFound(f"You have no {contents or 'sheets'} here. The template format needs none.")
    if name:
        found = _names(found).find(name)
    shared = (replace(g, id=NOBODY, owner_id=NOBODY) for g in found if isinstance(g, Group))
    own = parcels(scope, [each for each in found if isinstance(each, Sheet)])
    return Sheets((*await pictures.packed(scope, own), *map(Parcel, shared)))


def usual_contents(scope: Scope) -> Contents | None:
    """The sheets of the game played here, or None where both are."""
    return {Game.GLORIA: Contents.CHARACTERS, Game.NOCTVALE: Contents.RETINUES}.get(scope.game)


def suggest(scope: Scope, typed: str) -> list[str]:
    """What `export` can be asked for by name."""
    return _names(_within_reach(scope, usual_contents(scope))).suggest(typed)


def parcels(scope: Scope, found: Sequence[Sheet]) -> list[Parcel]:
    """A GM's file says whose each sheet is. A player's need not."""
    held, gm = belongings(scope.dependants({sheet.id for sheet in found})), scope.is_gm
    return [
        Parcel(
            sheet,
            owner_id=sheet.owner_id if gm and sheet.claimable else None,
            belongings=tuple(attached(each, NOBODY, NOBODY) for each in held[sheet.id]),
        )
        for sheet in found
    ]


def belongings(records: Iterable[Record]) -> dict[int, list[Record]]:
    """By sheet, those of the records that travel with it."""
    held = defaultdict(list)
    for record in sorted(records, key=lambda each: each.id):
        if record.traits.export is Export.WITH_SHEET:
            held[record.depends_on[0]].append(record)
    return held


def attached(record: Record, record_id: int, sheet_id: int) -> Record:
    """A belonging under another id, and on another sheet."""
    moved: dict[str, Any] = {"id": record_id, "owner_id": NOBODY, record.traits.needs[0]: sheet_id}
    if isinstance(record, Live):
        moved["card"] = None
    return replace(record, **moved)


def _within_reach(scope: Scope, contents: Contents | None) -> list[Sheet | Group]:
    found: list[Sheet | Group] = []
    own = [each for each in groups.every(scope) if each.owner_id == scope.user_id]
    for kind, name in sheets.kinds().items():
        if contents is None or contents.kind == name:
            reach = sheets.controlled if kind.claimable else sheets.owned
            found += sorted(reach(scope, kind), key=lambda sheet: sheet.id)
            found += sorted((g for g in own if g.members == name), key=lambda group: group.id)
    return found


def _names(found: list[Sheet | Group]) -> Names[list[Sheet | Group]]:
    single = [each for each in found if isinstance(each, Sheet) and each.claimable]
    pairs: list[tuple[str, list[Sheet | Group]]]
    pairs = [(label, [sheet]) for label, sheet in sheets.labelled(single).items()]
    grouped: dict[str, tuple[str, list[Sheet | Group]]] = {}
    for each in found:
        if name := each.name if isinstance(each, Group) else each.group:
            grouped.setdefault(fold(name), (name, []))[1].append(each)
    return Names("character or retinue of yours", numbered([*pairs, *grouped.values()]))
