"""Keeping posted cards true: whatever changes a record, its card is drawn again."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count
from typing import Any, TypeVar

from bot.cards.card import Card
from bot.models.record import Live, Record
from bot.services.scope import Scope

R = TypeVar("R", bound=Record)
L = TypeVar("L", bound=Live)
V = TypeVar("V")
Key = tuple[type[Live], int]
Message = tuple[int, int]
"""A channel and a message."""

_DRAWERS: dict[type[Record], Callable[[Scope, Any], Card | None]] = {}
_KEPT_LAST: dict[type[Live], Callable[[Scope, Any], bool]] = {}
_DRAWN = count(1)


def tick() -> int:
    """The present moment, in the order of states."""
    return next(_DRAWN)


def stamped(card: Card) -> Card:
    """With its place in the order of states, unless it has one."""
    return card if card.drawn else replace(card, drawn=tick())


def drawn_by(
    kind: type[R], view: Callable[[Scope, R], V | None], card: Callable[[V], Card]
) -> None:
    """Say how a kind's card is drawn, as the table may see it. No view means no card."""

    def draw(scope: Scope, record: R) -> Card | None:
        seen = view(scope, record)
        return None if seen is None else replace(card(seen), pings=())

    _DRAWERS[kind] = draw


def kept_last(kind: type[L], due: Callable[[Scope, L], bool]) -> None:
    """Say that a kind's card follows any answer in its channel while it is `due`.

    It comes down so often that its older cards are deleted, and leave no pointer.
    """
    _KEPT_LAST[kind] = due


def is_kept_last(of: Key | None) -> bool:
    return of is not None and of[0] in _KEPT_LAST


def trailing(scope: Scope) -> list[Key]:
    """The records whose cards should be the last in the caller's channel."""
    if not scope.is_placed:
        return []
    here = scope.actor.channel_id
    return [
        (kind, each.id)
        for kind, due in _KEPT_LAST.items()
        for each in scope.all(kind)
        if (each.card is None or each.card[0] == here) and due(scope, each)
    ]


def afresh(scope: Scope, kind: type[Live], record_id: int) -> Card | None:
    record = scope.get(kind, record_id)
    return present(scope, record) if record else None


def present(scope: Scope, record: Record) -> Card | None:
    """A record's card as it is now."""
    return _DRAWERS[type(record)](scope, record)


async def is_posted_at(scope: Scope, of: tuple[type[Live], int], at: Message) -> bool:
    """Whether a message is still a record's one live card, as far as is known."""
    record = await scope.fetch(*of)
    return record is not None and record.card in (None, at)


def redraws(scope: Scope) -> list[Card]:
    """The posted cards that this unit of work has outdated, but for the one that was pressed."""
    touched = scope.work.touched
    posted = {id: record for id, record in touched.items() if isinstance(record, Live)}
    for kind in _DRAWERS:
        if kind.resident and issubclass(kind, Live):
            posted |= {
                r.id: r for r in scope.all(kind) if not scope.work.before.keys().isdisjoint(r.shows)
            }
    others = (each for each in posted.values() if (each.id, each.card) != scope.actor.pressed)
    return [card for record in others for card in _redraw(scope, record)]


def pressed(scope: Scope) -> tuple[type[Live], int] | None:
    """The record of the pressed card, if that is outdated. Most answers draw it themselves."""
    if not scope.actor.pressed:
        return None
    record_id = scope.actor.pressed[0]
    record = scope.work.touched.get(record_id) or scope.find(record_id)
    if not isinstance(record, Live) or record.card != scope.actor.pressed[1]:
        return None
    outdated = not scope.work.before.keys().isdisjoint((record_id, *record.shows))
    return (type(record), record_id) if outdated else None


async def redraw(scope: Scope, kind: type[Live], record_id: int) -> list[Card]:
    """One record's posted card as it is now, if it has one."""
    record = await scope.fetch(kind, record_id)
    return _redraw(scope, record) if record else []


def _redraw(scope: Scope, record: Live) -> list[Card]:
    card = present(scope, record) if record.card and type(record) in _DRAWERS else None
    return [stamped(replace(card, at=record.card, of=(type(record), record.id)))] if card else []


async def note_post(
    scope: Scope, kind: type[Live], record_id: int, at: Message
) -> tuple[Message, Message] | None:
    """Keep where a record's card now is. If it has two, returns the older and the newer."""
    record = await scope.fetch(kind, record_id)
    if record is None or record.card == at:
        return None
    *older, newer = sorted(filter(None, (record.card, at)), key=lambda place: place[1])
    scope.unit.put(scope.campaign_id, replace(record, card=newer))  # no deed of the caller's
    return (older[0], newer) if older else None
