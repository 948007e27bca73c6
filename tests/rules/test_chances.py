"""The odds with effects: against the engine played with every face, and against icepool."""

import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import icepool
import pytest
from icepool import d6

from bot.errors import UserError
from bot.rules.dice import Replayed
from bot.rules.noctvale.attack import Order, Stage
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.battle import chances, engine, moves, offers
from bot.rules.noctvale.battle.state import Game
from bot.rules.noctvale.combat import Pool
from bot.rules.noctvale.defence import UNGUARDED
from bot.rules.noctvale.effects import Tag
from bot.rules.noctvale.gear import Armor, Shield, Spell, Strike
from bot.rules.noctvale.health import Health
from bot.rules.noctvale.odds import Change, unblocked_hits
from bot.rules.noctvale.rows import FACTS
from tests.support import oracle
from tests.support.bouts import refusal
from tests.support.skirmish import ANN, ARMORY, BOB, Seeded, any_challenge, fighter


def small(number, *weapons, might=1, skill=1, **more):
    made = fighter(number, number, *weapons, **more)
    base = made.base | {Attribute.MIGHT: might, Attribute.SKILL: skill, Attribute.WOUNDS: 2}
    return replace(made, base=base, health=Health(2))


def game_of(*fighters):
    return Game({each.id: each for each in fighters}, next_id=100)


def every_way(game, move, faces=()):
    try:
        yield Fraction(1, 6 ** len(faces)), engine.apply(game, move, Replayed(faces))
    except UserError as error:
        assert "would need dice" in str(error)
        for face in range(1, 7):
            yield from every_way(game, move, (*faces, face))


def played_out(game, move):
    """The chances of unblocked hits and of states. Rolls that come to the same go on as one."""
    ways = [(Fraction(1), game)]
    for step in (move, moves.Defend(100), moves.Apply(100)):
        shares, games = Counter(), {}
        for chance, before in ways:
            over = before.attacks and before.attacks[100].stage is Stage.OVER
            for share, (after, _) in [(1, (before, ()))] if over else every_way(before, step):
                made = after.attacks[100]
                key = (
                    made.stage,
                    made.hits if step is move else made.unblocked,
                    after.fighters[BOB].state,
                )
                shares[key] += chance * share * made.works
                games[key] = after
        ways = [(chance, games[key]) for key, chance in shares.items() if chance]
    works, hits, states = sum(chance for chance, _ in ways), Counter(), Counter()
    for chance, after in ways:
        hits[after.attacks[100].unblocked] += chance / works
        states[after.fighters[BOB].state] += chance / works
    return works, hits, states


def strike(weapon, facts=(), **order):
    return moves.Strike(ANN, (BOB,), weapon=ARMORY[weapon], order=Order(**order), facts=facts)


def one_die(name):
    return replace(ARMORY[name], profile=(Strike(1, fixed=True), Strike(0, fixed=True)))


def cast(spell, *facts):
    assert isinstance(spell, Spell)
    return moves.Cast(ANN, (BOB,), spell=spell, facts=facts)


CASES = {
    "Patient Shot, Indomitable": (
        small(ANN, "Throwing Stars", feats=("Patient Shot",)),
        small(BOB, feats=("Indomitable",)),
        strike("Throwing Stars", aim=True, extra_skill=-1),
    ),
    "Spellblades, Indomitable": (
        small(ANN, "Dagger", keywords=("Spellblades",)),
        small(BOB, "Sword", shield=Shield.SHIELD, feats=("Indomitable",)),
        strike("Dagger", critical=True),
    ),
    "Widow's Tears, Iron Discipline": (
        small(ANN, "Dagger", equipment=("Widow's Tears",)),
        small(BOB, feats=("Iron Discipline",)),
        strike("Dagger"),
    ),
    "Line Breaker, Resilient, Shoulder to Shoulder": (
        small(ANN, "Dagger", feats=("Line Breaker",)),
        small(BOB, feats=("Resilient", "Shoulder to Shoulder")),
        strike("Dagger", facts=("charged", "friend near")),
    ),
    "Swarm": (small(ANN, "Dagger"), small(BOB, keywords=("Swarm",)), strike("Dagger")),
    "Vitriol, Zealots": (
        small(ANN, "Dagger", equipment=("Vitriol",), keywords=("Zealots",)),
        small(BOB, armor=Armor.MEDIUM, keywords=("Caster",)),
        strike("Dagger"),
    ),
    "Wand, Warded, Lacerate": (
        small(ANN, equipment=("Wand",)),
        small(BOB, feats=("Warded",)),
        cast(one_die("Lacerate")),
    ),
}


@pytest.mark.parametrize("names", CASES)
def test_the_odds_are_what_the_engine_makes_of_every_face(names):
    attacker, target, move = CASES[names]
    game = game_of(attacker, target)
    _, odds = chances.of_attack(game, move, target, UNGUARDED)
    works, hits, states = played_out(game, move)
    assert odds.works == works
    assert {n: chance for n, chance in enumerate(odds.chances) if chance} == hits
    assert odds.by_state == states
    assert set(odds.effects.counted) == set(names.split(", "))


def test_a_casting_roll_with_an_extra_die_and_a_second_try():
    rite = Tag("Blood for the Rite", "rite")
    caster, target = fighter(1, ANN, feats=("Steady Weave",), tags=(rite,)), fighter(2, BOB)
    _, odds = chances.of_attack(game_of(caster, target), cast(ARMORY["Venom"]), target, UNGUARDED)
    best = d6.highest(3, 2)  # Will 3 against 10
    fizzles = best.probability("<", 7) - best.probability(2)
    assert odds.works == best.probability(">=", 7) + fizzles * oracle.casts(3, 10)
    assert odds.stopped == Fraction(1, 3)
    assert set(odds.effects.counted) == {"Blood for the Rite", "Steady Weave"}


@pytest.mark.parametrize(
    ("names", "facts", "chance", "rerolled"),
    [
        ((), ("fear",), "1/2", "3/4"),
        (("Absolute Faith",), (), "1/2", "3/4"),
        (("Absolute Faith",), ("fear",), "3/4", "3/4"),
        (("Absolute Faith", "Crusaders"), ("fear", "friend near"), "8/9", "8/9"),
        (("Fearless",), ("panic",), "1", "1"),
        (("Bear mark",), (), "1/3", "5/9"),
    ],
)
def test_a_check(names, facts, chance, rerolled):
    game = game_of(fighter(1, ANN, keywords=names))
    odds = chances.of_check(game, moves.Check(1, Attribute.SANITY, facts=facts))
    assert (odds.chance, odds.with_reroll) == (Fraction(chance), Fraction(rerolled))
    assert set(odds.effects.counted) == (set() if chance == "1/2" else set(names))


def test_another_retinue_s_effect_counts_when_its_fact_is_given():
    game = game_of(fighter(1, ANN), fighter(2, BOB, keywords=("Witches", "Caster")))
    far, near = (
        chances.of_check(game, moves.Check(1, Attribute.SANITY, facts=facts))
        for facts in ((), ("near a Witch",))
    )
    assert (far.chance, near.chance) == (Fraction(1, 2), Fraction(1, 3))
    assert near.effects.counted == ["Witches"]


def test_choices_and_further_attacks_are_named_and_not_counted():
    plain = fighter(1, ANN, "Pistol", "Pistol"), fighter(2, BOB)
    attacker = replace(plain[0], feats=("Gunslinger",), equipment=("Rune-stones",))
    target = replace(plain[1], feats=("Bone Ward", "Last Gasp"))
    (_, bare), (_, odds) = (
        chances.of_attack(game_of(*pair), strike("Pistol"), pair[1], UNGUARDED)
        for pair in (plain, (attacker, target))
    )
    assert set(odds.effects.left_out) == {"Gunslinger", "Rune-stones", "Bone Ward", "Last Gasp"}
    assert replace(odds, effects=chances.Effects()) == bare


def test_full_pools_with_changed_dice_equal_icepool():
    """A reroll of one 1 and then a miss made a hit, against red dice that reroll every 1."""

    def add(state, face, second, colour):
        hits, patient, blade = [*state[:3]], *state[3:]
        if face == 1 and patient:
            face, patient = second, False
        if oracle.check(face, 4):
            hits[2 if face == 6 else colour] += 1
        elif blade:
            hits[colour], blade = hits[colour] + 1, False
        return (*hits, patient, blade)

    def through(attack, reds, blues):
        red = oracle.one_colour((attack[0], attack[2]), reds)
        return oracle.both_colours(red, oracle.one_colour((attack[1], 0), blues), True, True)

    attack = icepool.Die([(0, 0, 0, True, True)])
    for colour in [0] * 6 + [1] * 5:
        attack = icepool.map(add, attack, d6, d6, colour, star=False)
    reds = 5 @ d6.reroll([1], depth=1).map(lambda face: int(oracle.check(face, 3)))
    model = icepool.map(through, attack, reds, oracle.defence_dice([3, 4, 4], True), star=False)
    changes = {
        "to_attack": (Change("one", "any", "1"), Change(upgrades=True)),
        "to_defence": (Change("all", "red", "1"),),
    }
    ours = unblocked_hits(Pool(6, 5), 4, 6, [3] * 5, [3, 4, 4], parry=True, **changes)
    assert ours == [model.probability(hits) for hits in range(12)]


@pytest.mark.parametrize("seed", range(14))
def test_any_attack_on_offer_has_odds_that_add_up(seed):
    chance, dice = random.Random(seed), Seeded(seed)
    game, _ = engine.apply(any_challenge(chance, seed), moves.BEGIN, dice)
    found = []
    while len(found) < 6 and not game.battle.over:
        legal = offers.legal(game)
        blows = [m for m in legal if isinstance(m, moves.Strike | moves.Cast) and m.target_ids]
        for move in chance.sample(blows, min(2, len(blows))):
            move = replace(move, facts=tuple(chance.sample(list(FACTS), 8)))
            asked = game, move, game.fighters[move.target_ids[0]], UNGUARDED
            if refusal(chances.of_attack, *asked):
                assert refusal(engine.apply, game, move, Seeded(seed)), "play is barred too"
            else:
                found += chances.of_attack(*asked)[1:]
        game, _ = engine.apply(game, chance.choice(blows or legal), dice)
    assert found
    assert all(sum(o.chances) == sum(o.by_state.values()) == 1 for o in found if o.chances)
