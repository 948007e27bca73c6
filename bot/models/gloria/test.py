"""A test as it is asked for, logged and shown."""

from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from typing import Literal

from bot.models.gloria.project import Project
from bot.models.gloria.scene import Borne, Modifiers, Target
from bot.models.passing import passing
from bot.models.pressed import Pressed as Pressed
from bot.models.visibility import Visibility
from bot.rules.events import Event, Named
from bot.rules.gloria.character import Trauma
from bot.rules.gloria.target import Modifier, Weight
from bot.rules.gloria.test import Outcome, Verdict


@dataclass(frozen=True, slots=True)
class Typed:
    """The options of `/roll`, before they are read."""

    test: str
    tn: int | None
    modifiers: str | None
    advantage: int
    disadvantage: int
    bonus: int
    note: str | None = None
    visibility: Visibility | None = None
    foe: str | None = None


@dataclass(frozen=True, slots=True)
class Ask:
    """What a roller asks for. `modifiers` move the TN, and `bonus` adds to the total."""

    test: str
    tn: int | None = None
    modifiers: Modifiers = ()
    bonus: int = 0
    note: Event | str = ""
    visibility: Visibility | None = None


@dataclass(frozen=True, slots=True)
class AsRolled:
    """The TN that a test was made against, kept once a GM has judged it by another."""

    target: Target | None
    set_aside: Target | None
    allowing: Borne


@dataclass(frozen=True, slots=True)
class Work:
    """How a project stood just before a roll for it, so that the roll can be judged again."""

    project: Project
    open_tn: int
    """The TN short of any hidden layer."""
    had_blueprint: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Test:
    """The working of a test, as the roll log keeps it."""

    kind: Literal["test"] = "test"
    outcome: Outcome
    parts: tuple[Modifier, ...]
    target: Target | None
    added: Modifiers = ()
    """The roller's own modifiers to the TN."""
    foe: Named | None = None
    """Whom it was aimed at, in a fight."""
    set_aside: Target | None = None
    """The GM's TN, when the roller gave another."""
    allowing: Borne = ()
    """What lay on the character, when there was no TN to put it on."""
    untrained: bool = False
    healable: tuple[Trauma, ...] = ()
    healed: bool = False
    ask: Ask | None = None
    """Set when the roll can be repeated."""
    attempt: int = 1
    claimed: Modifiers = ()
    """Those of `added` that came from the campaign's saved modifiers."""
    work: Work | None = None
    as_rolled: AsRolled | None = None
    unused: tuple[int, ...] = ()
    """The faces that fell, if the test was then judged to be Automatic."""

    @property
    def departure(self) -> int:
        """How far the roller moved the TN by modifiers of their own making."""
        return sum(each.amount for each in self.added) - sum(each.amount for each in self.claimed)

    @property
    def thrown(self) -> tuple[tuple[int, int], ...]:
        return tuple((12, face) for face in self.outcome.faces or self.unused)


@passing
class TestView:
    """A test as one audience may see it. What they may not see is None or empty."""

    _: KW_ONLY
    roll_id: int
    name: str
    label: str
    foe: str = ""
    note: Event | str
    visibility: Visibility
    verdict: Verdict | None
    divine: bool
    total: int | None
    faces: tuple[int, ...]
    parts: tuple[Modifier, ...]
    untrained: bool
    tn: int | None
    tn_hidden: bool
    target: Target | None
    added: tuple[Modifier, ...]
    allowing: tuple[Modifier, ...]
    departs: bool
    gm_tn: int | None
    margin: int | None
    chance: Fraction | None
    weight: Weight | None
    healable: tuple[Trauma, ...]
    healed: bool
    repeatable: bool
    attempt: int
    claimed: tuple[Modifier, ...] = ()
    judged: bool = False
    channel_id: int = 0
    portrait: tuple[int, str] | None = None
    """The sheet's id and its portrait's link."""


@dataclass(frozen=True, slots=True)
class Rolled:
    """What a roller is told. A blind roll has no `shown`; `for_gm` holds what `shown` hides."""

    name: str
    label: str
    shown: TestView | None
    for_gm: TestView | None = None
    announce_healing: bool = False
    """The roll is private, but the table still learns that Trauma was healed."""
    by_gm: bool = False


@dataclass(frozen=True, slots=True)
class TestOdds:
    name: str
    label: str
    parts: tuple[Modifier, ...]
    tn: int | None
    tn_hidden: bool
    chance: Fraction | None
    borne: tuple[Modifier, ...]
    by_tn: dict[int, Fraction]


@dataclass(frozen=True, slots=True)
class Healed:
    name: str
    wounds: tuple[Trauma, ...]
    secret: bool
