from dataclasses import replace

import pytest

from bot.errors import UserError
from bot.rules.noctvale import creatures
from bot.rules.noctvale.battle import endings, facts, moves, offers, scenarios
from bot.rules.noctvale.combat import Hits, Pool
from bot.rules.noctvale.health import Health, State
from bot.rules.noctvale.league import SCENARIOS
from bot.rules.noctvale.result import Ending, Loot
from bot.rules.noctvale.rows import ROWS
from tests.rules.effects import proves
from tests.support.skirmish import ANN, BOB, Field, fighter

LOOT_THE_DEAD, FOREST, HORN, STORES = SCENARIOS


def battle(scenario, *more, each=2, **battle):
    """Ann has 1 and 2, and Bob 11 and 12. Ann goes first."""
    ids = [(first + n, owner) for first, owner in ((1, ANN), (11, BOB)) for n in range(each)]
    fighters = (fighter(*pair, "Sword", "Shortbow") for pair in ids)
    return Field(*fighters, *more, scenario=scenario, **battle)


def make(field, number, state):
    field.play(moves.Edit(field[number], replace(field[number], health=Health(0, state))))


def finish(field, by, victim, *search):
    """A free Mercy Kill, and the faces that follow it."""
    make(field, victim, State.STUNNED)
    made = field.strike(by, victim, weapon="Sword", mercy=True, free=True)
    field.play(moves.Apply(made.id), *search)


def wait(field, number, *faces, then=moves.END_ACTIVATION):
    field.play(moves.Activate(number))
    field.play(then, *faces)


def escape(field, number, *faces):
    wait(field, number, *faces, then=moves.ESCAPE)


def idle(field, until):
    """Nobody does anything, until that round or the battle's end."""
    while field.game.battle.live and field.game.battle.round < until:
        legal = offers.legal(field.game)
        field.play(next((m for m in (moves.DECLINE, moves.END_ACTIVATION) if m in legal), legal[0]))


def ended(field):
    result = endings.result(field.game)
    return (result.ending, result.winner) if field.game.battle.over else None


def purses(field):
    return scenarios.score(field.game).purses


def keys(field):
    return [each.key for each in offers.offers(field.game)]


def unicorn(field):
    return field.game.battle.neutral_ids[0]


def fell_the_unicorn(field, by):
    beast = field[unicorn(field)]
    field.play(moves.Edit(beast, replace(beast, health=Health(1))))
    made = field.strike(by, beast.id, 6, 6, weapon="Sword", free=True)
    field.play(moves.Defend(made.id))
    field.play(moves.Apply(made.id))


@proves("Loot the Dead: purses")
def a_body_is_searched_on_the_table():
    for total, crowns in {3: 0, 5: 0, 6: 5, 8: 5, 9: 10, 10: 10, 11: 15, 12: 20}.items():
        field = battle(LOOT_THE_DEAD)
        finish(field, 1, 11, total // 2, total - total // 2)
        assert purses(field) == (crowns, 0)
    field = battle(LOOT_THE_DEAD)
    finish(field, 1, 11, 1, 1)
    (blade,) = (field.game.attacks[each] for each in field.game.battle.open_attacks)
    assert (blade.target_id, blade.hits, purses(field)) == (1, Hits(1, 1, 0), (0, 0))
    assert blade.defence


@proves("Loot the Dead: purses")
def a_purse_changes_hands_and_holds_fifty():
    field = battle(LOOT_THE_DEAD, each=4)
    finish(field, 11, 2, 6, 6)
    finish(field, 11, 3, 6, 6)
    finish(field, 1, 11, 3, 3)
    assert purses(field) == (45, 0)
    finish(field, 1, 12, 6, 6)
    assert purses(field) == (50, 0)


@proves("Loot the Dead: purses")
def only_a_melee_kill_by_one_who_can_be_rewarded_is_searched():
    field = battle(LOOT_THE_DEAD, fighter(3, ANN, "Sword", keywords=("Daemon",)), each=2)
    finish(field, 11, 2, 6, 6)
    assert purses(field) == (0, 20)
    with pytest.raises(UserError):  # no dice are wanted
        finish(battle("Our own"), 1, 11, 6, 6)
    finish(field, 3, 11)
    assert purses(field) == (0, 0) and not field.game.battle.open_attacks
    field = battle(LOOT_THE_DEAD)
    make(field, 11, State.STUNNED)
    made = field.strike(1, 11, 6, 6, 6, weapon="Shortbow", free=True)
    field.play(moves.Defend(made.id))
    field.play(moves.Apply(made.id))
    assert field[11].state is State.OUT and not field.game.battle.open_attacks


@proves("Loot the Dead: winner")
def the_loser_keeps_only_the_purses_that_escaped():
    field = battle(LOOT_THE_DEAD, each=5)
    finish(field, 1, 15, 3, 3)
    finish(field, 11, 5, 4, 5)
    finish(field, 12, 4, 6, 6)
    wait(field, 1)
    escape(field, 11)
    conceded = battle(LOOT_THE_DEAD)
    conceded.game = field.game
    conceded.play(moves.End(Ending.CONCEDED, 0))
    for each in (12, 13, 14):
        make(field, each, State.OUT)
    assert ended(field) == (Ending.FIELD, 0)
    for each in (field, conceded):
        assert endings.result(each.game).loot == (Loot(crowns=5), Loot(crowns=10))


@proves("Forest: advance")
def the_forest_advances_and_each_side_says_who_is_inside():
    for face, edge in ((3, "left"), (4, "right")):
        field = battle(FOREST, each=3)
        with pytest.raises(UserError):
            field.use(1, "Inside the forest", 1)
        for each in (1, 11, 2, 12, 3):
            wait(field, each)
        wait(field, 13, face)
        assert (field.game.battle.edge, scenarios.overgrown(field.game.battle)) == (edge, 6)
    assert (field.game.battle.round, field.game.battle.chooser) == (1, 0)
    field.play(moves.DECLINE)
    with pytest.raises(UserError, match="no target"):
        field.use(11, "Inside the forest", 1)
    field.use(11, "Inside the forest", 12)
    assert field[12].state is State.OUT
    assert (field.game.battle.round, field.game.battle.sides[1].activations) == (2, 2)
    idle(field, 4)
    assert (field.game.battle.edge, scenarios.overgrown(field.game.battle)) == ("right", 18)


@proves("Forest: winner")
def relics_come_before_escapes_and_the_last_side_plays_on():
    field = battle(FOREST)
    field.play(moves.Search(1), 5, 6)
    field.play(moves.END_ACTIVATION)
    escape(field, 11)
    wait(field, 2)
    escape(field, 12)
    idle(field, 6)
    assert ended(field) is None
    idle(field, 7)
    assert ended(field) == (Ending.SCENARIO, 0) and field.game.battle.round == 6
    assert {field[1].state, field[2].state} == {State.OUT} and field[11].state is State.ACTIVE


@proves("Forest: winner")
def a_companion_is_not_counted_so_level_escapes_are_a_draw():
    hound = replace(creatures.made(ROWS["Hound"], fighter(1, ANN), 3, "Rex"), handler="Fighter 1")
    field = battle(FOREST, hound, each=1)
    escape(field, 1)
    escape(field, 11)
    assert ended(field) == (Ending.SCENARIO, None) and endings.result(field.game).draw


@proves("Unicorn")
def the_unicorn_has_two_actions_at_a_rounds_end():
    field = battle(HORN, each=1)
    beast = unicorn(field)
    assert list(field[beast].base.values()) == [8, 4, 1, 5, 3, 3, 4, 5, 6]
    field.play(moves.Activate(1))
    assert "use:Fear" in keys(field)
    with pytest.raises(UserError, match="not Unicorn's activation"):
        field.strike(beast, 1)
    field.play(moves.END_ACTIVATION)
    wait(field, 11)
    assert field.game.battle.round == 1 and field.game.battle.acting.left == 2
    assert not {"hurl:might", "weapon:Unarmed", "use:Hide", "use:Interact"} & set(keys(field))
    with pytest.raises(UserError, match="Unicorn may act"):
        field.strike(1, 11)
    field.use(beast, "Charge", 11)
    assert field.strike(beast, 11).pool == Pool(8, 3)
    field.play(moves.Drop(field.game.battle.open_attacks[0]))
    assert field.game.battle.round == 2
    wait(field, field.game.ready(field.game.to_act())[0].id)
    wait(field, field.game.ready(field.game.to_act())[0].id)
    assert field.strike(beast, 1).pool == Pool(7, 3)


@proves("Horn: token")
def the_horn_is_dropped_and_taken():
    field = battle(HORN)
    field.play(moves.Activate(1))
    assert "use:Take the Horn" not in keys(field)
    fell_the_unicorn(field, 1)
    assert field[unicorn(field)].state is State.OUT and not scenarios.score(field.game).horn_id
    field.use(1, "Interact")
    assert not scenarios.score(field.game).horn_id
    assert facts.asked(field.game, moves.Use(1, key="Take the Horn")) == []
    field.use(1, "Take the Horn")
    with pytest.raises(UserError):
        field.use(11, "Take the Horn")
    make(field, 1, State.STUNNED)
    assert scenarios.score(field.game).horn_id == 1
    make(field, 1, State.OUT)
    field.use(11, "Interact", facts=("at the Horn",))
    assert scenarios.score(field.game).horn_id == 11


@proves("Horn: winner")
def escaping_with_the_horn_wins_at_once():
    field = battle(HORN)
    fell_the_unicorn(field, 1)
    escape(field, 1)
    assert ended(field) is None
    field.use(11, "Take the Horn")
    field.play(moves.ESCAPE)
    assert ended(field) == (Ending.SCENARIO, 1) and endings.result(field.game).horn_id == 11


@proves("Horn: winner")
def after_six_rounds_the_carrier_wins_or_the_slayer_or_nobody():
    for slayer, carrier, winner in ((11, 1, 0), (11, None, 1), (None, None, None)):
        field = battle(HORN)
        if slayer:
            fell_the_unicorn(field, slayer)
        if carrier:
            field.use(carrier, "Take the Horn")
        idle(field, 7)
        assert ended(field) == (Ending.SCENARIO, winner) and field.game.battle.round == 6


@proves("Scorched Stores: Loot")
def each_building_gives_a_relic_with_no_roll():
    field = battle(STORES)
    for each in (1, 1, 11, 11, 2):
        field.play(moves.Search(each))
    assert [side.loot for side in field.game.battle.sides] == [Loot(relics=3), Loot(relics=2)]
    with pytest.raises(UserError, match="five buildings"):
        field.play(moves.Search(2))


@proves("Scorched Stores: Stockpile", "Scorched Stores: winner")
def one_enemy_lights_a_stockpile_and_another_destroys_it():
    field = battle(STORES)
    field.play(moves.Activate(1))
    assert "use:Destroy the Stockpile" not in keys(field)
    field.use(1, "Light the Stockpile")
    field.use(1, "Interact", facts=("at the Stockpile",))
    field.use(11, "Interact", facts=("at the Stockpile",))
    make(field, 1, State.OUT)
    assert (scenarios.score(field.game).fires, ended(field)) == ((1, 1), None)
    field.play(moves.END_ACTIVATION)
    field.play(moves.Activate(2))
    field.use(2, "Destroy the Stockpile")
    assert ended(field) == (Ending.SCENARIO, 0)


@proves("Scorched Stores: winner")
def a_side_that_cannot_activate_loses():
    for scenario, end in ((STORES, (Ending.SCENARIO, 1)), ("Our own", None)):
        field = battle(scenario)
        make(field, 1, State.STUNNED)
        make(field, 2, State.DOWNED)
        assert ended(field) is None
        make(field, 2, State.STUNNED)
        assert ended(field) == end


@proves("Forest: winner")
def a_battle_of_an_older_release_ends_as_it_began():
    field = battle(FOREST, each=1)
    field.game.battle = replace(field.game.battle, with_effects=False)
    escape(field, 1)
    assert ended(field) == (Ending.FIELD, 1) and endings.result(field.game).score is None
