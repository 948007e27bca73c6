"""What characters and fighters share: finding one, and choosing one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from bot.errors import NoSheet, NotAllowed, NotFound, UserError
from bot.formats.names import Names, either, fold
from bot.models import limits
from bot.models.campaign import Choice
from bot.models.kinds import KINDS
from bot.models.record import Record, Sheet
from bot.models.traits import Export
from bot.models.wanted import Options, Wanted
from bot.services.scope import Scope

S = TypeVar("S", bound=Sheet)

Identity = tuple[str, int, str, str]

_REMEMBERED_CHOICES = 5
_DELETIONS_SEARCHED = 500


@dataclass(frozen=True, slots=True)
class Departed:
    """A deleted sheet, what was deleted with it, and who did it."""

    sheet: Sheet
    belongings: list[Record]
    by: int


def kinds() -> dict[type[Sheet], str]:
    """Every kind of sheet, with its name."""
    return {kind: name for kind, name in KINDS.items() if issubclass(kind, Sheet)}


def controls(scope: Scope, sheet: Sheet) -> bool:
    """True for the sheet's owner and for any GM."""
    return sheet.owner_id == scope.user_id or scope.is_gm


def require_control(scope: Scope, sheet: S) -> S:
    """Refuses all but the owner and GMs, without giving away a secret sheet's name."""
    if not controls(scope, sheet):
        whose = "That sheet" if sheet.secret else sheet.name
        raise NotAllowed(f"{whose} is not yours. Only its owner or a GM can do that.")
    return sheet


def owned(scope: Scope, kind: type[S]) -> list[S]:
    """The caller's own sheets, and no more even for a GM."""
    return [sheet for sheet in scope.all(kind) if sheet.owner_id == scope.user_id]


def controlled(scope: Scope, kind: type[S]) -> list[S]:
    """Every sheet for a GM, and a player's own for a player."""
    return scope.all(kind) if scope.is_gm else owned(scope, kind)


def labelled(sheets: Sequence[S]) -> dict[str, S]:
    """Each sheet under the first of its labels that no other here answers to."""
    names = Counter(fold(sheet.name) for sheet in sheets)
    namesakes = {sheet.id: _labels(sheet) for sheet in sheets if names[fold(sheet.name)] > 1}
    taken = names + Counter(key for each in namesakes.values() for key in set(map(fold, each[1:])))
    found = {}
    for sheet in sheets:
        labels = namesakes.get(sheet.id, [sheet.name])
        found[next((each for each in labels if taken[fold(each)] == 1), labels[-1])] = sheet
    return found


def owner_of(sheet: Sheet) -> str:
    """Whose a sheet is, in a word or two, to tell it from a namesake."""
    if sheet.owner_id:
        return sheet.owner_name or "a player"
    return "NPC" if sheet.secret else "unclaimed"


def names_of(sheets: Sequence[S], what: str) -> Names[S]:
    """Longer labels are accepted too, since one may come from a list of other sheets."""
    by_label = labelled(sheets)
    aliases = ((alias, label) for label, sheet in by_label.items() for alias in _labels(sheet))
    return Names(what, by_label.items(), aliases)


def find(scope: Scope, kind: type[S], typed: str, *, whole: bool = False) -> S:
    """A sheet that the caller controls. Among namesakes, their own wins.

    Somebody else's whole name is refused, not taken for the start of one of the caller's.
    """
    what = KINDS[kind]
    names = names_of(controlled(scope, kind), what if scope.is_gm else f"{what} of yours")
    named = names.named(typed)
    mine = [s for s in named if s.owner_id == scope.user_id and fold(s.name) == fold(typed)]
    if len(mine) == 1:
        return mine[0]
    if not named and not scope.is_gm:
        anyones = names_of([sheet for sheet in scope.all(kind) if not sheet.secret], what)
        for sheet in (anyones.named(typed) or names.matches(typed) or anyones.matches(typed))[:1]:
            require_control(scope, sheet)
    return names.find(typed, whole=whole)


def is_a_name(scope: Scope, kind: type[Sheet], typed: str) -> bool:
    """Whether a sheet that the caller may know of has just this name, so that it is no prefix."""
    key = fold(typed)
    return any(fold(s.name) == key for s in scope.all(kind) if scope.is_gm or not s.secret)


def acting(scope: Scope, kind: type[S], typed: str | None, *, whole: bool = False) -> S:
    """The sheet named, else the one chosen for here, else the caller's only one."""
    if typed:
        return find(scope, kind, typed, whole=whole)
    if sheet := chosen(scope, kind, scope.user_id):
        return sheet
    what = KINDS[kind]
    choices = list(labelled(owned(scope, kind) or controlled(scope, kind)))
    if not choices:
        raise no_sheet(scope, kind)
    command = "/sheet use" if what == "character" else "/fighter use"
    raise NotFound(f"Which {what}: {either(choices[:8])}? Pick one in /play, or with {command}.")


def no_sheet(scope: Scope, kind: type[Sheet]) -> UserError:
    """The refusal for someone with no sheet, which names those that they could claim."""
    if not scope.game.meets(kind.game):
        what = KINDS[kind]
        return NotFound(f"That needs a {what}, and the game played here has none. See /play.")
    waiting = sorted((sheet.name, sheet.id) for sheet in scope.all(kind) if sheet.unclaimed)
    return NoSheet(KINDS[kind], waiting)


def unclaimed(scope: Scope) -> list[Sheet]:
    """The sheets of the game played here that wait for a player, by name."""
    waiting = (each for kind in kinds() for each in scope.all(kind) if each.unclaimed)
    return sorted((s for s in waiting if scope.game.meets(s.game)), key=lambda each: each.name)


def chosen(scope: Scope, kind: type[S], user_id: int, *, own: bool = False) -> S | None:
    """A user's choice for this place or the campaign, else their only sheet.

    A GM may have chosen anyone's; `own` passes over those.
    """
    anyones = user_id == scope.user_id and not own and scope.is_gm
    picks = {choice.place_id: choice.sheet_ids for choice in _choices(scope, kind, user_id)}
    for place in (*scope.actor.places, Choice.EVERYWHERE):
        for sheet_id in picks.get(place, ()):
            sheet = scope.get(kind, sheet_id)
            if sheet and (sheet.owner_id == user_id or anyones):
                return sheet
    theirs = [sheet for sheet in scope.all(kind) if sheet.owner_id == user_id]
    return theirs[0] if len(theirs) == 1 else None


def choose(scope: Scope, sheet: Sheet, *, here: bool = False) -> None:
    """Make a sheet the caller's active one, in this channel or in the whole campaign."""
    place = scope.actor.channel_id if here else Choice.EVERYWHERE
    choice = Choice(
        id=scope.new_id(),
        owner_id=scope.user_id,
        sheet_kind=sheet.kind,
        place_id=place,
        sheet_ids=(),
    )
    for old in _choices(scope, type(sheet), scope.user_id):
        if old.place_id == place:
            choice = old
        elif not here and old.place_id in scope.actor.places:
            scope.delete(old)  # or it would overrule the choice just made
    sheet_ids = tuple(dict.fromkeys((sheet.id, *choice.sheet_ids)))[:_REMEMBERED_CHOICES]
    scope.put(replace(choice, sheet_ids=sheet_ids))
    local = [c for c in scope.all(Choice) if c.owner_id == scope.user_id and c.place_id]
    for oldest in sorted(local, key=lambda each: each.id)[: len(kinds()) - limits.CHOICES]:
        scope.delete(oldest)


def use(scope: Scope, kind: type[S], typed: str, here: bool) -> S:
    """Makes a sheet the caller's active one, in the campaign or only `here`."""
    sheet = find(scope, kind, typed)
    choose(scope, sheet, here=here)
    return sheet


def identity(sheet: Sheet) -> Identity:
    """What no two sheets may share."""
    return sheet.kind, sheet.owner_id, fold(sheet.group), fold(sheet.name)


async def departed(scope: Scope) -> list[Departed]:
    """The sheets that were deleted lately and have not come back, latest first."""
    travelling = [name for kind, name in KINDS.items() if kind.traits.export is Export.WITH_SHEET]
    found: dict[int, Departed] = {}
    for change in await scope.history.deletions(
        [*kinds().values(), *travelling], _DELETIONS_SEARCHED
    ):
        records = [edit.record for edit in change.edits]
        belongings = [record for record in records if record.kind in travelling]
        for sheet in records:
            if isinstance(sheet, Sheet) and not change.undoes and not scope.find(sheet.id):
                own = [each for each in belongings if sheet.id in each.depends_on]
                found.setdefault(sheet.id, Departed(sheet, own, change.user_id))
    return list(found.values())


async def in_the_logs(scope: Scope, kind: type[S]) -> list[S]:
    """Whom the caller may look up in a log: any sheet but a secret one, even if deleted."""
    present = sorted(scope.all(kind), key=lambda sheet: sheet.owner_id != scope.user_id)
    gone = [each.sheet for each in await departed(scope) if isinstance(each.sheet, kind)]
    return [sheet for sheet in present + gone if scope.is_gm or not sheet.secret]


async def suggest_logged(scope: Scope, kind: type[S], typed: str) -> list[str]:
    """Whom a log can be filtered by, if their game is played here."""
    found = await in_the_logs(scope, kind) if scope.game.meets(kind.game) else []
    return names_of(found, KINDS[kind]).suggest(typed)


def suggest(scope: Scope, kind: type[S], typed: str) -> list[str]:
    """The sheets that the caller controls, their own first."""
    own_first = sorted(controlled(scope, kind), key=lambda sheet: sheet.owner_id != scope.user_id)
    return Names(KINDS[kind], labelled(own_first).items()).suggest(typed)


def remember_wanted(scope: Scope, command: str, options: Options) -> int:
    """Keep a command until its caller has a sheet. Returns the id that brings it back."""
    wanted = Wanted(id=scope.new_id(), owner_id=scope.user_id, command=command, options=options)
    return scope.put(wanted).id


async def take_wanted(scope: Scope, wanted_id: int) -> Wanted | None:
    """The command that the caller was kept from, once."""
    wanted = await scope.fetch(Wanted, wanted_id)
    if wanted is None or wanted.owner_id != scope.user_id:
        return None
    scope.delete(wanted)
    return wanted


def _choices(scope: Scope, kind: type[Sheet], user_id: int) -> list[Choice]:
    what = KINDS[kind]
    return [c for c in scope.all(Choice) if c.owner_id == user_id and c.sheet_kind == what]


def _labels(sheet: Sheet) -> list[str]:
    """Plainest first. Each fits the 100 characters of an autocomplete choice."""
    owner, group = owner_of(sheet), sheet.group
    marks = [group[:30], owner[:32], f"{group[:15]}, {owner[:15]}"] if group else [owner[:32]]
    marks.append(f"{group[:20]} #{sheet.id % 16**6:06x}".strip())  # for owners who are namesakes
    return [sheet.name, *(f"{sheet.name} ({mark})" for mark in marks)]
