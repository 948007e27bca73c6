"""The book's steps, walked with the answers so far: what they bring, and what is still open.

It reads no sheet, so the same answers can be walked against a corrected result.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from bot.rules.fields import NOBODY
from bot.rules.noctvale import after, league, market
from bot.rules.noctvale.attributes import SIDES, Attribute
from bot.rules.noctvale.gear import Weapon
from bot.rules.noctvale.league import Outcome
from bot.rules.noctvale.postgame import keepsakes
from bot.rules.noctvale.postgame.state import TABLES, Answer, Job, Member, PostGame, Task
from bot.rules.noctvale.result import Loot
from bot.rules.noctvale.rows import On

_ORDER = {job: place for place, job in enumerate(Job)}
_SLAIN = league.CASUALTY[1]
_MOST_PACTS = 10
"""From here on, every Doom roll reads the same."""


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


class Steps:
    def __init__(self, postgame: PostGame) -> None:
        self.postgame = postgame
        self.consequences: list[Consequence] = []
        self.tasks: list[Task] = []
        self.pools: list[Answer] = []
        """The Survival roll once its rows have changed it, and a second one if it was made."""
        self.find = Outcome()
        """What the one that stands came to."""
        if postgame.freed_id:
            self._table(Task(Job.HOMECOMING, postgame.freed_id))
        else:
            self._rewards()
            self._battle()
            self._bindings()
            self._casualties()
            self._pacts()
            self._risen()
            self._survival()
            self._economy()
        self.tasks.sort(key=lambda task: _ORDER[task.job])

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

    def _ask(self, task: Task, fits: Callable[[Answer], object] = bool) -> Answer | None:
        found = next((a for a in self.postgame.answers if a.task == task and fits(a)), None)
        if found is None:
            self.tasks.append(task)
        return found

    def _add(
        self, answer: Answer, fighter_id: int, outcome: Outcome, *, unknown: bool = False
    ) -> None:
        if outcome.xp and self.postgame.unpaid(fighter_id):
            outcome = replace(outcome, xp=0)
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

    def _battle(self) -> None:
        """What the battle itself settled. It takes no step, so it comes with the first."""
        postgame = self.postgame
        for member in postgame.members:
            its = postgame.of(member.fighter_id)
            who, used = its.fighter_id, [*its.poisons, *keepsakes.spent(its.tags)]
            if postgame.answers and (used or its.tags):
                self._spend(Task(Job.SPENT, who), used)
            for name in dict.fromkeys(its.spendable) if postgame.real_table else ():
                if times := self._tally(who, name, its.spendable.count(name)):
                    self._spend(Task(Job.SPENT, who, because=(name,)), [name] * times)
            claims = [tag.name for tag in its.tags if tag.label == "claimed" and postgame.answers]
            if postgame.real_table and member.out:
                claims = [n for n in its.sets(On.AFTER, "claimable") if self._claims(who, n)]
            for name in claims:
                self._add(Answer(Task(Job.CLAIMED, who, because=(name,))), who, _SLAIN)
                self._spare(who)

    def _claims(self, who: int, name: str) -> bool:
        answer = self._ask(Task(Job.CLAIM, who, because=(name,)))
        return bool(answer and answer.choice)

    def _spend(self, task: Task, names: list[str]) -> None:
        used = tuple(names)
        self.consequences.append(Consequence(task, Answer(task), task.fighter_id, spent=used))

    def _tally(self, who: int, name: str, most: int) -> int:
        answer = self._ask(Task(Job.TALLY, who, because=(name,), times=min(most, _MOST_PACTS)))
        return int(answer.choice) if answer and answer.choice.isdecimal() else 0

    def _bindings(self) -> None:
        for its in (self.postgame.of(m.fighter_id) for m in self.postgame.summons if not m.out):
            who = its.fighter_id
            answer = its.sets(On.AFTER, "bindable") and self._ask(Task(Job.BINDING, who))
            if not (answer and answer.faces):
                continue
            self._add(answer, who, Outcome())
            if answer.passed or answer.faces == (1,):
                self._add(Answer(Task(Job.JOINS, who, because=("Binding",))), who, Outcome())
            price = its.body_ids if answer.passed else (answer.fighter_id,) * (answer.total == 1)
            for each in (each for each in price if each not in self.slain):
                task = Task(Job.CLAIMED, each, because=("Binding",))
                self.consequences.append(Consequence(task, answer, each, _SLAIN))

    def _pacts(self) -> None:
        for its in (self.postgame.of(each.fighter_id) for each in self.postgame.members):
            for name in its.sets(On.AFTER, "doom"):
                who, times = its.fighter_id, sum(t.count for t in its.tags if t.name == name)
                if self.postgame.real_table and who not in self.slain:
                    times = self._tally(who, name, _MOST_PACTS)
                if times and who not in self.slain:
                    self._table(Task(Job.DOOM, who, because=(name,), times=times))
                    self._spare(who)

    def _risen(self) -> None:
        slain = {*self.slain, *self.postgame.slain_foe_ids}
        for member in (each for each in self.postgame.summons if not each.out):
            who, its = member.fighter_id, self.postgame.of(member.fighter_id)
            words = {"body Slain": slain & {*its.body_ids}, "on the field": not member.escaped}
            if self.postgame.answers and its.sets(On.AFTER, "joins", *_true(words)):
                self._add(Answer(Task(Job.JOINS, who)), who, Outcome())

    def _spare(self, who: int) -> None:
        """One who has just been Slain lives to make any roll that a correction left owing."""
        if who in self.slain & {each.fighter_id for each in self.tasks}:
            self.consequences.pop()

    def _casualties(self) -> None:
        slain = self.slain
        for member in (each for each in self.postgame.members if each.out):
            who = member.fighter_id
            if who in slain or self.postgame.of(who).tagged("claimed"):
                continue
            if member.companion or who not in self.postgame.taken_ids:
                self._table(Task(Job.COMPANION if member.companion else Job.CASUALTY, who))
            elif answer := self._ask(Task(Job.CAPTURE, who)):
                self._add(answer, who, Outcome())

    def _survival(self) -> None:
        postgame = self.postgame
        if postgame.won and postgame.place not in league.SURVIVAL:
            self.tasks.append(Task(Job.LOCATION))
        if answer := self._scavenged():
            self.find = league.survival(max(2, answer.total), postgame.column)
            self._pay(replace(answer, task=Task(Job.SURVIVAL)), self.find, Loot.of(self.find))
        find, lost = self.find, self.lost
        if not find.needs_fighter:
            return
        picked = self._ask(Task(Job.SURVIVOR, mishap=True), lambda a: a.fighter_id not in lost)
        if picked and picked.fighter_id:
            self._row(picked, picked.fighter_id, find)
            self._spare(picked.fighter_id)
        elif picked:
            self._add(picked, NOBODY, find, unknown=True)

    def _scavenged(self) -> Answer | None:
        """The Survival roll that stands, once nothing more is to be rolled or picked."""
        first = self._pool(self._ask(Task(Job.SURVIVAL)))
        rows = tuple(
            n for its, w in self._party() for n in its.sets(On.SURVIVAL, "second roll", *w)
        )
        if not (first and rows) or first.total == 2 * SIDES:
            return first
        offered = self._ask(Task(Job.SECOND_ROLL, because=rows[:1]))
        if offered is None or not offered.faces:
            return offered and first
        second = self._pool(replace(offered, by=rows[:1]))
        if second is None or second.total == first.total:
            return second
        kept = self._ask(Task(Job.KEEP, because=rows[:1]))
        return kept and (second if kept.choice == "second" else first)

    def _pool(self, answer: Answer | None) -> Answer | None:
        if answer is None:
            return None
        party, ones = self._party(), answer.faces.count(1)
        rows = [name for its, w in party for name in its.sets(On.SURVIVAL, "ones again", *w)][:1]
        if ones and rows:
            again = self._ask(Task(Job.SURVIVAL, because=(*answer.by, *rows), dice=ones))
            if again is None:
                return None
            new = iter(again.faces)
            faces = tuple(next(new, face) if face == 1 else face for face in answer.faces)
            real, total = answer.real or again.real, league.survival_total(faces)
            answer = replace(answer, faces=faces, real=real, total=total, by=again.task.because)
        word = "ones" * (answer.total == 2)
        added = {k: n for t, w in party for k, n in t.adds(On.SURVIVAL, "roll", *w, word).items()}
        total = answer.total + sum(added.values())
        self.pools.append(replace(answer, total=total, by=(*answer.by, *added)))
        return self.pools[-1]

    def _party(self) -> list[tuple[after.Snapshot, list[str]]]:
        """Each fighter, with the words that are true of it at the Survival roll."""
        postgame, lost = self.postgame, self.lost

        def words(member: Member) -> list[str]:
            here = member.fighter_id not in lost
            scavenges = here and member.active and member.fighter_id not in postgame.escort_ids
            return _true({"survived": here, "scavenges": scavenges})

        return [(postgame.of(each.fighter_id), words(each)) for each in postgame.members]

    def _heirlooms(self) -> None:
        """Each goes to the mightiest who bears none."""
        postgame, slain, lost = self.postgame, self.slain, self.lost
        free = (t for t in postgame.snapshots if not (t.heirloom or t.fighter_id in lost))
        heirs = sorted(
            (t for t in free if t.sets(On.AFTER, "heirloom") and not postgame.unpaid(t.fighter_id)),
            key=lambda each: -each.might,
        )
        dead = (each for each in postgame.snapshots if each.heirloom and each.fighter_id in slain)
        for its, heir in zip(dead, heirs, strict=False):
            task = Task(Job.HEIRLOOM, its.fighter_id, because=(*its.sets(On.AFTER, "heirloom"),))
            passed = Consequence(task, Answer(task), heir.fighter_id, heirloom=its.heirloom)
            self.consequences.append(passed)

    def _market(self) -> None:
        answer = self._ask(Task(Job.MARKET))
        offer = market.OFFERS.get(answer.total) if answer else None
        if offer and (offer.loses or offer.dearer):
            self._ask(Task(Job.MARKET, dice=1))

    def _economy(self) -> None:
        if self._ask(Task(Job.ECONOMY)):
            self._heirlooms()
        if self.postgame.to_market:
            self._market()
        if not self.postgame.answer(Job.ADVANCE):
            self._ask(Task(Job.SALE))
        if answer := self._ask(Task(Job.EXPERIENCE)):
            slain = self.slain
            for member in (m for m in self.postgame.members if m.xp and m.fighter_id not in slain):
                rows = tuple(self.postgame.unpaid(member.fighter_id))
                job = Job.UNPAID if rows else Job.EXPERIENCE
                own = replace(answer, task=Task(job, member.fighter_id, because=rows))
                self._add(own, member.fighter_id, Outcome(xp=member.xp))
        self._ask(Task(Job.ADVANCE))

    def _table(self, task: Task) -> None:
        answer = self._ask(task)
        if answer and (again := self._reroll(answer)):
            self._add(answer, task.fighter_id, Outcome())
            self._table(again)
        elif answer and (outcome := TABLES[task.job].get(answer.total)):
            self._row(answer, task.fighter_id, outcome)
        elif answer:
            self._add(answer, task.fighter_id, Outcome(), unknown=True)

    def _reroll(self, answer: Answer) -> Task | None:
        """Each row can have a 2d6 rolled again, once."""
        task, who = answer.task, answer.task.fighter_id
        if task.job not in (Job.DOOM, Job.HOMECOMING):
            return None
        out = any(each.out for each in self.postgame.members if each.fighter_id == who)
        facts = {"pact": task.times, "out": out, "extreme": answer.total in (2, 2 * SIDES)}
        words = *after.of_faces(answer.faces), *_true(facts)
        used = task.because[bool(task.times) :]
        rows = (
            n for n in self.postgame.of(who).sets(On.TWO_DICE, "again", *words) if n not in used
        )
        return next((replace(task, because=(*task.because, name), dice=2) for name in rows), None)

    def _row(self, answer: Answer, who: int, outcome: Outcome) -> None:
        """A table's row, and whatever it leads to."""
        self._add(answer, who, outcome)
        job, mishap = answer.task.job, answer.task.mishap
        if outcome.choices:
            task = Task(Job.ATTRIBUTE, who, job, answer.total, mishap, answer.task.because)
            if picked := self._ask(task, lambda each: each.choice in outcome.choices):
                chosen = (Attribute(picked.choice),)
                self._add(picked, who, replace(outcome, choices=(), attributes=chosen))
        if outcome.doom:
            self._table(Task(Job.DOOM, who, mishap=mishap))
        if outcome.trap and (trap := self._ask(Task(Job.TRAP, who, mishap=mishap))):
            self._add(trap, who, Outcome())
            if trap.falls:
                self._table(Task(Job.CASUALTY, who, mishap=mishap))


def _true(words: Mapping[str, object]) -> list[str]:
    return [word for word, holds in words.items() if holds]
