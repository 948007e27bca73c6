"""The book's steps, walked with the answers so far: what they bring, and what is still open.

It reads no sheet, so the same answers can be walked against a corrected result.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from bot.rules.fields import NOBODY
from bot.rules.noctvale import league
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.league import Outcome
from bot.rules.noctvale.postgame.state import TABLES, Answer, Job, PostGame, Task
from bot.rules.noctvale.result import Loot

_ORDER = {job: place for place, job in enumerate(Job)}


@dataclass(frozen=True, slots=True)
class Consequence:
    """What one answer brings a fighter, or else the treasury."""

    task: Task
    answer: Answer = field(compare=False)
    fighter_id: int = NOBODY
    outcome: Outcome = field(default_factory=Outcome)
    gain: Loot = field(default_factory=Loot)
    unknown: bool = False
    """An older release did it, and did not keep what came of it."""


class Steps:
    def __init__(self, postgame: PostGame) -> None:
        self.postgame = postgame
        self.consequences: list[Consequence] = []
        self.tasks: list[Task] = []
        if postgame.freed_id:
            self._table(Task(Job.HOMECOMING, postgame.freed_id))
        else:
            self._rewards()
            self._casualties()
            self._survival()
            self._economy()
        self.tasks.sort(key=lambda task: _ORDER[task.job])

    @property
    def slain(self) -> set[int]:
        return {each.fighter_id for each in self.consequences if each.outcome.slain}

    @property
    def missing(self) -> set[int]:
        """Two rows that make a fighter miss the next battle cost it just the one."""
        return {each.fighter_id for each in self.consequences if each.outcome.misses}

    def _ask(self, task: Task, fits: Callable[[Answer], object] = bool) -> Answer | None:
        found = next((a for a in self.postgame.answers if a.task == task and fits(a)), None)
        if found is None:
            self.tasks.append(task)
        return found

    def _add(
        self, answer: Answer, fighter_id: int, outcome: Outcome, *, unknown: bool = False
    ) -> None:
        self.consequences.append(
            Consequence(answer.task, answer, fighter_id, outcome, unknown=unknown)
        )

    def _pay(self, answer: Answer, outcome: Outcome, gain: Loot) -> None:
        self.consequences.append(Consequence(answer.task, answer, NOBODY, outcome, gain))

    def _rewards(self) -> None:
        postgame, prize = self.postgame, self.postgame.prize
        # What a correction adds after the Survival roll need not be collected, unless it is rolled.
        collected = postgame.answer(Job.REWARD) or postgame.answer(Job.SURVIVAL)
        if prize.relics_die or not collected:
            answer = self._ask(Task(Job.REWARD), lambda each: each.total)
        else:
            answer = Answer(Task(Job.REWARD))
        if answer and prize != Outcome():
            gain = Loot.of(prize) + Loot(relics=answer.total)
            self._pay(answer, Outcome(postgame.scenario), gain)
        if collected and postgame.loot != Loot():
            self._pay(Answer(Task(Job.LOOT)), Outcome(), postgame.loot)
        if bearers := postgame.horn_bearers:
            if postgame.horn_id:  # the bot saw who it was
                horn = Answer(Task(Job.HORN), fighter_id=postgame.horn_id) if collected else None
            else:
                horn = self._ask(Task(Job.HORN), lambda a: a.fighter_id in (NOBODY, *bearers))
            if horn and horn.fighter_id:
                xp = league.scenario(postgame.scenario).horn_xp
                self._add(horn, horn.fighter_id, Outcome(xp=xp))

    def _casualties(self) -> None:
        for member in (each for each in self.postgame.members if each.out):
            who = member.fighter_id
            if member.companion or who not in self.postgame.taken_ids:
                self._table(Task(Job.COMPANION if member.companion else Job.CASUALTY, who))
            elif answer := self._ask(Task(Job.CAPTURE, who)):
                self._add(answer, who, Outcome())

    def _survival(self) -> None:
        postgame, find = self.postgame, self.postgame.find
        if postgame.won and postgame.place not in league.SURVIVAL:
            self.tasks.append(Task(Job.LOCATION))
        if answer := self._ask(Task(Job.SURVIVAL)):
            self._pay(answer, find, Loot.of(find))
        if not find.needs_fighter:
            return
        lost = self.slain | {c.fighter_id for c in self.consequences if c.task.job is Job.CAPTURE}
        picked = self._ask(Task(Job.SURVIVOR, mishap=True), lambda a: a.fighter_id not in lost)
        if picked and picked.fighter_id:
            self._row(picked, picked.fighter_id, find)
            if picked.fighter_id in self.slain & {t.fighter_id for t in self.tasks}:
                self.consequences.pop()  # it lives to make the roll that a correction left owing
        elif picked:
            self._add(picked, NOBODY, find, unknown=True)

    def _economy(self) -> None:
        self._ask(Task(Job.ECONOMY))
        if not self.postgame.answer(Job.ADVANCE):
            self._ask(Task(Job.SALE))
        if answer := self._ask(Task(Job.EXPERIENCE)):
            slain = self.slain
            for member in (m for m in self.postgame.members if m.xp and m.fighter_id not in slain):
                own = replace(answer, task=Task(Job.EXPERIENCE, member.fighter_id))
                self._add(own, member.fighter_id, Outcome(xp=member.xp))
        self._ask(Task(Job.ADVANCE))

    def _table(self, task: Task) -> None:
        answer = self._ask(task)
        if answer and (outcome := TABLES[task.job].get(answer.total)):
            self._row(answer, task.fighter_id, outcome)
        elif answer:
            self._add(answer, task.fighter_id, Outcome(), unknown=True)

    def _row(self, answer: Answer, who: int, outcome: Outcome) -> None:
        """A table's row, and whatever it leads to."""
        self._add(answer, who, outcome)
        job, mishap = answer.task.job, answer.task.mishap
        if outcome.choices:
            task = Task(Job.ATTRIBUTE, who, job, answer.total, mishap)
            if picked := self._ask(task, lambda each: each.choice in outcome.choices):
                chosen = (Attribute(picked.choice),)
                self._add(picked, who, replace(outcome, choices=(), attributes=chosen))
        if outcome.doom:
            self._table(Task(Job.DOOM, who, mishap=mishap))
        if outcome.trap and (trap := self._ask(Task(Job.TRAP, who, mishap=mishap))):
            self._add(trap, who, Outcome())
            if trap.falls:
                self._table(Task(Job.CASUALTY, who, mishap=mishap))
