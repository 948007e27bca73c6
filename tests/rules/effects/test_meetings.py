"""Rows that meet: a spell against a ward, a companion's fall, a fighter in the enemy's hands."""

from dataclasses import replace

import pytest

from bot.rules.noctvale import creatures, rows
from bot.rules.noctvale.attack import Gang
from bot.rules.noctvale.battle import chances, moves
from bot.rules.noctvale.defence import UNGUARDED
from bot.rules.noctvale.effects import Condition
from bot.rules.noctvale.health import Health
from tests.support.bouts import DOWNED, OUT, STUNNED, ann, battle, bob, loose, refusal
from tests.support.skirmish import ANN, ARMORY, BOB

HORN = "There's a Reason They Have a Horn"


def companion(kind, number, handler):
    return replace(creatures.made(rows.creature(kind), handler, number, kind), handler=handler.name)


def test_arcane_shield_stops_anothers_mishap_and_a_zone():
    field = loose(ann(1, "Arcane Shield"), ann(3, "Feast of Excess"), bob(2, "The Void"))
    field.cast(1, "Arcane Shield")
    field.cast(3, "Feast of Excess", 1, dice=(1, 1))
    field.cast(2, "The Void")
    for each in (1, 3):
        field.use(each, "The Void: touched")
    assert (field[1].health, field[3].health) == (Health(3), OUT)


def test_a_second_casters_spell_renews_the_first():
    field = battle(ann(1, "Feast of Excess"), ann(3, "Feast of Excess"), ann(5))
    for caster in (1, 3):
        field.activate(caster).cast(caster, "Feast of Excess", 5)
    assert field.next_round().activate(1)[5].health == Health(3)
    assert field.activate(3)[5].health == STUNNED


def test_an_area_spell_reaches_the_hidden_from_afar():
    field = loose(ann(1, "Holy Light", "Hellfire"), bob(2, conditions=(Condition.HIDDEN,)))
    assert "Hidden" in refusal(field.cast, 1, "Hellfire", 2, facts=("over 6 inches",))
    field.play(moves.Apply(field.cast(1, "Holy Light", 2, facts=("over 6 inches",)).id))
    assert not field[2].is_("Hidden")


@pytest.mark.parametrize(("spell", "target"), [("Raise Dead", 3), ("Hoarfrost", 2)])
def test_a_spell_on_a_body_or_the_ground_cannot_stray(spell, target):
    field = battle(ann(1, spell, "Hellfire"), ann(3), bob(2)).set(3, OUT).activate(1)
    assert "clustered" in field.asked(moves.Cast(1, (2,), spell=ARMORY["Hellfire"]))
    assert "clustered" not in field.asked(moves.Cast(1, (target,), spell=ARMORY[spell]))


def test_the_companion_of_a_downed_handler_has_one_free_move():
    field = battle(ann(1), companion("Hound", 3, ann(1)), bob(2)).set(1, DOWNED).activate(1)
    field.end()
    field.use(3, "Charge", 2)
    assert field.left == 1
    field.use(3, "Move")
    assert field.game.battle.acting is None


def test_a_charge_told_with_the_attack_gives_a_companion_no_second_action():
    field = battle(ann(1), companion("Hound", 3, ann(1)), bob(2)).set(1, DOWNED).activate(1)
    field.end()
    field.strike(3, 2, facts=("charged",))
    assert field.left == 0


@pytest.mark.parametrize("stage", [battle, loose])
def test_a_felled_companion_is_out_of_action(stage):
    field = stage(ann(1, "Vampire"), bob(2), companion("Hound", 4, bob(2))).set(1, 2)
    field.hit(1, 4, 1, free=True)
    assert (field[4].health, field[1].health) == (OUT, Health(3))


def test_a_fighter_can_escape_as_its_reaction():
    field = battle(ann(1, "Shortbow"), bob(2))
    field.hit(1, 2, 1)
    assert field.game.battle.acting.fighter_id == 2 and "escape" in field.offered()
    field.play(moves.ESCAPE)
    assert field.game.battle.escaped == (2,) and field.game.battle.acting.fighter_id == 1


def test_the_possessed_can_charge_their_own_side():
    field = battle(ann(1, "Possession"), bob(2), bob(4), automatic=[BOB])
    field.cast(1, "Possession", 2)
    field.activate(2).use(2, "Charge", 4)
    assert [each.id for each in field.told("effect.used")[0]["targets"]] == [4]


def test_a_possessed_unicorn_is_run_by_the_casters_player_and_never_escapes():
    field = battle(bob(2, "Possession"), scenario=HORN, automatic=[ANN])
    (unicorn,) = field.game.battle.neutral_ids
    field.activate(2).cast(2, "Possession", unicorn)
    while not field.game.battle.closing:
        field.step()
    assert (field.game.battle.runner(unicorn), field.left) == (BOB, 1)
    assert "escape" not in field.offered() and refusal(field.play, moves.ESCAPE)


def test_the_blinded_can_finish_only_the_stunned():
    field = battle(ann(1), bob(2), bob(4)).set(2, STUNNED).set(4, DOWNED).activate(1)
    field.set(1, conditions=(Condition.BLINDED,))
    assert "mercy" in field.offered() and "Blinded" in refusal(field.strike, 1, 4, mercy=True)
    field.play(moves.Apply(field.strike(1, 2, mercy=True).id))
    assert field[2].health == OUT


def test_a_swarm_gangs_up_with_a_red_die_by_either_route():
    field = loose(creatures.made(rows.creature("Bats"), ann(3), 1, "Bats"), bob(2))
    assert field.pool(1, 2, gang=Gang.RED) == field.pool(1, 2, "friend engaged") == (1, 6)


def test_the_odds_refuse_an_attack_that_is_barred():
    field = loose(ann(1, "Shortbow", "Feral Form"), bob(2))
    field.cast(1, "Feral Form")
    asked = field.game, field.blow(1, 2), field[2], UNGUARDED
    assert "Feral Form" in refusal(chances.of_attack, *asked)
