"""The Survival roll: the rows that change it, its find, and its mishap."""

from dataclasses import replace

from bot.rules.fields import NOBODY
from bot.rules.noctvale import after, league
from bot.rules.noctvale.attributes import SIDES
from bot.rules.noctvale.postgame.state import Answer, Job, Member, Task
from bot.rules.noctvale.postgame.walk import Walk, true_of
from bot.rules.noctvale.result import Loot
from bot.rules.noctvale.rows import On


def scavenge(walk: Walk) -> None:
    postgame = walk.postgame
    if postgame.won and postgame.place not in league.SURVIVAL:
        walk.tasks.append(Task(Job.LOCATION))
    if answer := _scavenged(walk):
        walk.find = league.survival(max(2, answer.total), postgame.column)
        walk.pay(replace(answer, task=Task(Job.SURVIVAL)), walk.find, Loot.of(walk.find))
    find, lost = walk.find, walk.lost
    if not find.needs_fighter:
        return
    picked = walk.ask(Task(Job.SURVIVOR, mishap=True), lambda a: a.fighter_id not in lost)
    if picked and picked.fighter_id:
        walk.row(picked, picked.fighter_id, find)
        walk.spare(picked.fighter_id)
    elif picked:
        walk.add(picked, NOBODY, find, unknown=True)


def _scavenged(walk: Walk) -> Answer | None:
    """The Survival roll that stands, once nothing more is to be rolled or picked."""
    first = _pool(walk, walk.ask(Task(Job.SURVIVAL)))
    rows = tuple(n for its, w in _party(walk) for n in its.sets(On.SURVIVAL, "second roll", *w))
    if not (first and rows) or first.total == 2 * SIDES:
        return first
    offered = walk.ask(Task(Job.SECOND_ROLL, because=rows[:1]))
    if offered is None or not offered.faces:
        return offered and first
    second = _pool(walk, replace(offered, by=rows[:1]))
    if second is None or second.total == first.total:
        return second
    kept = walk.ask(Task(Job.KEEP, because=rows[:1]))
    return kept and (second if kept.choice == "second" else first)


def _pool(walk: Walk, answer: Answer | None) -> Answer | None:
    if answer is None:
        return None
    party, ones = _party(walk), answer.faces.count(1)
    rows = [name for its, w in party for name in its.sets(On.SURVIVAL, "ones again", *w)][:1]
    if ones and rows:
        again = walk.ask(Task(Job.SURVIVAL, because=(*answer.by, *rows), dice=ones))
        if again is None:
            return None
        new = iter(again.faces)
        faces = tuple(next(new, face) if face == 1 else face for face in answer.faces)
        real, total = answer.real or again.real, league.survival_total(faces)
        answer = replace(answer, faces=faces, real=real, total=total, by=again.task.because)
    word = "ones" * (answer.total == 2)
    added = {k: n for t, w in party for k, n in t.adds(On.SURVIVAL, "roll", *w, word).items()}
    total = answer.total + sum(added.values())
    walk.pools.append(replace(answer, total=total, by=(*answer.by, *added)))
    return walk.pools[-1]


def _party(walk: Walk) -> list[tuple[after.Snapshot, list[str]]]:
    """Each fighter, with the words that are true of it at the Survival roll."""
    postgame, lost = walk.postgame, walk.lost

    def words(member: Member) -> list[str]:
        here = member.fighter_id not in lost
        scavenges = here and member.active and member.fighter_id not in postgame.escort_ids
        return true_of({"survived": here, "scavenges": scavenges})

    return [(postgame.of(each.fighter_id), words(each)) for each in postgame.members]
