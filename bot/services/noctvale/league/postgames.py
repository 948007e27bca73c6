"""Beginning a post-game, finding it again and correcting it."""

from dataclasses import replace

from bot.errors import NotFound
from bot.formats.names import Names, fold, numbered
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.postgame import Job, Member, PostGame, Prompt, Task, unfinished
from bot.models.noctvale.result import Result
from bot.models.noctvale.retinue import Retinue, retinue_of
from bot.models.record import NOBODY
from bot.rules.noctvale import league
from bot.rules.noctvale.health import State
from bot.rules.noctvale.result import Fate
from bot.services.noctvale.league.postgame_corrections import put_right
from bot.services.noctvale.league.postgame_prompts import prompt
from bot.services.scope import Scope

_ALWAYS = (Job.REWARD, Job.HORN, Job.LOCATION, Job.SURVIVAL)
_LAST = (Job.ECONOMY, Job.SALE, Job.EXPERIENCE, Job.ADVANCE)


def begin(
    scope: Scope, result: Result, side: int, retinue: Retinue, leader_ids: tuple[int, ...] = ()
) -> PostGame:
    """One side's post-game, for the caller to store with the result and the retinue."""
    own = [fate for fate in result.fates if fate.side == side and not fate.summoned]
    out = (fate for fate in own if fate.state is State.OUT and not fate.escaped)
    enemy = result.parties[1 - side]
    theirs = retinue_of(scope, enemy.user_id, enemy.retinue)
    enemies = (scope.get(Fighter, f.fighter_id) for f in result.fates if f.side == 1 - side)
    leader_ids = leader_ids or tuple(f.id for f in enemies if f and f.has("Leader"))
    place = result.location or league.scenario(result.scenario).location
    return PostGame(
        id=scope.new_id(),
        owner_id=retinue.owner_id,
        retinue_id=retinue.id,
        name=retinue.name,
        result_id=result.id,
        side=side,
        winner=result.winner,
        opponent_id=enemy.user_id,
        opponent=enemy.retinue,
        opponent_retinue_id=theirs.id if theirs else NOBODY,
        scenario=result.scenario,
        location=next((each for each in league.LOCATIONS if fold(each) == fold(place)), place),
        leader_ids=leader_ids,
        loot=result.loot[side],
        members=tuple(_member(result, fate, leader_ids) for fate in own if not fate.companion),
    ).queueing(
        *map(Task, _ALWAYS + _LAST),
        *(Task(Job.COMPANION if fate.companion else Job.CASUALTY, fate.fighter_id) for fate in out),
    )


def resume(scope: Scope, typed: str | None) -> Prompt:
    """The caller's oldest unfinished post-game; or a named retinue's, finished or not."""
    if typed:
        retinue = _retinues(scope).find(typed)
        its = [each for each in scope.all(PostGame) if each.retinue_id == retinue.id]
        return prompt(scope, unfinished(scope, retinue.id) or max(its, key=lambda each: each.id))
    mine = [p for p in scope.all(PostGame) if p.owner_id == scope.user_id and not p.finished]
    if not mine:
        raise NotFound(
            "You have no post-game to finish. One follows each league battle. "
            "Name a retinue to read its last report."
        )
    return prompt(scope, min(mine, key=lambda each: each.id))


def suggest(scope: Scope, typed: str) -> list[str]:
    """The retinues that have had a post-game, the caller's own first."""
    return _retinues(scope).suggest(typed)


def corrected(scope: Scope, postgame: PostGame, result: Result) -> list[str]:
    """Stores the post-game as the corrected result has it. Returns what that repaid."""
    retinue = scope.need(Retinue, postgame.retinue_id)
    fresh = begin(scope, result, postgame.side, retinue, postgame.leader_ids)
    if not postgame.step:  # nothing has yet been rolled, paid or chosen
        scope.put(replace(fresh, id=postgame.id, card=postgame.card))
        return []
    new, repaid = put_right(scope, postgame, fresh)
    scope.put(new)
    return repaid


def _member(result: Result, fate: Fate, leader_ids: tuple[int, ...]) -> Member:
    enemies = {each.fighter_id for each in result.fates if each.side not in (fate.side, None)}
    felled = enemies & {fall.fighter_id for fall in result.falls if fall.by == fate.fighter_id}
    leaders = len(felled.intersection(leader_ids))
    out = fate.state is State.OUT and not fate.escaped
    return Member(
        fighter_id=fate.fighter_id,
        active=fate.state is State.ACTIVE and not fate.escaped,
        escaped=fate.escaped,
        out=out,
        xp=league.battle_xp(
            went_out=out or fate.went_out, enemies=len(felled) - leaders, leaders=leaders
        ),
    )


def _retinues(scope: Scope) -> Names[Retinue]:
    ids = {each.retinue_id for each in scope.all(PostGame)}
    found = [each for each in scope.all(Retinue) if each.id in ids]
    found.sort(key=lambda each: (each.owner_id != scope.user_id, each.id))
    return Names("retinue with a post-game", numbered((each.name, each) for each in found))
