"""Who acts when in a fight, and how long a condition lasts."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Initiative:
    """A place in the order. Foes have no `seat`, so those with the same total act together."""

    total: int
    seat: int = 0

    @property
    def rank(self) -> tuple[int, bool, int]:
        """Highest first. Characters win ties against foes, and the earlier seat among them."""
        return -self.total, not self.seat, self.seat


@dataclass(frozen=True, slots=True)
class Turn:
    round: int
    place: Initiative

    def __lt__(self, other: "Turn") -> bool:
        return (self.round, self.place.rank) < (other.round, other.place.rank)


def settled(turn: Turn, places: Iterable[Initiative]) -> Turn:
    """The turn itself, or the next one if nobody is in its place any more."""
    places = list(places)
    if turn.place in places:
        return turn
    return min((each for each in _around(turn, places) if not each < turn), default=turn)


def following(turn: Turn, places: Iterable[Initiative]) -> Turn:
    """The next turn. There must be somebody to take it."""
    return min(each for each in _around(turn, places) if turn < each)


def preceding(turn: Turn, places: Iterable[Initiative]) -> Turn | None:
    """The turn before, unless this is the first."""
    return max((each for each in _around(turn, places) if each < turn), default=None)


def last_round(now: Turn | None, bearer: Initiative, rounds: int) -> int:
    """The round of the bearer's last turn under a condition. A turn under way does not count."""
    if now is None:
        return rounds
    return now.round + rounds - (now < Turn(now.round, bearer))


def rounds_left(now: Turn | None, bearer: Initiative, last: int) -> int:
    """How many of the bearer's turns, up to that of round `last`, are yet to end."""
    if now is None:
        return last
    return max(0, last - now.round + 1 - (Turn(now.round, bearer) < now))


def _around(turn: Turn, places: Iterable[Initiative]) -> list[Turn]:
    rounds = range(max(1, turn.round - 1), turn.round + 2)
    return [Turn(number, place) for place in places for number in rounds]


Place = Initiative
"""Its released name."""
