"""Rows at their edges: zones, second copies, and rolls that are not checks."""

import pytest

from bot.rules.noctvale import rows
from bot.rules.noctvale.attack import Stage, Void
from bot.rules.noctvale.battle import chances, moves
from bot.rules.noctvale.defence import UNGUARDED
from bot.rules.noctvale.effects import Tie
from bot.rules.noctvale.health import Health
from tests.support.bouts import DOWNED, STUNNED, ann, battle, bob, loose, refusal
from tests.support.skirmish import ARMORY


def zone(spell, *dice):
    field = battle(ann(1, spell), bob(2)).activate(1)
    field.cast(1, spell, dice=(6, 6, *dice))
    field.end()
    return field


@pytest.mark.parametrize(
    ("spell", "dice", "on_activating"),
    [
        ("The Void", [2], True),
        ("Bone Circle", [], True),
        ("Hoarfrost", [], False),
        ("Cursed Ground", [], False),
    ],
)
def test_a_zone_reminds_those_it_could_catch_while_it_lasts(spell, dice, on_activating):
    field = zone(spell, *dice)
    assert field.activate(2).reminders == [spell] * on_activating
    field.use(2, "Interact")
    assert field.reminders == []
    field.use(2, "Move")
    assert field.reminders == [spell]
    field.activate(1).use(1, "Move")
    assert field.reminders == []


def test_one_that_has_felt_the_void_is_not_reminded_again():
    field = zone("The Void", 6).activate(2)
    field.use(2, "The Void: pull", dice=[6])
    field.use(2, "Move")
    assert field.reminders == []


def test_cursed_ground_slows_whoever_is_in_it():
    field = zone("Cursed Ground")
    for way, movement in (("enter", 5), ("leave", 6), ("enter", 5)):
        field.use(2, f"Cursed Ground: {way}")
        assert field.values(2, "M") == [movement]
    assert field.activate(1).values(2, "M") == [6]
    assert refusal(field.use, 2, "Cursed Ground: enter")


def test_a_greater_mauler_may_take_skill_until_it_acts():
    def called():
        crystals, key = ["Summoning Crystal"] * 2, "Summon Daemon"
        field = battle(ann(1, key), ann(3, *crystals), ann(4, *crystals), bob(2)).activate(1)
        field.cast(1, key, 3, 4, dice=[6] * 4)
        return field, max(field.game.fighters)

    key = "Summon Daemon: Skill for Might"
    field, mauler = called()
    field.use(mauler, key)
    assert field.values(mauler, "Mt Sk W") == [4, 4, 5] and refusal(field.use, mauler, key)
    field, mauler = called()
    field.activate(mauler).use(mauler, "Move")
    assert field.values(mauler, "Mt Sk W") == [5, 3, 5] and refusal(field.use, mauler, key)


def test_a_second_copy_of_a_poison_is_on_another_weapon():
    def poisoned(*names, **more):
        arms = "Sword", "Mace", "Dagger"
        field, plain = loose(ann(1, *arms, *names, **more), bob(2)), loose(ann(1, *arms), bob(2))
        return [w for w in arms if field.pool(1, 2, weapon=w) != plain.pool(1, 2, weapon=w)]

    kiss = "Adder's Kiss"
    assert poisoned(kiss) == ["Sword"]
    assert poisoned(kiss, kiss) == ["Sword", "Mace"]
    assert poisoned(kiss, kiss, "Vitriol") == ["Sword", "Dagger"]
    assert poisoned(kiss, kiss, ties=(Tie(kiss, "Dagger"),)) == ["Sword", "Dagger"]


def test_rune_stones_reroll_a_primer_die_and_spell_effects_do_not():
    field = loose(ann(1, "Pistol", "Rune-stones", "Steady Weave"), bob(2))
    made = field.strike(1, 2, 4, 1)
    assert (made.stage, made.gate.faces) == (Stage.CASTING, (4, 1))
    made = field.invoke(made, 1, "Rune-stones", 6)
    assert made.works and made.dice and not field[1].carried("Rune-stones")
    assert field.strike(1, 2, 4, 1).stage is Stage.OVER


def test_blood_for_the_rite_serves_help_and_recover():
    for patient, move in ((4, moves.Help(1, (4,))), (1, moves.Recover(1))):
        field = loose(ann(1, "Blood for the Rite"), ann(3), ann(4)).set(patient, DOWNED)
        field.use(1, "Blood for the Rite", 3)
        field.play(move, 1, 6)
        assert field[patient].health == Health(1) and not field[1].tagged("rite")


def test_help_with_no_helper_named_is_that_of_a_plain_friend():
    def helped(name, helper_id):
        field = loose(ann(1, name), ann(3)).set(1, STUNNED)
        field.play(moves.Help(helper_id, (1,)), 3)
        return field[1].health

    assert helped("Hard to Kill", 0) == DOWNED
    for name in filter(rows.borne, rows.ROWS):
        assert helped(name, 0) == helped(name, 3), name


def test_the_rite_is_not_wasted_on_a_check_with_no_roll():
    field = loose(ann(1, "Blood for the Rite", "Fearless"), ann(3))
    field.use(1, "Blood for the Rite", 3)
    assert field.check(1, "Sa", facts=("fear",)) and field[1].tagged("rite")


def test_unwavering_resolve_spares_a_friend_the_insanity_that_awaits_it():
    field = battle(ann(1, "Unwavering Resolve"), ann(3), bob(2, "Faceless Horror"))
    field.activate(2).use(2, "Charge", 3)
    assert field[3].tagged("insane")
    field.activate(1).cast(1, "Unwavering Resolve", 3)
    field.activate(3)
    assert not field.told("roll.effect") and not field[3].tagged("insane")


def test_a_ward_stops_telekinesis():
    for face, stopped in ((5, True), (4, False)):
        field = loose(ann(1, "Telekinesis"), bob(2, "Warded"))
        made = field.play(moves.Apply(field.cast(1, "Telekinesis", 2).id), face)
        assert (made.dropped is Void.NO_EFFECT, not field.reminders) == (stopped, stopped)


def test_a_friends_telekinesis_is_not_warded_off():
    field = loose(ann(1, "Telekinesis"), ann(3, "Warded", "Reflection"))
    field.cast(1, "Telekinesis", 3)
    assert not field.told("roll.resist") and field.reminders == ["Telekinesis"] * 2


def test_one_that_cannot_shoot_throws_no_smoke():
    field = loose(ann(1, "Feral Form"), ann(3, "Smoke Bomb"))
    field.cast(1, "Feral Form", 3)
    assert "Feral Form" in refusal(field.use, 3, "Smoke Bomb: throw")


@pytest.mark.parametrize(
    ("spell", "mishap", "strays"),
    [("Fireball", True, True), ("Slow", True, False), ("Hellfire", False, False)],
)
def test_the_odds_say_what_a_failed_cast_still_does(spell, mishap, strays):
    field, cast = loose(ann(1, spell), bob(2)), moves.Cast(1, (2,), spell=ARMORY[spell])
    effects = chances.of_attack(field.game, cast, field[2], UNGUARDED)[1].effects
    assert (effects.mishap, effects.strays) == (mishap, strays)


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
