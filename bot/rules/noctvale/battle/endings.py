"""The end of a battle, and its result."""

from dataclasses import replace

from bot.rules.events import event
from bot.rules.noctvale.battle import scenarios, wounds
from bot.rules.noctvale.battle.moves import End
from bot.rules.noctvale.battle.state import Battle, Game, Play
from bot.rules.noctvale.effects import Lasts, Until
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.health import Health, State
from bot.rules.noctvale.result import Ending, Fate, Result
from bot.rules.noctvale.rounds import can_activate


def judge(play: Play) -> None:
    """Ends the battle if it is decided."""
    if verdict := scenarios.verdict(play, _usual(play)):
        end(play, verdict, judged=True)


def _usual(play: Play) -> End | None:
    """One side is left on the field, or nobody can activate."""
    left = [[f for f in play.on_field(s.fighter_ids) if not f.handler] for s in play.live.sides]
    if bool(left[0]) != bool(left[1]):
        return End(Ending.FIELD, int(bool(left[1])))
    able = any(can_activate(fighter.state) for side in left for fighter in side)
    return None if able else End(Ending.STALEMATE)


def end(play: Play, move: End, *, judged: bool = False) -> None:
    scenarios.settle(play, move.winner, judged=judged)
    for fighter in play.among(play.live.fighter_ids):
        if fighter.tagged("raised"):  # it was dead, and only the spell kept it up
            fighter = replace(fighter, health=Health(0, State.OUT))
        tags = tuple(each for each in fighter.tags if each.until in (Until.AFTER, Until.ALWAYS))
        play.put(replace(fighter.outlasting(Lasts.ROUND, Lasts.BATTLE), tags=tags))
    play.update(over=True, ending=move.ending, winner=move.winner, earned=())
    play.tell(event("battle.ended", ending=move.ending))


def result(game: Game) -> Result:
    """This also serves a battle that ended before endings were kept."""
    battle = game.battle
    assert battle
    return Result(
        winner=battle.winner,
        ending=battle.ending or (Ending.STOPPED if battle.winner is None else Ending.FIELD),
        rounds=battle.round,
        scenario=battle.scenario,
        location=battle.location,
        fates=tuple(_fate(battle, fighter) for fighter in game.among(battle.fighter_ids)),
        falls=battle.falls,
        loot=(battle.sides[0].loot, battle.sides[1].loot),
        score=battle.score,
    )


def _fate(battle: Battle, fighter: Fighter) -> Fate:
    fell = any(fall.fighter_id == fighter.id for fall in battle.falls)
    struck_off = wounds.has_fled(fighter)  # so it must recover
    return Fate(
        fighter_id=fighter.id,
        user_id=fighter.owner_id,
        name=fighter.name,
        side=battle.side_of(fighter.id),
        state=State.OUT if struck_off else fighter.state,
        escaped=fighter.id in battle.escaped and not struck_off,
        went_out=fell or (fighter.state is State.OUT and not fighter.handler),
        companion=bool(fighter.handler),
        summoned=any(fighter.id in side.summoned_ids for side in battle.sides),
        leader=fighter.has("Leader"),
        tags=fighter.tags,
    )
