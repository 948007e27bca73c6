"""The end of a battle. Every way of ending one passes through `finished`."""

from dataclasses import replace

from bot.models.noctvale.battle import Battle, Side
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.result import Party, Result
from bot.models.record import Record
from bot.rules.noctvale.effects import Lasts
from bot.rules.noctvale.health import State
from bot.rules.noctvale.result import Ending, Fate
from bot.rules.noctvale.rounds import can_activate
from bot.services.noctvale.league import matches
from bot.services.scope import Scope


def judged(scope: Scope, battle: Battle, fighters: list[Fighter]) -> list[Record]:
    """What to store, with the fighters as they are given: the battle, or else its end."""
    gone = battle.escaped + battle.neutral_ids
    left = [f for f in fighters if not (f.state is State.OUT or f.handler or f.id in gone)]
    standing = {battle.side_of(fighter.id) for fighter in left}
    if len(standing) == 1:
        return finished(scope, battle, fighters, Ending.FIELD, standing.pop())
    if not any(can_activate(fighter.state) for fighter in left):
        return finished(scope, battle, fighters, Ending.STALEMATE, None)
    return [battle]


def finished(
    scope: Scope, battle: Battle, fighters: list[Fighter], ending: Ending, winner: int | None
) -> list[Record]:
    """The battle over, its result, and its fighters rid of passing effects, to store as one."""
    result = replace(summed_up(battle, fighters), id=scope.new_id(), ending=ending, winner=winner)
    first, second = (matches.member(scope, each) for each in battle.player_ids)
    follows = []
    if battle.league_id and first and second and ending is not Ending.STOPPED:
        result = replace(result, league_id=battle.league_id)
        benched = battle.sides[0].benched_ids + battle.sides[1].benched_ids
        follows = matches.recorded(scope, result, (first, second), benched)
    over = replace(battle, over=True, winner=winner, result=result, step=battle.step + 1)
    rested = (each.outlasting(Lasts.ROUND, Lasts.BATTLE) for each in fighters)
    return [over, result, *rested, *follows]


def summed_up(battle: Battle, fighters: list[Fighter]) -> Result:
    """The battle as it stands. This also serves one that ended before results were kept."""
    return Result(
        id=battle.id,
        battle_id=battle.id,
        parties=(party(battle.sides[0], fighters), party(battle.sides[1], fighters)),
        winner=battle.winner,
        ending=Ending.STOPPED if battle.winner is None else Ending.FIELD,
        rounds=battle.round,
        scenario=battle.scenario,
        location=battle.location,
        fates=tuple(_fate(battle, fighter) for fighter in fighters),
        falls=battle.falls,
        loot=(battle.sides[0].loot, battle.sides[1].loot),
    )


def party(side: Side, fighters: list[Fighter]) -> Party:
    """A side with its player's name, which only their fighters know."""
    names = (f.owner_name for f in fighters if f.owner_id == side.user_id and f.owner_name)
    return Party(side.user_id, side.retinue, next(names, ""))


def _fate(battle: Battle, fighter: Fighter) -> Fate:
    side = battle.side_of(fighter.id)
    fell = any(fall.fighter_id == fighter.id for fall in battle.falls)
    struck_off = bool(fighter.handler) and fighter.state is not State.ACTIVE  # so it must recover
    return Fate(
        fighter_id=fighter.id,
        user_id=fighter.owner_id,
        name=fighter.name,
        side=None if fighter.id in battle.neutral_ids else side,
        state=State.OUT if struck_off else fighter.state,
        escaped=fighter.id in battle.escaped and not struck_off,
        went_out=fell or (fighter.state is State.OUT and not fighter.handler),
        companion=bool(fighter.handler),
        summoned=fighter.id in battle.sides[side].summoned_ids,
    )
