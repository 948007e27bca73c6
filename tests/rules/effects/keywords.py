from dataclasses import replace

from bot.rules.noctvale import creatures
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.battle import moves
from bot.rules.noctvale.effects import Effect, Tag
from bot.rules.noctvale.health import Health
from bot.rules.noctvale.rows import ROWS
from tests.rules.effects import proves
from tests.support.bouts import DOWNED, OUT, STUNNED, ann, battle, bob, loose, refusal


@proves("Leader, Elite, Specialist, Rank")
def a_leader_counts_twice_in_a_rout():
    for role, broken in (("Leader", False), ("Elite", True)):
        others = [each(n) for each, ids in ((ann, (5, 7, 9)), (bob, range(2, 12, 2))) for n in ids]
        field = battle(ann(1), ann(3, role), *others).set(5, OUT).set(7, OUT).set(9, OUT)
        assert field.activate(1, 3, nearby=(3,))[1].is_("Broken") is broken


@proves("Caster")
def a_mortal_never_casts():
    field = loose(ann(1, "Hellfire", "Mortal"), bob(2, "Hellfire"))
    assert "Mortal" in refusal(field.cast, 1, "Hellfire", 2)
    assert field.cast(2, "Hellfire", 1).works


@proves("Vampire")
def vampire():
    field = loose(ann(1, "Sword", "Sling", "Vampire"), bob(2, "Sword", "Silver")).set(1, 1)
    assert field.plan(2, 1).to_hit == 4
    field.set(2, STUNNED).hit(1, 2, 1, weapon="Sling")
    field.set(2, DOWNED).hit(1, 2, 1, weapon="Sword")
    assert field[1].health == Health(1)
    field.hit(1, 2, 1)
    assert field[1].health == Health(2)
    for _ in range(2):
        field.play(moves.Apply(field.set(2, STUNNED).strike(1, 2, mercy=True).id))
        assert field[1].health == Health(3)


@proves("Undead, Werebeast")
def what_silver_and_radiance_bite():
    found = []
    for keyword in ("Undead", "Werebeast", "Daemon"):
        field = loose(ann(1, "Sword", "Silver", "Radiant Strike"), bob(2, keyword))
        found.append((field.plan(1, 2).to_hit, field.cast(1, "Radiant Strike", 2).pool.red))
    assert found == [(4, 6), (4, 5), (3, 6)]


@proves("Wolf mark")
def wolf_mark():
    field = loose(ann(1, "Wolf Beast-mark"), bob(2, "Spear"))
    assert (field.pool(1, 2), field.plan(1, 2).lowest_critical) == ((5, 4), 6)


@proves("Bear mark")
def bear_mark():
    field = loose(ann(1, "Bear mark"), ann(3, "Bear Beast-mark", role="Hand", cost=50))
    assert field.values(1, "Mt Sa") == [4, 3]
    assert field.values(3, "Mt Sa") == [3, 4]  # the builder's numbers stand


@proves("Serpent mark")
def serpent_mark():
    field = battle(ann(1, "Sword", "Serpent mark"), ann(3, "Serpent mark"), bob(2))
    field.play(moves.Apply(field.invoke(field.land(1, 2, 2), 1, "Serpent mark").id))
    assert (field[2].health, field[2].tokens) == (Health(2), 1)
    assert not field.land(3, 21, 1, free=True).asks  # it needs a weapon


@proves("Fearless")
def fearless():
    field = battle(ann(1, "Fearless"), bob(2, "Fear", "Faceless Horror"))
    assert refusal(field.use, 1, "Fear")
    field.use(1, "Charge", 2)
    assert not field[1].tagged("insane")
    assert [field.check(1, "Wi", 4, facts=facts) for facts in (("rout",), ())] == [True, False]


@proves("Fear")
def fear():
    field = battle(ann(1), ann(3), bob(2, 'Fear 8"'), bob(4, "Ironbound"))
    field.use(1, "Fear", dice=[3])
    assert (bool(field[1].tagged("afraid")), field.left) == (True, 2)
    assert refusal(field.use, 1, "Ironbound")  # one check serves for all sources
    field.activate(3).use(3, "Fear", dice=[4])
    assert not (field[1].tagged("afraid") or field[3].tagged("afraid"))


@proves("Panic")
def panic():
    for face, left in ((3, 1), (4, 2)):
        field = battle(ann(1), bob(2, "Panic"))
        field.use(1, "Panic", dice=[face])
        assert field.left == left


@proves("Insanity")
def insanity():
    found = []
    for face in range(1, 7):
        field = battle(ann(1, "Sword", "Sling"), bob(2)).set(1, tags=(Tag("Insanity", "insane"),))
        found.append((field.activate(1, face).told("effect.says")[0]["word"], field.left))
    assert found == [("frenzy", 2), *[("flee", 0)] * 2, *[("freeze", 0)] * 2, ("rush", 2)]
    assert (field.pool(1, 2), field.pool(1, 2, weapon="Sling")) == ((6, 5), (4, 4))
    assert field.plan(1, 2).to_hit == field.plan(1, 2, weapon="Sling").to_hit == 2
    assert field.activate(1).pool(1, 2) == (4, 4)


@proves("Large")
def large():
    field = battle(ann(1, "Large")).activate(1)
    assert "use:Hide" not in field.offered()
    assert "Large" in refusal(field.use, 1, "Hide")


@proves("Swarm")
def swarm():
    field = loose(ann(1, "Sword", "Sling", "Hellfire"), bob(2, "Swarm"))
    assert field.plan(1, 2).to_hit == field.plan(1, 2, weapon="Sling").to_hit == 4
    assert field.cast(1, "Hellfire", 2).to_hit == 3
    assert field.pool(2, 1) == field.guard(1, 2) == (0, 3)
    assert field.set(2, 2).pool(2, 1) == (0, 2)
    assert field.hit(1, 2, 2).after == OUT


@proves("Summon")
def summon():
    field = battle(ann(1))
    field.game.fighters[5] = ann(5, "Summon (2)")
    field.play(moves.Join(5))
    assert field.check(5, "Wi", facts=("rout", "friend near"))
    assert not field.check(5, "Wi", facts=("rout",))
    assert [bool(field.next_round().game.on_field((5,))) for _ in range(2)] == [True, False]


@proves("Tamed")
def tamed():
    hound = replace(creatures.made(ROWS["Hound"], ann(1), 3, "Hound"), handler="Fighter 1")
    field = loose(ann(1), replace(hound, keywords=("Tamed",)))
    assert not field.check(3, "Wi", 3)
    assert field.set(1, effects=(Effect(Attribute.WILL, 2, "A blessing"),)).check(3, "Wi", 3)


@proves("Sphere of Influence", "Icon")
def icon():
    field, near = battle(ann(1, "Icon"), ann(3, "Icon"), ann(5), bob(2)), ("near the Icon",)
    assert field.check(1, "Sa", 3)
    assert field.check(5, "Sa", 3, facts=near)
    assert not field.check(5, "Sa", 2, facts=near)  # two do not add up
    assert not (field.check(5, "Sa", 3) or field.check(2, "Sa", 3, facts=near))
    assert not field.check(5, "Wi", 4, facts=near)
    assert not field.set(1, DOWNED).set(3, DOWNED).check(5, "Sa", 3, facts=near)
