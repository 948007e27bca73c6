"""The steps that rows add: spent gear, the claimed, Binding, pacts, the risen and heirlooms."""

from bot.rules.noctvale import after, league
from bot.rules.noctvale.league import Outcome
from bot.rules.noctvale.postgame import keepsakes
from bot.rules.noctvale.postgame.state import Answer, Job, Task
from bot.rules.noctvale.postgame.walk import Consequence, Walk, true_of
from bot.rules.noctvale.rows import On

_SLAIN = league.CASUALTY[1]
_MOST_PACTS = 10
"""From here on, every Doom roll reads the same."""


def battle(walk: Walk) -> None:
    """What the battle itself settled. It takes no step, so it comes with the first."""
    postgame = walk.postgame
    for member in postgame.members:
        its = postgame.of(member.fighter_id)
        who, used = its.fighter_id, [*its.poisons, *keepsakes.spent(its.tags)]
        if postgame.answers and (used or its.tags):
            _spend(walk, Task(Job.SPENT, who), used)
        for name in dict.fromkeys(its.spendable) if postgame.real_table else ():
            if times := _tally(walk, who, name, its.spendable.count(name)):
                _spend(walk, Task(Job.SPENT, who, because=(name,)), [name] * times)
        claims = [tag.name for tag in its.tags if tag.label == "claimed" and postgame.answers]
        if postgame.real_table and member.out:
            claims = [n for n in its.sets(On.AFTER, "claimable") if _claims(walk, who, n)]
        for name in claims:
            walk.add(Answer(Task(Job.CLAIMED, who, because=(name,))), who, _SLAIN)
            walk.spare(who)


def _claims(walk: Walk, who: int, name: str) -> bool:
    answer = walk.ask(Task(Job.CLAIM, who, because=(name,)))
    return bool(answer and answer.choice)


def _spend(walk: Walk, task: Task, names: list[str]) -> None:
    used = tuple(names)
    walk.consequences.append(Consequence(task, Answer(task), task.fighter_id, spent=used))


def _tally(walk: Walk, who: int, name: str, most: int) -> int:
    answer = walk.ask(Task(Job.TALLY, who, because=(name,), times=min(most, _MOST_PACTS)))
    return int(answer.choice) if answer and answer.choice.isdecimal() else 0


def bindings(walk: Walk) -> None:
    for its in (walk.postgame.of(m.fighter_id) for m in walk.postgame.summons if not m.out):
        who = its.fighter_id
        answer = its.sets(On.AFTER, "bindable") and walk.ask(Task(Job.BINDING, who))
        if not (answer and answer.faces):
            continue
        walk.add(answer, who, Outcome())
        if answer.passed or answer.faces == (1,):
            walk.add(Answer(Task(Job.JOINS, who, because=("Binding",))), who, Outcome())
        price = its.body_ids if answer.passed else (answer.fighter_id,) * (answer.total == 1)
        for each in (each for each in price if each not in walk.slain):
            task = Task(Job.CLAIMED, each, because=("Binding",))
            walk.consequences.append(Consequence(task, answer, each, _SLAIN))


def pacts(walk: Walk) -> None:
    for its in (walk.postgame.of(each.fighter_id) for each in walk.postgame.members):
        for name in its.sets(On.AFTER, "doom"):
            who, times = its.fighter_id, sum(t.count for t in its.tags if t.name == name)
            if walk.postgame.real_table and who not in walk.slain:
                times = _tally(walk, who, name, _MOST_PACTS)
            if times and who not in walk.slain:
                walk.table(Task(Job.DOOM, who, because=(name,), times=times))
                walk.spare(who)


def risen(walk: Walk) -> None:
    slain = {*walk.slain, *walk.postgame.slain_foe_ids}
    for member in (each for each in walk.postgame.summons if not each.out):
        who, its = member.fighter_id, walk.postgame.of(member.fighter_id)
        words = {"body Slain": slain & {*its.body_ids}, "on the field": not member.escaped}
        if walk.postgame.answers and its.sets(On.AFTER, "joins", *true_of(words)):
            walk.add(Answer(Task(Job.JOINS, who)), who, Outcome())


def heirlooms(walk: Walk) -> None:
    postgame, slain, lost = walk.postgame, walk.slain, walk.lost
    heirs = after.heirs(each for each in postgame.snapshots if each.fighter_id not in lost)
    dead = (each for each in postgame.snapshots if each.heirloom and each.fighter_id in slain)
    for its, heir in zip(dead, heirs, strict=False):
        task = Task(Job.HEIRLOOM, its.fighter_id, because=(*its.sets(On.AFTER, "heirloom"),))
        passed = Consequence(task, Answer(task), heir.fighter_id, heirloom=its.heirloom)
        walk.consequences.append(passed)
