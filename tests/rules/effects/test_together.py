"""What holds across rows: reminders, facts, the order of damage, and counting once."""

import pytest

from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.battle import moves
from bot.rules.noctvale.defence import Guard
from bot.rules.noctvale.effects import PLAIN, Condition, Effect
from bot.rules.noctvale.health import Health
from bot.rules.noctvale.rows import ROWS, Group
from tests.support.bouts import DOWNED, STUNNED, ann, battle, bob, loose, refusal
from tests.support.skirmish import ARMORY, FEATS, GEAR, TRADITIONS


def use(key, *targets):
    return moves.Use(1, targets, key=key)


def strike(weapon="Sword"):
    return moves.Strike(1, (2,), weapon=ARMORY[weapon])


def fell_a_friend(field):
    field.hit(2, 3, 3, free=True)


HELLFIRE = moves.Cast(1, (2,), spell=ARMORY["Hellfire"])
REMINDERS = {
    "To Me, Brothers!": lambda field: field.play(moves.Brace(1)),
    "Rally to Aid": fell_a_friend,
    "Helping Hand": fell_a_friend,
    "Paladins": fell_a_friend,
    "Infiltrate": lambda _: None,
    "Conduit": lambda field: field.cast(3, "Hellfire", 2),
    "In the Shadow of the Elders": lambda field: field.play(use("Hide")),
    "Sure Footed": lambda field: field.play(use("Scramble")),
    "Fly": lambda field: field.play(use("Move")),
    "Climbing Rope": lambda field: field.play(use("Climb")),
    "Reach": lambda field: field.play(use("Charge")),
}


@pytest.mark.parametrize("name", REMINDERS)
def test_a_reminder_comes_at_its_moment_and_at_no_other(name):
    for moment in REMINDERS.values():
        field = battle(ann(1, "Spear" if name == "Reach" else name), ann(3, "Hellfire"), bob(2))
        moment(field)
        assert field.reminders == [name] * (moment is REMINDERS[name])


def test_those_are_all_the_reminders_outside_spells_and_creatures():
    rows = (r for r in ROWS.values() if r.group not in (Group.SPELLS, Group.CREATURES))
    acting = {row.name for row in rows if row.grade == "C" and row.rules}
    assert acting == {*REMINDERS, "Alchemists"}  # theirs is read by the Shadow Market


@pytest.mark.parametrize(
    ("ours", "friends", "theirs", "move", "facts"),
    [
        ([], [], [], strike(), []),
        (["Line Breaker"], [], [], strike(), ["charged"]),
        ([], ["Line Breaker"], ["Line Breaker"], strike(), []),
        ([], [], ["Lightning Reflexes"], strike(), ["charged"]),
        (["Unstoppable Faith"], [], [], strike(), ["pushed into terrain"]),
        (["Line Breaker"], [], [], strike("Sling"), ["clustered", "friend at risk"]),
        (["Convoke"], ["Caster"], [], HELLFIRE, ["clustered", "caster near"]),
        (["Convoke"], [], [], HELLFIRE, ["clustered"]),
        (["Ritualists"], [], [], HELLFIRE, ["clustered", "at the circle"]),
        ([], ["Icon"], [], HELLFIRE, ["clustered", "near the Icon"]),
        (["Icon"], [], [], HELLFIRE, ["clustered"]),
        ([], [], ["Witches", "Caster"], HELLFIRE, ["clustered", "near a Witch"]),
        (["Crusaders"], [], ["Fear"], use("Fear"), ["friend near"]),
        (["Crusaders"], [], ["Faceless Horror"], use("Charge", 2), ["friend near"]),
        (["Crusaders"], [], [], use("Charge", 2), []),
        (["Crusaders"], [], [], moves.Check(1, Attribute.SANITY), []),
        (["Stubborn Lot"], [], [], moves.Help(1, (3,)), ["friend near"]),
        (["Grove-keepers"], [], [], moves.Recover(1), ["at the grove"]),
        (["Grove-keepers"], [], [], moves.Help(1, (3,)), []),
        (["Rune-stones"], [], [], use("Jump"), ["use Rune-stones"]),
        ([], [], [], use("Move"), []),
        ([], [], [], use("Retreat", 2), ["enemy held"]),
        ([], [], [], moves.Hurl(1, (2,)), ["collision"]),
    ],
)
def test_a_fact_is_asked_just_when_it_matters(ours, friends, theirs, move, facts):
    field = battle(ann(1, *ours), ann(3, *friends), bob(2, *theirs)).activate(1)
    assert field.asked(move) == facts


def test_what_the_bot_has_seen_is_not_asked():
    for key, facts in (("Charge", ["pushed into terrain"]), ("Move", [])):
        field = battle(ann(1, "Line Breaker", "Unstoppable Faith"), bob(2))
        field.use(1, key)
        assert field.asked(strike()) == facts


def test_a_hidden_mover_is_asked_where_it_ends():
    field = battle(ann(1)).set(1, conditions=(Condition.HIDDEN,))
    assert field.asked(use("Move")) == ["enemy near", "in the open"]


def test_the_defenders_fact_goes_to_whoever_rolls_the_defence():
    sides = ann(1, "Sword"), bob(2, "Shoulder to Shoulder")
    assert battle(*sides, automatic=[2]).asked(strike()) == ["friend near"]
    field = battle(*sides)
    assert field.asked(strike()) == []
    assert field.asked(moves.Defend(field.play(strike()).id)) == ["friend near"]


def test_damage_runs_serpent_tears_ward_gasp():
    """Three hits less one, doubled, less one, are three Wounds: the last, but for the check."""
    field = loose(ann(1, "Mace", "Serpent mark", "Widow's Tears"), bob(2, "Bone Ward", "Last Gasp"))
    made = field.invoke(field.land(1, 2, 3), 1, "Serpent mark")
    assert (made.wounds, field.invoke(made, 2, "Bone Ward").after) == (4, STUNNED)
    made = field.invoke(made, 2, "Last Gasp", 6)
    assert (made.unblocked, made.after, field[2].tokens) == (3, Health(1), 1)


def test_a_lost_wound_moves_a_downed_fighter_one_step():
    field = battle(ann(1)).set(1, DOWNED, conditions=(Condition.BLEEDING,))
    assert field.activate(1, 4)[1].health == STUNNED


def test_until_next_also_ends_with_a_round_in_which_its_source_never_activates():
    field = battle(ann(1, "Hold the Line"), ann(3))
    field.use(1, "Hold the Line", 3)
    field.end()
    field.set(1, STUNNED)
    assert [bool(field.next_round()[3].tagged("held")) for _ in range(2)] == [True, False]


def test_outside_a_battle_only_a_limit_for_the_battle_binds():
    field = loose(ann(1, "Torpor", "Daemonic Wings"))
    for key in ("Torpor: enter", "Torpor: end", "Daemonic Wings"):
        field.use(1, key)
    assert "already used" in refusal(field.use, 1, "Daemonic Wings")


def test_a_modifier_entered_by_hand_counts_once():
    by_hand = (Effect(Attribute.SKILL, 1, "wind walker"), Effect(Attribute.MIGHT, 1, "Diabolists"))
    field = loose(ann(1, "Wind Walker", "Diabolists", effects=by_hand))
    assert field.values(1, "M Sk Wi") == [7, 4, 2]
    assert field.check(1, "Wi", 5, facts=("rout",))  # the Tradition's other half still applies


def test_dice_added_by_hand_count_once():
    field = loose(ann(1, "Line Breaker", "Crusaders"), bob(2, "Shoulder to Shoulder"))
    assert field.pool(1, 2, "charged", extra_might=1, note="linebreaker") == (4, 3)
    assert field.pool(1, 2, "charged", extra_might=1, note="High ground") == (5, 3)
    assert field.pool(1, 2, "charged", note="Line Breaker") == (4, 3)
    guard = Guard(red=1, reason="Shoulder to Shoulder")
    made = field.play(moves.Defend(field.strike(1, 2).id, guard, facts=("friend near",)))
    assert len(made.defence.red) == 4
    facts = ("fear", "friend near")
    assert not field.check(1, "Sa", 2, facts=facts, modifier=1, note="Crusaders")


def test_a_reason_that_only_holds_a_name_is_not_that_effect():
    field = loose(ann(1, "Sword", "Silver"), bob(2, "Undead"))
    assert field.plan(1, 2, hit=1, note="Quicksilver").to_hit == 5


def test_a_fighter_of_a_battle_without_effects_has_none():
    def played(*names):
        sides = ann(1, "Sword", *names, tags=(PLAIN,)), bob(2, *names, tags=(PLAIN,))
        field = loose(*sides)
        made = field.hit(1, 2, 2, facts=("charged", "friend near"))
        assert field.asked(strike()) == []
        return made.pool, made.to_hit, made.defence, made.after, field[2].tags, field[1].shifts

    assert played(*FEATS, *TRADITIONS, *GEAR) == played()
