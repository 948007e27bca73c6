"""Rows at their edges: zones, second copies, and rolls that are not checks."""

from dataclasses import replace
from fractions import Fraction

import pytest

from bot.rules.noctvale import rows
from bot.rules.noctvale.attack import Stage, Void
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.battle import chances, moves
from bot.rules.noctvale.defence import UNGUARDED
from bot.rules.noctvale.effects import Effect, Lasts, Tie
from bot.rules.noctvale.health import Health
from bot.rules.noctvale.rows import STONES
from tests.support.bouts import DOWNED, STUNNED, ann, battle, bob, loose, refusal
from tests.support.skirmish import ARMORY, BOB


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


def test_only_their_bearers_player_spends_rune_stones():
    for ours, theirs, left in (((STONES,), (), 1), ((), (STONES,), 0)):
        field = battle(ann(1, "Venom"), bob(2, "Rune-stones"), automatic=[BOB]).activate(1)
        assert STONES not in field.asked(moves.Cast(1, (2,), spell=ARMORY["Venom"]))
        made = field.cast(1, "Venom", 2, facts=ours)
        assert made.is_open and made.questions == (STONES,)
        field.play(moves.Apply(made.id, facts=theirs))
        assert field[2].carried("Rune-stones") == left

    field = loose(ann(1, "Faceless Horror"), bob(2, "Rune-stones"))
    field.use(1, "Charge", 2, facts=(STONES,))
    assert field[2].carried("Rune-stones") == 1 and field[2].tagged("insane")


def test_a_ward_asks_for_what_bears_on_its_check():
    field = loose(ann(1, "Slow", "Witches"), bob(2, "Warded", "Rune-stones"))
    assert set(field.cast(1, "Slow", 2).questions) == {STONES, "near a Witch"}


@pytest.mark.parametrize(
    ("ours", "guard", "ward", "hits"),
    [("Zealots", "Rank", "Caster", 0), ("Silver", "Undead", "Leader", 8)],
)
def test_a_guard_is_hit_as_if_it_had_been_the_target(ours, guard, ward, hits):
    field = loose(ann(1, "Shortbow", ours), bob(2, ward), bob(3, "Guard", guard))
    made = field.strike(1, 2, *[4] * 8)
    assert made.hits.total == 8 - hits
    made = field.invoke(made, 3, "Guard")
    assert (made.target_id, made.hits.total, len(made.attack_remarks)) == (3, hits, bool(hits))


def test_a_guard_meets_no_die_that_was_for_the_quarry():
    field = loose(ann(1, "Shortbow", "Marked Quarry"), bob(2, "Leader"), bob(3, "Guard"))
    field.use(1, "Marked Quarry", 2)
    made = field.strike(1, 2)
    assert (len(made.dice.red), len(field.invoke(made, 3, "Guard").dice.red)) == (5, 4)


@pytest.mark.parametrize("named", [(), (2,)])
def test_a_charge_meets_a_faceless_horror_once_whether_or_not_it_named_it(named):
    field = battle(ann(1, "Sword"), bob(2, "Faceless Horror")).activate(1)
    field.use(1, "Charge", *named)
    checks = field.told("roll.resist")
    field.strike(1, 2)
    assert len(checks + field.told("roll.resist")) == 1 and field[1].tagged("insane")


def test_a_push_into_terrain_is_a_charge():
    field = loose(ann(1, "Sword", "Unstoppable Faith", "Line Breaker"), bob(2))
    assert field.pool(1, 2, "pushed into terrain") == (7, 4)


def test_a_gunslingers_second_shot_can_hit_a_friend_too():
    field = loose(ann(1, "Pistol", "Pistol", "Gunslinger"), ann(2), bob(3))
    field.strike(1, 3, 6, 6, *[2] * 9, 6, 6, facts=("friend at risk",))
    assert (field.newest().weapon, field.newest().hits.total) == ("Friendly fire", 9)


def test_witches_keep_their_turn_for_a_roll_that_it_changes():
    field = battle(ann(1, "Witches", "Venom"), bob(2), bob(3)).activate(2).set(3, DOWNED)
    for face in (4, 6):
        field.play(moves.Help(2, (3,), facts=("near a Witch",)), face)
    assert field[3].health == DOWNED


def test_an_icon_adds_to_a_staff_that_focuses_sanity():
    field = loose(ann(1, "Staff", "Hellfire"), ann(2, "Icon"), bob(3))
    pools = [field.cast(1, "Hellfire", 3, facts=each).pool for each in ((), ("near the Icon",))]
    assert [each.blue for each in pools] == [7, 8]


@pytest.mark.parametrize("source", ["Fear", "Ironbound"])
def test_fear_is_asked_for_as_an_enemy_activates_and_checked_once(source):
    field = battle(ann(1), ann(2, "Fearless"), bob(3, source))
    assert [field.asked(moves.Activate(each)) for each in (1, 2)] == [["in Fear"], []]
    field.activate(1, 1, facts=("in Fear",))
    assert field[1].tagged("afraid") and f"use:{source}" not in field.offered()


def test_bell_keepers_are_offered_a_body_as_it_falls():
    field = battle(ann(1), bob(2, "Bell-keepers"), bob(3, "Bell-keepers")).activate(1)
    field.set(2, STUNNED).play(moves.Apply(field.strike(1, 2, mercy=True).id))
    assert field.offered() == ["use:Bell-keepers", "decline"]


def test_in_a_battle_a_friends_spell_takes_no_enemy():
    field = battle(ann(1, "Feast of Excess"), bob(2)).activate(1)
    assert "is for a friend" in refusal(field.cast, 1, "Feast of Excess", 2)


def test_nobody_parries_or_shoves_a_fall():
    field = loose(ann(1, "Sword"))
    field.use(1, "Falling", height=2, dice=(6, 6))
    made = field.newest()
    assert not made.shove and not any(die.first for die in made.defence.all)


def test_outside_a_battle_reopening_buys_no_second_last_gasp():
    field = loose(ann(1, "Dagger"), bob(2, "Last Gasp"))
    made = field.invoke(field.land(1, 2, 3), 2, "Last Gasp", 2)
    field.play(moves.Reopen(made.id))
    field.play(moves.Apply(made.id))
    assert [each["faces"] for each in field.told("roll.resist")] == [(2,)]


def test_outside_a_battle_reopening_undoes_no_later_change():
    field = loose(ann(1, "Dagger", "Blight Extract"), bob(2))
    made = field.hit(1, 2, 1)
    assert "changed since" in refusal(field.set(2, affliction=3).play, moves.Reopen(made.id))
    field.set(2, affliction=1).play(moves.Reopen(made.id))
    assert field[2].affliction == 0


def test_a_guard_takes_no_die_from_a_pool_that_was_cut_to_the_cap():
    field = loose(ann(1, "Shortbow", "Marked Quarry"), bob(2, "Leader"), bob(3, "Guard"))
    field.use(1, "Marked Quarry", 2)
    made = field.strike(1, 2, extra_might=10)
    made = field.play(moves.Split(made.id, made.pool.splits[0].red))
    assert len(field.invoke(made, 3, "Guard").dice.all) == 15


def test_courtiers_entered_by_hand_lose_no_second_wound():
    by_hand = Effect(Attribute.WOUNDS, -1, "Courtiers", Lasts.ALWAYS)
    assert battle(ann(1, "Courtiers", effects=(by_hand,)), bob(2))[1].health == Health(2)


def test_a_bonus_entered_for_melee_leaves_the_rows_own_for_a_shot():
    by_hand = Effect(Attribute.CLOSE_COMBAT, 1, "Zealots")
    field = loose(ann(1, "Sling", "Sword", "Zealots", effects=(by_hand,)), bob(2, "Caster"))
    assert [field.plan(1, 2, weapon=each).to_hit for each in ("Sword", "Sling")] == [4, 4]


def test_a_craftsman_whose_sword_the_builder_bettered_adds_to_no_other_weapon():
    sword = ARMORY["Sword"]
    better = replace(sword, might=replace(sword.might, amount=sword.might.amount + 1))
    field = loose(ann(1, "Mace", "Skilled Craftsman"), bob(2))
    plain = field.pool(1, 2)
    field.set(1, ties=(Tie("Skilled Craftsman", "Mace", "Mt"),))
    assert field.pool(1, 2) != plain
    assert field.set(1, weapons=(ARMORY["Mace"], better)).pool(1, 2) == plain


def test_the_odds_of_a_rout_check_count_a_friend():
    move = moves.Check(1, Attribute.WILL, facts=("rout", "friend near"))
    assert chances.of_check(loose(ann(1)).game, move).chance == Fraction(1, 2)
