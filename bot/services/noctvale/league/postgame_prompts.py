"""What a post-game asks next. It is worked out afresh, as fighters come and go in the meantime."""

from collections.abc import Callable

from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.postgame import Job, Member, PostGame, Prompt, Task
from bot.models.noctvale.retinue import Retinue
from bot.rules.noctvale import defence, league
from bot.services.noctvale.roster import careers, treasuries
from bot.services.scope import Scope

_DICE = {Job.CASUALTY: 1, Job.COMPANION: 1, Job.DOOM: 2, Job.HOMECOMING: 2}


def prompt(scope: Scope, postgame: PostGame) -> Prompt:
    """The first task with something in it. The last is offered even if empty, to finish with."""
    retinue = scope.need(Retinue, postgame.retinue_id)
    for task in postgame.tasks:
        asked = _asked(scope, postgame, retinue, task)
        if not is_empty(asked):
            return asked
    return Prompt(postgame, retinue, None if postgame.finished else Task(Job.ADVANCE))


def is_empty(asked: Prompt) -> bool:
    """Whether the task would neither do nor ask anything."""
    postgame, task = asked.postgame, asked.task
    assert task
    match task.job:
        case Job.REWARD:
            loot = postgame.loot
            return postgame.prize == league.Outcome() and not (
                loot.crowns or loot.relics or loot.items
            )
        case Job.LOCATION:
            return not postgame.won or postgame.location in league.SURVIVAL
        case Job.SALE:
            return not (asked.retinue.may_sell and asked.retinue.relics)
        case Job.HORN | Job.SURVIVOR | Job.ADVANCE:
            return not asked.candidates
    return bool(task.fighter_id) and asked.fighter is None


def members(scope: Scope, postgame: PostGame, which: Callable[[Member], bool]) -> list[Fighter]:
    """Those who are still there, under whatever name."""
    found = (scope.get(Fighter, each.fighter_id) for each in postgame.members if which(each))
    return [fighter for fighter in found if fighter]


def trap_defence(fighter: Fighter) -> tuple[list[int], list[int]]:
    """The Df of each red die and each blue die, once the fighter has got over the battle."""
    red, blue, _ = defence.dice(fighter.fit())
    return red, blue


def _asked(scope: Scope, postgame: PostGame, retinue: Retinue, task: Task) -> Prompt:
    fighter, dice = scope.get(Fighter, task.fighter_id), _DICE.get(task.job, 0)
    candidates: list[Fighter] = []
    match task.job:
        case Job.REWARD:
            dice = int(bool(postgame.prize.relics_die))
        case Job.HORN if postgame.won and league.scenario(postgame.scenario).horn_xp:
            escaped = members(scope, postgame, lambda each: each.escaped)
            candidates = escaped or members(scope, postgame, lambda each: not each.out)
        case Job.CASUALTY | Job.CAPTURE if not postgame.survival:
            ids = {t.fighter_id for t in postgame.tasks if t.job in (Job.CASUALTY, Job.CAPTURE)}
            candidates = members(scope, postgame, lambda each: each.fighter_id in ids)
        case Job.SURVIVAL:
            active = members(scope, postgame, lambda each: each.active)
            dice = 2 + sum(each.id not in postgame.escort_ids for each in active)
            patients = [f for f in treasuries.fighters_of(scope, retinue) if _treatable(f)]
            candidates = [
                each
                for each in active
                if each.id in postgame.escort_ids or any(f.id != each.id for f in patients)
            ]
        case Job.SURVIVOR:
            candidates = [f for f in members(scope, postgame, lambda _: True) if not f.captor]
        case Job.TRAP if fighter:
            dice = sum(map(len, trap_defence(fighter)))
        case Job.ADVANCE:
            return _advancing(scope, postgame, retinue, task)
    return Prompt(postgame, retinue, task, fighter, dice, tuple(candidates))


def _treatable(fighter: Fighter) -> bool:
    return not fighter.captor and any(injury.doom for injury in fighter.injuries)


def _advancing(scope: Scope, postgame: PostGame, retinue: Retinue, task: Task) -> Prompt:
    able = [f for f in treasuries.fighters_of(scope, retinue) if careers.affordable(scope, f)]
    student = next((f for f in able if f.id == postgame.student_id or len(able) == 1), None)
    advances = tuple(careers.affordable(scope, student).items()) if student else ()
    return Prompt(postgame, retinue, task, student, 0, tuple(able), advances)
