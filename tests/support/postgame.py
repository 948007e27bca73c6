"""Fighters as a battle leaves them, for a post-game with no battle before it."""

from dataclasses import replace

from bot.rules.noctvale import creatures, report, rows
from bot.rules.noctvale.battle.summons import SUMMONED
from bot.rules.noctvale.health import State
from tests.support.skirmish import ANN, fighter


def summons(kind, number, caller_id):
    made = creatures.made(rows.creature(kind), fighter(caller_id, ANN), number, kind)
    return replace(made, tags=(replace(SUMMONED, by=caller_id),))


def fate(one, out=False):
    unhurt = report.unhurt(one, int(one.owner_id != ANN))
    state = State.OUT if out else State.ACTIVE
    return replace(unhurt, state=state, went_out=out, summoned=one.summoned, tags=one.tags)
