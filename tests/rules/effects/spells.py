"""Each spell and its Mishap. Ann's caster is 1 and her friend 2; Bob has 3 and 4.

Everyone is Steady, so a die of any kind passes on a 5, but for a Sanity check's on a 4.
"""

from dataclasses import replace

from bot.errors import UserError
from bot.rules.noctvale import gear
from bot.rules.noctvale.attack import Order, Stage, Void
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.battle import moves, offers, strikes
from bot.rules.noctvale.combat import Hits, Pool
from bot.rules.noctvale.defence import Guard
from bot.rules.noctvale.effects import Condition
from bot.rules.noctvale.health import Health, State
from bot.rules.noctvale.result import Ending, Fall
from tests.rules.effects import proves
from tests.support.skirmish import ANN, ARMORY, BOB, Field, fighter

MISHAP, FIZZLE = (1, 1), (1, 2)
CRYSTAL = "Summoning Crystal"
UNHURT = Health(3)


def four(caster=None, friend=None, foe=None, **more):
    """Each of the first three may be given parts of its own."""
    parts = zip((ANN, ANN, BOB, BOB), (caster, friend, foe, None), strict=True)
    made = (fighter(n, o, "Sword", "Shortbow", **p or {}) for n, (o, p) in enumerate(parts, 1))
    return Field(*made, **more)


def after(spell, *targets, dice=(6, 6), check=None, **parts):
    """The field once it is cast, and any target has rolled this face to resist."""
    field = four(**parts)
    made = field.cast(1, spell, *targets, dice=dice)
    if made.stage is Stage.DEFENDED and not made.blocking:
        field.play(moves.Apply(made.id), *filter(None, [check]))
    return field


def put(field, number, **parts):
    field.game.fighters[number] = replace(field[number], **parts)


def values(who, names):
    return [who.value(Attribute(each)) for each in names.split()]


def latest(field):
    return field.game.attacks[max(field.game.attacks)]


def suffer(field, made, *defence):
    made = field.play(moves.Defend(made.id), *defence)
    return field.play(moves.Apply(made.id)) if made.is_open else made


def step(field, *faces):
    """Whoever acts does no more, or else the next fighter activates."""
    battle = field.game.battle
    if battle.earned or battle.activation:
        return field.play(moves.DECLINE if battle.earned else moves.END_ACTIVATION, *faces)
    return field.play(moves.Activate(field.game.ready(field.game.to_act())[0].id), *faces)


def until(field, number):
    """Up to the moment when this fighter may next be activated."""
    while True:
        game = field.game
        idle = not (game.battle.activation or game.battle.earned)
        if idle and number in (each.id for each in game.ready(game.to_act())):
            return
        step(field)


def activate(field, number, *faces):
    until(field, number)
    field.play(moves.Activate(number), *faces)
    return field.game.battle.activation


def into_round(field, number):
    while field.game.battle.round < number:
        step(field)


def lasts_until_next(field, holds):
    until(field, 1)
    assert holds()
    activate(field, 1)
    assert not holds()


def refused(do, *args, **more):
    try:
        do(*args, **more)
    except UserError as error:
        return str(error)
    return ""


def said(field):
    return [(each["name"], each["word"]) for each in field.events if each.code == "effect.says"]


def shot_at(field, by, target, weapon="Shortbow"):
    """What it would roll, out of turn."""
    move = moves.Strike(by, (target,), weapon=ARMORY[weapon])
    return strikes.plan(field.game, move, field[target])


def trap(field, number, **guard):
    """The red and blue dice with which it meets one ranged hit."""
    made = field.play(moves.Suffer(number, Hits(1, 0, 0), True, guard=Guard(**guard)))
    field.play(moves.Drop(made.id))
    return len(made.defence.red), len(made.defence.blue)


def attacks_with(spell, red, blue, attribute, *targets):
    made = four().cast(1, spell, *targets)
    assert (made.pool, made.hits_with, len(made.group) or 1) == (
        Pool(red, blue),
        attribute,
        len(targets),
    )
    assert refused(four().cast, 1, spell, 3, 4) == (
        "" if targets[1:] else f"{spell} takes one target."
    )


def newest(field):
    return field[max(field.game.fighters)]


# Light


@proves("Radiant Strike")
def radiant_strike():
    attacks_with("Radiant Strike", 5, 5, "RC", 3)
    for kind in ("Undead", "Vampire", "Daemon"):
        assert four(foe={"keywords": (kind,)}).cast(1, "Radiant Strike", 3).pool == Pool(6, 5)


@proves("Holy Light")
def holy_light():
    field = four()
    put(field, 3, conditions=(Condition.HIDDEN,))
    field.play(moves.Apply(field.cast(1, "Holy Light", 3).id))
    assert not field[3].conditions
    assert [trap(field, n, cover=True) for n in (1, 3, 4)] == [(3, 3), (3, 3), (3, 4)]
    lasts_until_next(field, lambda: trap(field, 3, cover=True) == (3, 3))
    field = after("Holy Light", dice=MISHAP)
    until(field, 1)
    assert "Blinded" in refused(field.strike, 1, 3)
    activate(field, 1)
    step(field)
    assert not field[1].conditions


@proves("Heal")
def heal():
    field = four()
    put(field, 2, health=Health(0, State.STUNNED))
    field.cast(1, "Heal", 2)
    assert field[2].health == Health(0, State.DOWNED)
    field.cast(1, "Heal", 2)
    assert field[2].health == Health(1)
    assert after("Heal", 2)[2].health == UNHURT


@proves("Purge the Faithless")
def purge_the_faithless():
    attacks_with("Purge the Faithless", 3, 4, "CC", 3, 4)
    assert refused(four().cast, 1, "Purge the Faithless", 1)
    field = after("Purge the Faithless", 3, 4, dice=(*MISHAP, 5))
    (made,) = (each for each in field.game.attacks.values() if each.is_open)
    suffer(field, made)
    assert (made.pool, field[1].health, field[3].health) == (Pool(3, 4), Health(2), UNHURT)


@proves("Shield of Faith")
def shield_of_faith():
    field = after("Shield of Faith", 2)
    field.cast(1, "Shield of Faith", 2)
    assert (trap(field, 1), trap(field, 2)) == ((3, 3), (5, 3))
    lasts_until_next(field, lambda: trap(field, 2) == (5, 3))
    field = after("Shield of Faith", 2)
    put(field, 1, health=Health(0, State.STUNNED))
    into_round(field, 2)
    assert trap(field, 2) == (5, 3)
    into_round(field, 3)
    assert trap(field, 2) == (3, 3)


@proves("Horrors Relived")
def horrors_relived():
    assert latest(after("Horrors Relived", 3, check=4)).hits == Hits(1, 0, 0)
    field = after("Horrors Relived", 3, check=3)
    made = latest(field)
    assert (made.target_id, made.hits) == (3, Hits(2, 2, 0))
    assert "cover" in refused(field.play, moves.Defend(made.id, Guard(cover=True)))
    field.play(moves.Apply(made.id))
    assert field[3].state is State.STUNNED and not field.game.battle.open_attacks
    made = latest(after("Horrors Relived", 3, dice=MISHAP))
    assert (made.target_id, made.hits) == (1, Hits(2, 2, 0))


@proves("Unwavering Resolve")
def unwavering_resolve():
    field = after("Unwavering Resolve", 2)

    def unrolled(number, *facts):
        field.play(moves.Check(number, Attribute.SANITY, facts=facts))
        return not any(each.code == "roll.check" for each in field.events)

    assert all(unrolled(n, why) for n in (1, 2) for why in ("fear", "panic", "insanity"))
    assert not unrolled(2) and not unrolled(3, "fear")
    lasts_until_next(field, lambda: unrolled(2, "fear"))
    assert after("Unwavering Resolve", 2, dice=MISHAP)[1].is_("Broken")


# Arcane


@proves("Arcane Bolt", "Hellfire", "Thorn Volley")
def plain_attacks():
    attacks_with("Arcane Bolt", 4, 6, "RC", 3)
    attacks_with("Hellfire", 4, 6, "RC", 3)
    attacks_with("Thorn Volley", 3, 5, "RC", 3, 4)
    for spell in ("Arcane Bolt", "Hellfire", "Thorn Volley"):
        field = after(spell, 3, dice=MISHAP)
        assert not (field.game.battle.open_attacks or latest(field).dice)


@proves("Arcane Shield")
def arcane_shield():
    field = after("Arcane Shield")
    until(field, 3)
    assert field.play(moves.Apply(field.cast(3, "Deathbolt", 1).id)).dropped is Void.NO_EFFECT
    assert suffer(field, field.cast(3, "Hellfire", 1, dice=[6] * 5)).dropped is Void.NO_EFFECT
    suffer(field, field.strike(3, 1, 5, free=True))
    assert field[1].health == Health(2)
    activate(field, 1, 3)
    assert field[1].tagged("immune")
    activate(field, 1, 2)
    assert not field[1].tagged("immune")


@proves("Fireball")
def fireball():
    attacks_with("Fireball", 4, 6, "RC", 3, 4)
    told = [said(after("Fireball", 3, dice=dice)) for dice in ((6, 6), FIZZLE, MISHAP)]
    assert told == [[], [("Fireball", "astray")], []]
    for dice, caught in ((FIZZLE, {4}), (MISHAP, {1, 4})):
        field = four()
        field.play(moves.Catch(field.cast(1, "Fireball", 3, dice=(*dice, 5)).id, (4,)))
        assert {a.target_id for a in field.game.attacks.values() if a.is_open} == caught


@proves("Hoarfrost")
def hoarfrost():
    assert refused(four().use, 3, "Hoarfrost: slide")
    field = after("Hoarfrost")
    for face, way in ((5, "onward"), (4, "astray")):
        field.use(3, "Hoarfrost: slide", dice=(face, 2))
        assert said(field) == [("Hoarfrost", way)] and field[3].health == UNHURT
    field.use(3, "Hoarfrost: slid into something")
    field.use(4, "Hoarfrost: slide", dice=(1, 2))
    assert (field[3].health, field[4].state) == (Health(2), State.DOWNED)
    lasts_until_next(field, lambda: not refused(field.use, 2, "Hoarfrost: slide", dice=(6, 1)))
    field = after("Hoarfrost", dice=MISHAP)
    assert said(field) == [("Hoarfrost", "mishap")] and field[1].tagged("ice")


@proves("Slow")
def slow():
    field = after("Slow", 3)
    assert [activate(field, 3).left for _ in range(2)] == [1, 2]
    field = after("Slow", 3, dice=MISHAP)
    assert [activate(field, n).left for n in (3, 1, 1)] == [2, 1, 2]


# Infernal


def calling(crystals, *roll):
    """The victim carries two crystals at most, and the caster the rest."""
    carried = [{"equipment": (CRYSTAL,) * n} for n in (max(0, crystals - 2), min(2, crystals))]
    field = four(*carried)
    field.cast(1, "Summon Daemon", *[2, 1][: 1 + (crystals > 2)], dice=(6, 6, *roll))
    return field


@proves("Summon Daemon")
def summon_daemon():
    ranks = {1: "Zombie Imp Hellion", 2: "Imp Hellion Mauler", 4: "Hellion Mauler Mauler"}
    for crystals, kinds in ranks.items():
        called = [newest(calling(crystals, *roll)) for roll in ((1, 1), (3, 4), (6, 6))]
        assert [each.role for each in called] == kinds.split()
    assert [values(each, "Mt W") for each in called[1:]] == [[4, 4], [5, 5]]
    assert called[2].health == Health(5) and calling(3, 3, 4)[1].carried(CRYSTAL) == 1
    field = calling(1, 3, 4)
    assert field[2].state is State.OUT and not field[2].carried(CRYSTAL)
    assert newest(field) in field.game.ready(0)
    assert refused(four().cast, 1, "Summon Daemon", 2)
    field = after("Summon Daemon", 2, dice=MISHAP, friend={"equipment": (CRYSTAL,)})
    assert (field[1].health, field[1].tagged("damned").count) == (Health(2), 1)
    assert field[2].health == UNHURT and field[2].carried(CRYSTAL) and newest(field).id == 4


@proves("Summon Daemon")
def a_battle_allows_only_so_many_daemons():
    victims = [fighter(n, ANN, equipment=(CRYSTAL,) * 2) for n in range(2, 9)]
    field = Field(fighter(1, ANN), *victims, *(fighter(n, BOB) for n in range(10, 18)))
    for victim in range(2, 8):
        cast = moves.Cast(1, (victim,), spell=ARMORY["Summon Daemon"], order=Order(free=True))
        field.play(cast, *[6] * 4)
    called = [each.role for each in field.game.fighters.values() if each.summoned]
    assert called == ["Mauler", "Hellion", "Hellion", "Imp", "Imp"]
    assert ("Summon Daemon", "none") in said(field) and field[7].state is State.OUT


@proves("Summon Daemon")
def a_daemon_waits_if_its_victim_had_activated():
    field = four(friend={"equipment": (CRYSTAL,)})
    activate(field, 2)
    until(field, 1)
    field.cast(1, "Summon Daemon", 2, dice=(6, 6, 3, 4))
    assert newest(field).role == "Imp" and not field.game.ready(0)


@proves("The Void")
def the_void():
    field = after("The Void", dice=(6, 6, 2))
    activate(field, 3)
    field.use(3, "The Void: pull", dice=(4, 3))
    assert said(field) == [("The Void", "drawn")] and refused(field.use, 3, "The Void: pull")
    field.use(3, "The Void: dragged into terrain")
    assert field.game.battle.activation is None
    activate(field, 2)
    field.use(2, "The Void: pull", dice=(5,))
    assert not said(field)
    field.use(4, "The Void: touched")
    assert field[4].state is State.OUT
    step(field)
    assert refused(field.use, 3, "The Void: touched")
    field = after("The Void", dice=(*MISHAP, 2))
    assert field[1].state is State.OUT and not refused(field.use, 3, "The Void: pull")


@proves("Possession")
def possession():
    assert not activate(after("Possession", 3, check=5), 3).seized
    field = after("Possession", 3, check=4)
    assert activate(field, 3).left == 1 and field.game.battle.runner(3) == ANN
    step(field, 4)
    assert activate(field, 3).seized
    step(field, 5)
    assert activate(field, 3).left == 2
    field = after("Possession", 3, dice=MISHAP)
    assert activate(field, 1).seized and field.game.battle.runner(1) == BOB


@proves("Searing Gaze")
def searing_gaze():
    attacks_with("Searing Gaze", 3, 6, "RC", 3, 4)
    field = after("Searing Gaze", 3, dice=(*MISHAP, 5))
    suffer(field, latest(field))
    assert field[1].is_("Blinded") and (field[1].health, field[3].health) == (Health(2), UNHURT)


@proves("Nightmare Visage")
def nightmare_visage():
    field = after("Nightmare Visage", 2)
    assert field[2].has("Fear") and not field[1].has("Fear")
    for face, kept in ((4, True), (3, False)):
        while field.game.ready(0) or field.game.ready(1):
            step(field)
        step(field, face)
        assert field[2].has("Fear") is kept
    field = after("Nightmare Visage", 2)
    field.play(moves.Apply(field.play(moves.Suffer(1, Hits(3, 0, 0))).id))
    assert field[1].state is State.DOWNED and not field[2].has("Fear")


# Nature


@proves("Shadowmeld")
def shadowmeld():
    assert after("Shadowmeld", 2)[2].is_("Hidden") and after("Shadowmeld")[1].is_("Hidden")
    field = after("Shadowmeld", 2, dice=MISHAP)
    assert not field[2].is_("Hidden") and shot_at(field, 3, 2, "Sword").to_hit == 3
    bolt = moves.Cast(3, (2,), spell=ARMORY["Hellfire"])
    assert strikes.plan(field.game, bolt, field[2]).to_hit == 4
    lasts_until_next(field, lambda: shot_at(field, 3, 2).to_hit == 4)


@proves("Venom")
def venom():
    assert [after("Venom", 3, check=face)[3].tokens for face in (5, 4)] == [0, 1]
    field = after("Venom", 3, check=4)
    field.play(moves.Apply(field.cast(1, "Venom", 3).id), 5)  # it is no attack, and Mt is now 2
    assert field[3].tokens == 2
    assert [after("Venom", 3, dice=dice)[1].tokens for dice in (MISHAP, FIZZLE)] == [1, 0]


@proves("Feral Form")
def feral_form():
    field = after("Feral Form", 2)
    activate(field, 2)
    assert refused(field.strike, 2, 3, weapon="Shortbow") and refused(field.cast, 2, "Venom", 3)
    assert shot_at(field, 2, 3, "Sword").pool == Pool(6, 4)
    lasts_until_next(field, lambda: values(field[2], "Mt M") == [5, 7])
    field = after("Feral Form", 2, dice=MISHAP)
    activate(field, 1)
    assert values(field[1], "Sa") == [3]
    step(field)
    assert values(field[1], "Sa") == [4]


@proves("Entangle")
def entangle():
    field = after("Entangle", 3)
    made = suffer(field, field.strike(1, 3, 5))
    assert not (made.dodge or made.shove)
    activate(field, 3)
    for key in ("Move", "Charge", "Climb", "Scramble", "Jump", "Retreat"):
        assert "Entangle" in refused(field.use, 3, key)
    assert refused(field.play, moves.ESCAPE) and moves.ESCAPE not in offers.legal(field.game)
    lasts_until_next(field, lambda: values(field[3], "M") == [0])
    assert values(after("Entangle", 3, dice=MISHAP)[1], "M") == [0]


def is_hostile_once(field, number):
    battle = field.game.battle
    assert (battle.acting.fighter_id, battle.acting.left, battle.runner(number)) == (number, 2, BOB)
    step(field)
    return not field.game.on_field((number,))


@proves("Stinging Swarm")
def stinging_swarm():
    field = after("Stinging Swarm", dice=(6, 6, 3))
    swarm, now = newest(field), field.game.battle.acting
    assert (swarm.role, now.fighter_id, now.left) == ("Stinging Swarm", swarm.id, 2)
    activate(field, swarm.id)
    assert field.game.battle.round == 2
    step(field)
    assert not field.game.on_field((swarm.id,))
    field = after("Stinging Swarm", dice=MISHAP)
    assert is_hostile_once(field, newest(field).id)


@proves("Dread Chorus")
def dread_chorus():
    field = four()
    for each, face in zip(field.cast(1, "Dread Chorus", 3, 4).group, (3, 4), strict=True):
        field.play(moves.Apply(each), face)
    activate(field, 3)
    assert field[3].tagged("afraid") and not field[4].tagged("afraid")
    step(field)
    assert not field[3].tagged("afraid")
    assert not after("Dread Chorus", 3, foe={"keywords": ("Fearless",)})[3].tagged("afraid")


# Necromancy


@proves("Deathbolt")
def deathbolt():
    assert after("Deathbolt", 3, check=5)[3].health == UNHURT
    field = after("Deathbolt", 3, check=4)
    assert field[3].state is State.OUT and field.game.battle.falls == (Fall(3, 1),)
    assert four().cast(1, "Deathbolt", 3).is_open  # it waits for the target's player


def with_a_body(number, crystals=2):
    field = four({"equipment": (CRYSTAL,) * crystals})
    put(field, number, health=Health(0, State.OUT))
    return field


@proves("Summon Skeleton")
def summon_skeleton():
    field = with_a_body(4)
    assert refused(field.cast, 1, "Summon Skeleton", 3)
    field.cast(1, "Summon Skeleton", 4, dice=(6, 6, 2))
    risen, now = newest(field), field.game.battle.acting
    assert (risen.role, now.fighter_id, now.left) == ("Skeleton", risen.id, 2)
    assert field[1].carried(CRYSTAL) == 1
    step(field)
    assert refused(field.cast, 1, "Summon Skeleton", 4)
    into_round(field, 2)
    assert field.game.on_field((risen.id,))
    into_round(field, 3)
    assert not field.game.on_field((risen.id,))
    assert "Crystal" in refused(with_a_body(4, 0).cast, 1, "Summon Skeleton", 4)
    field = with_a_body(4)
    field.cast(1, "Summon Skeleton", 4, dice=MISHAP)
    assert is_hostile_once(field, newest(field).id) and field[1].carried(CRYSTAL) == 2
    assert refused(field.cast, 1, "Summon Skeleton", 4)


@proves("Raise Dead")
def raise_dead():
    assert refused(with_a_body(4).cast, 1, "Raise Dead", 4)
    field = with_a_body(2)
    field.cast(1, "Raise Dead", 2, dice=(6, 6, 4))
    assert field[2].health == Health(1) and field[2].has("Undead") and field[2].has("Fearless")
    assert field.game.battle.acting.fighter_id == 2
    assert activate(field, 2).left == 2 and field.game.battle.round == 2
    step(field)
    assert field[2].state is State.OUT and not field[2].has("Undead")
    field = with_a_body(2)
    field.cast(1, "Raise Dead", 2, dice=MISHAP)
    assert is_hostile_once(field, 2) and field[2].state is State.OUT
    field = with_a_body(2)
    field.cast(1, "Raise Dead", 2, dice=(6, 6, 6))
    field.play(moves.End(Ending.AGREED))
    assert field[2].state is State.OUT


@proves("Cursed Ground")
def cursed_ground():
    attacks_with("Cursed Ground", 2, 5, "RC", 3, 4)
    field = four()
    for each, face in zip(
        field.cast(1, "Cursed Ground", 3, 4, dice=[6, 6, 5]).group, (5, 4), strict=True
    ):
        suffer(field, field.game.attacks[each], face)
    assert (field[3].health, field[4].health) == (UNHURT, Health(2))
    lasts_until_next(field, lambda: values(field[3], "M") == values(field[4], "M") == [5])
    field = four()
    suffer(field, field.cast(1, "Cursed Ground", 3))
    assert values(field[3], "M") == [5]  # though every die missed
    field = four()
    made = field.play(moves.Catch(field.cast(1, "Cursed Ground", 3, dice=(*MISHAP, 5)).id))
    suffer(field, made, 4)
    assert field[1].health == Health(2) and values(field[3], "M") == [6]


@proves("Wither")
def wither():
    field = four()
    put(field, 3, affliction=1)
    field.play(moves.Apply(field.cast(1, "Wither", 3).id))
    lasts_until_next(field, lambda: values(field[3], "Mt Sk M") == [2, 2, 5])
    assert field[3].tokens == 1 and after("Wither", 3, dice=MISHAP)[1].tokens == 3


@proves("Bone Blast")
def bone_blast():
    attacks_with("Bone Blast", 4, 6, "CC", 3, 4)
    assert refused(four().cast, 1, "Bone Blast", 1)
    field = after("Bone Blast", 3, dice=(*MISHAP, 2))
    for number, tokens in ((1, 2), (2, 2), (3, 0)):
        into_round(field, number)
        assert field[1].tokens == tokens


@proves("Bone Circle")
def bone_circle():
    field, key = after("Bone Circle", 3), "Bone Circle: in the circle"
    assert not latest(field).dice  # it hurts nobody as it forms
    for wounds in (2, 1):
        activate(field, 3 if wounds == 2 else 4)
        made = field.use(3, key, dice=[5])
        assert (made.pool, made.hits_with) == (Pool(3, 7), "RC")
        suffer(field, made)
        assert field[3].health == Health(wounds) and refused(field.use, 3, key)
    activate(field, 1)
    assert refused(field.use, 3, key)
    field = after("Bone Circle", dice=MISHAP)
    assert said(field) == [("Bone Circle", "mishap")] and field.use(1, key).target_id == 1


# Blood


@proves("Lacerate")
def lacerate():
    attacks_with("Lacerate", 4, 5, "RC", 3)
    for defence, wounds in (((), 1), ((5, 5), 3)):
        field = four()
        suffer(field, field.cast(1, "Lacerate", 3, dice=(6, 6, 5)), *defence)
        assert (field[3].health.wounds, field[3].is_("Bleeding")) == (wounds, wounds < 3)


@proves("Bleed")
def bleed():
    assert after("Bleed", 3, check=5)[3].health == UNHURT
    for who in (after("Bleed", 3, check=4)[3], after("Bleed", 3, dice=MISHAP)[1]):
        assert who.is_("Bleeding") and who.health == Health(2)


@proves("Blood Frenzy")
def blood_frenzy():
    field = after("Blood Frenzy", 2)
    lasts_until_next(field, lambda: values(field[2], "Mt CC RC M") == [6, 2, 2, 6])
    field = after("Blood Frenzy", 2, dice=MISHAP)
    lasts_until_next(field, lambda: values(field[2], "Mt CC RC M") == [2, 2, 3, 5])


@proves("Summon Bats")
def summon_bats():
    assert "Crystal" in refused(four().cast, 1, "Summon Bats")
    field = after("Summon Bats", dice=(6, 6, 2), caster={"equipment": (CRYSTAL,)})
    bats = newest(field)
    assert (bats.role, field.game.battle.acting.fighter_id) == ("Bats", bats.id)
    assert field[1].health == Health(2) and not field[1].carried(CRYSTAL)
    into_round(field, 2)
    assert not field.game.on_field((bats.id,))
    field = after("Summon Bats", dice=MISHAP, caster={"equipment": (CRYSTAL,)})
    assert is_hostile_once(field, newest(field).id)
    assert field[1].health == UNHURT and field[1].carried(CRYSTAL)


@proves("Enthrall")
def enthrall():
    assert [said(after("Enthrall", 3, check=face)) for face in (5, 4)] == [
        [],
        [("Enthrall", "moved")],
    ]
    assert said(after("Enthrall", 3, dice=MISHAP)) == [("Enthrall", "mishap")]


@proves("Feast of Excess")
def feast_of_excess():
    field = after("Feast of Excess", 2)
    put(field, 2, health=Health(2))
    lasts_until_next(field, lambda: values(field[2], "Mt Sk M") == [4, 4, 7])
    assert field[2].state is State.STUNNED
    field.play(moves.Help(1, (2,)), 6)
    assert field[2].health == Health(2)
    assert after("Feast of Excess", 2, dice=MISHAP)[2].state is State.STUNNED


@proves("Nightfall")
def nightfall():
    field, across = after("Nightfall"), ("across the darkness",)
    assert shot_at(field, 1, 3).to_hit == 3
    activate(field, 3)
    assert refused(field.strike, 3, 2, weapon="Shortbow", facts=across)
    assert refused(field.cast, 3, "Venom", 2, facts=across)
    suffer(field, field.strike(3, 2, facts=across))
    lasts_until_next(field, lambda: shot_at(field, 1, 3, "Sword").to_hit == 4)
    field = after("Nightfall", dice=MISHAP)
    assert shot_at(field, 3, 1, "Sword").to_hit == 3
    lasts_until_next(
        field, lambda: [shot_at(field, 3, 1).to_hit, *values(field[1], "Mt")] == [4, 2]
    )


@proves("Leech")
def leech():
    spell = strikes.completed(gear.Spell("Leech"))
    for defence, wounds in (((), 2), ((5, 5), 1)):
        field = four()
        put(field, 1, health=Health(1))
        made = field.play(moves.Cast(1, (3,), spell=spell), 6, 6, 5)
        assert (made.pool, made.hits_with, made.gate.needed) == (Pool(5, 6), "CC", 12)
        suffer(field, made, *defence)
        assert field[1].health == Health(wounds)
