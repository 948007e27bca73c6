"""Each creature's profile, attack and traits. Ann's handler is 1, and Bob has 3 and 4."""

from dataclasses import replace

from bot.rules.noctvale import creatures
from bot.rules.noctvale.attributes import Ancestry, Attribute
from bot.rules.noctvale.battle import moves, strikes
from bot.rules.noctvale.combat import Hits, Pool
from bot.rules.noctvale.effects import Tag, Until
from bot.rules.noctvale.health import Health, State
from tests.rules.effects import proves
from tests.rules.effects.spells import (
    activate,
    newest,
    put,
    refused,
    said,
    step,
    suffer,
    trap,
    values,
)
from tests.support.skirmish import ANN, BOB, Field, fighter

BEAST = 9
PROFILE = "M CC RC Mt Sk Df Wi Sa W"


def beside(kind, **handlers):
    """It is renamed, as its class alone must say what it is."""
    handler, row = fighter(1, ANN, name="Pip", **handlers), creatures.BY_CLASS[kind]
    beast = creatures.made(row, handler, BEAST, "Fang")
    ours = [handler, beast]
    if creatures.is_companion(row):
        ours = [handler, replace(beast, handler="Pip"), fighter(2, ANN)]
    return Field(*ours, fighter(3, BOB, "Sword", "Shortbow"), fighter(4, BOB))


def is_printed(kind, profile, pool, *traits):
    """A dash is a 1, and the handler is Steady. Returns the field, and its first attack."""
    field = beside(kind)
    assert values(field[BEAST], PROFILE) == [int(each) for each in profile.split()]
    assert all(map(field[BEAST].has, traits))
    made = field.strike(BEAST, 3, 6, free=True)
    assert made.pool == Pool(*pool)
    return field, made


def wound(field, number, count):
    field.play(moves.Apply(field.play(moves.Suffer(number, Hits(count, 0, 0))).id))


def checked(field, number, attribute, *facts):
    field.play(moves.Check(number, attribute, facts=facts))
    return next(each["value"] for each in field.events if each.code == "roll.check")


def gone(field):
    return not field.game.on_field((BEAST,))


@proves("Companions")
def companions():
    field = beside("Hound")
    assert field.game.battle.sides[0].activations == 2 and field[BEAST].has("Tamed")
    assert refused(field.play, moves.Activate(BEAST))
    activate(field, 1)
    step(field)
    now = field.game.battle.activation
    assert (now.fighter_id, now.left, said(field)) == (BEAST, 1, [])
    assert refused(field.strike, BEAST, 3, facts=("out of tether",))
    step(field)
    wound(field, 1, 3)
    activate(field, 1)
    step(field)
    assert said(field) == [("Companions", "rush")] and not gone(field)
    wound(field, 1, 1)
    assert field[1].state is State.STUNNED and gone(field)
    field = beside("Bear")
    wound(field, BEAST, 3)
    assert gone(field)


@proves("Companion's Sphere")
def companions_sphere():
    for kind, keyword, expected in (
        ("Hawk", "Nature", [3, 5]),
        ("Cat", "Mortal", [3, 5]),
        ("Cat", "Arcane", [4, 4]),
        ("Hawk", "Light", [3, 4]),
        ("Hound", "Nature", [3, 4]),
    ):
        field, both = beside(kind, keywords=(keyword,)), (Attribute.WILL, Attribute.SANITY)
        assert [checked(field, 1, each, "companion near") for each in both] == expected
        assert [checked(field, 1, each) for each in both] == [3, 4]
        assert checked(field, 2, Attribute.SANITY, "companion near") == 4


@proves("Tamed")
def tamed():
    field = beside("Hound")
    put(field, 1, base=field[1].base | {Attribute.WILL: 5, Attribute.MIGHT: 5}, affliction=3)
    assert [checked(field, BEAST, Attribute(each)) for each in ("M", "Wi", "Mt")] == [5, 5, 3]
    assert values(beside("Hound", ancestry=Ancestry.STOUT)[BEAST], "Mt") == [3]


@proves("Animal Handling")
def animal_handling():
    for feats, most in (((), 0), (("Animal Handling",), 1), (("Animal Handling ×2",), 2)):
        handler = fighter(1, ANN, feats=feats)
        assert not refused(creatures.require_room, handler, most)
        assert "Animal Handling" in refused(creatures.require_room, handler, most + 1)


@proves("Hound")
def hound():
    field, made = is_printed("Hound", "6 3 1 3 3 3 3 4 1", (3, 3))
    suffer(field, made)
    assert (made.weapon, field[3].health, field[3].tokens) == ("Bite", Health(2), 0)


@proves("Hawk")
def hawk():
    _, made = is_printed("Hawk", "6 2 2 1 4 3 3 4 1", (1, 2), "Fly")
    assert made.ranged and made.hits_with == "RC"


@proves("Cat")
def cat():
    field = beside("Cat")
    assert values(field[BEAST], PROFILE) == [6, 2, 1, 1, 4, 3, 3, 4, 1]
    activate(field, 1)
    step(field)
    assert refused(field.strike, BEAST, 3) and not refused(field.use, BEAST, "Interact")


def is_poisonous(field, made):
    suffer(field, made, 6, 6)
    assert field[3].tokens == 0
    for _ in range(2):
        suffer(field, field.strike(BEAST, 3, 6, free=True))
    return field[3].tokens == 1


@proves("Giant Rat")
def giant_rat():
    field, made = is_printed("Giant Rat", "6 2 1 2 4 3 3 4 1", (2, 4))
    assert is_poisonous(field, made)
    activate(field, 1)
    step(field)
    field.use(BEAST, "Hide")
    assert field[BEAST].is_("Hidden")


@proves("Bear")
def bear():
    field, made = is_printed("Bear", "6 3 1 5 2 3 3 4 3", (5, 2), "Large")
    suffer(field, made)
    assert field[BEAST].worn == "Light Armor" and trap(field, BEAST) == (5, 3)


@proves("Giant Spider")
def giant_spider():
    field, made = is_printed("Giant Spider", "6 3 1 2 4 3 3 4 1", (2, 4), "Large")
    assert is_poisonous(field, made)
    put(field, 4, health=Health(0, State.STUNNED))
    field.play(moves.Apply(field.strike(BEAST, 4, mercy=True, free=True).id))
    field.use(BEAST, "Captured: take captive", 4)
    assert field[4].tagged("captured")


def swarms(kind, profile, wounds, *traits):
    field, made = is_printed(kind, profile, (0, wounds), *traits)
    suffer(field, made)
    wound(field, BEAST, 2)
    move = moves.Strike(BEAST, (3,), weapon=field[BEAST].weapon_in_hand)
    assert strikes.plan(field.game, move, field[3]).pool == Pool(0, wounds - 2)
    assert trap(field, BEAST) == (0, wounds - 2)
    wound(field, BEAST, wounds - 2)
    assert field[BEAST].state is State.OUT


@proves("Rat Swarm", "Stinging Swarm (creature)", "Bats")
def three_swarms():
    swarms("Rat Swarm", "6 3 1 0 6 3 3 4 6", 6)
    swarms("Stinging Swarm", "7 3 1 0 5 3 1 1 5", 5, "Fly", "Fearless")
    swarms("Bats", "7 3 1 0 6 3 1 1 6", 6, "Fly", "Fearless")


@proves("Imp")
def imp():
    field, made = is_printed("Imp", "6 2 3 2 2 3 2 5 1", (3, 3), "Daemon", "Fly", "Caster")
    suffer(field, made)
    (spell,) = field[BEAST].spells
    made = field.play(moves.Cast(BEAST, (3,), spell=spell), 2, 3)
    assert (made.weapon, made.works, made.pool) == ("Hellfire", True, Pool(4, 5))


@proves("Hellion")
def hellion():
    is_printed("Hellion", "8 4 1 3 3 3 2 3 2", (5, 4), "Daemon")
    field = beside("Hellion")
    field.use(BEAST, "Charge", 3)
    assert field.strike(BEAST, 3).pool == Pool(6, 4)


@proves("Mauler")
def mauler():
    field, made = is_printed("Mauler", "5 3 1 4 3 3 2 3 4", (6, 3), "Daemon", "Large")
    suffer(field, made)
    assert made.arms[0].kind == "hammer" and field[BEAST].worn == "Heavy Armor"


@proves("Zombie")
def zombie():
    profile = "Zombie", "4 2 1 3 1 3 1 1 1", (3, 1), "Undead", "Fearless"
    assert not is_poisonous(*is_printed(*profile))
    field, made = is_printed(*profile)
    put(field, BEAST, keywords=("Poison",))
    assert is_poisonous(field, made)


@proves("Skeleton")
def skeleton():
    field, made = is_printed("Skeleton", "5 3 3 4 5 3 1 1 1", (4, 5), "Undead", "Fearless")
    suffer(field, made)
    assert made.arms[0].kind == "sword" and trap(field, BEAST) == (4, 5)
    made = field.play(moves.Defend(field.strike(3, BEAST, 5, free=True).id))
    assert any(die.first for die in made.defence.blue)  # it Parries


@proves("Damned (permanent)")
def damned():
    def deployed(*dice):
        twice = Tag("Damned (permanent)", "damned", Until.ALWAYS, count=2)
        return Field(fighter(1, ANN, tags=(twice,)), fighter(3, BOB), dice=dice)

    assert deployed(3)[1].state is State.ACTIVE
    for roll, kind in (((3, 4), "Imp"), ((1, 1), "Zombie"), ((6, 6), "Hellion")):
        field = deployed(2, *roll)
        assert field[1].state is State.OUT and field[1].tagged("claimed")
        assert [each.role for each in field.game.ready(0)] == [newest(field).role] == [kind]
