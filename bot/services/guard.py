"""The one judge of a change, whichever way it comes: command, form, import or undo."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any, TypeVar

from pydantic import ValidationError

from bot.errors import NotAllowed, Stale, UserError
from bot.formats.names import fold
from bot.formats.text import at_most
from bot.models import limits
from bot.models.campaign import Campaign
from bot.models.change import Edit
from bot.models.kinds import KINDS
from bot.models.record import AnyRecord, Group, Record, Sheet, adapter
from bot.models.traits import AtMost, Demand, Standing, Unique
from bot.services import groups
from bot.services.reader import Reader

R = TypeVar("R", bound=Record)


def demands(scope: Reader, edits: Sequence[Edit]) -> list[Demand]:
    """What these edits need of the caller, as each record's kind tells it."""
    world = _World(scope, edits, done=False)
    direct = (edit for edit in edits if not edit.by_rule)
    return [d for edit in direct for d in edit.record.traits.guard(edit.before, edit.after, world)]


def unmet(scope: Reader, needed: Sequence[Demand]) -> list[Demand]:
    """Those that the caller cannot meet, with any that nobody can meet first."""
    held = {Standing.GM: scope.is_gm, Standing.MANAGER: scope.actor.manages_server}
    lacking = (demand for demand in needed if not held.get(demand.standing))
    return sorted(lacking, key=lambda demand: demand.standing is not Standing.NOBODY)


def require(scope: Reader, needed: Sequence[Demand]) -> Standing:
    """Refuse unless the caller meets every demand. Returns the standing that it took."""
    for demand in unmet(scope, needed):
        raise NotAllowed(demand.reason)
    took = {demand.standing for demand in needed}
    return next((s for s in (Standing.MANAGER, Standing.GM) if s in took), Standing.PLAYER)


def require_sound(scope: Reader, edits: Sequence[Edit]) -> None:
    """Refuse edits that would leave anything untrue that a kind says must hold."""
    world = _World(scope, edits, done=True)
    if removed := {edit.id: edit.record for edit in edits if edit.after is None}:
        _require_unneeded(scope, world, removed)
    arriving: dict[type[Record], list[Edit]] = {}
    for edit in edits:
        if after := edit.after:
            _require_storable(after)
            if after.resident and not all(map(world.find, after.depends_on)):
                what = described(scope, after)
                raise Stale(f"That cannot bring back {what}, as what it belonged to is gone.")
            arriving.setdefault(type(after), []).append(edit)
    # What the rules add comes of something already begun, which must always be able to end.
    if any(edit.before is None and not edit.by_rule for edit in edits):
        require_room_for(scope, sum((e.before is None) - (e.after is None) for e in edits))
    for kind, of_kind in arriving.items():
        for rule in kind.traits.holds:
            if isinstance(rule, Unique):
                _require_unique(world, kind, of_kind, rule)
            elif isinstance(rule, AtMost):
                _require_room(world, kind, of_kind, rule)
            else:
                for flaw in filter(None, (rule(edit.after, world) for edit in of_kind)):
                    raise UserError(flaw)


def require_room_for(scope: Reader, added: int, *, spare: int = 0) -> None:
    """The bounds on each kind multiply, so a server's share of the cache has one of its own."""
    if added > 0:
        at_most(scope.unit.resident + added, limits.RECORDS_PER_SERVER + spare, limits.RECORDS)


def described(scope: Reader, record: Record) -> str:
    """A record as a refusal may name it to the caller."""
    if scope.is_secret(record) and not scope.is_gm:
        return "something of a GM's"
    return record.described(_World(scope, (), done=False))


def _require_unneeded(scope: Reader, world: "_World", removed: dict[int, Record]) -> None:
    kinds = (kind for kind in KINDS if kind.resident and kind.traits.needs)
    needy = [r for kind in kinds for r in world.all(kind) if removed.keys() & set(r.depends_on)]
    for record in sorted(needy, key=scope.is_secret):
        gone = next(removed[each] for each in record.depends_on if each in removed)
        raise Stale(
            f"That would remove {described(scope, gone)}, and {described(scope, record)} needs it."
        )


def _require_storable(record: Record) -> None:
    shape = adapter(AnyRecord)
    try:
        shape.validate_json(shape.dump_json(record))
    except ValidationError as error:
        problem = error.errors()[0]
        if problem["type"] != "too_long":
            raise
        what = f"{problem['loc'][-1]} for {record.title}"
        at_most(len(problem["input"]), problem["ctx"]["max_length"], what)


def _require_unique(world: "_World", kind: type[Record], edits: list[Edit], rule: Unique) -> None:
    def key(record: Record | None) -> tuple[object, ...]:
        values = (getattr(record, name, None) for name in rule.attributes)
        return tuple(fold(value) if isinstance(value, str) else value for value in values)

    moved = [edit.after for edit in edits if key(edit.before) != key(edit.after)]
    counts = Counter(map(key, world.all(kind) if moved else ()))
    for record in moved:
        if counts[key(record)] > 1:
            raise UserError(rule.clash.format(record))


def _require_room(world: "_World", kind: type[Record], edits: list[Edit], rule: AtMost) -> None:
    grown = {each for edit in edits for each in rule.groups(edit.after) - rule.groups(edit.before)}
    if grown:
        others = world.elsewhere(kind) if rule.whole_server else []
        counts = Counter(
            each for record in world.all(kind) + others for each in rule.groups(record)
        )
        at_most(max(counts[each] for each in grown), rule.limit, rule.what)


class _World:
    """The campaign as it is, or as it will be once the edits are `done`."""

    def __init__(self, scope: Reader, edits: Sequence[Edit], *, done: bool) -> None:
        self.user_id = scope.user_id
        self._scope = scope
        self._changed: dict[int, Any] = {edit.id: edit.after for edit in edits} if done else {}
        self._in_hand = {edit.id: edit.before or edit.record for edit in edits}
        self._edits = edits

    @property
    def campaign(self) -> Campaign:
        return self._scope.campaign

    def all(self, kind: type[R]) -> list[R]:
        kept = [record for record in self._scope.all(kind) if record.id not in self._changed]
        return kept + [record for record in self._changed.values() if type(record) is kind]

    def elsewhere(self, kind: type[R]) -> list[R]:
        here = self._scope.campaign_id
        others = (each for each in self._scope.everywhere() if each.campaign_id != here)
        return [record for each in others for record in each.all(kind)]

    def get(self, kind: type[R], record_id: int) -> R | None:
        record = self._changed.get(record_id, self._scope.get(kind, record_id))
        return record if isinstance(record, kind) else None

    def find(self, record_id: int) -> Record | None:
        record: Record | None = self._changed.get(record_id, self._scope.find(record_id))
        return record

    @cached_property
    def _groups(self) -> dict[groups.Key | None, Group]:
        return groups.by_key(self)

    def group_of(self, sheet: Sheet) -> Group | None:
        return self._groups.get(groups.key(sheet))

    def changed(self, kind: type[R]) -> list[R]:
        return [edit.record for edit in self._edits if isinstance(edit.record, kind)]

    def edited(self, group: Group) -> tuple[Any, list[tuple[Any, Any]]]:
        after = next((edit.after for edit in self._edits if edit.id == group.id), group)
        members = (e for e in self._edits if isinstance(e.record, Sheet))
        return after, [
            (self.find(each.id), each.after)
            for each in members
            if groups.key(each.record) == groups.key(group)
        ]

    def owners_of(self, record: Record) -> set[int]:
        if record.traits.owners:
            return set(record.owners)
        needed = (self._in_hand.get(each) or self.find(each) for each in record.depends_on)
        return {owner for each in needed if each for owner in each.owners}
