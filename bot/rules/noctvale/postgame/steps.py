"""The book's steps, walked with the answers so far: what they bring, and what is still open.

It reads no sheet, so the same answers can be walked against a corrected result.
"""

from dataclasses import replace

from bot.rules.fields import NOBODY
from bot.rules.noctvale import league, market
from bot.rules.noctvale.league import Outcome
from bot.rules.noctvale.postgame import aftermath, survival
from bot.rules.noctvale.postgame.state import Answer, Job, PostGame, Task
from bot.rules.noctvale.postgame.walk import Walk
from bot.rules.noctvale.result import Loot

_ORDER = {job: place for place, job in enumerate(Job)}


class Steps(Walk):
    def __init__(self, postgame: PostGame) -> None:
        super().__init__(postgame)
        if postgame.freed_id:
            self.table(Task(Job.HOMECOMING, postgame.freed_id))
        else:
            _rewards(self)
            aftermath.battle(self)
            aftermath.bindings(self)
            _casualties(self)
            aftermath.pacts(self)
            aftermath.risen(self)
            survival.scavenge(self)
            _economy(self)
        self.tasks.sort(key=lambda task: _ORDER[task.job])


def _rewards(walk: Walk) -> None:
    postgame, prize = walk.postgame, walk.postgame.prize
    # What a correction adds after the Survival roll need not be collected, unless it is rolled.
    collected = postgame.answer(Job.REWARD) or postgame.answer(Job.SURVIVAL)
    if prize.relics_die or not collected:
        answer = walk.ask(Task(Job.REWARD), lambda each: each.total)
    else:
        answer = Answer(Task(Job.REWARD))
    if answer and prize != Outcome():
        gain = Loot.of(prize) + Loot(relics=answer.total)
        walk.pay(answer, Outcome(postgame.scenario), gain)
    if collected and postgame.loot != Loot():
        walk.pay(Answer(Task(Job.LOOT)), Outcome(), postgame.loot)
    if bearers := postgame.horn_bearers:
        if postgame.horn_id:  # the bot saw who it was
            horn = Answer(Task(Job.HORN), fighter_id=postgame.horn_id) if collected else None
        else:
            horn = walk.ask(Task(Job.HORN), lambda a: a.fighter_id in (NOBODY, *bearers))
        if horn and horn.fighter_id:
            xp = league.scenario(postgame.scenario).horn_xp
            walk.add(horn, horn.fighter_id, Outcome(xp=xp))


def _casualties(walk: Walk) -> None:
    slain = walk.slain
    for member in (each for each in walk.postgame.members if each.out):
        who = member.fighter_id
        if who in slain or walk.postgame.of(who).tagged("claimed"):
            continue
        if member.companion or who not in walk.postgame.taken_ids:
            walk.table(Task(Job.COMPANION if member.companion else Job.CASUALTY, who))
        elif answer := walk.ask(Task(Job.CAPTURE, who)):
            walk.add(answer, who, Outcome())


def _economy(walk: Walk) -> None:
    if walk.ask(Task(Job.ECONOMY)):
        aftermath.heirlooms(walk)
    if walk.postgame.to_market:
        _market(walk)
    if not walk.postgame.answer(Job.ADVANCE):
        walk.ask(Task(Job.SALE))
    if answer := walk.ask(Task(Job.EXPERIENCE)):
        slain = walk.slain
        for member in (m for m in walk.postgame.members if m.xp and m.fighter_id not in slain):
            rows = tuple(walk.postgame.unpaid(member.fighter_id))
            job = Job.UNPAID if rows else Job.EXPERIENCE
            own = replace(answer, task=Task(job, member.fighter_id, because=rows))
            walk.add(own, member.fighter_id, Outcome(xp=member.xp))
    walk.ask(Task(Job.ADVANCE))


def _market(walk: Walk) -> None:
    answer = walk.ask(Task(Job.MARKET))
    offer = market.OFFERS.get(answer.total) if answer else None
    if offer and (offer.loses or offer.dearer):
        walk.ask(Task(Job.MARKET, dice=1))
