"""What a post-game asks next. It is worked out afresh, as fighters come and go in the meantime."""

from dataclasses import dataclass, field

from bot.rules.noctvale import defence, experience, league, surgeon
from bot.rules.noctvale.advances import Advancement
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.league import Outcome
from bot.rules.noctvale.postgame.state import SUMMONED, Job, State, Task
from bot.rules.noctvale.result import Loot
from bot.rules.noctvale.rows import On

_DICE = {Job.CASUALTY: 1, Job.COMPANION: 1, Job.DOOM: 2, Job.HOMECOMING: 2}
KEPT = "first", "second"


@dataclass(frozen=True, slots=True)
class Choices:
    """The legal moves. With any task after a battle, `AddReward` is one too."""

    task: Task | None = None
    """None once it is finished."""
    dice: int = 0
    """How many a `Roll` is of, if one is legal."""
    proceed: bool = False
    picks: tuple[int | str, ...] = ()
    aside: tuple[int, ...] = ()
    """`SetAside` takes any number of these."""
    advances: dict[int, dict[Advancement, int]] = field(default_factory=dict)
    """For `Buy`: what each fighter can afford, and its price."""


def legal(state: State) -> Choices:
    """The first task with something in it. If there is none, all that is left is to finish."""
    for task in state.postgame.tasks:
        choices = _choices(state, task)
        if choices.dice or choices.proceed or choices.picks:
            return choices
    return Choices() if state.postgame.finished else Choices(Task(Job.ADVANCE), proceed=True)


def trap_dice(fighter: Fighter) -> tuple[list[int], list[int]]:
    """The Df of each red die and each blue die, once the fighter has got over the battle."""
    return defence.dice(fighter.fit())[:2]


def binder(state: State, daemon_id: int) -> Fighter | None:
    """Its summoner; or, if it came for one of the Damned, the sanest Infernal Caster."""
    postgame = state.postgame
    called = postgame.of(daemon_id).tagged(SUMMONED)
    able = [f for f in state.veterans if not postgame.of(f.id).tagged("claimed")]
    if called and not postgame.of(called.by).tagged("claimed"):
        return next((each for each in able if each.id == called.by), None)
    casters = (each for each in able if each.is_("Caster") and each.is_("Infernal"))
    return max(casters, key=lambda each: each.fit().value(Attribute.SANITY), default=None)


def _choices(state: State, task: Task) -> Choices:
    postgame, retinue, present = state.postgame, state.retinue, state.fighters
    if task.fighter_id and task.fighter_id not in present:
        return Choices()
    if task.dice:
        return Choices(task, task.dice)
    match task.job:
        case Job.TALLY:
            return Choices(task, proceed=True, picks=tuple(map(str, range(1, task.times + 1))))
        case Job.CLAIM:
            return Choices(task, proceed=True, picks=("claimed",))
        case Job.BINDING:
            return Choices(task, dice=int(bool(binder(state, task.fighter_id))), proceed=True)
        case Job.SECOND_ROLL:
            first = postgame.answer(Job.SURVIVAL)
            return Choices(task, len(first.faces) if first else 0, proceed=True)
        case Job.KEEP:
            return Choices(task, picks=KEPT)
        case Job.MARKET:
            return Choices(task, dice=2, proceed=True)
        case Job.REWARD if postgame.prize.relics_die:
            return Choices(task, dice=1)
        case Job.REWARD:
            return Choices(task, proceed=(postgame.prize, postgame.loot) != (Outcome(), Loot()))
        case Job.HORN:
            bearers = tuple(each for each in postgame.horn_bearers if each in present)
            return Choices(task, proceed=bool(bearers), picks=bearers)
        case Job.ATTRIBUTE if task.fighter_id:
            return Choices(task, picks=task.row.choices)
        case Job.CASUALTY | Job.CAPTURE if task.fighter_id and not task.mishap:
            fallen = (t for t in postgame.tasks if t.job in (Job.CASUALTY, Job.CAPTURE))
            ids = tuple(t.fighter_id for t in fallen if t.fighter_id in present and not t.mishap)
            return Choices(task, _dice(state, task), task.job is Job.CAPTURE, aside=ids)
        case Job.LOCATION if postgame.won and postgame.place not in league.SURVIVAL:
            return Choices(task, picks=(*league.LOCATIONS, league.GENERIC))
        case Job.SURVIVAL:
            return _scavenging(state, task)
        case Job.SURVIVOR:
            return Choices(task, picks=tuple(f.id for f in state.veterans if not f.captor))
        case Job.TRAP if task.fighter_id:
            return Choices(task, sum(map(len, trap_dice(present[task.fighter_id]))))
        case Job.ECONOMY | Job.EXPERIENCE:
            return Choices(task, proceed=True)
        case Job.SALE if retinue.may_sell and retinue.relics > 0:
            counts = range(min(retinue.relics, league.MOST_SOLD), 0, -1)
            return Choices(task, proceed=True, picks=tuple(counts))
        case Job.ADVANCE:
            roster = state.roster
            able = {f.id: can for f in roster if (can := experience.affordable(f, roster))}
            return Choices(task, proceed=True, advances=able)
    return Choices(task, _dice(state, task) if task.fighter_id else 0)


def _dice(state: State, task: Task) -> int:
    highest = state.postgame.of(task.fighter_id).sets(On.CASUALTY, "highest")
    return _DICE.get(task.job, 0) + (task.job is Job.CASUALTY and bool(highest))


def _scavenging(state: State, task: Task) -> Choices:
    """An escort to the surgeon adds no die."""
    postgame = state.postgame
    standing = {each.fighter_id for each in postgame.members if each.active}
    active = [each.id for each in state.veterans if each.id in standing]
    patients = {each.id for each in state.roster if surgeon.treatable(each)}
    escorts = tuple(each for each in active if each in postgame.escort_ids or patients - {each})
    return Choices(task, 2 + len({*active} - {*postgame.escort_ids}), aside=escorts)
