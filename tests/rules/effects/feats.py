from dataclasses import replace

from bot.rules.noctvale.attack import Stage, Void
from bot.rules.noctvale.battle import moves, strikes
from bot.rules.noctvale.combat import Hits
from bot.rules.noctvale.effects import Condition, Tie
from bot.rules.noctvale.gear import Strike
from bot.rules.noctvale.health import Health
from tests.rules.effects import proves
from tests.support.bouts import DOWNED, OUT, STUNNED, ann, battle, bob, loose, refusal
from tests.support.skirmish import ARMORY

ALL_BUT_WOUNDS = "M CC RC Mt Sk Df Wi Sa"


@proves("Hold the Line")
def hold_the_line():
    field = battle(ann(1, "Hold the Line"), ann(3), bob(2))
    field.use(1, "Hold the Line", 3)
    assert field.left == 1
    assert [field.guard(2, each, free=True) for each in (1, 3, 11)] == [(4, 3), (4, 3), (3, 3)]
    assert field.activate(3).guard(2, 3, free=True) == (4, 3)
    assert field.activate(1).guard(2, 3, free=True) == (3, 3)


@proves("Iron Discipline")
def iron_discipline():
    field = loose(ann(1), ann(3, "Mace"), bob(2, "Iron Discipline"))
    assert field.hit(1, 2, 3).after == Health(0)
    assert field.hit(1, 2, 1).after == STUNNED
    assert field.set(2, 3).hit(3, 2, 3).after == STUNNED  # Impact comes first


@proves("Vow of Pursuit")
def vow_of_pursuit():
    field = battle(ann(1, "Sword", "Vow of Pursuit"), ann(3), bob(2)).set(3, DOWNED)
    field.hit(2, 3, 1, free=True)
    assert field.pool(1, 2) == (4, 4)
    field.hit(2, 3, 1, free=True)
    assert (field.pool(1, 2), field.pool(1, 21), field.pool(11, 2)) == ((6, 4), (4, 4), (3, 3))


@proves("Marked Quarry")
def marked_quarry():
    field = battle(ann(1, "Marked Quarry"), bob(2))
    assert field.offered() == ["use:Marked Quarry", "decline"]
    field.use(1, "Marked Quarry", 2)
    assert (field.pool(1, 2), field.pool(1, 2, "blue die")) == ((4, 3), (3, 4))
    assert field.pool(1, 21) == field.pool(11, 2) == (3, 3)
    assert "already used" in refusal(field.use, 1, "Marked Quarry", 21)
    late = battle(ann(1, "Marked Quarry"), bob(2)).activate(1)
    assert refusal(late.use, 1, "Marked Quarry", 2)


@proves("Patient Shot")
def patient_shot():
    field = loose(ann(1, "Shortbow", "Patient Shot"), bob(2))
    assert field.strike(1, 2, 2, 1, 1, *[2] * 6, 5, aim=True).dice.faces[:3] == [2, 5, 1]
    assert not any(die.first for die in field.strike(1, 2).dice.all)


def helped(helper, patient, health, face, *facts):
    field = loose(helper, patient).set(patient.id, health)
    field.play(moves.Help(helper.id, (patient.id,), facts=facts), face)
    return field[patient.id].health


@proves("Field Dressing")
def field_dressing():
    assert helped(ann(1, "Field Dressing"), ann(3), DOWNED, 5) == Health(1)
    assert helped(ann(1, "Field Dressing"), ann(3), STUNNED, 5) == DOWNED
    assert helped(ann(1), ann(3, "Field Dressing"), DOWNED, 5) == DOWNED


@proves("Stubborn Lot")
def stubborn_lot():
    assert helped(ann(1, "Stubborn Lot"), ann(3), STUNNED, 1, "friend near") == STUNNED
    assert helped(ann(1, "Stubborn Lot"), ann(3), STUNNED, 3, "friend near") == STUNNED
    assert helped(ann(1, "Stubborn Lot"), ann(3), STUNNED, 1) == OUT


@proves("Hard to Kill")
def hard_to_kill():
    assert helped(ann(1), ann(3, "Hard to Kill"), STUNNED, 3) == DOWNED
    assert helped(ann(1, "Hard to Kill"), ann(3), STUNNED, 3) == STUNNED
    field = loose(ann(1, "Hard to Kill")).set(1, DOWNED)
    field.play(moves.Recover(1), 3)
    assert field[1].health == Health(1)


@proves("Shoulder to Shoulder")
def shoulder_to_shoulder():
    field = loose(ann(1), ann(3, "Sling"), bob(2, "Shoulder to Shoulder"))
    assert field.guard(1, 2, "friend near") == (4, 3)
    assert field.guard(1, 2) == field.guard(3, 2, "friend near") == (3, 3)


@proves("Skilled Craftsman")
def skilled_craftsman():
    field = loose(ann(1, "Sword", "Dagger", "Skilled Craftsman"), bob(2))
    assert field.set(1, ties=(Tie("Skilled Craftsman", "Sword", "Sk"),)).pool(1, 2) == (4, 5)
    assert field.set(1, ties=(Tie("Skilled Craftsman", "Sword", "Mt"),)).pool(1, 2) == (5, 4)
    assert field.pool(1, 2, weapon="Dagger") == (3, 4)
    from_the_builder = replace(ARMORY["Sword"], might=Strike(2))
    assert field.set(1, weapons=(from_the_builder,)).pool(1, 2) == (5, 4)


@proves("Blood for the Rite")
def blood_for_the_rite():
    field = loose(ann(1, "Blood for the Rite"), ann(3)).set(3, 1)
    field.use(1, "Blood for the Rite", 3)
    assert field[3].health == DOWNED
    assert field.check(1, "Wi", 2, 5)
    assert not field.check(1, "Wi", 2)
    assert "already used" in refusal(field.set(3, 3).use, 1, "Blood for the Rite", 3)
    field = loose(ann(1, "Blood for the Rite", "Hellfire"), ann(3), bob(2))
    field.use(1, "Blood for the Rite", 3)
    assert field.cast(1, "Hellfire", 2, dice=(4, 1, 3)).gate.faces == (4, 3)


@proves("Chant")
def chant():
    field = battle(ann(1), bob(2, "Chant"))
    field.use(1, "Chant", dice=[3])
    assert field[1].tagged("afraid")
    assert refusal(battle(ann(1), bob(2, "Chant")).set(2, DOWNED).use, 1, "Chant")


@proves("Convoke")
def convoke():
    field = loose(ann(1, "Convoke", "Hellfire"), bob(2))
    assert field.cast(1, "Hellfire", 2, dice=(2, 3), facts=("caster near",)).works
    assert not field.cast(1, "Hellfire", 2, dice=(2, 3)).works


@proves("Line Breaker")
def line_breaker():
    field = battle(ann(1, "Spear", "Sling", "Line Breaker"), bob(2))
    assert (field.pool(1, 2), field.pool(1, 2, "charged")) == ((4, 4), (5, 4))
    field.use(1, "Charge", 2)
    assert (field.pool(1, 2), field.pool(1, 2, weapon="Sling")) == ((5, 4), (4, 4))
    field.hit(1, 2, 0)
    assert field.pool(1, 2) == (4, 4)


@proves("Blacksmith's Arms")
def blacksmiths_arms():
    maul, dagger = ARMORY["Maul"], ARMORY["Dagger"]
    assert strikes.offhands(ann(1, "Maul", "Dagger"), maul) == []
    field = loose(ann(1, "Maul", "Dagger", "Blacksmith's Arms"), bob(2))
    pool = field.play(moves.Strike(1, (2,), weapon=maul, offhand=dagger)).pool
    assert (pool.red, pool.blue) == (6, 4)


@proves("Guard")
def guard():
    field = battle(ann(1, "Sling"), bob(2, "Leader"), bob(4, "Guard"), bob(6, "Rank"))
    for target, weapon in ((6, "Sling"), (2, "Dagger")):
        made = field.play(field.blow(1, target, weapon=weapon, free=True))
        assert not made.asks
        field.play(moves.Drop(made.id))
    made = field.invoke(field.strike(1, 2, 5, weapon="Sling", free=True), 4, "Guard")
    assert made.target_id == 4
    field.play(moves.Drop(made.id))
    again = field.strike(1, 2, weapon="Sling", free=True)
    assert not again.asks
    field.play(moves.Drop(again.id))
    assert field.next_round().strike(1, 2, weapon="Sling", free=True).asks


@proves("Acrobat")
def acrobat():
    field = loose(ann(1, "Acrobat"), bob(2))
    assert field.use(1, "Falling", height=12, dice=[5]) is None
    assert field.use(1, "Falling", height=12, dice=[4, 4]).hits == Hits(1, 0, 0)
    assert field.use(1, "Falling", height=13, dice=[5]).hits == Hits(1, 0, 0)
    dive = "Acrobat: Diving Charge"
    assert field.use(1, dive, 2, height=6, dice=[4, 4, 5, 5]).hits == Hits(2, 0, 0)
    assert not field[1].tagged("charged")
    field.use(1, dive, 2, height=6, dice=[4, 5])
    assert field[1].tagged("charged")
    assert "1 to 6 inches" in refusal(field.use, 1, dive, 2, height=7)


@proves("Lightning Reflexes")
def lightning_reflexes():
    field = battle(ann(1), bob(2, "Lightning Reflexes"))
    field.use(1, "Charge", 2)
    first, back = field.strike(1, 2, 5, 5, 5, 1, 1, 1, 5, 5, 5), field.newest()
    for made in (first, back):
        field.play(moves.Apply(field.defend(made).id))
    assert field[1].health == field[2].health == DOWNED
    field = battle(ann(1), bob(2, "Lightning Reflexes"))
    assert field.strike(1, 2) == field.newest()


@proves("Reflection")
def reflection():
    field = loose(ann(1, "Hellfire"), bob(2, "Reflection"), bob(4))
    assert field.defend(field.cast(1, "Hellfire", 2, dice=(6, 6, 5)), 4).unblocked == 1
    made = field.defend(field.cast(1, "Hellfire", 2, dice=(6, 6, 5)), 5)
    assert made.stage is Stage.ASTRAY
    assert field.defend(field.play(moves.Catch(made.id, (4,)))).unblocked == 1


@proves("Warded")
def warded():
    field = loose(ann(1, "Hellfire", "Deathbolt"), bob(2, "Warded"))
    assert field.defend(field.cast(1, "Hellfire", 2, dice=(6, 6, 5)), 4).unblocked == 1
    assert field.defend(field.cast(1, "Hellfire", 2, dice=(6, 6, 5)), 5).dropped is Void.NO_EFFECT
    field.play(moves.Apply(field.cast(1, "Deathbolt", 2).id), 5)
    assert field[2].health == Health(3)
    assert not field.told("roll.resist")[1:]


@proves("Absolute Faith")
def absolute_faith():
    field = loose(ann(1, "Absolute Faith"))
    assert all(field.check(1, "Sa", 2, 4, facts=(f,)) for f in ("fear", "panic", "insanity"))
    assert not field.check(1, "Sa", 2, 3, facts=("fear",))
    assert refusal(field.check, 1, "Sa", 2, 4)  # no second die is rolled


@proves("Unstoppable Faith")
def unstoppable_faith():
    field = battle(ann(1, "Unstoppable Faith"), bob(2))
    field.use(1, "Charge", 2)
    assert field.reminders == ["Unstoppable Faith"]
    assert (field.pool(1, 2), field.pool(1, 2, "pushed into terrain")) == ((3, 3), (5, 3))


@proves("Steady Weave")
def steady_weave():
    field = loose(ann(1, "Steady Weave", "Arcane Bolt"), bob(2))
    for dice in ((2, 3, 4, 4), (2, 3, 2, 2), (2, 3, 1, 1), (1, 1), (4, 4)):
        assert field.cast(1, "Arcane Bolt", 2, dice=dice).gate.faces == dice[-2:]


@proves("Faceless Horror")
def faceless_horror():
    field = battle(ann(1, "Faceless Horror"), bob(2), bob(4))
    assert field.values(1, "Sa") == [3]
    field.use(1, "Charge", 2, dice=[3])
    field.use(1, "Charge", 21, dice=[4])
    field.use(4, "Charge", 1, dice=[3])
    assert [bool(field[each].tagged("insane")) for each in (2, 21, 4)] == [True, False, True]


@proves("Daemonic Wings")
def daemonic_wings():
    field = battle(ann(1, "Daemonic Wings"))
    field.use(1, "Daemonic Wings")
    assert (field[1].health, field[1].has("Fly"), field.left) == (Health(2), True, 2)
    assert not field.activate(1)[1].has("Fly")
    assert "already used" in refusal(field.use, 1, "Daemonic Wings")


@proves("Devil's Pact")
def devils_pact():
    field = battle(ann(1, "Devil's Pact"))
    assert refusal(field.use, 1, "Devil's Pact")
    field.set(1, 1).use(1, "Devil's Pact")
    assert (field[1].health, field.left) == (Health(2), 0)
    field.activate(1).use(1, "Devil's Pact")
    assert (field[1].health, field[1].tagged("pact").count) == (Health(3), 2)


@proves("Wild Aspect")
def wild_aspect():
    assert loose(ann(1, "Sword", "Silver"), bob(2, "Wild Aspect")).plan(1, 2).to_hit == 4


@proves("Wind Walker")
def wind_walker():
    assert loose(ann(1, "Wind Walker", "Wind Walker")).values(1, "M Mt Sk Wi") == [7, 2, 4, 2]


@proves("Camouflage")
def camouflage():
    field = loose(ann(1, "Sling"), bob(2, "Camouflage"))
    assert not refusal(field.strike, 1, 2, facts=("over 3 inches",))
    field.set(2, conditions=(Condition.HIDDEN,))
    assert "Camouflage" in refusal(field.strike, 1, 2, facts=("over 3 inches",))


@proves("Last Gasp")
def last_gasp():
    for face, health in ((5, Health(1)), (4, STUNNED)):
        field = loose(ann(1, "Mace"), bob(2, "Last Gasp"))
        assert not field.land(1, 2, 2).asks
        field.invoke(field.land(1, 2, 3), 2, "Last Gasp", face)
        assert field[2].health == health
        assert not field.set(2, 1).land(1, 2, 1).asks


@proves("Resilient")
def resilient():
    field = loose(ann(1, "Sword", "Sling"), bob(2, "Resilient"))
    assert (field.pool(1, 2), field.pool(1, 2, weapon="Sling")) == ((3, 4), (4, 4))
    assert (field.pool(1, 2, extra_might=-4), field.pool(2, 1)) == ((0, 4), (3, 3))


@proves("Bind the Dead")
def bind_the_dead():
    for feats, stays in ((["Bind the Dead"], True), ([], False)):
        field = battle(ann(1, "Summon Skeleton", "Summoning Crystal", *feats)).set(11, OUT)
        field.cast(1, "Summon Skeleton", 11)
        skeleton = field.game.battle.sides[0].summoned_ids[0]
        assert bool(field.next_round().game.on_field((skeleton,))) is stays


@proves("Bone Ward")
def bone_ward():
    field = loose(ann(1), bob(2, "Bone Ward"))
    assert field.hit(1, 2, 1).after == Health(2)  # its player kept it
    field.invoke(field.land(1, 2, 2), 2, "Bone Ward")
    assert field[2].health == Health(1)
    assert not field.land(1, 2, 1).asks


@proves("Death's Chill")
def deaths_chill():
    field = battle(ann(1), bob(2, "Death's Chill"))
    assert refusal(field.use, 1, "Retreat", 2)
    assert "Death's Chill" in refusal(field.use, 1, "Retreat", facts=("in Death's Chill",))
    field.use(1, "Retreat", 21, dice=[5])
    field.set(2, DOWNED).use(1, "Retreat", 2, dice=[5])


@proves("Shadow Walker")
def shadow_walker():
    assert refusal(battle(ann(1, "Shadow Walker")).use, 1, "Shadow Walker")
    for facts, hidden in (((), True), (("enemy near",), False)):
        field = battle(ann(1, "Shadow Walker")).set(1, conditions=(Condition.HIDDEN,))
        field.use(1, "Shadow Walker", facts=facts)
        assert (field[1].is_("Hidden"), field.left) == (hidden, 0)


@proves("Celerity")
def celerity():
    field = battle(ann(1, "Celerity"))
    field.use(1, "Celerity")
    assert (field[1].health, field.left) == (Health(2), 3)
    assert "already used" in refusal(field.use, 1, "Celerity")
    field.activate(1).use(1, "Move")
    assert refusal(field.use, 1, "Celerity")  # only as it activates
    assert refusal(field.activate(1).set(1, 1).use, 1, "Celerity")  # nor with its last Wound


@proves("Torpor")
def torpor():
    for slept, bonus in ((2, 2), (4, 3)):
        field = battle(ann(1, "Torpor"))
        usual = field.values(1, ALL_BUT_WOUNDS)
        field.use(1, "Torpor: enter")
        assert field.values(1, f"{ALL_BUT_WOUNDS} W") == [*(n - 1 for n in usual), 3]
        for _ in range(slept):
            field.activate(1)
        field.use(1, "Torpor: end")
        assert field.values(1, f"{ALL_BUT_WOUNDS} W") == [*(n + bonus for n in usual), 3]
        field.end()
        assert field.values(1, ALL_BUT_WOUNDS) == usual


@proves("Indomitable")
def indomitable():
    field = loose(ann(1), bob(2, "Indomitable"))
    made = field.defend(field.strike(1, 2, 5, 5), 1, 1, 2, 2, 3, 1, 6, 1)
    assert made.defence.faces == [6, 1, 2, 2, 3, 1]


@proves("Thrill of Agony")
def thrill_of_agony():
    field = loose(ann(1), bob(2, "Sword", "Sling", "Thrill of Agony"))
    field.hit(1, 2, 0)
    assert field.pool(2, 1) == (4, 4)
    field.hit(1, 2, 1)
    field.hit(1, 2, 1)
    assert field.strike(2, 1, weapon="Sling").pool.red == 4
    assert [field.strike(2, 1, weapon="Sword").pool.red for _ in range(2)] == [5, 4]


@proves("Gunslinger")
def gunslinger():
    field = battle(ann(1, "Pistol", "Pistol", "Gunslinger"), bob(2))
    first = field.strike(1, 2, 2, 3, 3, 3)
    assert (first.works, field.newest().works, field.left) == (False, True, 1)
    field.play(moves.Drop(field.newest().id))
    assert "Gunslinger" in refusal(field.strike, 1, 2)
    field = loose(ann(1, "Pistol", "Pistol", "Gunslinger"), ann(3, "Pistol", "Gunslinger"), bob(2))
    assert (field.strike(1, 2, aim=True).pool.red, field.newest().pool.red) == (5, 4)
    assert field.strike(3, 2) == field.newest()


@proves("Deadeye")
def deadeye():
    field = loose(ann(1, "Musket", "Crossbow", "Deadeye"), bob(2))
    assert (field.pool(1, 2, aim=True), field.pool(1, 2)) == ((7, 5), (5, 5))
    assert field.pool(1, 2, weapon="Crossbow", aim=True) == (5, 5)


@proves("Null")
def null():
    field = battle(ann(1, "Hellfire"), bob(2, "Null"))
    assert "Null" in refusal(field.cast, 1, "Hellfire", 21, facts=("near a Null",))
    field.cast(1, "Hellfire", 21, dice=(1, 2))
    assert field.reminders == ["Null"]
    assert not refusal(field.set(2, DOWNED).cast, 1, "Hellfire", 21, facts=("near a Null",))
