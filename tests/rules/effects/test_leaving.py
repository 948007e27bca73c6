"""Rows on those who Escape, flee or die, and on activations that come out of turn."""

from dataclasses import replace

import pytest

from bot.rules.noctvale import creatures
from bot.rules.noctvale.battle import endings, moves, scenarios, uses
from bot.rules.noctvale.health import Health, State
from bot.rules.noctvale.result import Ending
from bot.rules.noctvale.rows import ROWS
from tests.support.bouts import OUT, STUNNED, ann, battle, bob
from tests.support.skirmish import ANN, BOB

AUTOMATIC = ANN, BOB
HORN, FOREST = "There's a Reason They Have a Horn", "The Forest Creeps Ever Onward"


def rule(field, number, health):
    field.play(moves.Edit(field[number], replace(field[number], health=health)))


def with_hound():
    handler = ann(1, "Raise Dead")
    hound = replace(creatures.made(ROWS["Hound"], handler, 5, "Rex"), handler=handler.name)
    return battle(handler, hound, bob(3))


def test_what_a_fighter_keeps_up_ends_when_it_escapes():
    field = battle(ann(1, "Nightmare Visage"), ann(2), bob(3)).activate(1)
    field.cast(1, "Nightmare Visage", 2)
    assert field[2].has("Fear")
    field.play(moves.ESCAPE)
    assert not field[2].has("Fear")

    field = battle(ann(1, "Instrument"), ann(2), bob(3)).activate(1)
    field.use(1, "Instrument", 2)
    assert field[2].tagged("marching")
    field.play(moves.ESCAPE)
    assert not field[2].tagged("marching")


def test_a_feast_does_not_stun_one_who_has_escaped():
    field = battle(ann(1, "Feast of Excess"), ann(2), bob(3)).activate(1)
    field.cast(1, "Feast of Excess", 2)
    field.activate(2).play(moves.ESCAPE)
    assert field.activate(1)[2].state is State.ACTIVE


def test_a_zone_runs_out_though_its_caster_has_escaped():
    field = battle(ann(1, "The Void"), bob(3)).activate(1)
    field.cast(1, "The Void", dice=(6, 6, 1))
    field.play(moves.ESCAPE)
    assert field.activate(3).reminders == ["The Void"]
    assert field.activate(11).reminders == []


def test_a_zone_outlasts_its_casters_raising():
    field = battle(ann(1, "The Void"), ann(2, "Raise Dead"), bob(3)).activate(1)
    field.cast(1, "The Void", dice=(6, 6, 6))
    rule(field.activate(2), 1, OUT)
    field.cast(2, "Raise Dead", 1, dice=(6, 6, 6))
    assert field[1].tagged("rift")


def test_a_companion_that_flees_is_out_of_action_and_leaves_no_body():
    field = with_hound()
    rule(field, 1, STUNNED)
    assert uses.targets(field.game, field[1], "own body") == []
    field.play(moves.End(Ending.CONCEDED, 1))
    (fate,) = (each for each in endings.result(field.game).fates if each.companion)
    assert (fate.state, fate.escaped) == (State.OUT, False)


def test_death_ends_what_was_cast_on_a_body():
    field = battle(ann(1, "Feast of Excess", "Raise Dead"), ann(2), bob(3)).activate(1)
    field.cast(1, "Feast of Excess", 2, dice=(1, 1))
    rule(field, 2, OUT)
    field.cast(1, "Raise Dead", 2, dice=(6, 6, 6))
    assert field[2].health == Health(1)


def test_the_raised_dead_do_not_count_as_escaping_the_forest():
    field = battle(ann(1, "Raise Dead"), ann(2), bob(3), scenario=FOREST).activate(1)
    rule(field, 2, OUT)
    field.cast(1, "Raise Dead", 2, dice=(6, 6, 6))
    field.activate(2).play(moves.ESCAPE)
    assert scenarios.score(field.game).escaped == (0, 0)


@pytest.mark.parametrize(("spell", "label"), [("Slow", "slowed"), ("Possession", "possessed")])
def test_a_spell_binds_the_unicorns_activation(spell, label):
    field = battle(ann(1, spell), bob(3), scenario=HORN, automatic=AUTOMATIC).activate(1)
    (unicorn,) = field.game.battle.neutral_ids
    field.cast(1, spell, unicorn)
    assert field[unicorn].tagged(label)
    while not field.game.battle.closing:
        field.step()
    assert (field.game.battle.acting.fighter_id, field.left) == (unicorn, 1)
    field.play(moves.DECLINE, *[6] * (spell == "Possession"))
    assert not field[unicorn].tagged(label)


def test_the_unicorn_can_check_against_fear():
    field = battle(ann(1), bob(3, "Fear"), scenario=HORN)
    while not field.game.battle.closing:
        field.step()
    assert "use:Fear" in field.offered()


def test_a_zone_reminds_a_summons_that_acts_at_once():
    field = battle(ann(1, "Bone Circle", "Stinging Swarm"), bob(3)).activate(1)
    field.cast(1, "Bone Circle")
    field.cast(1, "Stinging Swarm", dice=(6, 6, 6))
    assert "Bone Circle" in field.reminders
