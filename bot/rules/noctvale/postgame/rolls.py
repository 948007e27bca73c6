"""A post-game's dice, from their faces to the total that a table is read at."""

from bot.errors import UserError
from bot.rules.dice import Dice
from bot.rules.events import Event, event
from bot.rules.noctvale import combat, defence, league
from bot.rules.noctvale.attributes import SIDES, Die
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.postgame.choices import trap_dice
from bot.rules.noctvale.postgame.consequences import amounts
from bot.rules.noctvale.postgame.state import TABLES, Answer, Job, Roll, State, Task
from bot.rules.noctvale.result import Loot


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
    total = league.survival_total(faces) if task.job is Job.SURVIVAL else sum(faces)
    answer, retinue = Answer(task, faces, move.real, total), state.retinue
    if task.job is Job.REWARD:
        found = amounts(Loot(relics=total))
        return answer, _logged("postgame.reward-roll", answer, retinue=retinue, found=found)
    if task.job is Job.SURVIVAL:
        column = state.postgame.column
        row = league.survival(total, column)
        find = amounts(Loot.of(row)) if Loot.of(row) != Loot() else row.name
        code = "postgame.survival-roll"
        return answer, _logged(code, answer, retinue=retinue, column=column, found=find)
    who, name = state.fighters[task.fighter_id], TABLES[task.job][total].name
    return answer, _logged("postgame.table-roll", answer, who=who, job=task.job, name=name)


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
