"""A post-game's dice, from their faces to the total that a table is read at."""

from dataclasses import replace

from bot.errors import UserError
from bot.rules.dice import Dice
from bot.rules.events import Event, event
from bot.rules.noctvale import combat, defence, league, market
from bot.rules.noctvale.attributes import SIDES, Attribute, Die, passes
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.postgame.choices import binder, trap_dice
from bot.rules.noctvale.postgame.consequences import amounts
from bot.rules.noctvale.postgame.state import TABLES, Answer, Job, Roll, State, Task
from bot.rules.noctvale.result import Loot
from bot.rules.noctvale.rows import On


def rolled(
    state: State, task: Task, count: int, move: Roll, dice: Dice | None
) -> tuple[Answer, Event]:
    """The answer, and its line of the roll log. Faces that are given count any Parry already."""
    dice = None if move.faces or move.real else dice
    faces = tuple(dice.roll(SIDES) for _ in range(count)) if dice else move.faces
    if len(faces) != count or not all(1 <= face <= SIDES for face in faces):
        what = "1 die" if count == 1 else f"{count} dice"
        raise UserError(f"This roll is of {what}. Type each face, from 1 to {SIDES}, not a total.")
    if task.job is Job.TRAP:
        return _trap(state.fighters[task.fighter_id], Answer(task, faces, move.real), dice)
    scavenging = task.job in (Job.SURVIVAL, Job.SECOND_ROLL)
    total = league.survival_total(faces) if scavenging else sum(faces)
    answer, retinue = Answer(task, faces, move.real, total), state.retinue
    if task.job is Job.REWARD:
        found = amounts(Loot(relics=total))
        return answer, _logged("postgame.reward-roll", answer, retinue=retinue, found=found)
    if task.job is Job.BINDING:
        return _binding(state, answer)
    if task.job is Job.MARKET or (scavenging and task.dice):
        name = task.because[-1] if task.because else market.NAME
        return answer, _logged("postgame.plain-roll", answer, retinue=retinue, name=name)
    if scavenging:
        column = state.postgame.column
        row = league.survival(total, column)
        find = amounts(Loot.of(row)) if Loot.of(row) != Loot() else row.name
        code = "postgame.survival-roll"
        return answer, _logged(code, answer, retinue=retinue, column=column, found=find)
    answer = _modified(state, answer)
    who, name = state.fighters[task.fighter_id], TABLES[task.job][answer.total].name
    return answer, _logged("postgame.table-roll", answer, who=who, job=task.job, name=name)


def _modified(state: State, answer: Answer) -> Answer:
    """With what the fighter's rows do to a table's roll, which stops at the table's ends."""
    task, total, added, highest = answer.task, answer.total, {}, []
    its, table = state.postgame.of(task.fighter_id), TABLES[task.job]
    if task.job is Job.CASUALTY:
        highest, added = its.sets(On.CASUALTY, "highest"), its.adds(On.CASUALTY, "roll")
        total = max(answer.faces)
    elif task.times:
        added = {k: n * task.times for k, n in its.adds(On.TWO_DICE, "roll", "pact").items()}
    total = max(min(table), min(total + sum(added.values()), max(table)))
    return replace(answer, total=total, by=(*highest, *(f"{k} {n:+}" for k, n in added.items())))


def _binding(state: State, thrown: Answer) -> tuple[Answer, Event]:
    caster = binder(state, thrown.task.fighter_id)
    assert caster
    passed = passes(thrown.total, caster.fit().value(Attribute.SANITY))
    answer = replace(thrown, fighter_id=caster.id, passed=passed)
    name = event("postgame.bound", passed=passed)
    return answer, _logged("postgame.table-roll", answer, who=caster, job=Job.BINDING, name=name)


def _trap(fighter: Fighter, thrown: Answer, dice: Dice | None) -> tuple[Answer, Event]:
    red, blue = trap_dice(fighter)
    every = tuple(map(Die, thrown.faces, red + blue))
    handful = combat.Handful(every[: len(red)], every[len(red) :])
    if dice and defence.parries(fighter.fit()):
        handful = combat.parry(dice, handful)
    hits = combat.block(combat.Hits(*league.TRAP_HITS, 0), handful).unblocked
    falls = hits >= fighter.fit().health.wounds
    answer = Answer(thrown.task, tuple(die.face for die in handful.all), thrown.real, hits, falls)
    what = event("postgame.trapped", hits=hits, falls=falls)
    pool = {"red": len(red), "blue": len(blue)}
    return answer, _logged("postgame.trap-roll", answer, who=fighter, what=what, **pool)


def _logged(code: str, answer: Answer, **values: object) -> Event:
    return event(code, faces=answer.faces, real=answer.real, **values)
