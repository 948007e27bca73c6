"""A post-game's dice, and what each table's row does."""

import re
from dataclasses import dataclass, replace

from bot.errors import UserError
from bot.models.change import Topic
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.postgame import TABLES, Job, Part, PostGame, Prompt, Task
from bot.models.noctvale.throw import Throw
from bot.rules.noctvale import combat, league
from bot.rules.noctvale.attributes import SIDES, Attribute, Die
from bot.rules.noctvale.defence import parries
from bot.rules.noctvale.league import Outcome
from bot.services.noctvale.battle import field
from bot.services.noctvale.league import postgame_spoils as spoils
from bot.services.noctvale.league.postgame_prompts import trap_defence
from bot.services.noctvale.roster import treasuries
from bot.services.scope import Scope

REAL = "real dice"
_LABELS = {Job.HOMECOMING: "Captive"}
_PARTS = {Job.HOMECOMING: Part.CAPTIVES}


@dataclass(frozen=True, slots=True)
class Faces:
    faces: tuple[int, ...]
    real: bool

    def __str__(self) -> str:
        return f"({' '.join(map(str, self.faces))}{f', {REAL}' * self.real})"

    def log(self, scope: Scope, fighter: Fighter | None, label: str, how: str, result: str) -> None:
        throw = Throw(self.faces, how, result, real=self.real)
        scope.log(fighter, label, throw, note=REAL * self.real)


def faces_for(scope: Scope, count: int, typed: str | None) -> Faces:
    """The bot's dice, or those that were typed in."""
    if typed is None:
        return Faces(tuple(scope.dice.roll(SIDES) for _ in range(count)), real=False)
    digits = re.sub(r"[\s,+]", "", typed)
    if not re.fullmatch(f"[1-{SIDES}]{{{count}}}", digits):
        dice = "1 die" if count == 1 else f"{count} dice"
        raise UserError(f"This roll is of {dice}. Type each face, from 1 to {SIDES}, not a total.")
    return Faces(tuple(map(int, digits)), real=True)


def resolve(scope: Scope, asked: Prompt, dice: Faces) -> PostGame:
    """Logs the task's roll, and applies it."""
    task, fighter = asked.task, asked.fighter
    assert task
    postgame = asked.postgame.without(task)
    if task.job is Job.REWARD:
        dice.log(scope, None, "Reward", asked.retinue.name, spoils.told(relics=dice.faces[0]))
        return spoils.collect(scope, replace(postgame, reward_die=dice.faces[0]), str(dice))
    if task.job is Job.SURVIVAL:
        return _survive(scope, postgame, asked.retinue.name, dice)
    assert fighter
    field.require_out_of_battle(scope, fighter)
    if task.job is Job.TRAP:
        return _trap(scope, postgame, fighter, dice)
    total, label = sum(dice.faces), _label(task.job)
    outcome = TABLES[task.job][total]
    dice.log(scope, fighter, label, f"{len(dice.faces)}d{SIDES}", outcome.name)
    if task.job is Job.HOMECOMING:
        fighter = replace(fighter, captor="")
    if outcome.choices:
        postgame = postgame.queueing(Task(Job.ATTRIBUTE, fighter.id, task.job, total))
    return _befall(scope, postgame, fighter, task.job, f"{label} {dice}", outcome)


def choose_attribute(scope: Scope, asked: Prompt, attribute: Attribute) -> PostGame:
    """The player's pick, where a row leaves one."""
    task, fighter = asked.task, asked.fighter
    assert task and task.table and fighter
    outcome = TABLES[task.table][task.total]
    new = fighter.after(outcome, attribute, doom=task.table is Job.DOOM)
    text = f"{fighter.name} · {outcome.name}: {_changes(fighter, new) or f'{attribute} stays'}"
    scope.record(Topic.FIGHTER, text, new)
    return asked.postgame.without(task).noting(_part(asked.postgame, task.table), text)


def choose_survivor(scope: Scope, postgame: PostGame, fighter: Fighter) -> PostGame:
    """The fighter whom the Survival roll befalls."""
    return _befall(scope, postgame, fighter, Job.SURVIVAL, "Survival", postgame.find)


def _survive(scope: Scope, postgame: PostGame, name: str, dice: Faces) -> PostGame:
    postgame = replace(postgame, survival=league.survival_total(dice.faces))
    outcome, cause = postgame.find, f"Survival {postgame.survival} {dice}"
    gain = spoils.worth(outcome)
    found = spoils.told(gain.crowns, gain.relics, gain.items)
    result = found or outcome.name or "nothing"
    dice.log(scope, None, "Survival", f"{name}, best two, {postgame.column}", result)
    if outcome.needs_fighter:
        postgame = postgame.queueing(Task(Job.SURVIVOR))
    if found:
        return spoils.pay(scope, postgame, Part.SURVIVAL, cause, gain)
    return postgame.noting(Part.SURVIVAL, f"{cause}: {result}")


def _trap(scope: Scope, postgame: PostGame, fighter: Fighter, dice: Faces) -> PostGame:
    red, blue = trap_defence(fighter)
    rolled = tuple(map(Die, dice.faces, red + blue))
    defence = combat.Handful(rolled[: len(red)], rolled[len(red) :])
    if not dice.real and parries(fighter):
        defence = combat.parry(scope.dice, defence)
        dice = replace(dice, faces=tuple(die.face for die in defence.all))
    hits = combat.block(combat.Hits(*league.TRAP_HITS, 0), defence).unblocked
    falls = hits >= fighter.fit().health.wounds
    result = f"{hits} unblocked, {'a casualty' if falls else 'still standing'}"
    dice.log(scope, fighter, "Trap", f"{len(red)} red, {len(blue)} blue", result)
    postgame = postgame.noting(Part.SURVIVAL, f"{fighter.name} · Trap {dice}: {result}")
    return postgame.queueing(Task(Job.CASUALTY, fighter.id)) if falls else postgame


def _befall(
    scope: Scope, postgame: PostGame, old: Fighter, table: Job, cause: str, outcome: Outcome
) -> PostGame:
    new = old.after(outcome, doom=table is Job.DOOM)
    further = [job for job, due in ((Job.DOOM, outcome.doom), (Job.TRAP, outcome.trap)) if due]
    effects = (
        outcome.name,
        _changes(old, new),
        "until the next battle" * outcome.passing,
        "misses the next battle" * outcome.misses,
        "causes Fear" * outcome.fear,
        "rolls Doom" * outcome.doom,
        "meets a trap" * outcome.trap,
        "no effect" * (outcome == Outcome(outcome.name)),
    )
    text = f"{old.name} · {cause}: {', '.join(filter(None, effects))}"
    if outcome.slain:
        treasuries.slay(scope, old, f"{_label(table)} roll after {postgame.scenario or 'a battle'}")
    else:
        scope.record(Topic.XP if outcome.xp else Topic.FIGHTER, text, new)
    postgame = postgame.queueing(*(Task(job, old.id) for job in further))
    return postgame.noting(_part(postgame, table), text)


def _changes(old: Fighter, new: Fighter) -> str:
    """What really changed, as losses stop at 1 and XP at 0."""
    moved = {
        each.value: new.base[each] + new.net(each) - old.base[each] - old.net(each)
        for each in Attribute
    }
    parts = [f"{name} {by:+}" for name, by in moved.items() if by]
    return ", ".join(parts + [f"{new.xp - old.xp:+} XP"] * (new.xp != old.xp))


def _label(table: Job) -> str:
    return _LABELS.get(table, table.title())


def _part(postgame: PostGame, table: Job) -> Part:
    return Part.SURVIVAL if postgame.survival else _PARTS.get(table, Part.CASUALTIES)
