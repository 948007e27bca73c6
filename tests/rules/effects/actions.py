from bot.rules.noctvale.attack import Stage
from bot.rules.noctvale.battle import moves
from bot.rules.noctvale.combat import Hits, Pool
from bot.rules.noctvale.health import Health
from tests.rules.effects import proves
from tests.support.bouts import DOWNED, OUT, STUNNED, ann, battle, bob, loose, refusal

FAR = ("out of range",)


@proves("Move", "Climb", "Scramble", "Interact")
def each_costs_an_action_and_may_be_repeated():
    for key in ("Move", "Climb", "Scramble", "Interact"):
        field = battle(ann(1))
        for left in (1, 0):
            field.use(1, key)
            assert (field.left, field.told("roll.resist")) == (left, [])


@proves("Charge")
def charge():
    field = battle(ann(1), bob(2))
    assert "Charge" in refusal(field.use, 1, "Charge", 2, facts=FAR)
    field.use(1, "Charge", 2)
    assert (field.left, field.pool(1, 2)) == (1, (3, 3))
    field = battle(ann(1), bob(2))
    field.strike(1, 2, facts=("charged",))
    assert field.left == 0


@proves("Crawl")
def crawl():
    field = battle(ann(1))
    assert refusal(field.use, 1, "Crawl")
    field.set(1, DOWNED).use(1, "Crawl")
    assert field.left == 1


@proves("Jump")
def jump():
    field = loose(ann(1))
    assert field.use(1, "Jump", height=3, dice=[5]) is None
    assert field.use(1, "Jump", height=3, dice=[4, 4, 4]).hits == Hits(2, 0, 0)


@proves("Retreat")
def retreat():
    field = loose(ann(1), bob(2, "Sling", "Mace"))
    assert field.use(1, "Retreat", 2, dice=[5]) is None
    assert field.use(1, "Retreat", 2, dice=[4], facts=("enemy held",)) is None
    made = field.use(1, "Retreat", 2, dice=[4])
    assert made
    assert (made.attacker_id, made.weapon, made.order.free) == (2, "Mace", True)


@proves("Melee")
def melee():
    field = battle(ann(1, "Sword"), bob(2), bob(4))
    assert "Melee" in refusal(field.strike, 1, 2, facts=FAR)
    assert field.hit(1, 2, 0, extra_might=-1, extra_skill=-3).pool == Pool(3, 1)
    assert field.hit(1, 4, 0, extra_might=-3, extra_skill=-1, free=True).pool == Pool(1, 3)
    assert field.left == 1  # a split pool is one action


@proves("Gang Up")
def gang_up():
    field = loose(ann(1, "Sword", "Sling"), bob(2))
    assert field.pool(1, 2, "friend engaged") == (5, 4)
    assert field.pool(1, 2, "friend engaged", "blue die") == (4, 5)
    assert field.pool(1, 2, "friend engaged", weapon="Sling") == (4, 4)


@proves("Ranged", "Hide")
def no_hiding_after_a_shot():
    field = battle(ann(1, "Musket"), bob(2))
    made = field.strike(1, 2, 1, 1)
    assert (made.dice, field[1].health) == (None, Health(3))  # a Misfire only fails
    assert "Hide" in refusal(field.use, 1, "Hide")
    assert "Hide" in refusal(field.activate(1).use, 1, "Hide", facts=("in the open",))
    field.use(1, "Hide")
    assert (field[1].is_("Hidden"), field.left) == (True, 1)


@proves("Cast")
def cast():
    field = battle(ann(1, "Hellfire"), bob(2))
    assert "Cast" in refusal(field.cast, 1, "Hellfire", 2, facts=FAR)
    field.defend(field.cast(1, "Hellfire", 2))
    assert (field.left, field.game.battle.earned) == (1, ())


@proves("Mercy Kill")
def mercy_kill():
    field = loose(ann(1), bob(2)).set(2, DOWNED)
    assert "Mercy Kill" in refusal(field.strike, 1, 2, mercy=True, facts=("other enemy",))
    assert [field.hit(1, 2, hits, mercy=True).after for hits in (0, 1)] == [DOWNED, OUT]


@proves("Hurl")
def hurl():
    field = battle(ann(1), bob(2), bob(4))
    assert field.play(moves.Hurl(1, (2,), facts=("collision",)), 3, 3) is None
    assert refusal(field.use, 1, "Hurl: collision", 4)
    made = field.play(moves.Hurl(1, (2,), facts=("collision",)), 4, 3)
    assert made
    assert (made.target_id, made.pool, made.to_hit) == (2, Pool(2, 1), 3)
    field.defend(made)
    assert field.use(1, "Hurl: collision", 4).pool == Pool(2, 1)  # though its activation is over


@proves("Brace")
def brace():
    field = battle(ann(1), bob(2))
    field.play(moves.Brace(1))
    assert (field.left, field.next_round().guard(2, 1, free=True)) == (1, (4, 3))
    assert field.activate(1).guard(2, 1, free=True) == (3, 3)


@proves("Aim")
def aim():
    for weapon, pool, critical in (("Shortbow", Pool(4, 5), 6), ("Musket", Pool(6, 5), 5)):
        field = battle(ann(1, weapon), bob(2))
        field.use(1, "Aim")
        made = field.strike(1, 2)
        assert (made.pool, made.lowest_critical, field.left) == (pool, critical, 0)
    field = battle(ann(1, "Shortbow"), bob(2))
    field.use(1, "Aim")
    assert field.activate(1).strike(1, 2).pool == Pool(4, 4)


@proves("Loot")
def loot():
    field = battle(ann(1))
    assert "Loot" in refusal(field.play, moves.Search(1, facts=("searched before",)))
    for faces in ((6, 4), (6, 5)):
        field.play(moves.Search(1, helped=True), *faces)
    found = field.game.battle.sides[0].loot
    assert (found.relics, found.crowns) == (2, 0)


@proves("Recover")
def recover():
    for face, health, left in ((1, STUNNED, 0), (3, DOWNED, 0), (4, 1, 0), (6, 1, 1)):
        field = battle(ann(1)).set(1, DOWNED)
        field.play(moves.Recover(1), face)
        assert (field[1].health, field.left) == (Health(1) if health == 1 else health, left)


@proves("Help")
def help_():
    for face, health in ((1, OUT), (3, STUNNED), (4, DOWNED), (6, Health(1))):
        field = battle(ann(1)).set(11, STUNNED)
        assert "Help" in refusal(field.play, moves.Help(1, (11,), facts=FAR))
        field.play(moves.Help(1, (11,)), face)
        assert (field[11].health, field.left) == (health, 1)


@proves("Ranged Reaction")
def ranged_reaction():
    field = battle(ann(1, "Sling"), bob(2, "Sling"))
    field.hit(1, 2, 0)
    assert (field.game.battle.acting.fighter_id, field.left) == (2, 1)
    field.hit(2, 1, 0)
    assert not field.game.battle.earned  # none against a reaction
    field.hit(1, 2, 1)
    field.play(moves.Brace(2))
    field.activate(2).hit(1, 2, 0, free=True)
    assert not field.game.battle.earned  # nor on its own turn
    field.activate(1).hit(1, 2, 2)
    assert not field.game.battle.earned  # nor when it is felled


@proves("Dodge, Shove")
def dodge_and_shove():
    field, red_hit, blue_hit = loose(ann(1, "Spear"), bob(2)), [5], [1, 1, 1, 1, 5]
    assert field.defend(field.strike(1, 2, *red_hit), 1, 1, 1, 5, 5).unblocked == 0
    assert field.defend(field.strike(1, 2, *blue_hit), 5, 5, facts=("at reach",)).unblocked == 1
    made = field.defend(field.strike(1, 2, *blue_hit), 5, 5, 1, 1, 1, 1, 4, facts=("at a ledge",))
    assert (made.unblocked, field.reminders) == (0, ["Dodge, Shove"])


@proves("Falling")
def falling():
    field = loose(ann(1))
    assert field.use(1, "Falling", height=1) is None
    made = field.use(1, "Falling", height=5, dice=[3, 4, 6, 5, 5])
    assert (made.hits, made.after) == (Hits(3, 0, 0), Health(1))


@proves("Friendly fire")
def friendly_fire():
    field, faces = loose(ann(1, "Sling"), ann(3), bob(2)), (1, 1, 2, 5, 1, 2, 2, 2)
    assert field.strike(1, 2, *faces) == field.newest()
    field.strike(1, 2, *faces, facts=("friend at risk",))
    made = field.defend(field.play(moves.Catch(field.newest().id, (3,))))
    assert (made.target_id, made.hits) == (3, Hits(2, 1, 0))


@proves("Clustered enemies")
def clustered_enemies():
    field, facts = loose(ann(1, "Sling"), bob(2), bob(4), bob(6)), ("clustered",)
    assert field.strike(1, 2, 5, facts=facts).target_id == 2
    made = field.strike(1, 2, 4, facts=facts)
    assert made.stage is Stage.ASTRAY
    assert field.play(moves.Catch(made.id, (2, 4, 6)), 5, 3).target_id == 6


@proves("Target priority")
def target_priority():
    field, facts = loose(ann(1, "Sling", "Sword"), bob(2)), ("other target",)
    assert field.strike(1, 2, facts=facts).dice
    assert "Target priority" in refusal(field.set(2, DOWNED).strike, 1, 2, facts=facts)
    assert field.strike(1, 2).dice
