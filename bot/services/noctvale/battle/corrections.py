"""Second thoughts in a battle: settling a reopened attack, and taking a move back."""

from collections.abc import Sequence
from dataclasses import replace

from bot.errors import NotAllowed, Stale
from bot.models import limits
from bot.models.change import Topic
from bot.models.noctvale.attack import Attack
from bot.models.noctvale.battle import MOVES_KEPT, Battle, PastMove
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.result import Result
from bot.rules.events import Event, event
from bot.rules.noctvale.attack import Stage, Void
from bot.rules.noctvale.battle import history
from bot.rules.noctvale.battle.history import Played, Step
from bot.rules.noctvale.battle.moves import Apply, Drop
from bot.rules.noctvale.battle.state import Game
from bot.services.noctvale.battle import games
from bot.services.noctvale.league import matches
from bot.services.scope import Scope

_DAYS = limits.PENDING_LIFE.days


async def require_replayable(scope: Scope, battle: Battle, made: Attack) -> None:
    """Refuses an attack that could be reopened, but then never settled."""
    steps = history.since_applied(await _past(scope, battle), made.id)
    if steps:
        history.rewound(await _game(scope, battle, steps), steps)
    elif battle.over or battle.with_effects or len(battle.move_ids) == MOVES_KEPT:
        raise Stale(
            f"Only the last {MOVES_KEPT} moves can be played again, for {_DAYS} days, and that "
            "attack is older. Put it right with /fighter heal or /fighter wound."
        )
    if battle.result:
        await matches.require_withdrawable(scope, battle.result)


async def settle(scope: Scope, battle: Battle, made: Attack, closing: Apply | Drop | None) -> bool:
    """As `history.correct`. False if the attack is from before moves were kept."""
    past = await _past(scope, battle)
    if not (steps := history.since_applied(past, made.id)):
        return False
    game = await _game(scope, battle, steps)
    summary = event("attack.corrected", who=scope.need(Fighter, made.target_id))
    await _store(
        scope, game, history.correct(game, steps, closing, scope.dice), past, steps, summary
    )
    return True


async def take_back(scope: Scope, battle: Battle) -> None:
    """Undoes the caller's last move, if it is the battle's last and rolled no die."""
    past = await _past(scope, battle)
    if not (steps := history.last_move(past)):
        raise Stale(
            f"There is no move to take back. One that rolled a die, or is {_DAYS} days old, stands."
        )
    if steps[0].by != scope.user_id:
        raise NotAllowed("Only whoever made the last move can take it back.")
    game = await _game(scope, battle, steps)
    summary = event("battle.taken-back", move=steps[0].move.kind)
    await _store(scope, game, Played(history.rewound(game, steps)), past, steps, summary)
    scope.put(replace(scope.need(Battle, battle.id), news=(summary,)))


async def _past(scope: Scope, battle: Battle) -> list[PastMove]:
    found = await scope.unit.fetch_these(scope.campaign_id, battle.move_ids)
    return sorted((each for each in found if isinstance(each, PastMove)), key=lambda each: each.id)


async def _game(scope: Scope, battle: Battle, steps: Sequence[Step]) -> Game:
    attack_ids = (each for step in steps for each in step.attack_ids)
    return replace(
        await games.load(scope, battle, attack_ids, everyone=True), next_id=scope.new_id()
    )


async def _store(
    scope: Scope,
    old: Game,
    played: Played,
    past: list[PastMove],
    steps: Sequence[Step],
    summary: Event,
) -> None:
    """`played` takes the place of `steps`, which are the last of `past`."""
    game, kept = played.game, past[: -len(steps)]
    battle = game.battle
    assert isinstance(battle, Battle)
    if result := battle.result:
        same = battle.over and games.result_of(game, result.id) == replace(result, league_id=0)
        if not same:
            await matches.withdraw(
                scope, result, battle.sides[0].benched_ids + battle.sides[1].benched_ids
            )
            scope.delete(await scope.load(Result, result.id))
            battle = replace(battle, result=None)
    for step in past[len(kept) :]:
        scope.delete(step)
    unmade = {
        key: replace(each, stage=Stage.OVER, dropped=Void.TAKEN_BACK, before=None, after=None)
        for key, each in old.attacks.items()
        if key not in game.attacks
    }
    game = replace(game, battle=battle, attacks=game.attacks | unmade)
    changed = (
        f for key, f in game.fighters.items() if isinstance(f, Fighter) and f != old.fighters[key]
    )
    scope.record(Topic.FIGHTER, summary, *changed, battle)
    games.store(scope, old, Played(game, [], played.steps), kept=kept)
