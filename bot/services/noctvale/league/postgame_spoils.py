"""What a post-game brings a retinue: rewards, finds, the sale, and XP."""

from dataclasses import replace

from bot.models.change import Topic
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.postgame import Part, PostGame
from bot.models.noctvale.retinue import Retinue
from bot.rules.noctvale import league
from bot.rules.noctvale.league import Outcome
from bot.rules.noctvale.result import Loot
from bot.services.noctvale.league.postgame_prompts import members
from bot.services.noctvale.roster import treasuries
from bot.services.scope import Scope


def worth(outcome: Outcome, die: int = 0) -> Loot:
    """What a row puts in the treasury. `die` is the face of its die for Relics, if it has one."""
    return Loot.of(outcome) + Loot(relics=die if outcome.relics_die else 0)


def told(crowns: int = 0, relics: int = 0, items: tuple[str, ...] = ()) -> str:
    """Such as `+2 Relics, +30 Crowns`."""
    amounts = ((relics, "Relic"), (crowns, "Crown"))
    parts = (f"{n:+} {word}{'s' * (abs(n) != 1)}" for n, word in amounts if n)
    return ", ".join((*parts, *items))


def pay(scope: Scope, postgame: PostGame, part: Part, cause: str, gain: Loot) -> PostGame:
    """Adds to the treasury, and to the report."""
    amounts = told(gain.crowns, gain.relics, gain.items)
    if not amounts:
        return postgame
    retinue = scope.need(Retinue, postgame.retinue_id)
    richer = retinue.gaining(cause, gain.crowns, gain.relics, gain.items)
    scope.record(Topic.FIGHTER, f"{retinue.name} {amounts}: {cause}", richer)
    return postgame.noting(part, f"{cause}: {amounts}")


def collect(scope: Scope, postgame: PostGame, rolled: str) -> PostGame:
    """The scenario's reward, and the loot."""
    cause = f"{postgame.scenario} {rolled}".strip()
    postgame = pay(scope, postgame, Part.REWARDS, cause, worth(postgame.prize, postgame.reward_die))
    return pay(scope, postgame, Part.REWARDS, "Loot", postgame.loot)


def award(scope: Scope, postgame: PostGame, fighter: Fighter, xp: int, cause: str) -> PostGame:
    """XP as a reward, or taken back."""
    new = fighter.earning(xp)
    gain = f"{fighter.name} {new.xp - fighter.xp:+} XP"
    scope.record(Topic.XP, f"{gain}: {cause}", new)
    return postgame.noting(Part.REWARDS, f"{cause}: {gain}")


def horn(scope: Scope, postgame: PostGame, fighter: Fighter) -> PostGame:
    """The XP of the fighter who escaped with it."""
    xp = league.scenario(postgame.scenario).horn_xp
    return award(scope, replace(postgame, horn_id=fighter.id), fighter, xp, "The horn")


def open_market(scope: Scope, postgame: PostGame) -> PostGame:
    """Allows this battle's one sale, and each fighter's one visit to the surgeon."""
    retinue = scope.need(Retinue, postgame.retinue_id)
    fighters = (
        replace(each, may_see_surgeon=True, may_escort=each.id in postgame.escort_ids)
        for each in treasuries.fighters_of(scope, retinue)
        if not each.handler
    )
    summary = f"{retinue.name} may sell Relics, and see the surgeon"
    scope.record(Topic.FIGHTER, summary, replace(retinue, may_sell=True), *fighters)
    if escorts := members(scope, postgame, lambda each: each.fighter_id in postgame.escort_ids):
        names = ", ".join(each.name for each in escorts)
        return postgame.noting(Part.ECONOMY, f"Kept back for /fighter surgeon: {names}")
    return postgame


def sell(scope: Scope, postgame: PostGame, relics: int) -> PostGame:
    """The one sale."""
    old = scope.need(Retinue, postgame.retinue_id)
    new = old.selling(relics)
    amounts = told(new.crowns - old.crowns, -relics)
    scope.record(Topic.FIGHTER, f"{old.name} {amounts}: Sale", new)
    return postgame.noting(Part.ECONOMY, f"Sale: {amounts}")


def experience(scope: Scope, postgame: PostGame) -> PostGame:
    """The battle's own XP, with one line of the report for each amount."""
    earned = {each.fighter_id: each.xp for each in postgame.members}
    earners = members(scope, postgame, lambda each: each.xp > 0)
    summary = "\n".join(f"{each.name} {earned[each.id]:+} XP" for each in earners)
    wiser = (each.earning(earned[each.id]) for each in earners)
    scope.record(Topic.XP, f"Experience from the battle\n{summary}", *wiser)
    for xp in sorted({earned[each.id] for each in earners}, reverse=True):
        names = ", ".join(each.name for each in earners if earned[each.id] == xp)
        postgame = postgame.noting(Part.EXPERIENCE, f"{xp:+} XP: {names}")
    return postgame


def close(scope: Scope, postgame: PostGame) -> PostGame:
    """Finishes it, and adds the battle to the retinue's history."""
    retinue = scope.need(Retinue, postgame.retinue_id)
    if unrolled := {task.fighter_id for task in postgame.tasks if task.fighter_id}:
        postgame = replace(postgame, unrolled_ids=tuple(sorted(unrolled)))
        postgame = postgame.noting(Part.CASUALTIES, "A deleted fighter's result was left out")
    if postgame.result_id:
        what = f"{postgame.outcome} {postgame.scenario or 'a battle'}"
        new = retinue.gaining(what, opponent=(postgame.opponent_id, postgame.opponent))
        scope.record(Topic.FIGHTER, f"{retinue.name} finished its post-game", new)
    return replace(postgame, tasks=(), purse=(retinue.crowns, retinue.relics))
