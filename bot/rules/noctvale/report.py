"""Telling a battle from a real table: what each mark does to its result."""

from collections.abc import Collection
from dataclasses import replace
from enum import IntEnum
from typing import TypeVar

from bot.errors import Stale
from bot.rules.fields import NOBODY
from bot.rules.noctvale import league
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.health import State
from bot.rules.noctvale.result import MOST_SET_ASIDE, Ending, Fall, Fate, Loot, Result, Setting

R = TypeVar("R", bound=Result)


class Part(IntEnum):
    """What can be marked. The numbers are in buttons."""

    OUT = 0
    DOWNED = 1
    STUNNED = 2
    ESCAPED = 3
    LOOT = 4
    WINNER = 5
    SETTING = 6

    def holds_for(self, fate: Fate) -> bool:
        return fate.escaped if self is Part.ESCAPED else fate.state is STATES.get(self)


STATES = {Part.OUT: State.OUT, Part.DOWNED: State.DOWNED, Part.STUNNED: State.STUNNED}


def unhurt(fighter: Fighter, side: int) -> Fate:
    return Fate(
        fighter_id=fighter.id,
        user_id=fighter.owner_id,
        name=fighter.name,
        side=side,
        state=State.ACTIVE,
        companion=bool(fighter.handler),
        leader=fighter.has("Leader"),
    )


def with_states(result: R, side: int, part: Part, ids: Collection[int]) -> R:
    """Says which of a side's fighters ended so. Those no longer picked are Active again."""

    def marked(fate: Fate) -> Fate:
        picked = fate.fighter_id in ids
        if fate.side != side or picked == part.holds_for(fate):
            return fate
        state = STATES.get(part, State.ACTIVE) if picked else State.ACTIVE
        escaped = picked and part is Part.ESCAPED
        if fate.companion:  # it flees rather than falls, and earns nobody XP
            state = state if state is State.ACTIVE else State.OUT
        went_out = state is State.OUT and not fate.companion
        return replace(fate, state=state, escaped=escaped, went_out=went_out)

    fates = tuple(map(marked, result.fates))
    fell = {fate.fighter_id for fate in fates if fate.went_out}
    falls = tuple(fall for fall in result.falls if fall.fighter_id in fell)
    return replace(result, fates=fates, falls=falls)


def with_fall(result: R, fighter_id: int, by: int) -> R:
    """Says which enemy felled a fighter, or that none did."""
    fates = {fate.fighter_id: fate for fate in result.fates}
    fallen, enemy = fates.get(fighter_id), fates.get(by)
    if not (fallen and fallen.went_out and (not by or (enemy and enemy.side != fallen.side))):
        raise Stale("That is not on this report. /league show posts it as it is now.")
    others = (fall for fall in result.falls if fall.fighter_id != fighter_id)
    return replace(result, falls=(*others, Fall(fighter_id, by)))


def with_loot(result: R, side: int, found: Loot | None) -> R:
    """Adds a find to a side's loot, or with None empties it."""
    first, second = (
        old if index != side else old + found if found else Loot()
        for index, old in enumerate(result.loot)
    )
    return replace(result, loot=(first, second))


def with_winner(result: R, side: int | None) -> R:
    """None is a draw."""
    return result if side == result.winner else replace(result, winner=side, ending=Ending.AGREED)


def with_setting(result: R, scenario: str = "", location: str = "") -> R:
    """What is left out stays, unless the new scenario has a location of its own.

    Going back to a scenario brings back its score, and any location that the change took.
    """
    if scenario in ("", result.scenario):
        return replace(result, location=location or result.location)
    others = {each.scenario: each for each in result.set_aside}
    own = league.scenario(scenario).location
    back = others.pop(scenario, Setting(scenario, own, None))
    fixed = own or league.scenario(result.scenario).location
    left = Setting(result.scenario, result.location, result.score)
    return replace(
        result,
        scenario=scenario,
        location=location or (fixed and back.location) or result.location,
        score=back.score,
        set_aside=(left, *others.values())[:MOST_SET_ASIDE],
    )


def admits(old: Result, new: Result, side: int) -> bool:
    """Whether a change only owns up to that side's losses, and so needs nobody's word."""
    changed = ((was, now) for was, now in zip(old.fates, new.fates, strict=True) if was != now)
    own = {fate.fighter_id for fate in old.fates if fate.side == side}
    return (
        old == replace(new, fates=old.fates, falls=old.falls)
        and all(
            was.side == side and was.state is State.ACTIVE and not now.escaped
            for was, now in changed
        )
        and all(fall in new.falls for fall in old.falls if fall.by != NOBODY)
        and all(fall.fighter_id in own for fall in new.falls if fall not in old.falls)
    )
