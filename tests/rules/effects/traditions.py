from bot.rules.noctvale.battle import moves
from bot.rules.noctvale.combat import Hits
from bot.rules.noctvale.effects import Condition, Tie
from bot.rules.noctvale.gear import Armor, Shield
from bot.rules.noctvale.health import Health
from tests.rules.effects import proves
from tests.support.bouts import DOWNED, OUT, STUNNED, ann, battle, bob, loose, refusal

ROUT = ("Diabolists", "Binders", "Damned", "Bell-keepers", "Bone-priests", "Sepulchers")


def least_to_stand(*names):
    """The lowest face that passes a rout check with no friend near."""
    for face in range(1, 7):
        field = battle(ann(1, *names)).set(11, OUT).set(12, STUNNED)
        if not field.activate(1, face)[1].is_("Broken"):
            return face
    return None


@proves(*ROUT)
def rout_checks_are_one_higher():
    assert [least_to_stand(each) for each in (*ROUT, "Zealots")] == [4] * len(ROUT) + [5]
    assert not any(loose(ann(1, each)).check(1, "Wi", 4) for each in ROUT)


@proves("Wightlords")
def wightlords():
    assert least_to_stand("Wightlords") == 3
    field = loose(ann(1, "Sword", "Silver"), bob(2, "Wightlords"))
    assert field.plan(1, 2).to_hit == 4
    assert field.check(2, "Sa", facts=("fear",))
    assert field.check(2, "Wi", 3, facts=("rout",))


@proves("Crusaders")
def crusaders():
    field = loose(ann(1, "Crusaders"))
    assert field.check(1, "Sa", 3, facts=("fear", "friend near"))
    assert not any(field.check(1, "Sa", 3, facts=(each,)) for each in ("fear", "friend near"))


@proves("Penitents")
def penitents():
    field = loose(ann(1, "Penitents"))
    assert [field.set(1, wounds).values(1, "M") for wounds in (3, 2, 1)] == [[6], [7], [7]]


@proves("Luminaries")
def luminaries():
    field = battle(ann(1, "Luminaries"), ann(3, "Luminaries"), bob(2), bob(4)).activate(1)
    for each in (2, 4):
        field.set(each, conditions=(Condition.HIDDEN,))
    assert refusal(field.use, 1, "Luminaries", 2)  # not once the round is under way
    assert field.next_round().offered() == ["use:Luminaries", "decline"]
    field.use(1, "Luminaries", 2)
    assert not field[2].is_("Hidden")
    assert "already used" in refusal(field.use, 3, "Luminaries", 4)


@proves("Spellblades")
def spellblades():
    field = loose(ann(1, "Sword", "Sling", "Spellblades"), ann(3, "Spellblades"), bob(2))
    assert field.strike(1, 2, 6, 5, 5, 5, critical=True).hits == Hits(3, 1, 1)
    assert field.strike(1, 2, weapon="Sling").hits.total == field.strike(3, 2).hits.total == 0


@proves("Ritualists")
def ritualists():
    field, there = loose(ann(1, "Ritualists", "Arcane Bolt"), bob(2)), ("at the circle",)
    assert field.cast(1, "Arcane Bolt", 2, dice=(3, 4), facts=there).works
    assert not field.cast(1, "Arcane Bolt", 2, dice=(3, 4)).works
    field.cast(1, "Arcane Bolt", 2, dice=(1, 1))
    field.cast(1, "Arcane Bolt", 2, dice=(1, 1), facts=there)
    assert field[1].health == Health(2)


@proves("Sorcerers")
def sorcerers():
    two = ("Sorcerers", "Leader", "Arcane Bolt", "Slow")
    for names, wounds in ((two, 3), ((*two, "Fireball"), 2)):
        field = loose(ann(1, *names), bob(2))
        field.cast(1, "Arcane Bolt", 2, dice=(1, 2))
        field.cast(1, "Arcane Bolt", 2, dice=(1, 1))
        assert field[1].health == Health(wounds)


@proves("Diabolists")
def diabolists():
    field = battle(ann(1, "Diabolists"), ann(3, "Diabolists"), bob(2))
    field.use(1, "Diabolists")
    assert "already used" in refusal(field.activate(3).use, 3, "Diabolists")
    assert (field.next_round().values(1, "Mt Sa"), field[1].health) == ([4, 5], Health(2))
    field.hit(2, 1, 2, free=True)
    assert field.set(1, 1).values(1, "Mt Sa") == [2, 3]


def frightens(source, name, health=None):
    field = battle(ann(1), source).set(2, health)
    return not refusal(field.use, 1, name, dice=[3]) and bool(field[1].tagged("afraid"))


@proves("Hellknights")
def hellknights():
    assert frightens(bob(2, "Hellknights", armor=Armor.LIGHT), "Hellknights")
    assert not frightens(bob(2, "Hellknights", shield=Shield.TOWER), "Hellknights")


@proves("Sepulchers")
def sepulchers():
    states = (3, DOWNED, STUNNED, OUT)
    found = [frightens(bob(2, "Sepulchers"), "Sepulchers", each) for each in states]
    assert found == [False, True, True, False]


@proves("Ironbound")
def ironbound():
    assert frightens(bob(2, "Ironbound"), "Ironbound")
    assert not frightens(bob(2, "Ironbound"), "Ironbound", DOWNED)


@proves("Witches")
def witches():
    near = ("near a Witch",)
    field = battle(ann(1, "Hellfire"), bob(2, "Witches", "Venom"), bob(4, "Witches", "Venom"))
    assert field.check(1, "Sa", 4)
    assert [field.check(1, "Sa", face, facts=near) for face in (5, 4, 4)] == [True, False, True]
    assert not field.activate(1).activate(1).cast(1, "Hellfire", 2, dice=(3, 3), facts=near).works
    assert battle(ann(1), bob(2, "Witches")).check(1, "Sa", 4, facts=near)  # it is no Caster


@proves("Grove-keepers")
def grove_keepers():
    field = loose(ann(1, "Grove-keepers")).set(1, DOWNED)
    for facts, health in (((), DOWNED), (("at the grove",), Health(1))):
        field.play(moves.Recover(1, facts=facts), 3)
        assert field[1].health == health


@proves("Werebeasts")
def werebeasts():
    assert loose(ann(1, "Sword", "Silver"), bob(2, "Werebeasts")).plan(1, 2).to_hit == 4


@proves("Hedge-walkers")
def hedge_walkers():
    field = battle(*(ann(each, "Hedge-walkers") for each in (1, 3, 5)))
    assert refusal(field.use, 1, "Hedge-walkers", 1, 3, 5)
    field.use(1, "Hedge-walkers", 1, 5)
    assert [field[each].is_("Hidden") for each in (1, 3, 5)] == [True, False, True]
    assert "already used" in refusal(field.use, 3, "Hedge-walkers", 3)


@proves("Bell-keepers")
def bell_keepers():
    field = battle(ann(1, "Bell-keepers"), ann(3), ann(5), bob(2)).set(3, OUT).set(21, OUT)
    assert refusal(field.use, 1, "Bell-keepers", 21)
    field.use(1, "Bell-keepers", 3)
    zombie = field.game.battle.sides[0].summoned_ids[0]
    field.play(moves.Apply(field.defend(field.strike(zombie, 2, 6, free=True)).id))
    assert field[2].tokens == 1
    assert not field.check(zombie, "Wi", facts=("rout", "friend near"))  # it is no Summon
    assert "already used" in refusal(field.set(5, OUT).use, 1, "Bell-keepers", 5)


@proves("Vampires")
def vampires():
    roles = ("Leader", "Elite", "Specialist", "Rank")
    fields = [loose(ann(1, "Sword", "Silver"), bob(2, "Vampires", each)) for each in roles]
    assert [field.plan(1, 2).to_hit for field in fields] == [4, 4, 4, 3]


@proves("Dynasts")
def dynasts():
    field = loose(ann(1, "Dagger", "Sword", "Dynasts"), bob(2))
    assert field.plan(1, 2).to_hit == 3
    assert field.set(1, ties=(Tie("Dynasts", "Dagger"),)).plan(1, 2).to_hit == 4
    assert field.plan(1, 2, thrown=True).to_hit == field.plan(1, 2, weapon="Sword").to_hit == 3


@proves("Revelers")
def revelers():
    field = battle(ann(1, "Revelers"), ann(3, "Revelers"))
    field.use(1, "Revelers")
    assert (field.values(1, "M"), field[1].health) == ([8], Health(2))
    field.activate(3).use(3, "Revelers")
    assert field.values(1, "M") + field.values(3, "M") == [6, 8]


@proves("Courtiers")
def courtiers():
    frail = ann(3, "Courtiers")
    field = battle(ann(1, "Courtiers"), frail.becoming(base=frail.base | {"W": 1}))
    assert [field[each].health.wounds for each in (1, 3, 11)] == [2, 1, 3]


@proves("Zealots")
def zealots():
    field = loose(ann(1, "Sword", "Sling", "Zealots"), bob(2, "Caster"), bob(4))
    assert field.plan(1, 2).to_hit == field.plan(1, 2, weapon="Sling").to_hit == 4
    assert (field.plan(1, 4).to_hit, field.plan(1, 2, hit=3).to_hit) == (3, 6)  # within the cap


@proves("Constables", "Captured")
def constables():
    field = battle(ann(1, "Constables"), bob(2), bob(4)).set(2, STUNNED).set(4, STUNNED)
    field.hit(1, 4, 1)
    assert not field.game.battle.earned
    field.play(moves.Apply(field.strike(1, 2, mercy=True).id))
    assert refusal(field.use, 1, "Captured: take captive", 4)
    field.use(1, "Captured: take captive", 2)
    assert (field[2].health, bool(field[2].tagged("captured"))) == (OUT, True)
