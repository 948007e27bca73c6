"""The screens of `/play`. Each is drawn afresh for its reader, with only what they can do."""

from collections.abc import Awaitable, Callable, Coroutine, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, TypeVar, cast
from zlib import crc32

from bot.cards.actions import OUTDATED, Component, Row, Verb, button, menu, option
from bot.cards.card import Card
from bot.dispatch.jobs import Job, When, always
from bot.dispatch.request import Request
from bot.errors import Stale
from bot.models.game import Game
from bot.models.record import NOBODY, Record
from bot.services import sheets
from bot.services.scope import Scope

T = TypeVar("T")
Top = Callable[[Request], Awaitable[Card]]

SCREENS: dict[int, "Screen"] = {}
_OVER = "That is over, so nothing was done."


def nothing(scope: Scope) -> None:
    """For the `acts_on` of a screen whose jobs name all that they touch."""


def screen_id(key: str) -> int:
    return crc32(key.encode())


def showing(look: Callable[[Scope], T | Coroutine[Any, Any, T]], draw: Callable[[T], Card]) -> Top:
    """The top of a screen: what a service finds, as a card draws it."""

    async def top(request: Request) -> Card:
        return draw(cast("T", await request.run(look)))

    return top


@dataclass(frozen=True)
class Screen:
    key: str
    """Buttons hold it, so it never changes."""
    title: str
    about: str
    rows: Sequence[Sequence[Job | str]]
    """Jobs, and the keys of screens to link to. With those of `top`, four rows at most."""
    _: KW_ONLY
    top: Top | None = None
    """The state of play, in place of the title, and any controls of its own."""
    game: Game = Game.BOTH
    when: When = always
    listed: bool = True
    """Whether the menu at the foot of every screen has it. That holds 25."""
    acts_on: Callable[[Scope], Record | None] | None = None
    """What its jobs mean when they name nothing, if that is not the active sheet of its game."""

    def __post_init__(self) -> None:
        assert self.id not in SCREENS, f"Another screen has the id of {self.key}"
        SCREENS[self.id] = self

    @property
    def id(self) -> int:
        return screen_id(self.key)

    @property
    def jobs(self) -> Iterator[Job]:
        return (each for row in self.rows for each in row if isinstance(each, Job))

    def job(self, job_id: int) -> Job:
        for each in self.jobs:
            if each.id == job_id:
                return each
        raise Stale(OUTDATED)

    def is_open(self, scope: Scope) -> bool:
        return scope.game.meets(self.game) and bool(self.when(scope))

    def subject(self, scope: Scope) -> Record | None:
        """What its jobs act on now. Buttons hold the id, so that an old card acts on no other."""
        if self.acts_on:
            return self.acts_on(scope)
        kinds = (kind for kind in sheets.kinds() if kind.game is self.game)
        return next(filter(None, (sheets.chosen(scope, k, scope.user_id) for k in kinds)), None)

    def moved_on(self, scope: Scope, subject_id: int) -> Stale | None:
        """The refusal for a button or form that was drawn for another subject."""
        now = self.subject(scope)
        if subject_id == (now.id if now else NOBODY):
            return None
        if not self.acts_on:
            return Stale("You have switched to another sheet since then, so nothing was done.")
        return Stale(f"That was for an earlier {now.kind}. Nothing was done." if now else _OVER)

    async def draw(self, request: Request) -> Card:
        top = await self.top(request) if self.top else Card(f"**{self.title}**\n{self.about}")
        others = {each.key: each for each in await request.run(_open) if each is not self}
        subject = await request.run(self.subject)
        which = subject.id if subject else NOBODY
        rows = [*top.rows, *[await self._row(request, row, others, which) for row in self.rows]]
        listed = (option(s.title, s.id, s.about) for s in others.values() if s.listed)
        rows.append(menu("Go to…", listed, Verb.PICK_SCREEN))
        return replace(top, rows=[row for row in rows if row], private=True)

    async def _row(
        self,
        request: Request,
        row: Sequence[Job | str],
        others: dict[str, "Screen"],
        subject_id: int,
    ) -> Row:
        drawn: Row = []
        for each in row:
            if isinstance(each, Job):
                drawn += await self._control(request, each, subject_id)
            elif each in others:
                drawn.append(button(f"{others[each].title} ›", Verb.PLAY_SCREEN, others[each].id))
        return drawn

    async def _control(self, request: Request, job: Job, subject_id: int) -> list[Component]:
        if not await job.is_offered(request):
            return []
        numbers = self.id, job.id, subject_id
        first = await job.input(request, next(iter(job.asks))) if job.menu else None
        if first and first.choices:
            unpicked = (each | {"default": False} for each in first.choices)
            return menu(job.label, unpicked, Verb.PICK_FOR_JOB, *numbers)
        return [button(job.label, Verb.START_JOB, *numbers, style=job.style)]


def find(wanted_id: int) -> Screen:
    if wanted_id not in SCREENS:
        raise Stale(OUTDATED)
    return SCREENS[wanted_id]


def _open(scope: Scope) -> list[Screen]:
    """A game's own screens come before those that both share."""
    found = (each for each in SCREENS.values() if each.is_open(scope))
    return sorted(found, key=lambda each: list(Game).index(each.game))
