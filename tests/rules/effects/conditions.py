from bot.rules.noctvale.battle import moves, uses
from bot.rules.noctvale.effects import Condition, Tag
from bot.rules.noctvale.health import Health
from tests.rules.effects import proves
from tests.support.bouts import DOWNED, OUT, STUNNED, ann, battle, bob, loose, refusal
from tests.support.skirmish import BOB


@proves("Active, Downed, Stunned, Out of Action")
def the_four_states():
    field = loose(ann(1), bob(2))
    assert [field.hit(1, 2, hits).after for hits in (3, 3, 1)] == [DOWNED, STUNNED, OUT]
    field = battle(ann(1, "Sword", "Celerity"), ann(3)).set(1, DOWNED).set(3, STUNNED)
    assert refusal(field.play, moves.Activate(3))
    assert field.activate(1).offered() == [
        *("recover", "use:Crawl", "use:Falling", "end of activation")
    ]


@proves("Body token")
def body_token():
    field = battle(ann(1, "Summon Skeleton", "Summoning Crystal")).set(21, OUT).set(22, STUNNED)
    assert uses.targets(field.game, field[1], "body") == [field[21]]
    field.cast(1, "Summon Skeleton", 21)
    field.set(field.game.battle.sides[0].summoned_ids[0], OUT)
    assert uses.targets(field.game, field[1], "body") == []


@proves("Escaped")
def escaped():
    field = battle(ann(1), ann(3), bob(2))
    for each in (1, 3):
        field.activate(each).play(moves.ESCAPE)
    assert (field[1].health, field.game.routing(0)) == (Health(3), False)
    assert refusal(field.strike, 2, 1, free=True)
    assert field.next_round().game.ready(0) == [field[11]]


@proves("Affliction tokens")
def affliction_tokens():
    field, found = battle(ann(1, "Sword", "Blight Extract"), bob(2)), []
    for _ in range(4):
        for _ in range(2):
            field.set(2, 3).hit(1, 2, 1, free=True)
        found.append(field.next_round().values(2, "Mt Sk M"))
    assert found == [[2, 3, 6], [2, 2, 6], [2, 2, 5], [2, 2, 5]]


@proves("Bleeding")
def bleeding():
    field = battle(ann(1, "Bleed"), bob(2))
    field.play(moves.Apply(field.cast(1, "Bleed", 2).id), 4)
    assert field[2].health == Health(2)
    assert field.activate(2, 4)[2].health == Health(1)
    assert (field.activate(2, 5)[2].health, field[2].conditions) == (Health(1), ())


@proves("Blinded")
def blinded():
    field = battle(ann(1, "Holy Light", "Sling"), bob(2))
    field.cast(1, "Holy Light", dice=(1, 1))
    assert "Blinded" in refusal(field.strike, 1, 2)
    assert "Blinded" in refusal(field.activate(1).strike, 1, 2)
    assert "spell:Holy Light" in field.offered()
    field.end()
    assert not field[1].conditions


@proves("Broken")
def broken():
    field = battle(ann(1)).set(1, conditions=(Condition.BROKEN,)).activate(1, 4)
    flight = {f"use:{each}" for each in ("Move", "Retreat", "Scramble", "Jump", "Climb", "Falling")}
    assert set(field.offered()) == {*flight, "escape", "end of activation"}
    assert "recover" not in field.set(1, DOWNED).offered()
    assert "use:Crawl" in field.offered()
    assert not field.activate(1, 5)[1].conditions


@proves("Routing")
def routing():
    assert not battle(ann(1)).set(11, OUT).set(12, DOWNED).activate(1)[1].conditions
    for face, broken in ((4, True), (5, False)):
        field = battle(ann(1)).set(11, OUT).set(12, STUNNED)
        assert field.activate(1, face)[1].is_("Broken") is broken


@proves("Hidden")
def hidden():
    def stays(key, *facts):
        field = loose(ann(1, conditions=(Condition.HIDDEN,)), bob(2))
        field.use(1, key, facts=facts)
        return field[1].is_("Hidden")

    assert all(map(stays, ("Move", "Scramble", "Interact")))
    assert not any(map(stays, ("Charge", "Climb", "Jump")))
    assert not (stays("Move", "enemy near") or stays("Move", "in the open"))
    field = loose(ann(1, conditions=(Condition.HIDDEN,)), bob(2, "Sling"))
    assert "Hidden" in refusal(field.strike, 2, 1, facts=("over 6 inches",))
    field.strike(1, 2)
    assert field.strike(2, 1, facts=("over 6 inches",)).dice


@proves("Possessed")
def possessed():
    field = battle(ann(1)).set(1, tags=(Tag("Possessed", "possessed"),))
    for face, still in ((4, True), (5, False)):
        assert (field.activate(1).left, field.game.battle.runner(1)) == (1, BOB)
        field.end(face)
        assert (bool(field[1].tagged("possessed")), field.game.to_act()) == (still, 1)
