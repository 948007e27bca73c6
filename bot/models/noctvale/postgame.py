"""One retinue's steps after a battle, as they are stored."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from bot.models.noctvale.result import RESULT_LIFE
from bot.models.record import NOBODY, Id, Live, Name, stored
from bot.models.traits import GM_ONLY, Export, Records, Traits, only
from bot.models.waiting import Wait
from bot.rules.noctvale.postgame import Choices, State
from bot.rules.noctvale.postgame import state as rules


@stored(
    Traits(
        owners=("owner_id",),
        needs=("retinue_id",),
        secret=False,
        export=Export.WITH_CAMPAIGN,
        expires=RESULT_LIFE,
        guard=only(GM_ONLY),
        holds=(),
    )
)
@dataclass(frozen=True, slots=True, kw_only=True)
class PostGame(rules.PostGame, Live):
    """With no result, it is a freed captive's roll."""

    kind: Literal["post-game"] = "post-game"
    retinue_id: Id
    name: Name
    """The retinue's, as it was at the last step."""
    result_id: Id = NOBODY
    opponent_retinue_id: Id = NOBODY
    step: Annotated[int, Field(ge=0, le=2**31)] = 0
    """Rises with every change. Buttons carry it, so that none acts twice."""

    @property
    def title(self) -> str:
        return "The post-game"

    @property
    def shows(self) -> tuple[int, ...]:
        fighter_ids = (*(m.fighter_id for m in self.members), *(t.fighter_id for t in self.tasks))
        return () if self.finished else (self.retinue_id, *filter(None, fighter_ids))

    def waits(self, world: Records) -> Iterable[Wait]:
        if not self.finished:
            what = "Finish the post-game" if self.result_id else "Roll for the freed captive"
            yield Wait(self.owner_id, f"{what} of {self.name}")


@dataclass(frozen=True, slots=True)
class PostGameView:
    postgame: PostGame
    state: State
    choices: Choices


def unfinished(world: Records, retinue_id: int) -> PostGame | None:
    """The oldest that the retinue has yet to finish."""
    its = (each for each in world.all(PostGame) if each.retinue_id == retinue_id)
    return min((each for each in its if not each.finished), key=lambda p: p.id, default=None)


def of_result(world: Records, result_id: int) -> list[PostGame]:
    """Each side's, finished or not."""
    return [each for each in world.all(PostGame) if each.result_id == result_id]
