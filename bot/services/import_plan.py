"""What a file would do to a campaign: which sheet each of its sheets becomes, and how."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from itertools import count
from typing import Any, Protocol, runtime_checkable

from bot.errors import NotAllowed, UserError
from bot.formats.names import fold
from bot.formats.text import quote
from bot.models import limits
from bot.models.change import Edit
from bot.models.record import NOBODY, Group, Person, Record, Sheet
from bot.models.traits import Demand, Records
from bot.models.transfer import Parcel
from bot.rules.events import Event
from bot.services import exports, groups, guard, sheets
from bot.services.import_merge import merged, paired
from bot.services.rewind import same
from bot.services.scope import Scope
from bot.services.sheets import Departed

Deleted = list[list[Record]]
"""What was deleted together, latest first."""
_SEARCHED = 500


@runtime_checkable
class Played(Protocol):
    """A sheet that holds things which no file from elsewhere can know, and so cannot drop."""

    def succeeding(
        self, stored: Sheet, filed: Sheet, given: Collection[str], world: Records
    ) -> Sheet: ...


@runtime_checkable
class Proposable(Protocol):
    """A belonging whose terms are a GM's to set, whatever a player's file says."""

    def proposed_by(self, person: Person) -> Record: ...


@runtime_checkable
class Buyer(Protocol):
    """A group that pays for what a file adds to its members, each given before and after."""

    def paying_for(self, sheets: Sequence[Any], world: Records) -> tuple[Group, list[Event]]: ...


@dataclass(frozen=True, slots=True)
class Step:
    """One sheet's edit and then those of its belongings, as Confirm and as Replace make them.

    For a `revived` sheet, they start from what was deleted.
    """

    keeping: list[Edit]
    replacing: list[Edit]
    revived: bool = False
    bill: list[Event] = field(default_factory=list)
    """For a group's record: what the file's changes to its members cost it."""

    def edits(self, replacing: bool) -> list[Edit]:
        return self.replacing if replacing else self.keeping

    def change(self, replacing: bool) -> tuple[Record | None, Record | None]:
        """The sheet as it really is, and as it will be."""
        edit = self.edits(replacing)[0]
        return None if self.revived else edit.before, edit.after

    def chosen(self, replacing: bool) -> "Step":
        return replace(self, keeping=self.edits(replacing), replacing=self.edits(replacing))


async def deletions(scope: Scope, parcels: Sequence[Parcel], departed: list[Departed]) -> Deleted:
    """What else a file could bring back: its groups' records, and whatever held its sheets."""
    kinds = {each.contents.kind for each in parcels if isinstance(each.contents, Group)}
    brought = {_key(each.contents) for each in parcels if isinstance(each.contents, Sheet)}
    for sheet in (each.sheet for each in departed):
        if sheet.bonds and _key(sheet) in brought:
            kinds |= {sheet.kind, *sheet.bonds}
    changes = await scope.history.deletions(kinds, _SEARCHED) if kinds else []
    return [[edit.record for edit in each.edits] for each in changes if not each.undoes]


def plan(
    scope: Scope, parcels: Sequence[Parcel], departed: list[Departed], deleted: Deleted
) -> list[Step]:
    """A step for each group's record that is touched, then for each sheet. Nothing is stored."""
    here = [each for each in parcels if fold(each.campaign) == fold(scope.campaign.name)]
    parcels = here or parcels
    shared = [each.contents for each in parcels if isinstance(each.contents, Group)]
    steps = _sheet_steps(scope, [p for p in parcels if isinstance(p.contents, Sheet)], departed)
    steps = [_bound(scope, step, deleted) if step.revived else step for step in steps]
    return [*_group_steps(scope, shared, steps, deleted), *steps]


def _bound(scope: Scope, step: Step, deleted: Deleted) -> Step:
    sheet = step.keeping[0].record
    kinds = sheet.bonds if isinstance(sheet, Sheet) else ()
    with_it = next((each for each in deleted if kinds and any(r.id == sheet.id for r in each)), [])
    on_it = (each for each in with_it if each.kind in kinds and sheet.id in each.depends_on)
    bonds = (each for each in on_it if all(map(scope.find, {*each.depends_on} - {sheet.id})))
    edits = [*step.keeping, *(Edit(each.id, each, each, by_rule=True) for each in bonds)]
    return Step(edits, edits, revived=True)


def _group_steps(
    scope: Scope, brought: list[Group], steps: list[Step], deleted: Deleted
) -> Iterator[Step]:
    """A record in the file takes the stored one's place. Otherwise that answers for its members."""
    stored = groups.by_key(scope)
    gone = {groups.key(r): r for each in reversed(deleted) for r in each if isinstance(r, Group)}
    theirs = (replace(each, owner_id=scope.user_id) for each in brought)
    given = {groups.key(each): each for each in theirs}
    members = defaultdict(list)
    for step in steps:
        members[groups.key(step.keeping[0].after)].append(step)
    for key in dict.fromkeys([*given, *(each for each in members if each in stored)]):
        old, was = stored.get(key), gone.get(key)
        if not old and was and not scope.find(was.id):
            back = [Edit(was.id, was, replace(given[key], id=was.id))]
            if not objections(scope, [Step(back, back)], False):
                yield Step(back, back, revived=True)
                continue
        new = replace(given.get(key) or stored[key], id=old.id if old else scope.new_id())
        (kept, bill), (replaced, _) = (
            new.paying_for([step.change(replacing) for step in members[key]], scope)
            if new == old and isinstance(new, Buyer)
            else (new, [])
            for replacing in (False, True)
        )
        if key in given or bill or (kept, replaced) != (old, old):
            yield Step([Edit(new.id, old, kept)], [Edit(new.id, old, replaced)], bill=bill)


def _sheet_steps(scope: Scope, parcels: Sequence[Parcel], departed: list[Departed]) -> list[Step]:
    for parcel in parcels:
        if parcel.sheet.secret and not scope.is_gm:
            raise NotAllowed(
                f"{parcel.sheet.name} is marked as an NPC, and only a GM can import one."
            )
    stored = [sheet for kind in sheets.kinds() for sheet in scope.all(kind)]
    held = exports.belongings(scope.dependants({sheet.id for sheet in stored}))
    matches = _match(scope, parcels, stored)
    taken = set(map(sheets.identity, stored))
    names = {sheet.owner_id: sheet.owner_name for sheet in stored if sheet.owner_name}
    names[scope.user_id] = scope.actor.name
    gone = defaultdict(list)
    for each in departed:
        gone[_key(each.sheet)].append(each)
    steps = []
    for parcel, old in zip(parcels, matches, strict=True):
        if old:
            keeping, replacing = (
                _edits(scope, parcel, old, held[old.id], replacing=r) for r in (False, True)
            )
            steps.append(Step(keeping, replacing))
        else:
            step = _revival(scope, parcel, gone[_key(parcel.sheet)], taken)
            steps.append(step or _arrival(scope, parcel, taken, names))
    return steps


def absent(scope: Scope, steps: Sequence[Step]) -> list[Sheet]:
    """The stored sheets that the file lacks, of the groups that it brings."""
    brought = [step.keeping[0].record for step in steps]
    named = {sheets.identity(s)[:3] for s in brought if isinstance(s, Sheet) and s.group}
    ids = {each.id for each in brought}
    stored = (sheet for kind in sheets.kinds() for sheet in scope.all(kind))
    return [s for s in stored if s.id not in ids and sheets.identity(s)[:3] in named]


def objections(scope: Scope, steps: Sequence[Step], replacing: bool) -> list[Demand]:
    """What the guard will not let the caller do alone."""
    # A sheet is judged even when it stays the same, so that its belongings can be traced to it.
    judged = [
        edit
        for step in steps
        for edit in step.edits(replacing)
        if edit.before != edit.after or isinstance(edit.before, Sheet)
    ]
    return guard.unmet(scope, guard.demands(scope, judged))


def to_store(steps: Sequence[Step], replacing: bool) -> list[Edit]:
    """The edits, from the campaign as it really is."""
    return [
        replace(edit, before=None) if step.revived else edit
        for step in steps
        for edit in step.edits(replacing)
        if edit.after != edit.before or step.revived
    ]


def _key(sheet: Sheet) -> tuple[str, str, str]:
    return sheet.kind, fold(sheet.group), fold(sheet.name)


def _owner(scope: Scope, parcel: Parcel) -> int | None:
    """None when a GM's file does not say."""
    if parcel.sheet.secret:
        return NOBODY
    return parcel.owner_id if parcel.sheet.claimable and scope.is_gm else scope.user_id


def _match(scope: Scope, parcels: Sequence[Parcel], stored: list[Sheet]) -> list[Sheet | None]:
    """By name and owner. Where the file names no owner, by name; and namesakes in order."""
    namesakes = defaultdict(list)
    for sheet in sorted(stored, key=lambda each: each.id):
        namesakes[_key(sheet)].append(sheet)
    matches: list[Sheet | None] = []
    for parcel in parcels:
        free, owner = namesakes[_key(parcel.sheet)], _owner(scope, parcel)
        matches.append(next((sheet for sheet in free if sheet.owner_id == owner), None))
        free[:] = [sheet for sheet in free if sheet is not matches[-1]]
    loose = [n for n, p in enumerate(parcels) if not matches[n] and not _owner(scope, p)]
    left = Counter(_key(parcels[n].sheet) for n in loose)
    for n in loose:
        key = _key(parcels[n].sheet)
        if len(namesakes[key]) > left[key]:
            raise UserError(
                f"Several characters are called {quote(parcels[n].sheet.name)}, and the file does "
                "not say whose this is. Rename one, or edit a file from /export."
            )
        matches[n] = namesakes[key].pop(0) if namesakes[key] else None
        left[key] -= 1
    return matches


def _revival(
    scope: Scope, parcel: Parcel, gone: list[Departed], taken: set[sheets.Identity]
) -> Step | None:
    """A deleted sheet comes back with its rolls, if the file is one that could have replaced it."""
    owner = _owner(scope, parcel)
    for each in gone:
        old = each.sheet
        theirs = old.owner_id in ((NOBODY, scope.user_id) if owner is None else (owner,))
        if (
            theirs
            and sheets.identity(old) not in taken
            and (each.by == scope.user_id or scope.is_gm)
        ):
            edits = _edits(scope, parcel, old, each.belongings, replacing=False)
            edits[0] = _edits(scope, parcel, old, [], replacing=True)[0]
            step = Step(edits, edits, revived=True)
            if not objections(scope, [step], False):
                taken.add(sheets.identity(old))
                return step
    return None


def _arrival(
    scope: Scope, parcel: Parcel, taken: set[sheets.Identity], names: dict[int, str]
) -> Step:
    owner = _owner(scope, parcel) or NOBODY
    new = replace(parcel.sheet, id=scope.new_id(), owner_id=owner, owner_name=names.get(owner, ""))
    new = replace(new, giver_id=NOBODY)
    if not scope.is_gm:
        me = Person(scope.user_id, scope.actor.name)
        asked = (b.proposed_by(me) if isinstance(b, Proposable) else b for b in parcel.belongings)
        parcel = replace(parcel, belongings=tuple(asked))
    numbered = (replace(new, name=f"{new.name[: limits.NAME - 5]} {n}") for n in count(2))
    free = new
    while sheets.identity(free) in taken:
        free = next(numbered)
    taken.add(sheets.identity(free))
    edits = [Edit(free.id, None, free), *_belongings(scope, parcel, free.id, [], replacing=False)]
    return Step(edits, edits)


def _edits(
    scope: Scope, parcel: Parcel, old: Sheet, held: list[Record], *, replacing: bool
) -> list[Edit]:
    new = replace(parcel.sheet, id=old.id, owner_id=old.owner_id, owner_name=old.owner_name)
    new = filed = replace(new, giver_id=old.giver_id)
    if not replacing:
        kept = {f.name: merged(f.name, old, new, parcel.given) for f in fields(new)}
        new = replace(new, **kept).tidied()
    if isinstance(new, Played) and parcel.given is not None:
        new = new.succeeding(old, filed, parcel.given, scope)
    return [Edit(old.id, old, new), *_belongings(scope, parcel, old.id, held, replacing=replacing)]


def _belongings(
    scope: Scope, parcel: Parcel, sheet_id: int, held: list[Record], *, replacing: bool
) -> Iterator[Edit]:
    for old, new in paired(held, parcel.belongings):
        record_id = old.id if old else scope.new_id()
        new = new and exports.attached(new, record_id, sheet_id)
        unchanged = same(old, new) or not (new or replacing)
        yield Edit(record_id, old, old if unchanged else new)
