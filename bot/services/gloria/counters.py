"""Counters, on a character, shared, or a GM's clocks. The table gives them their meaning."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from bot.errors import NotFound, Stale, UserError
from bot.formats.names import Names, fold, plain_names
from bot.formats.text import at_most, quote, read_name
from bot.models import limits
from bot.models.change import Edit, Topic
from bot.models.gloria.character import Character
from bot.models.gloria.counter import (
    EVERY_COUNTER,
    Counted,
    Counters,
    Holder,
    Shared,
    SharedCounter,
    key_of,
)
from bot.rules.events import event
from bot.rules.gloria.character import Count
from bot.services import guard, sheets
from bot.services.gloria import characters, items
from bot.services.scope import Scope


def set_to(
    scope: Scope,
    typed: str,
    value: int,
    most: int | None,
    who: str | None,
    party: bool,
    hidden: bool | None,
) -> Counted:
    """Start or overwrite a counter. It keeps its maximum unless given one; 0 lifts it.

    A clock stays hidden until `hidden` is false, which hands it to the party.
    """
    if hidden:
        scope.require_gm()
        if who:
            raise UserError("A hidden counter is a GM's clock, on no sheet. Name no character.")
    clock = None if who else plain_names("clock", _held(scope, Shared.GMS)).exact(typed)
    if hidden or (clock and hidden is None):
        holder: Holder = Shared.GMS
    else:
        holder = _holder(scope, who, party or bool(clock))
    source = Shared.GMS if clock else holder
    held = _held(scope, source)
    name = plain_names("counter", held).exact(typed) or read_name(typed)
    at_most(len({*held, name}), limits.COUNTERS, "counters")
    if most is None and name in held:
        most = held[name].max
    if most and value > most:
        raise UserError(f"{name} goes up to {most}, so it cannot be {value}.")
    count = Count(value, most or None)
    if source == holder:
        return _store(scope, holder, name, count)
    shown = replace(_shared(scope, Shared.GMS, name, count), hidden=False)
    scope.change(Topic.SHEET, event("counter.revealed", name=name, count=str(count)), shown)
    return Counted(holder, name, None, count)


def add(scope: Scope, typed: str, amount: int, who: str | None, party: bool) -> Counted:
    """A gain stops at the maximum. Spending more than there is, is refused."""
    return _move(scope, *_find(scope, typed, who, party), amount)


def give(
    scope: Scope, typed: str, amount: int, to: str, who: str | None, party: bool
) -> tuple[Counted, Counted]:
    """Move some of a counter to another holder, as one change. None is lost to a maximum."""
    giver, name = _find(scope, typed, who, party)
    receiver = _receivers(scope).find(to, whole=True)
    if giver is Shared.GMS:
        raise UserError(f"{name} is a hidden clock, and cannot be given.")
    if giver == receiver:
        raise UserError(f"That is where {name} already is. Give it to someone else.")
    had, theirs = _held(scope, giver)[name], _held(scope, receiver)
    their_name = plain_names("counter", theirs).exact(name) or name
    has = theirs.get(their_name, Count(0))
    at_most(len({*theirs, their_name}), limits.COUNTERS, "counters")
    if amount > had.value:
        raise UserError(f"{name} is at {had}, so there is not {amount} to give.")
    if has.value + amount > (has.max or limits.QUANTITY):
        raise UserError(f"They have no room for {amount} more {their_name}.")
    loss = Counted(giver, name, had, replace(had, value=had.value - amount))
    gain = Counted(
        receiver, their_name, theirs.get(their_name), replace(has, value=has.value + amount)
    )
    edits = [Edit(r.id, scope.get(type(r), r.id), r) for r in _records(scope, (loss, gain))]
    # Nothing is made, so only the loss is judged.
    standing = guard.require(scope, guard.demands(scope, edits[:1]))
    summary = items.told_gift(_sheet(giver), f"{amount} {name}", _sheet(receiver))
    scope.apply(Topic.SHEET, summary, edits, undo_by=standing)
    return loss, gain


def remove(scope: Scope, typed: str, who: str | None, party: bool) -> Counted:
    """By its whole name only."""
    return _store(scope, *_find(scope, typed, who, party, whole=True), None)


def step(scope: Scope, holder_id: int, key: int, seen: int, amount: int) -> Counted | None:
    """A press of − or +. None if the card was outdated, so that one button acts once."""
    if holder_id == Shared.GMS:
        scope.require_gm()
    shared = holder_id in tuple(Shared)
    holder = Shared(holder_id) if shared else characters.by_id(scope, holder_id).character
    for name, count in _held(scope, holder).items():
        if (key_of(name), count.value) == (key, seen):
            return _move(scope, holder, name, amount)
    return None


def refill(scope: Scope, typed: str | None) -> list[Counted]:
    """Fill the counter of this name, or all, on the party's sheets and shared. Clocks stay."""
    scope.require_gm()
    if not (names := _refillable(scope)):
        raise NotFound("No counter in the party has a maximum. Give one with /counter set.")
    wanted = plain_names("counter with a maximum", names).find(typed) if typed else ""
    filled = [
        Counted(holder, name, count, Count(count.max, count.max))
        for holder in _everybody(scope)
        for name, count in _held(scope, holder).items()
        if fold(wanted) in ("", fold(name)) and count.max and count.value < count.max
    ]
    if not filled:
        raise UserError(f"{wanted or 'Every counter'} is already full for everybody.")
    scope.change(Topic.SHEET, event("counter.refilled", name=wanted), *_records(scope, filled))
    return filled


def refill_picked(scope: Scope, picked: list[str]) -> list[Counted]:
    """As `refill`, from the menu."""
    scope.require_gm()
    if EVERY_COUNTER in picked:
        return refill(scope, None)
    for name in _refillable(scope):
        if str(key_of(name)) in picked:
            return refill(scope, name)
    raise Stale("That counter is gone, or has no maximum now. See /counter list.")


def overview(scope: Scope) -> Counters:
    """A GM sees the whole party's counters, and a player their own. Both see the shared ones."""
    listed = [c for c in characters.party(scope) if c.counters and sheets.controls(scope, c)]
    refillable = _refillable(scope) if scope.is_gm else []
    shared, clocks = (_held(scope, each) for each in Shared)
    return Counters(shared, list(sheets.labelled(listed).items()), refillable, clocks)


def suggest(scope: Scope, typed: str, who: str | None, party: bool | None) -> list[str]:
    """The acting character's counters, then the shared ones, then a GM's clocks."""
    names = [] if who else [name for each in Shared for name in _held(scope, each)]
    with suppress(UserError):
        names[:0] = [] if party else characters.acting(scope, who).counters
    return plain_names("counter", dict.fromkeys(names)).suggest(typed)


def removable(scope: Scope) -> list[str]:
    """Only a GM removes what is shared."""
    active = sheets.chosen(scope, Character, scope.user_id)
    return suggest(scope, "", None, None) if scope.is_gm else [*(active.counters if active else ())]


def suggest_refills(scope: Scope, typed: str) -> list[str]:
    """For a GM, the party's counters that have a maximum."""
    return plain_names("counter", overview(scope).refillable).suggest(typed)


def suggest_receivers(scope: Scope, typed: str) -> list[str]:
    """The party, and everyone whom the caller may know of."""
    return _receivers(scope).suggest(typed)


def _receivers(scope: Scope) -> Names[Holder]:
    known = (each for each in scope.all(Character) if scope.is_gm or not each.npc)
    holders: dict[str, Holder] = {"The party": Shared.PARTY, **sheets.labelled(list(known))}
    return Names("character", holders.items(), [("party", "The party")])


def _sheet(holder: Holder) -> Character | None:
    return None if isinstance(holder, Shared) else holder


def _holder(scope: Scope, who: str | None, party: bool, *, whole: bool = False) -> Holder:
    if party and who:
        raise UserError("A counter is one character's or the party's. Give only one of the two.")
    return Shared.PARTY if party else characters.acting(scope, who, whole=whole)


def _held(scope: Scope, holder: Holder) -> dict[str, Count]:
    """To a player, the GMs hold nothing."""
    if isinstance(holder, Character):
        return holder.counters
    known = (each for each in scope.all(SharedCounter) if scope.is_gm or not each.hidden)
    shared = sorted(known, key=lambda each: each.id)
    return {each.name: each.count for each in shared if each.holder is holder}


def _find(
    scope: Scope, typed: str, who: str | None, party: bool, *, whole: bool = False
) -> tuple[Holder, str]:
    """A name that the party has, and no sheet that the caller could mean, needs no `party`."""
    shared, clocks = (plain_names("counter", _held(scope, each)) for each in Shared)
    means_shared = shared.matches(typed) and (party or not clocks.exact(typed))
    if not who and clocks.matches(typed) and not means_shared:
        return Shared.GMS, clocks.find(typed, whole=whole)
    if not who and shared.matches(typed):
        active = sheets.chosen(scope, Character, scope.user_id)
        meant = [active] if active else sheets.owned(scope, Character)
        party = party or not any(plain_names("counter", c.counters).matches(typed) for c in meant)
    holder = _holder(scope, who, party, whole=whole)
    sheet = _sheet(holder)
    whose = sheet.name if sheet else "The party"
    if not (held := _held(scope, holder)):
        raise NotFound(f"{whose} has no counter {quote(typed)}. Start one with /counter set.")
    what = "counter on that sheet" if sheet else "shared counter"
    return holder, plain_names(what, held).find(typed, whole=whole)


def _everybody(scope: Scope) -> list[Holder]:
    return [Shared.PARTY, *characters.party(scope)]


def _refillable(scope: Scope) -> list[str]:
    names: dict[str, str] = {}
    for holder in _everybody(scope):
        for name, count in _held(scope, holder).items():
            if count.max:
                names.setdefault(fold(name), name)
    return list(names.values())


def _move(scope: Scope, holder: Holder, name: str, amount: int) -> Counted:
    count = _held(scope, holder)[name]
    value = min(count.value + amount, count.max or limits.QUANTITY)
    if value < 0:
        raise UserError(f"{name} is at {count}, and cannot go below 0.")
    if value == count.value:
        raise UserError(f"{name} is full, at {count}." if amount else "Adding 0 changes nothing.")
    return _store(scope, holder, name, replace(count, value=value))


def _store(scope: Scope, holder: Holder, name: str, count: Count | None) -> Counted:
    counted = Counted(holder, name, _held(scope, holder).get(name), count)
    if holder is Shared.GMS:
        summary = event("clock.changed", name=name, move=counted.move)
    else:
        summary = event("counter.changed", who=_sheet(holder) or "", name=name, move=counted.move)
    records = _records(scope, [counted])
    if count or _sheet(holder):
        scope.change(Topic.SHEET, summary, *records)
    else:
        scope.change(Topic.SHEET, summary, delete=records)
    return counted


def _records(scope: Scope, changes: Iterable[Counted]) -> list[Character | SharedCounter]:
    """What holds the counters after the changes; or the shared one that is to go."""
    records: dict[int, Character | SharedCounter] = {}
    for each in changes:
        if isinstance(each.holder, Shared):
            shared = _shared(scope, each.holder, each.name, each.after)
            records[shared.id] = shared
        else:
            sheet = records.get(each.holder.id, each.holder)
            assert isinstance(sheet, Character)
            counts = {**sheet.counters, each.name: each.after}
            records[sheet.id] = replace(sheet, counters={k: v for k, v in counts.items() if v})
    return list(records.values())


def _shared(scope: Scope, holder: Shared, name: str, count: Count | None) -> SharedCounter:
    for shared in scope.all(SharedCounter):
        if (shared.name, shared.holder) == (name, holder):
            return replace(shared, count=count or shared.count)
    assert count
    return SharedCounter(id=scope.new_id(), name=name, count=count, hidden=holder is Shared.GMS)
