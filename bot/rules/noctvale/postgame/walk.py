"""What every step does: ask for an answer, note what it brings, and follow a table's row."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from bot.rules.fields import NOBODY
from bot.rules.noctvale import after
from bot.rules.noctvale.attributes import SIDES, Attribute
from bot.rules.noctvale.gear import Weapon
from bot.rules.noctvale.league import Outcome
from bot.rules.noctvale.postgame.state import TABLES, Answer, Job, PostGame, Task
from bot.rules.noctvale.result import Loot
from bot.rules.noctvale.rows import On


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
    spent: tuple[str, ...] = ()
    heirloom: Weapon | None = None


class Walk:
    def __init__(self, postgame: PostGame) -> None:
        self.postgame = postgame
        self.consequences: list[Consequence] = []
        self.tasks: list[Task] = []
        self.pools: list[Answer] = []
        """The Survival roll once its rows have changed it, and a second one if it was made."""
        self.find = Outcome()
        """What the one that stands came to."""

    @property
    def slain(self) -> set[int]:
        return {each.fighter_id for each in self.consequences if each.outcome.slain}

    @property
    def lost(self) -> set[int]:
        """Everyone else is a survivor."""
        return self.slain | {c.fighter_id for c in self.consequences if c.task.job is Job.CAPTURE}

    @property
    def missing(self) -> set[int]:
        """Two rows that make a fighter miss the next battle cost it just the one."""
        return {each.fighter_id for each in self.consequences if each.outcome.misses}

    def ask(self, task: Task, fits: Callable[[Answer], object] = bool) -> Answer | None:
        found = next((a for a in self.postgame.answers if a.task == task and fits(a)), None)
        if found is None:
            self.tasks.append(task)
        return found

    def add(
        self, answer: Answer, fighter_id: int, outcome: Outcome, *, unknown: bool = False
    ) -> None:
        if outcome.xp and self.postgame.unpaid(fighter_id):
            outcome = replace(outcome, xp=0)
        self.consequences.append(
            Consequence(answer.task, answer, fighter_id, outcome, unknown=unknown)
        )

    def pay(self, answer: Answer, outcome: Outcome, gain: Loot) -> None:
        self.consequences.append(Consequence(answer.task, answer, NOBODY, outcome, gain))

    def spare(self, who: int) -> None:
        """One who has just been Slain lives to make any roll that a correction left owing."""
        if who in self.slain & {each.fighter_id for each in self.tasks}:
            self.consequences.pop()

    def table(self, task: Task) -> None:
        answer = self.ask(task)
        if answer and (again := self._reroll(answer)):
            self.add(answer, task.fighter_id, Outcome())
            self.table(again)
        elif answer and (outcome := TABLES[task.job].get(answer.total)):
            self.row(answer, task.fighter_id, outcome)
        elif answer:
            self.add(answer, task.fighter_id, Outcome(), unknown=True)

    def _reroll(self, answer: Answer) -> Task | None:
        """A row can have a 2d6 rolled again, and the second result stands."""
        task, who = answer.task, answer.task.fighter_id
        if task.job not in (Job.DOOM, Job.HOMECOMING) or task.because[bool(task.times) :]:
            return None
        out = any(each.out for each in self.postgame.members if each.fighter_id == who)
        facts = {"pact": task.times, "out": out, "extreme": answer.total in (2, 2 * SIDES)}
        words = *after.of_faces(answer.faces), *true_of(facts)
        rows = self.postgame.of(who).sets(On.TWO_DICE, "again", *words)
        return next((replace(task, because=(*task.because, name), dice=2) for name in rows), None)

    def row(self, answer: Answer, who: int, outcome: Outcome) -> None:
        """A table's row, and whatever it leads to."""
        self.add(answer, who, outcome)
        job, mishap = answer.task.job, answer.task.mishap
        if outcome.choices:
            task = Task(Job.ATTRIBUTE, who, job, answer.total, mishap, answer.task.because)
            if picked := self.ask(task, lambda each: each.choice in outcome.choices):
                chosen = (Attribute(picked.choice),)
                self.add(picked, who, replace(outcome, choices=(), attributes=chosen))
        if outcome.doom:
            self.table(Task(Job.DOOM, who, mishap=mishap))
        if outcome.trap and (trap := self.ask(Task(Job.TRAP, who, mishap=mishap))):
            self.add(trap, who, Outcome())
            if trap.falls:
                self.table(Task(Job.CASUALTY, who, mishap=mishap))


def true_of(words: Mapping[str, object]) -> list[str]:
    return [word for word, holds in words.items() if holds]
