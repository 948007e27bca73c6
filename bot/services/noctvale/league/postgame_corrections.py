"""Putting a post-game right, once its result is corrected. No die is rolled a second time."""

from collections import Counter
from dataclasses import replace

from bot.models.change import Topic
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.postgame import Job, Part, PostGame, Task
from bot.models.noctvale.retinue import Retinue
from bot.models.noctvale.throw import Throw
from bot.models.record import NOBODY
from bot.models.waiting import Wait
from bot.rules.noctvale import league
from bot.rules.noctvale.result import Loot
from bot.services.noctvale.league import postgame_spoils as spoils
from bot.services.noctvale.league.postgame_prompts import members
from bot.services.scope import Scope

_CAUSE = "Result corrected"
_FALLEN = (Job.CASUALTY, Job.CAPTURE, Job.COMPANION)


def put_right(scope: Scope, old: PostGame, fresh: PostGame) -> tuple[PostGame, list[str]]:
    """`fresh` is how it should have begun. What befell fighters stands, as does a finished card.

    Returns it with a line for each thing that was repaid.
    """
    new = replace(old, winner=fresh.winner, loot=fresh.loot, lines=(), step=old.step + 1)
    new = _repaid(scope, old, _with_members(scope, new, fresh))
    if old.won != new.won:
        new = _horn(scope, new)
    news, new = [line.text for line in new.lines], replace(new, lines=old.lines)
    for text in news:
        new = new.noting(Part.REWARDS, text)
    retinue = scope.need(Retinue, old.retinue_id)
    if news:
        scope.deeds.alerts.append(Wait(old.owner_id, f"{retinue.name} · {'; '.join(news)}"))
    repaid = [f"{retinue.name} · {text.removeprefix(f'{_CAUSE}: ')}" for text in news]
    if not old.finished:
        return new, repaid
    if old.outcome != new.outcome:
        what = f"{_CAUSE}: {new.outcome} {new.scenario or 'a battle'}"
        retinue = retinue.gaining(what, opponent=(new.opponent_id, new.opponent))
        scope.record(Topic.FIGHTER, f"{retinue.name} · {what}", retinue)
    return replace(new, card=None, purse=(retinue.crowns, retinue.relics)), repaid


def _with_members(scope: Scope, new: PostGame, fresh: PostGame) -> PostGame:
    """The XP of the battle, and the casualty rolls that are yet to be made."""
    before = {each.fighter_id: each for each in new.members}
    for member in () if new.awaits(Job.EXPERIENCE) else fresh.members:
        fighter, was = scope.get(Fighter, member.fighter_id), before.get(member.fighter_id)
        if fighter and was and member.xp != was.xp:
            new = spoils.award(scope, new, fighter, member.xp - was.xp, _CAUSE)
    waiting = {task.fighter_id for task in new.tasks if task.job in _FALLEN}
    rolled = {key for key, each in before.items() if each.out and key not in waiting}
    if not new.survival:
        fallen = {task.fighter_id: task for task in fresh.tasks if task.job in _FALLEN}
        risen = (t for t in new.tasks if t.job in _FALLEN and t.fighter_id not in fallen)
        added = (fallen[key] for key in before if key in fallen and key not in waiting | rolled)
        new = new.without(*risen).queueing(*added)
    kept = (replace(each, out=each.out or each.fighter_id in rolled) for each in fresh.members)
    return replace(new, members=tuple(kept))


def _paid(postgame: PostGame) -> Loot:
    found = spoils.worth(postgame.find)
    if postgame.awaits(Job.REWARD):
        return found
    return found + spoils.worth(postgame.prize, postgame.reward_die) + postgame.loot


def _repaid(scope: Scope, old: PostGame, new: PostGame) -> PostGame:
    """The reward, the loot, and the Survival roll's find as its rightful column has it."""
    retinue = scope.need(Retinue, old.retinue_id)
    if (sides := new.prize.relics_die) and not (new.reward_die or new.awaits(Job.REWARD)):
        new = replace(new, reward_die=(face := scope.dice.roll(sides)))
        scope.log(None, "Reward", Throw((face,), retinue.name, spoils.told(relics=face)))
    was, now = _paid(old), _paid(new)
    # Relics that were already sold go back as the Crowns that so many fetch.
    sold = min(league.MOST_SOLD, max(0, was.relics - now.relics - retinue.relics))
    gained = [*(Counter(now.items) - Counter(was.items)).elements()]
    lost = (Counter(was.items) - Counter(now.items)) & Counter(retinue.stash)
    put = replace(retinue, stash=tuple((Counter(retinue.stash) - lost).elements())).gaining(
        _CAUSE, now.crowns - was.crowns - league.sale(sold), now.relics - was.relics, gained
    )
    items = (*gained, *(f"{item} returned" for item in lost.elements()))
    if amounts := spoils.told(put.crowns - retinue.crowns, put.relics - retinue.relics, items):
        scope.record(Topic.FIGHTER, f"{retinue.name} {amounts}: {_CAUSE}", put)
        new = new.noting(Part.REWARDS, f"{_CAUSE}: {amounts}")
    return new if new.find.needs_fighter else new.without(Task(Job.SURVIVOR))


def _horn(scope: Scope, new: PostGame) -> PostGame:
    xp = league.scenario(new.scenario).horn_xp
    if not (xp and new.won):
        bearer, new = scope.get(Fighter, new.horn_id), replace(new, horn_id=NOBODY)
        return spoils.award(scope, new, bearer, -xp, _CAUSE) if bearer else new
    if not new.finished:
        return new.without(Task(Job.HORN)).queueing(Task(Job.HORN))
    if len(escaped := members(scope, new, lambda each: each.escaped)) == 1:
        return spoils.horn(scope, new, escaped[0])
    return new.noting(Part.REWARDS, f"Give whoever escaped with the horn {xp} XP with /fighter xp")
