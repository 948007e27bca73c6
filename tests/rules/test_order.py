"""The order of a Gloria Nocturna fight."""

from dataclasses import dataclass

from hypothesis import given
from hypothesis import strategies as st

from bot.rules.gloria import order
from bot.rules.gloria.order import DELAYED, Held, Initiative, Turn


@dataclass
class Seat:
    seat: int
    total: int
    held: Held | None = None

    def during(self, number):
        held = self.held and self.held.round == number
        return Initiative(self.held.total if held else self.total, self.seat)


@given(st.lists(st.integers(0, 6), min_size=1, max_size=5), st.data())
def test_whoever_delays_or_moves_up_everyone_ends_one_turn_a_round(totals, data):
    seats = [Seat(number, total) for number, total in enumerate(totals, 1)]
    turn, ended = min(order.turn_of(each, 1) for each in seats), []
    while turn.round < 4:
        one = seats[turn.place.seat - 1]
        move = data.draw(st.sampled_from(["end", "delay", "rise"]))
        if move == "rise" and not (one.held and one.held.round == turn.round):
            one.held = order.held_on_moving(turn, one, Initiative(one.total + 3, one.seat))
            one.total += 3
            assert order.settled(turn, seats) == turn
        if move == "delay" and order.may_delay(turn, seats):
            one.held = Held(turn.round, DELAYED)
        else:
            ended.append((turn.round, one.seat))
        turn = order.following(turn, seats)
    assert sorted(ended) == [(number, each.seat) for number in (1, 2, 3) for each in seats]


def test_a_foe_is_defeated_at_its_limit_and_never_without_one():
    assert [order.is_defeated(harm, 2) for harm in (1, 2, 3)] == [False, True, True]
    assert not order.is_defeated(9999, None)


def test_a_hidden_place_is_due_once_even_across_the_end_of_a_round():
    last, first = Turn(1, Initiative(5, 1)), Turn(2, Initiative(10, 2))
    due = [order.comes_between(Initiative(total), last, first) for total in (11, 10, 6, 5)]
    assert due == [True, False, False, True]
