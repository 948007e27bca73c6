"""A battle between two retinues, as it is stored with its card and its latest moves."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from bot.models import limits
from bot.models.noctvale.result import Party, Result
from bot.models.record import NOBODY, Id, Live, Note, Record, stored
from bot.models.traits import (
    GM_ONLY,
    INCIDENTAL,
    UNTOLD,
    AtMost,
    Export,
    Records,
    Traits,
    World,
    only,
    owner_or_gm,
)
from bot.models.waiting import Wait
from bot.rules.events import Event
from bot.rules.noctvale.battle import facts, history, moves, offers, state
from bot.rules.noctvale.battle.moves import Move
from bot.rules.noctvale.battle.offers import Offer
from bot.rules.noctvale.fighter import Fighter

MOVES_KEPT = 60


@dataclass(frozen=True, slots=True)
class Repeat:
    """The attack that the activated fighter could make again."""

    attack_id: Id
    target_id: Id


def _overlaps(battle: "Battle", world: World) -> str | None:
    others = (each for each in world.all(Battle) if each.live and each.id != battle.id)
    playing = {player for each in others for player in each.player_ids}
    return "A new battle has begun." if battle.live and playing & {*battle.player_ids} else None


@stored(
    Traits(
        owners=("player_ids",),
        needs=("at_stake",),
        secret=False,
        export=Export.WITH_CAMPAIGN,
        expires=None,
        guard=owner_or_gm,
        holds=(_overlaps, AtMost(limits.BATTLES, "battles in a campaign")),
    )
)
@dataclass(frozen=True, slots=True, kw_only=True)
class Battle(state.Battle, Live):
    kind: Literal["battle"] = "battle"
    league_id: Id = NOBODY
    """The league that it counts for. A friendly battle has none."""
    result: Result | None = field(default=None, metadata=UNTOLD)
    """A copy, for the finished card."""
    step: int = 0
    """Rises with every move. Buttons carry it, so each acts once."""
    news: tuple[Event, ...] | Note = field(default=(), metadata=INCIDENTAL)
    """What the last move set off. Text is a sentence that an older release stored."""
    last: Event | None = field(default=None, metadata=INCIDENTAL)
    """The latest result, which its card repeats."""
    repeat: Repeat | None = field(default=None, metadata=INCIDENTAL)
    move_ids: tuple[Id, ...] = field(default=(), metadata=INCIDENTAL)
    """Its latest `PastMove`s, oldest first. One that `/undo` took back is gone."""
    last_mover_id: Id = field(default=NOBODY, metadata=INCIDENTAL)
    """Who can take the last move back, if anyone can."""

    @property
    def shows(self) -> tuple[int, ...]:
        """A finished card stays as it ended."""
        return self.fighter_ids if self.live else ()

    @property
    def uses(self) -> tuple[int, ...]:
        return self.attack_ids

    @property
    def at_stake(self) -> tuple[int, ...]:
        return self.sides[0].fighter_ids + self.sides[1].fighter_ids if self.live else ()

    @property
    def title(self) -> str:
        return "The battle"

    def waits(self, world: Records) -> Iterable[Wait]:
        if self.live and not self.open_attacks:
            yield Wait(self.player_ids[self.chooser], "Your turn in the battle")
        elif not (self.round or self.over):
            yield Wait(self.sides[1].user_id, f"Answer the challenge of {self.sides[0].retinue}")


@stored(
    Traits(
        owners=("player_ids",),
        needs=("fighter_ids",),
        secret=False,
        export=Export.WITH_CAMPAIGN,
        expires=limits.PENDING_LIFE,
        guard=only(GM_ONLY),
        holds=(),
    )
)
@dataclass(frozen=True, slots=True, kw_only=True)
class PastMove(history.Step, Record):
    """A move of a battle, kept so that it can be taken back, or played again in a correction."""

    resident: ClassVar[bool] = False

    kind: Literal["battle move"] = "battle move"
    move: Annotated[Move, Field(discriminator="kind")]

    @property
    def player_ids(self) -> tuple[int, ...]:
        return self.battle.player_ids if self.battle else ()

    @property
    def fighter_ids(self) -> tuple[int, ...]:
        return tuple(each.fighter_id for each in self.edits)


@stored(
    Traits(
        owners=("owner_id",),
        needs=(),
        secret=False,
        export=Export.WITH_CAMPAIGN,
        expires=None,
        guard=owner_or_gm,
        holds=(AtMost(1, "defence settings for one person", per="owner_id"),),
    )
)
@dataclass(frozen=True, slots=True, kw_only=True)
class AutomaticDefence(Record):
    """Its owner's fighters defend, and take their Wounds, without being asked."""

    kind: Literal["automatic defence"] = "automatic defence"

    @property
    def title(self) -> str:
        return "Automatic defence"


@dataclass(frozen=True, slots=True)
class Picks:
    """What is picked in the card's menus. The message holds it, and it is never stored."""

    move: str = ""
    extras: tuple[str, ...] = ()
    nearby: tuple[int, ...] = ()
    facts: tuple[str, ...] = ()
    targets: tuple[int, ...] = ()
    """Those that were ticked before a long menu was turned."""
    page: tuple[str, int] = ("", 0)
    """Which menu was turned, and where it now starts."""
    fighter_id: int = NOBODY
    """On the private card for what is done out of turn: whose uses it lists."""
    asking: Literal["", "escape", "loot", "target"] = ""


NO_PICKS = Picks()


@dataclass(frozen=True, kw_only=True)
class BattleView:
    battle: Battle
    game: state.Game
    parties: tuple[Party, Party]
    retinues: list[str]
    """Those that a challenged player can accept with."""
    result: Result | None
    aside: Fighter | None = None
    """With one, the offers are what that fighter may use out of turn."""
    own: Sequence[Fighter] = ()
    """Those whom the caller could pick for that."""

    @cached_property
    def offers(self) -> list[Offer]:
        return offers.any_time(self.game, self.aside) if self.aside else offers.offers(self.game)

    def offer(self, key: str) -> Offer | None:
        """The weapon, spell or action of that key. With none, whichever is picked beforehand."""
        keyed = {each.key: each for each in self.offers if each.key}
        if key or self.aside:
            return keyed.get(key)
        if not (now := self.battle.acting):  # an earned choice, which may have one offer
            return next((each for each in self.offers if each.key or each.targets), None)
        held = self.game.fighters[now.fighter_id].weapon_in_hand
        armed = (each for each in keyed.values() if isinstance(each.move, moves.Strike))
        return keyed.get(f"weapon:{held.name}") or next(armed, None)

    def facts(self, picks: Picks) -> list[str]:
        """Those worth asking, for what is picked or else for what one press would do."""
        game = self.game
        if offer := self.offer(picks.move):
            move = offers.taken(game, offer, (), picks.extras)
            return facts.asked(game, move, offer.targets) if offer.key else []
        bare = (each.move for each in self.offers if each.move.kind in ("activation", "recover"))
        return list(dict.fromkeys(fact for move in bare for fact in facts.asked(game, move)))

    @property
    def may_go_automatic(self) -> list[int]:
        """The players to offer auto-defence to: until each side has had its first activation."""
        battle = self.battle
        early = battle.round == 1 and len(battle.acted) < 2 and not battle.acting
        return [each for each in battle.player_ids if early and each not in self.game.automatic]

    @property
    def repeats(self) -> Fighter | None:
        """The target, if the acting fighter can make its last attack again."""
        battle = self.battle
        if self.aside or battle.earned or not battle.repeat:
            return None
        aimed = (each for each in self.offers if isinstance(each.move, moves.Strike | moves.Cast))
        targets = (target for each in aimed for target in each.targets)
        return next((each for each in targets if each.id == battle.repeat.target_id), None)


@dataclass(frozen=True, slots=True)
class Press:
    """A press on the card of a battle or its report: which, and as of which step."""

    battle_id: int
    step: int


def battle_of(world: Records, fighter_id: int) -> Battle | None:
    return next((battle for battle in world.all(Battle) if fighter_id in battle.shows), None)
