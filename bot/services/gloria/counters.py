"""Counters, on a character or shared by the party. The table gives them their meaning."""

from contextlib import suppress
from dataclasses import replace

from bot.errors import NotFound, Stale, UserError
from bot.formats.names import fold, plain_names
from bot.formats.text import at_most, quote, read_name
from bot.models import limits
from bot.models.change import Topic
from bot.models.gloria.character import Character
from bot.models.gloria.counter import PARTY, Counted, Counters, SharedCounter, key_of
from bot.rules.events import event
from bot.rules.gloria.character import Count
from bot.services import sheets
from bot.services.gloria import characters
from bot.services.scope import Scope


def set_to(
    scope: Scope, typed: str, value: int, most: int | None, who: str | None, party: bool
) -> Counted:
    """Start or overwrite a counter. It keeps its maximum unless given one; 0 lifts it."""
    holder = _holder(scope, who, party)
    held = _held(scope, holder)
    name = plain_names("counter", held).exact(typed) or read_name(typed)
    at_most(len({*held, name}), limits.COUNTERS, "counters")
    if most is None and name in held:
        most = held[name].max
    if most and value > most:
        raise UserError(f"{name} goes up to {most}, so it cannot be {value}.")
    return _store(scope, holder, name, Count(value, most or None))


def add(scope: Scope, typed: str, amount: int, who: str | None, party: bool) -> Counted:
    """A gain stops at the maximum. Spending more than there is, is refused."""
    return _move(scope, *_find(scope, typed, who, party), amount)


def remove(scope: Scope, typed: str, who: str | None, party: bool) -> Counted:
    """By its whole name only."""
    return _store(scope, *_find(scope, typed, who, party, whole=True), None)


def step(scope: Scope, holder_id: int, key: int, seen: int, amount: int) -> Counted | None:
    """A press of − or +. None if the card was outdated, so that one button acts once."""
    holder = None if holder_id == PARTY else characters.by_id(scope, holder_id).character
    for name, count in _held(scope, holder).items():
        if (key_of(name), count.value) == (key, seen):
            return _move(scope, holder, name, amount)
    return None


def refill(scope: Scope, typed: str) -> list[Counted]:
    """Fill the counter of this name on each of the party's sheets, and the shared one."""
    scope.require_gm()
    if not (names := _refillable(scope)):
        raise NotFound("No counter in the party has a maximum. Give one with /counter set.")
    wanted = plain_names("counter with a maximum", names).find(typed)
    filled = [
        Counted(holder, name, count, Count(count.max, count.max))
        for holder in (None, *characters.party(scope))
        for name, count in _held(scope, holder).items()
        if fold(name) == fold(wanted) and count.max and count.value < count.max
    ]
    if not filled:
        raise UserError(f"{wanted} is already full for everybody.")
    records = (_record(scope, each) for each in filled)
    scope.change(Topic.SHEET, event("counter.refilled", name=wanted), *records)
    return filled


def refill_picked(scope: Scope, picked: list[str]) -> list[Counted]:
    """As `refill`, from the menu."""
    scope.require_gm()
    for name in _refillable(scope):
        if str(key_of(name)) in picked:
            return refill(scope, name)
    raise Stale("That counter is gone, or has no maximum now. See /counter list.")


def overview(scope: Scope) -> Counters:
    """A GM sees the whole party's counters, and a player their own. Both see the shared ones."""
    listed = [c for c in characters.party(scope) if c.counters and sheets.controls(scope, c)]
    refillable = _refillable(scope) if scope.is_gm else []
    return Counters(_held(scope, None), list(sheets.labelled(listed).items()), refillable)


def suggest(scope: Scope, typed: str, who: str | None, party: bool | None) -> list[str]:
    """The acting character's counters, then the shared ones."""
    names = [] if who else [*_held(scope, None)]
    with suppress(UserError):
        names[:0] = [] if party else characters.acting(scope, who).counters
    return plain_names("counter", dict.fromkeys(names)).suggest(typed)


def suggest_refills(scope: Scope, typed: str) -> list[str]:
    """For a GM, the party's counters that have a maximum."""
    return plain_names("counter", overview(scope).refillable).suggest(typed)


def _holder(scope: Scope, who: str | None, party: bool, *, whole: bool = False) -> Character | None:
    if party and who:
        raise UserError("A counter is one character's or the party's. Give only one of the two.")
    return None if party else characters.acting(scope, who, whole=whole)


def _held(scope: Scope, holder: Character | None) -> dict[str, Count]:
    if holder:
        return holder.counters
    shared = sorted(scope.all(SharedCounter), key=lambda each: each.id)
    return {each.name: each.count for each in shared}


def _find(
    scope: Scope, typed: str, who: str | None, party: bool, *, whole: bool = False
) -> tuple[Character | None, str]:
    """A name that the party has, and no sheet that the caller could mean, needs no `party`."""
    if not who and plain_names("counter", _held(scope, None)).matches(typed):
        active = sheets.chosen(scope, Character, scope.user_id)
        meant = [active] if active else sheets.owned(scope, Character)
        party = party or not any(plain_names("counter", c.counters).matches(typed) for c in meant)
    holder = _holder(scope, who, party, whole=whole)
    whose = holder.name if holder else "The party"
    if not (held := _held(scope, holder)):
        raise NotFound(f"{whose} has no counter {quote(typed)}. Start one with /counter set.")
    what = "counter on that sheet" if holder else "shared counter"
    return holder, plain_names(what, held).find(typed, whole=whole)


def _refillable(scope: Scope) -> list[str]:
    names: dict[str, str] = {}
    for holder in (None, *characters.party(scope)):
        for name, count in _held(scope, holder).items():
            if count.max:
                names.setdefault(fold(name), name)
    return list(names.values())


def _move(scope: Scope, holder: Character | None, name: str, amount: int) -> Counted:
    count = _held(scope, holder)[name]
    value = min(count.value + amount, count.max or limits.QUANTITY)
    if value < 0:
        raise UserError(f"{name} is at {count}, and cannot go below 0.")
    if value == count.value:
        raise UserError(f"{name} is full, at {count}." if amount else "Adding 0 changes nothing.")
    return _store(scope, holder, name, replace(count, value=value))


def _store(scope: Scope, holder: Character | None, name: str, count: Count | None) -> Counted:
    counted = Counted(holder, name, _held(scope, holder).get(name), count)
    summary = event("counter.changed", who=holder or "", name=name, move=counted.move)
    record = _record(scope, counted)
    if holder or count:
        scope.change(Topic.SHEET, summary, record)
    else:
        scope.change(Topic.SHEET, summary, delete=[record])
    return counted


def _record(scope: Scope, counted: Counted) -> Character | SharedCounter:
    """What holds the counter after the change; or the shared one that is to go."""
    name, count = counted.name, counted.after
    if counted.holder:
        counts = {**counted.holder.counters, name: count}
        return replace(counted.holder, counters={k: v for k, v in counts.items() if v})
    for shared in scope.all(SharedCounter):
        if shared.name == name:
            return replace(shared, count=count or shared.count)
    assert count
    return SharedCounter(id=scope.new_id(), name=name, count=count)
