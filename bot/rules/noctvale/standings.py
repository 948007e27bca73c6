"""A league's table: one line and one starting purse for each player, and their order."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Protocol, Self, TypeVar

from bot.errors import UserError
from bot.rules import limits
from bot.rules.events import Event, event
from bot.rules.fields import Bound, Id, Note, name_of
from bot.rules.noctvale import purchases
from bot.rules.noctvale.retinue import Balance, Retinue

R = TypeVar("R", bound=Retinue)

WIN, DRAW = 3, 1
_WITHDREW = "league.withdrew"


@dataclass(frozen=True, slots=True)
class Entry:
    """A player's place. It stays when their retinue leaves, so that others' results stand."""

    retinue_id: Id
    user_id: Id
    name: Note = field(default="", metadata=name_of("user_id"))
    """As it was last known. While the league runs, the retinue's own name is shown."""
    player: Note = field(default="", metadata=name_of("user_id"))
    left: bool = False
    worth: Annotated[int, Bound(ge=0, le=limits.CROWNS)] = 0
    """What its fighters cost when it left. To come back, it pays for what was added since."""
    purse: tuple[Balance, Balance] | None = None
    """The Crowns and Relics that it left with. An older release did not note them."""
    stashed: Annotated[int, Bound(ge=0, le=limits.CROWNS)] = 0
    """What the catalogue asks for the stash that it left with."""

    def leaving(self, retinue: Retinue, worth: int) -> Self:
        held = replace(self, purse=(retinue.crowns, retinue.relics), stashed=_stashed(retinue))
        return replace(held, name=retinue.name, left=True, worth=worth)


class Match(Protocol):
    @property
    def retinue_ids(self) -> tuple[int, int]: ...
    @property
    def winner(self) -> int | None: ...
    @property
    def felled(self) -> tuple[int, int]: ...


class Terms(Protocol):
    """A league, as far as joining it goes."""

    @property
    def id(self) -> int: ...
    @property
    def number(self) -> int: ...
    @property
    def crowns(self) -> int: ...


@dataclass(frozen=True, slots=True)
class Placing:
    """A line of the standings."""

    entry: Entry
    won: int
    drawn: int
    lost: int
    felled: int
    among_tied: int = 0
    """Its points from battles with those who are level with it on all else."""

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def points(self) -> int:
        return WIN * self.won + DRAW * self.drawn

    @property
    def score(self) -> tuple[int, int, int]:
        """What it is ranked by."""
        return self.points, self.felled, self.among_tied


def placing(entry: Entry, matches: Iterable[Match]) -> Placing:
    me = entry.retinue_id
    own = [(each, each.retinue_ids.index(me)) for each in matches if me in each.retinue_ids]
    won = sum(each.winner == side for each, side in own)
    drawn = sum(each.winner is None for each, _ in own)
    felled = sum(each.felled[side] for each, side in own)
    return Placing(entry, won, drawn, len(own) - won - drawn, felled)


def standings(entries: Iterable[Entry], matches: Sequence[Match]) -> list[Placing]:
    """Best first."""
    lines = [placing(entry, matches) for entry in entries]

    def untied(line: Placing) -> Placing:
        tied = {each.entry.retinue_id for each in lines if each.score == line.score}
        between = (each for each in matches if tied.issuperset(each.retinue_ids))
        return replace(line, among_tied=placing(line.entry, between).points)

    return sorted(map(untied, lines), key=lambda each: each.score, reverse=True)


def joining(
    league: Terms, retinue: R, cost: int, earlier: Placing | None, former: R | None
) -> list[R]:
    """The retinue with its purse, and then the player's former one if that gives its own back.

    `earlier` is the player's line if they have left, and `former` its retinue if that still exists.
    """
    if earlier is None:
        return [_starting(league, retinue, cost)]
    entry = earlier.entry
    same = retinue.id == entry.retinue_id
    unspent = league.crowns - entry.worth
    # A file with no ledger shows by its cost that it is the retinue that was deleted.
    copy = same or _has_joined(league, retinue) or (former is None and cost == entry.worth)
    if not (copy or earlier.played):  # the wrong retinue was entered
        if former is None:
            return [_starting(league, retinue, cost)]
        back = max(0, min(unspent, former.crowns))
        former = former.gaining(event(_WITHDREW, league=league.number), -back, cause_id=league.id)
        return [_starting(league, retinue, cost), former]
    crowns, relics = entry.purse or (unspent, 0)
    unstashed = max(0, entry.stashed - _stashed(retinue)) * same
    due = max(0, cost - entry.worth - unstashed)
    if former:
        due = max(0, due - max(0, crowns - former.crowns) * bool(entry.purse))  # paid as it bought
        crowns, relics = former.crowns, former.relics
    if due > max(0, crowns):
        raise UserError(
            f"A retinue that comes back pays for what it has added: {due:,} Crowns. "
            f"{retinue.name} has {crowns:,}."
        )
    what = event("league.rejoined", league=league.number)
    more = crowns - due - retinue.crowns, relics - retinue.relics
    retinue = replace(retinue, may_sell=retinue.may_sell and same)
    return [retinue.gaining(what, *more, cause_id=league.id)]


def _stashed(retinue: Retinue) -> int:
    return max(0, min(limits.CROWNS, purchases.listed_price(*retinue.stash)))


def _starting(league: Terms, retinue: R, cost: int) -> R:
    if cost > league.crowns:
        raise UserError(
            f"A retinue starts this league with {league.crowns:,} Crowns, and {retinue.name} "
            f"costs {cost:,}. Make it {cost - league.crowns:,} cheaper."
        )
    what = event("league.joined", league=league.number)
    return retinue.gaining(what, league.crowns - cost, cause_id=league.id)


def _has_joined(league: Terms, retinue: Retinue) -> bool:
    """The ledger travels in a file, so it says so even of a copy."""
    its = (each.what for each in reversed(retinue.history) if each.cause_id == league.id)
    last = next(its, None)
    return isinstance(last, Event) and last.code != _WITHDREW
