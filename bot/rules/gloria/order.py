"""Who acts when in a fight, and how long a condition lasts."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import Protocol

DELAYED = -1000
"""The total of one who delays, which is below any other."""
_RANK = attrgetter("rank")


@dataclass(frozen=True, slots=True)
class Initiative:
    """A place in the order. Foes have no `seat`, so those with the same total act together."""

    total: int
    seat: int = 0

    @property
    def rank(self) -> tuple[int, bool, int]:
        """Highest first. Characters win ties against foes, and the earlier seat among them."""
        return -self.total, not self.seat, self.seat

    def during(self, _round: int, /) -> "Initiative":
        return self


class Placed(Protocol):
    """Whoever takes turns."""

    def during(self, round: int, /) -> Initiative: ...


@dataclass(frozen=True, slots=True)
class Held:
    """A total that stands in for the usual one, for one round."""

    round: int
    total: int


@dataclass(frozen=True, slots=True)
class Turn:
    round: int
    place: Initiative

    def __lt__(self, other: "Turn") -> bool:
        return (self.round, self.place.rank) < (other.round, other.place.rank)


def turn_of(one: Placed, round: int) -> Turn:
    return Turn(round, one.during(round))


def settled(turn: Turn, places: Iterable[Placed]) -> Turn:
    """The turn itself, or the next one if nobody is in its place any more."""
    places = list(places)
    if any(each.during(turn.round) == turn.place for each in places):
        return turn
    return min((each for each in _around(turn, places) if not each < turn), default=turn)


def following(turn: Turn, places: Iterable[Placed]) -> Turn:
    """The next turn. There must be somebody to take it."""
    places = list(places)
    if later := [each for each in _during(turn.round, places) if each.rank > turn.place.rank]:
        return Turn(turn.round, min(later, key=_RANK))
    return Turn(turn.round + 1, min(_during(turn.round + 1, places), key=_RANK))


def preceding(turn: Turn, places: Iterable[Placed]) -> Turn | None:
    """The turn before, unless this is the first."""
    places = list(places)
    if earlier := [each for each in _during(turn.round, places) if each.rank < turn.place.rank]:
        return Turn(turn.round, max(earlier, key=_RANK))
    if turn.round > 1 and places:
        return Turn(turn.round - 1, max(_during(turn.round - 1, places), key=_RANK))
    return None


def comes_between(one: Placed, after: Turn | None, until: Turn) -> bool:
    """Whether they have a turn after the first of these, and no later than the second."""
    return any((after is None or after < t) and not until < t for t in _around(until, [one]))


def may_delay(now: Turn, places: Iterable[Placed]) -> bool:
    """A character may, once a round, while somebody is still to act who would then go first."""
    last = Turn(now.round, Initiative(DELAYED, now.place.seat))
    return bool(now.place.seat) and any(now < turn_of(each, now.round) < last for each in places)


def held_on_moving(now: Turn | None, one: Placed, to: Initiative) -> Held | None:
    """A move that would cost someone this round's turn waits for the next round."""
    if now is None or turn_of(one, now.round) < now or not Turn(now.round, to) < now:
        return None
    return Held(now.round, one.during(now.round).total)


def is_defeated(harm: int, limit: int | None) -> bool:
    return limit is not None and harm >= limit


def last_round(now: Turn | None, bearer: Placed, rounds: int) -> int:
    """The round of the bearer's last turn under a condition. A turn under way does not count."""
    if now is None:
        return rounds
    return now.round + rounds - (now < turn_of(bearer, now.round))


def rounds_left(now: Turn | None, bearer: Placed, last: int, laid_for: int | None = None) -> int:
    """How many of the bearer's turns, up to that of round `last`, are yet to end.

    It is never more than the condition was `laid_for`, as the turn it was laid in does not count.
    """
    left = last if now is None else last - now.round + 1 - (turn_of(bearer, now.round) < now)
    return max(0, min(left, laid_for or left))


def _during(round: int, places: Iterable[Placed]) -> set[Initiative]:
    return {each.during(round) for each in places}


def _around(turn: Turn, places: Iterable[Placed]) -> list[Turn]:
    rounds = range(max(1, turn.round - 1), turn.round + 2)
    return [turn_of(place, number) for place in places for number in rounds]


Place = Initiative
"""Its released name."""
