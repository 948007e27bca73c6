from bot.rules.noctvale.attack import Stage
from bot.rules.noctvale.battle import moves
from bot.rules.noctvale.effects import Tie
from bot.rules.noctvale.gear import Armor
from bot.rules.noctvale.health import Health
from tests.rules.effects import proves
from tests.support.bouts import DOWNED, OUT, STUNNED, ann, battle, bob, loose, refusal


@proves("Adder's Kiss")
def adders_kiss():
    field = loose(ann(1, "Sword", "Mace", "Adder's Kiss"), bob(2))
    assert (field.pool(1, 2), field.pool(1, 2, weapon="Mace")) == ((4, 5), (5, 3))
    field.set(1, ties=(Tie("Adder's Kiss", "Mace"),))
    assert (field.pool(1, 2), field.pool(1, 2, weapon="Mace")) == ((4, 4), (5, 4))


@proves("Blight Extract")
def blight_extract():
    field = loose(ann(1, "Sword", "Blight Extract"), bob(2))
    for hits, wounds, tokens in ((0, 3, 0), (2, 1, 1)):
        field.hit(1, 2, hits)
        assert (field[2].health, field[2].tokens) == (Health(wounds), tokens)


@proves("Vitriol")
def vitriol():
    field = loose(ann(1, "Sword", "Vitriol"), ann(3, "Long Rifle", "Vitriol"), bob(2))
    found = [field.set(2, armor=each).guard(1, 2) for each in (None, *Armor)]
    assert found == [(3, 3), (3, 3), (3, 3), (4, 2)]
    pierced = field.defend(field.strike(3, 2, 6, 6)).defence
    assert (len(pierced.red), len(pierced.blue)) == (3, 3)  # no armor is left to eat


@proves("Widow's Tears")
def widows_tears():
    field = loose(ann(1, "Dagger", "Sword", "Widow's Tears"), bob(2))
    assert field.hit(1, 2, 1).after == Health(1)
    assert field.set(2, 3).hit(1, 2, 2).after == STUNNED
    assert field.set(2, 3).hit(1, 2, 1, weapon="Sword").after == Health(2)


@proves("Silversbane")
def silversbane():
    field = loose(ann(1, "Sword", "Silversbane"), bob(2, "Undead"), bob(4))
    for target, hits, movement in ((2, 0, 6), (2, 2, 5), (2, 1, 4), (4, 1, 6)):
        field.hit(1, target, hits)
        assert field.values(target, "M") == [movement]


@proves("Silver")
def silver():
    field = loose(ann(1, "Sword", "Mace", "Silver"), bob(2, "Werebeast"), bob(4))
    assert field.plan(1, 2).to_hit == 4
    assert field.plan(1, 4).to_hit == field.plan(1, 2, weapon="Mace").to_hit == 3


@proves("Wand")
def wand():
    field = loose(ann(1, "Hellfire", "Wand", "Wand"), bob(2))
    made = field.cast(1, "Hellfire", 2)
    assert (made.to_hit, made.gate.bonus, field.plan(1, 2).to_hit) == (4, 4, 3)


@proves("Summoning Crystal")
def summoning_crystal():
    field = loose(ann(1, "Summon Skeleton", "Summoning Crystal"), bob(2), bob(4))
    field.set(2, OUT).set(4, OUT).cast(1, "Summon Skeleton", 2, dice=(1, 2))
    assert field[1].carried("Summoning Crystal") == 1
    field.cast(1, "Summon Skeleton", 2)
    assert refusal(field.cast, 1, "Summon Skeleton", 4)


@proves("Rune-stones")
def rune_stones():
    def fresh():
        return loose(ann(1, "Rune-stones", "Hellfire"), bob(2))

    field = fresh()
    assert field.invoke(field.strike(1, 2), 1, "Rune-stones: blue", 5).hits.blue == 1
    assert not field.strike(1, 2).asks
    field = fresh()
    assert field.invoke(field.land(2, 1, 2), 1, "Rune-stones: red", 5).unblocked == 1
    field = fresh()
    made = field.invoke(field.cast(1, "Hellfire", 2, dice=(3, 1)), 1, "Rune-stones", 3)
    assert (made.gate.faces, made.works) == ((3, 3), True)
    field = fresh()
    assert not field.check(1, "Wi", 2)
    assert field.check(1, "Wi", 2, 5, facts=("use Rune-stones",))
    assert not field[1].carried("Rune-stones")
    field = fresh().set(1, DOWNED)
    field.play(moves.Recover(1, facts=("use Rune-stones",)), 3, 4)
    assert field[1].health == Health(1)


@proves("Instrument")
def instrument():
    field = battle(ann(1, "Instrument"), ann(3), bob(2))
    field.use(1, "Instrument", 3)
    assert (field.left, [field.values(n, "M")[0] for n in (1, 3, 11)]) == (1, [7, 7, 6])
    assert field.activate(1).values(3, "M") == [6]
    field.use(1, "Instrument", 3)
    field.hit(2, 1, 3, free=True)
    assert field.values(3, "M") == [6]  # a Sphere needs an Active bearer


@proves("Flintlock")
def flintlock():
    field = battle(ann(1, "Sword", "Musket", "Flintlock"), bob(2))
    field.strike(1, 2, 1, 2, weapon="Musket")
    assert "Single Shot" in refusal(field.strike, 1, 2, weapon="Musket")


@proves("Bomb")
def bomb():
    def thrown(*primer):
        field = battle(ann(1, "Bomb"), bob(2))
        made = field.strike(1, 2, *primer, 5, 5, 5)
        assert (made.pool.red, made.pool.blue, field.reminders) == (3, 2, ["Bomb"])
        return field, made

    field, made = thrown(3, 3)
    assert field.defend(made).after == STUNNED
    field, made = thrown(2, 3)
    assert made.stage is Stage.ASTRAY
    field.play(moves.Catch(made.id))
    assert "Single Shot" in refusal(field.strike, 1, 2)
    field, made = thrown(1, 1)
    assert field.play(moves.Catch(made.id)).target_id == 1


@proves("Smoke Bomb")
def smoke_bomb():
    for key, dice, astray in (("throw", [5], []), ("throw", [4, 5], [3]), ("drop", [], [])):
        field = battle(ann(1, "Smoke Bomb"))
        field.use(1, f"Smoke Bomb: {key}", dice=dice)
        assert [each["total"] for each in field.told("roll.effect")] == astray
        assert (bool(field[1].tagged("smoke")), field.left) == (True, 1)
        assert refusal(field.use, 1, "Smoke Bomb: drop")
        assert not field.next_round()[1].tagged("smoke")


@proves("Heavy")
def heavy():
    field = battle(ann(1, "Heavy Crossbow", "Sling"), bob(2))
    assert "Heavy" in refusal(field.strike, 1, 2, facts=("moved",))
    field.use(1, "Move")
    assert "Heavy" in refusal(field.strike, 1, 2)
    assert "weapon:Sling" in field.offered()
    assert field.activate(1).strike(1, 2).dice


@proves("Thrown", "Ranges")
def ranges():
    field = loose(ann(1, "Dagger", "Sling"), bob(2))
    for order, row in (({"thrown": True}, "Thrown"), ({"weapon": "Sling"}, "Ranges")):
        assert row in refusal(field.strike, 1, 2, facts=("out of range",), **order)
        assert field.strike(1, 2, **order).hits_with == "RC"
