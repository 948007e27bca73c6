"""A battle's rules, one at a time."""

import pytest

from bot.errors import UserError
from bot.rules.dice import Replayed
from bot.rules.noctvale.attack import Order
from bot.rules.noctvale.battle import endings, history, moves, offers
from bot.rules.noctvale.defence import Guard
from bot.rules.noctvale.health import State
from tests.support.skirmish import ANN, ARMORY, BOB, challenge, fighter

HIT, MISS = 5, 1


class Table:
    def __init__(self, *fighters, automatic=()):
        self.game, self.steps = challenge(fighters, automatic), []
        self.play(moves.BEGIN, 6, 6, 1, 1)

    def play(self, move, *faces, rest=MISS):
        played = history.play(self.game, move, Replayed([*faces, *[rest] * 40]), by=ANN)
        self.game, self.steps = played.game, self.steps + played.steps

    def strike(self, by, target, hits, **order):
        """So many dice hit, and no block succeeds. Returns the attack's id."""
        weapon = self.game.fighters[by].weapon_in_hand
        self.play(moves.Strike(by, (target,), weapon=weapon, order=Order(**order)), *[HIT] * hits)
        key = max(self.game.attacks)
        for move in (moves.Defend(key), moves.Apply(key)):
            if move in offers.legal(self.game):
                self.play(move)
        return key

    def block_more(self, key, red):
        self.play(moves.Reopen(key))
        self.play(moves.Defend(key, Guard(red=red)), rest=6)
        since = history.since_applied(self.steps, key)
        played = history.correct(self.game, since, moves.Apply(key))
        self.game, self.steps = played.game, self.steps[: -len(since)] + played.steps


def test_a_stun_that_is_corrected_leaves_no_trace():
    table = Table(
        fighter(1, ANN, "Sword"),
        fighter(2, BOB, name="Grukk"),
        fighter(3, BOB, handler="Grukk"),
        fighter(4, BOB),
    )
    key = table.strike(1, 2, 4)
    assert table.game.fighters[2].state is State.STUNNED and table.game.battle.escaped == (3,)
    table.block_more(key, 3)
    battle = table.game.battle
    assert table.game.fighters[2].state is State.ACTIVE
    assert battle.escaped == battle.risen == battle.falls == ()
    table.play(moves.END_ACTIVATION)
    table.play(moves.Activate(2))
    assert table.game.battle.activation.left == 2


def test_a_fall_that_never_stood_is_in_no_result():
    table = Table(fighter(1, ANN, "Sword"), fighter(2, BOB))
    table.strike(1, 2, 4)
    key = table.strike(1, 2, 1)
    assert endings.result(table.game).falls
    table.block_more(key, 3)
    assert table.game.battle.live and not endings.result(table.game).falls


def test_a_correction_names_the_later_move_in_its_way():
    table = Table(fighter(1, ANN, "Sword"), fighter(2, BOB), fighter(3, BOB, name="Bea"))
    key = table.strike(1, 2, 4)
    table.play(moves.END_ACTIVATION)
    table.play(moves.Help(3, (2,)), 2)
    with pytest.raises(UserError, match="Bea's help could not have gone as it did"):
        table.block_more(key, 3)


def test_aiming_takes_both_actions():
    table = Table(fighter(1, ANN, "Longbow"), fighter(2, BOB))
    table.strike(1, 2, 0, aim=True)
    table.play(moves.DECLINE)
    assert table.game.battle.activation is None and table.game.to_act() == 1
    table = Table(fighter(1, ANN, "Longbow"), fighter(2, BOB))
    table.strike(1, 2, 0)
    table.play(moves.DECLINE)
    with pytest.raises(UserError, match="both actions"):
        table.strike(1, 2, 0, aim=True)


def test_the_summoned_and_companions_count_toward_no_rout():
    own = [fighter(1, ANN, "Sword"), fighter(2, BOB), fighter(3, BOB)]
    table = Table(*own)
    for number in (4, 5):
        table.game.fighters[number] = fighter(number, BOB)
        table.play(moves.Join(number))
    for number in (4, 5, 2):
        table.strike(1, number, 4, free=True)
    assert not table.game.routing(1), "one of its two is down"
    table.game.fighters[4] = fighter(4, BOB)
    table.game.fighters[5] = fighter(5, BOB)
    table.strike(1, 3, 4, free=True)
    assert table.game.routing(1), "both are, however many summoned stand"


@pytest.mark.parametrize(
    ("faces", "helped", "trap"), [((1, 1), 0, 1), ((1, 1), 1, 1), ((1, 2), 0, 0)]
)
def test_loot_springs_a_trap_on_the_lowest_rolls(faces, helped, trap):
    table = Table(fighter(1, ANN), fighter(2, BOB))
    table.play(moves.Search(1, helped=bool(helped)), *faces)
    assert len(table.game.battle.open_attacks) == trap


def test_a_move_is_taken_back_only_if_it_rolled_no_die():
    table = Table(fighter(1, ANN, "Sword"), fighter(2, BOB))
    table.play(moves.Activate(1))
    before = table.game
    table.play(moves.Brace(1))
    back = history.rewound(table.game, history.last_move(table.steps))
    assert (back.fighters, back.battle) == (before.fighters, before.battle)
    table.play(moves.Strike(1, (2,), weapon=ARMORY["Sword"]))
    assert not history.last_move(table.steps)
