"""What holds for every battle, tried on seeded random ones."""

import random
from dataclasses import replace
from itertools import islice

import pytest

from bot.errors import UserError
from bot.rules.dice import Replayed
from bot.rules.noctvale.attack import Stage
from bot.rules.noctvale.battle import endings, engine, history, moves, offers
from bot.rules.noctvale.defence import Guard
from bot.rules.noctvale.gear import UNARMED
from bot.rules.noctvale.rows import USES
from tests.support.skirmish import Seeded, fought

SEEDS = range(14)
LONGEST = 2000


@pytest.fixture(scope="module")
def battles():
    return [list(islice(fought(seed), LONGEST)) for seed in SEEDS]


def applies(game, move):
    try:
        engine.apply(game, move, Seeded(0))
    except UserError:
        return False
    return True


def thinkable(game):
    """Moves in their plainest form, whether or not they are legal."""
    yield from (moves.BEGIN, moves.PASS, moves.ESCAPE, moves.END_ACTIVATION)
    yield from (moves.DECLINE, moves.NEXT_ROUND)
    for one in game.fighters.values():
        yield from (kind(one.id) for kind in (moves.Activate, moves.Brace, moves.Recover))
        yield moves.Search(one.id)
        yield from (moves.Use(one.id, key=key) for key, rule in USES.items() if rule.cost)
        for ids in ((other,) for other in game.fighters):
            yield from (moves.Help(one.id, ids), moves.Hurl(one.id, ids))
            yield from (moves.Strike(one.id, ids, weapon=each) for each in (*one.armed, UNARMED))
            yield from (moves.Cast(one.id, ids, spell=each) for each in one.spells)
    for key in list(game.attacks)[-3:]:
        yield from (kind(key) for kind in (moves.Defend, moves.Apply, moves.Drop, moves.Catch))
        yield from (moves.Cleave(key, (other,)) for other in game.fighters)


def position(game):
    """All that later play depends on."""
    return game.fighters, game.battle


def test_every_battle_ends_with_a_result(battles):
    for battle in battles:
        game = battle[-1][1].game
        assert game.battle.over and not offers.legal(game)
        assert len(endings.result(game).fates) == len(game.fighters)


def test_every_offered_move_applies_and_no_other(battles):
    for battle in battles:
        for game, _ in battle[1::7]:
            legal = offers.legal(game)
            assert [move for move in legal if not applies(game, move)] == []
            assert [m for m in thinkable(game) if m not in legal and applies(game, m)] == []


def test_replay_gives_the_same_state_and_rewinding_the_first(battles):
    for battle in battles:
        start, end = battle[0][0], battle[-1][1].game
        steps = [step for _, played in battle for step in played.steps]
        assert history.replay(start, steps) == end
        assert position(history.rewound(end, steps)) == position(start)


def second_thoughts(battles):
    """Games in which an attack was applied a few moves ago, with the steps since."""
    chance = random.Random(1)
    for battle in battles:
        steps = []
        for _, played in battle:
            steps += played.steps
            applied = [s.move.attack_id for s in steps[-6:] if isinstance(s.move, moves.Apply)]
            game = played.game
            if applied and applies(game, moves.Reopen(key := chance.choice(applied))):
                yield game, key, history.since_applied(steps, key)


def corrected(game, steps, key, red, dice):
    for move in (moves.Reopen(key), moves.Defend(key, Guard(red=red))):
        played = history.play(game, move, dice)
        game, steps = played.game, [*steps, *played.steps]
    return history.correct(game, steps, moves.Apply(key))


def test_a_corrected_game_is_the_one_played_right_and_the_reverse_restores_it(battles):
    changed = refused = 0
    for game, key, steps in second_thoughts(battles):
        try:
            right = history.Played(history.rewound(game, steps))
            right.game = engine.apply(
                right.game, moves.Defend(key, Guard(red=2)), Replayed([6, 6])
            )[0]
            right.game = replace(right.game, next_id=steps[0].id)
            right.make(steps[0].move, Replayed(steps[0].faces))
            for step in steps[1:]:
                if step.move != moves.DECLINE or history.still_earned(right.game, step):
                    right.repeat(step)
        except UserError:
            refused += 1
            with pytest.raises(UserError, match="would change later play"):
                corrected(game, steps, key, 2, Replayed([6, 6]))
            continue
        new = corrected(game, steps, key, 2, Replayed([6, 6]))
        assert position(new.game) == position(right.game)
        assert new.game.attacks[key].stage is Stage.OVER
        changed += position(new.game) != position(game)
        if len(new.steps) == len(steps):
            back = corrected(new.game, new.steps, key, -2, Replayed([]))
            assert position(back.game) == position(game)
    assert changed > 20 and refused


def test_keeping_the_first_result_changes_nothing(battles):
    for game, key, steps in second_thoughts(battles[:4]):
        played = history.play(game, moves.Reopen(key), Replayed([]))
        kept = history.correct(played.game, [*steps, *played.steps], None).game
        assert replace(kept, next_id=game.next_id) == game
