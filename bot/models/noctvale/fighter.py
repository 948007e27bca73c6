"""A fighter's sheet."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import ClassVar, Literal, Self

from bot.models import limits
from bot.models.game import Game
from bot.models.noctvale import merging, permissions
from bot.models.noctvale.league import league_of
from bot.models.noctvale.retinue import retinue_of
from bot.models.record import Sheet, sheet_bounds, stored
from bot.models.traits import Export, Records, Traits, World
from bot.rules.noctvale import fighter as rules
from bot.rules.noctvale.purchases import GEAR


def _overhealed(fighter: "Fighter", world: World) -> str | None:
    return None if fighter == fighter.tidied() else f"{fighter.name} would have too many Wounds."


@stored(
    Traits(
        owners=("owner_id",),
        needs=(),
        secret=False,
        export=Export.WITH_CAMPAIGN,
        expires=None,
        guard=permissions.who_may_change,
        holds=(*sheet_bounds("fighters", limits.FIGHTERS_PER_PLAYER), _overhealed),
    )
)
@dataclass(frozen=True, slots=True, kw_only=True)
class Fighter(rules.Fighter, Sheet):
    game: ClassVar[Game] = Game.NOCTVALE

    kind: Literal["fighter"] = "fighter"

    @property
    def group(self) -> str:
        return self.retinue

    def regrouped(self, name: str) -> Self:
        return replace(self, retinue=name)

    @property
    def bonds(self) -> tuple[str, ...]:
        return ("captivity",) * bool(self.captor)

    def succeeding(
        self, stored: "Fighter", filed: "Fighter", given: Collection[str], world: Records
    ) -> "Fighter":
        """As a newer copy of `stored`. A file that is silent on play leaves that part alone."""
        new = merging.with_sources(stored, self)
        if not world.get(Fighter, stored.id):  # deleting a captive does not free it
            return replace(new, captor=self.captor or stored.captor)
        retinue = retinue_of(world, self.owner_id, self.retinue)
        if merging.WHOLE_ROSTER in given and retinue and league_of(world, retinue.id):
            new = replace(new, **{part: getattr(filed, part) for part in GEAR})
        new = merging.carried_over(stored, new, given)
        return new if "health" in given else merging.as_played(stored, new, given)
