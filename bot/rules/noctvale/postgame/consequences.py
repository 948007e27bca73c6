"""Bringing the sheets and the ledger into line with a post-game's answers.

A move and a correction are the same thing here. The steps are walked before and after, and only
the difference is applied, so whatever is unchanged is left as later play has left it.
"""

from collections import Counter
from dataclasses import replace

from bot.errors import UserError
from bot.rules import limits
from bot.rules.events import Event, event
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.captives import CAPTOR
from bot.rules.noctvale.effects import Effect
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.league import Outcome
from bot.rules.noctvale.postgame import keepsakes
from bot.rules.noctvale.postgame.state import (
    SUMMONED,
    TABLES,
    Answer,
    Job,
    Part,
    Played,
    PostGame,
    State,
    Task,
)
from bot.rules.noctvale.postgame.steps import Steps
from bot.rules.noctvale.postgame.walk import Consequence
from bot.rules.noctvale.result import Loot
from bot.rules.noctvale.retinue import CORRECTED, MOST_STASHED, LedgerEntry

_PARTS = {
    **dict.fromkeys((Job.REWARD, Job.LOOT, Job.HORN), Part.REWARDS),
    **dict.fromkeys((Job.CAPTURE, Job.HOMECOMING), Part.CAPTIVES),
    **dict.fromkeys((Job.BINDING, Job.JOINS), Part.SUMMONS),
    **dict.fromkeys((Job.SPENT, Job.HEIRLOOM), Part.GEAR),
    **dict.fromkeys((Job.EXPERIENCE, Job.UNPAID), Part.EXPERIENCE),
    Job.SURVIVAL: Part.SURVIVAL,
}
_UNSAID = Job.HORN, Job.EXPERIENCE, Job.ATTRIBUTE, Job.UNPAID, Job.SPENT
"""Taking these back needs no line of its own."""


def settled(state: State, postgame: PostGame, *, correcting: bool = False) -> Played:
    """The state with this post-game in place of its own."""
    was, now = Steps(state.postgame), Steps(postgame)
    had, has = set(was.consequences), set(now.consequences)
    undone = [each for each in reversed(was.consequences) if each not in has]
    done = [each for each in now.consequences if each not in had]
    found = any(each.task == Task(Job.SURVIVAL) for each in had)
    late = correcting or found or bool(state.postgame.answer(Job.ECONOMY))
    work = _Work(replace(state, postgame=replace(postgame, tasks=tuple(now.tasks))), correcting)
    for each in sorted(undone, key=lambda each: not each.outcome.slain):
        work.undo(each)
    work.bench(was.missing, now.missing)
    for each in sorted(done, key=lambda each: each.outcome.slain):
        work.do(each, late=late)
    if late:
        work.repay(*([each.gain for each in some] for some in (undone, done)))
    return work.state, work.events


def amounts(gain: Loot) -> Event:
    return event("postgame.amounts", crowns=gain.crowns, relics=gain.relics, items=gain.items)


def sold(sale: LedgerEntry) -> Event:
    fetched = event("postgame.amounts", crowns=sale.crowns, relics=sale.relics)
    return event("postgame.paid", cause=cause(Answer(Task(Job.SALE))), amounts=fetched)


def cause(answer: Answer, name: str = "") -> Event:
    """The step, with its dice."""
    task, faces = answer.task, answer.faces
    step = event(
        "postgame.step", job=task.job, name=name, total=answer.total, rolled=faces, real=answer.real
    )
    named = (each for each in task.because if not any(by.startswith(each) for by in answer.by))
    rows = [*answer.by, *dict.fromkeys(named)]
    return event("postgame.by", step=step, rows=rows) if rows else step


class _Work:
    def __init__(self, state: State, correcting: bool) -> None:
        self.state, self.correcting = state, correcting
        self.events: list[Event] = []

    def do(self, it: Consequence, *, late: bool) -> None:
        fighter, job = self.state.fighters.get(it.fighter_id), it.task.job
        if it.unknown or (it.fighter_id and not fighter):
            return
        if not fighter:
            self._pay(it, late=late)
        elif job in (Job.HORN, Job.EXPERIENCE):
            self.state = self.state.having(fighter.earning(it.outcome.xp))
            gain = {"who": fighter, "xp": it.outcome.xp}
            horn = event("postgame.awarded", cause=cause(it.answer), **gain)
            told = horn if job is Job.HORN else event("postgame.earned", **gain)
            self._report(it.task, told, quietly=self.correcting)
        elif job is Job.CAPTURE:
            self.state = self.state.having(replace(fighter, captor=CAPTOR))
            self._report(it.task, event("postgame.taken", who=fighter))
        elif job is Job.TRAP:
            sprung = event("postgame.trapped", hits=it.answer.total, falls=it.answer.falls)
            told = event("postgame.befell", who=fighter, cause=cause(it.answer), what=sprung)
            self._report(it.task, told)
        elif job in TABLES and it.outcome == Outcome():
            again = event("postgame.again")
            told = event("postgame.befell", who=fighter, cause=cause(it.answer), what=again)
            self._report(it.task, told)
        elif job in (Job.SPENT, Job.HEIRLOOM, Job.BINDING, Job.JOINS, Job.UNPAID):
            self._by_a_row(it, fighter)
        else:
            self._befall(it, fighter)

    def undo(self, it: Consequence) -> None:
        postgame, outcome = self.state.postgame, it.outcome
        lines = tuple(each for each in postgame.lines if each.task != it.task)
        self.state = replace(self.state, postgame=replace(postgame, lines=lines))
        if outcome.slain and it.fighter_id not in self.state.fighters:
            self._revive(it)
        fighter = self.state.fighters.get(it.fighter_id)
        step = cause(it.answer, outcome.name)
        if it.unknown:
            self.events.append(event("postgame.stands", who=fighter or "", step=step))
        elif fighter:
            self.state = self.state.having(self._without(it, fighter))
            if it.task.job not in _UNSAID:
                self.events.append(event("postgame.spared", who=fighter, step=step))

    def bench(self, was: set[int], now: set[int]) -> None:
        for fighter in filter(None, map(self.state.fighters.get, sorted(was ^ now))):
            if fighter.id in was and not fighter.misses:
                self._refuse(f"{fighter.name} has since missed the battle that it cost them")
            misses = max(1, fighter.misses) if fighter.id in now else max(0, fighter.misses - 1)
            self.state = self.state.having(replace(fighter, misses=misses))

    def repay(self, back: list[Loot], due: list[Loot]) -> None:
        """The ledger takes it where it would have been paid, before the sales that followed."""
        old, was, now = self.state.retinue, sum(back, Loot()), sum(due, Loot())
        if was == now:
            return
        new = old.corrected(
            self.state.postgame.id, now.crowns - was.crowns, now.relics - was.relics
        )
        gained = [*(Counter(now.items) - Counter(was.items)).elements()]
        lost, stash = [*(Counter(was.items) - Counter(now.items)).elements()], [*old.stash[::-1]]
        for item in lost:
            if item in stash:
                stash.remove(item)
            else:
                self._refuse(f"the “{item}” that {old.name} found is no longer in its stash")
        new = replace(new, stash=(*stash[::-1], *gained)[:MOST_STASHED])
        self.state = replace(self.state, retinue=new)
        self._report_the_sale_again()
        moved = {"crowns": new.crowns - old.crowns, "relics": new.relics - old.relics}
        if any(moved.values()) or gained or lost:
            told = event("postgame.amounts", items=gained, returned=lost, **moved)
            banked = event("postgame.banked", retinue=old, cause=CORRECTED, amounts=told)
            self.events.append(told if self.correcting else banked)

    def _report_the_sale_again(self) -> None:
        postgame = self.state.postgame
        if sale := self.state.retinue.sale_after(postgame.id):
            lines = tuple(
                replace(each, text=sold(sale)) if each.task == Task(Job.SALE) else each
                for each in postgame.lines
            )
            self.state = replace(self.state, postgame=replace(postgame, lines=lines))

    def _refuse(self, obstacle: str) -> None:
        """A roll that a correction left owing must go through, so only the correction refuses."""
        if self.correcting:
            raise UserError(f"That correction cannot be made, as {obstacle}.")

    def _report(self, task: Task, told: Event, *, quietly: bool = False) -> None:
        part = Part.SURVIVAL if task.mishap else _PARTS.get(task.table or task.job, Part.CASUALTIES)
        self.state = self.state.noting(part, told, task)
        self.events += [] if quietly else [told]

    def _pay(self, it: Consequence, *, late: bool) -> None:
        """Even an empty find goes in the ledger, where it marks the place for a correction."""
        state, gain, why = self.state, it.gain, cause(it.answer, it.outcome.name)
        found = amounts(gain) if gain != Loot() else it.outcome.name
        self._report(it.task, event("postgame.paid", cause=why, amounts=found), quietly=True)
        if not late:
            retinue = state.retinue.gaining(
                why, gain.crowns, gain.relics, gain.items, cause_id=state.postgame.id
            )
            self.state = replace(self.state, retinue=retinue)
            self.events.append(event("postgame.banked", retinue=retinue, cause=why, amounts=found))

    def _by_a_row(self, it: Consequence, old: Fighter) -> None:
        task, new, told = it.task, old, None
        if task.job is Job.SPENT:
            new = keepsakes.using_up(old, it.spent, self.state.postgame.of(old.id).tags)
            told = event("postgame.used-up", who=old, items=it.spent) if it.spent else None
        elif it.heirloom:
            new = keepsakes.inheriting(old, task.because[0], it.heirloom)
            told = event("postgame.inherited", who=old, weapon=it.heirloom.name, by=task.because)
        elif task.job is Job.JOINS:
            late = bool(self.state.postgame.answer(Job.ECONOMY))
            new = replace(old, tags=(), may_see_surgeon=late).fit()
            told = event("postgame.joins", who=old, bound=bool(task.because))
        elif task.job is Job.BINDING:
            what = event("postgame.bound", passed=it.answer.passed)
            told = event("postgame.befell", who=old, cause=cause(it.answer), what=what)
        else:
            told = event("postgame.unpaid", who=old, by=task.because)
        self.state = self.state.having(new)
        if told:
            self._report(task, told)

    def _befall(self, it: Consequence, old: Fighter) -> None:
        task, outcome, state = it.task, it.outcome, self.state
        new = old.after(replace(outcome, misses=False), doom=Job.DOOM in (task.job, task.table))
        self.state = state.having(replace(new, captor="") if task.job is Job.HOMECOMING else new)
        why = cause(it.answer, outcome.name)
        what = _row(replace(outcome, name="") if task.table else outcome, old, new)
        self._report(task, event("postgame.befell", who=old, cause=why, what=what))
        if outcome.slain:
            along = [each for each in state.fighters.values() if each.follows(old)]
            gone = {each.id: each for each in (old, *along)}
            how = event("postgame.killed", job=task.job, scenario=state.postgame.scenario)
            how = event("postgame.claimed", by=task.because) if task.job is Job.CLAIMED else how
            self.state = replace(
                self.state,
                retinue=state.retinue.burying(old, along, how),
                fighters={key: each for key, each in state.fighters.items() if key not in gone},
                slain=state.slain | gone,
            )

    def _revive(self, it: Consequence) -> None:
        state, answers = self.state, self.state.postgame.answers
        fighter = state.slain.get(it.fighter_id)
        if fighter is None:
            self._refuse("the sheet of a fighter who was Slain is no longer in the change log")
            return
        mourned = {each.fighter_id for each in state.retinue.dead}
        along = [f for f in state.slain.values() if f.follows(fighter) and f.id in mourned]
        since = answers[answers.index(it.answer) :] if it.answer in answers else answers
        if any(each.task.job is Job.ECONOMY for each in since):
            fighter = replace(fighter, may_see_surgeon=True)
        back = [replace(each, retinue=state.retinue.name) for each in (fighter, *along)]
        for each in state.roster:
            if any(each.name.casefold() == other.name.casefold() for other in back):
                self._refuse(f"another fighter is now called {each.name}, and must be renamed")
        self.state = replace(
            state.having(*back),
            retinue=state.retinue.reviving(back),
            slain={key: f for key, f in state.slain.items() if all(key != b.id for b in back)},
        )

    def _without(self, it: Consequence, fighter: Fighter) -> Fighter:
        """XP that was spent meanwhile becomes a debt."""
        outcome = it.outcome
        if it.task.job is Job.CAPTURE:
            if fighter.id in self.state.freed or not fighter.captor:
                self._refuse(f"{fighter.name} has since been ransomed, exchanged or released")
            return replace(fighter, captor="")
        if it.heirloom:
            return keepsakes.disinherited(fighter, it.task.because[0], it.heirloom)
        if it.task.job is Job.JOINS:
            called = self.state.postgame.of(fighter.id).tagged(SUMMONED)
            return replace(fighter, tags=(called,) if called else (), may_see_surgeon=False)
        for attribute in outcome.attributes:
            wanted = outcome.name, attribute
            injuries = [each for each in fighter.injuries if (each.name, each.attribute) == wanted]
            if outcome.passing:
                passing = Effect(attribute, outcome.amount, outcome.name)
                fighter = fighter.becoming(
                    effects=tuple(e for e in fighter.effects if e != passing)
                )
            elif injuries:
                fighter = fighter.cured(injuries[-1])
            else:
                self._refuse(f"{fighter.name} has since been cured of {outcome.name}")
        return replace(fighter, xp=max(-limits.XP, fighter.xp - outcome.xp))


def _row(outcome: Outcome, old: Fighter, new: Fighter) -> Event:
    """With what really changed, as losses stop at 1 and XP at 0."""

    def moved(attribute: Attribute) -> Event:
        by = new.base[attribute] + new.net(attribute) - old.base[attribute] - old.net(attribute)
        return event("postgame.shifted", attribute=attribute, by=by)

    flags = [
        each for each in ("passing", "misses", "fear", "doom", "trap") if getattr(outcome, each)
    ]
    return event(
        "postgame.row",
        name=outcome.name,
        shifts=[moved(each) for each in outcome.attributes],
        xp=new.xp - old.xp,
        flags=flags + ["harmless"] * (outcome == Outcome(outcome.name)),
    )
