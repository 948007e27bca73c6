"""What the menus of a report mark: who fell and to whom, loot, and the winner."""

from collections.abc import Collection
from dataclasses import replace

from bot.errors import Stale
from bot.models.noctvale.battle import Press
from bot.models.noctvale.report import STATES, Part, Report
from bot.models.noctvale.result import Result
from bot.models.record import NOBODY
from bot.rules.noctvale.health import State
from bot.rules.noctvale.result import Ending, Fall, Fate, Loot
from bot.services.noctvale.league import reports
from bot.services.scope import Scope

_GONE = "That is not on this report. /league show posts it as it is now."


def mark(scope: Scope, press: Press, side: int, part: Part, ids: Collection[int]) -> Report:
    """Says which of a side's fighters ended so. Those no longer picked are Active again."""
    report = reports.pressed(scope, press)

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

    fates = tuple(map(marked, report.draft.fates))
    fell = {fate.fighter_id for fate in fates if fate.went_out}
    falls = tuple(fall for fall in report.draft.falls if fall.fighter_id in fell)
    return _amend(scope, report, replace(report.draft, fates=fates, falls=falls))


def credit(scope: Scope, press: Press, fighter_id: int, by: int) -> Report:
    """Says which enemy felled a fighter, or that none did."""
    report = reports.pressed(scope, press)
    fates = {fate.fighter_id: fate for fate in report.draft.fates}
    fallen, enemy = fates.get(fighter_id), fates.get(by)
    if not (fallen and fallen.went_out and (not by or (enemy and enemy.side != fallen.side))):
        raise Stale(_GONE)
    others = (fall for fall in report.draft.falls if fall.fighter_id != fighter_id)
    return _amend(scope, report, replace(report.draft, falls=(*others, Fall(fighter_id, by))))


def add_loot(scope: Scope, press: Press, side: int, found: Loot | None) -> Report:
    """Adds a find to a side's loot, or with None empties it."""
    report = reports.pressed(scope, press)
    first, second = (
        old if index != side else old + found if found else Loot()
        for index, old in enumerate(report.draft.loot)
    )
    return _amend(scope, report, replace(report.draft, loot=(first, second)))


def name_winner(scope: Scope, press: Press, side: int | None) -> Report:
    """Changes who won. None is a draw."""
    report = reports.pressed(scope, press)
    ending = report.draft.ending if side == report.draft.winner else Ending.AGREED
    return _amend(scope, report, replace(report.draft, winner=side, ending=ending))


def _amend(scope: Scope, report: Report, draft: Result) -> Report:
    """Whoever changes the story needs the other's word for it, unless they only admit losses."""
    awaited = report.awaited
    if scope.user_id == report.player_ids[awaited] and not _admits(report.draft, draft, awaited):
        awaited = 1 - awaited
    return reports.store(scope, replace(report, draft=draft, awaited=awaited))


def _admits(old: Result, new: Result, side: int) -> bool:
    changed = ((was, now) for was, now in zip(old.fates, new.fates, strict=True) if was != now)
    own = {fate.fighter_id for fate in old.fates if fate.side == side}
    return (
        (old.winner, old.loot) == (new.winner, new.loot)
        and all(
            was.side == side and was.state is State.ACTIVE and not now.escaped
            for was, now in changed
        )
        and all(fall in new.falls for fall in old.falls if fall.by != NOBODY)
        and all(fall.fighter_id in own for fall in new.falls if fall not in old.falls)
    )
