"""The post-game with no bot: seeded games, and the cases that they would seldom reach."""

import random
from dataclasses import fields, replace
from itertools import permutations

import pytest

from bot.errors import UserError
from bot.rules.dice import Replayed
from bot.rules.events import event
from bot.rules.noctvale import experience, league, report
from bot.rules.noctvale.advances import PRICES
from bot.rules.noctvale.attributes import Ancestry, Attribute, starting_attributes
from bot.rules.noctvale.battle import endings, history, moves, offers
from bot.rules.noctvale.battle.state import Battle, Game, Side
from bot.rules.noctvale.effects import SPENT, Tag, Tie, Until
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.health import Health
from bot.rules.noctvale.postgame import apply, begin, correct, legal, replay
from bot.rules.noctvale.postgame.state import (
    Buy,
    GoToMarket,
    Job,
    Pick,
    Proceed,
    Roll,
    SetAside,
    Task,
)
from bot.rules.noctvale.report import Part
from bot.rules.noctvale.result import FINDS, Ending, Fall, Loot, Result, Score
from bot.rules.noctvale.retinue import Retinue, balance
from tests.support.postgame import fate, summons
from tests.support.skirmish import ARMORY

SEEDS = range(60)
WATCH = Retinue(id=100, owner_id=1, name="Watch").gaining(event("league.joined", league=1), 100)
MIRE = Retinue(id=200, owner_id=2, name="Mire")
POOLS = Job.SURVIVAL, Job.SECOND_ROLL
# The edges of each table are rolled far more often than dice would.
FACES = 1, 1, 1, 2, 2, 3, 4, 5, 6, 6


def fighter(number, name, retinue, **more):
    base = starting_attributes(Ancestry.STEADY)
    return Fighter(
        id=number,
        owner_id=retinue.owner_id,
        name=name,
        retinue=retinue.name,
        ancestry=Ancestry.STEADY,
        base=base,
        health=Health(base[Attribute.WOUNDS]),
        **more,
    )


OURS = ADA, BRAM, PIP, HOUND = [
    fighter(1, "Ada", WATCH, xp=9),
    fighter(2, "Bram", WATCH).injured("Broken", Attribute.MOVEMENT, doom=True),
    fighter(3, "Pip", WATCH),
    fighter(4, "Hound", WATCH, handler="Pip"),
]
THEIRS = GRUKK, SNAG = [fighter(5, "Grukk", MIRE, keywords=("Leader",)), fighter(6, "Snag", MIRE)]
WIN = Result(
    winner=0,
    ending=Ending.AGREED,
    rounds=0,
    scenario="Loot the Dead",
    location="Ruins",
    fates=tuple(report.unhurt(f, side) for side, some in enumerate((OURS, THEIRS)) for f in some),
)
LOSS = replace(WIN, winner=1)


class Chance(random.Random):
    def roll(self, sides):
        return self.randint(1, sides)


def left(name, label, **more):
    return Tag(name, label, Until.AFTER, **more)


GIFTED = [
    replace(
        ADA,
        feats=("Devil's Pact", "Luck of the Damned", "Pathfinder"),
        keywords=("Dynasts", "Caster"),
        weapons=(ARMORY["Sword"],),
        ties=(Tie("Dynasts", "Sword"),),
        equipment=("Vitriol", "Rune-stones", "Rune-stones"),
        tags=(left("Devil's Pact", "pact"), left("Rune-stones", SPENT)),
    ),
    replace(
        BRAM,
        feats=("Second Sight", "Primal Ward"),
        keywords=("Dynasts",),
        tags=(left("Summon Daemon", "victim", by=11),),
    ),
    replace(
        PIP,
        feats=("Common Sense",),
        keywords=("Damned",),
        tags=(left("Body token", SPENT, by=12),),
    ),
    HOUND,
    *(replace(summons(kind, n, 1), retinue="Watch") for kind, n in (("Imp", 11), ("Skeleton", 12))),
]


@pytest.fixture(params=["plain", "effects"])
def ours(request, seed):
    """The retinue, and the result in which none of it falls."""
    if request.param == "plain":
        return OURS, WIN
    rounds = seed % 3  # 0 is a real table
    some = GIFTED if rounds else [each.fit() for each in GIFTED[:4]]
    return some, replace(WIN, rounds=rounds, fates=tuple(map(fate, some + THEIRS)))


def any_result(chance, ours, win):
    places = *league.LOCATIONS, "Abandoned Village", "The old mill"
    result = replace(
        win,
        winner=chance.choice([0, 0, 1, None]),
        scenario=chance.choice([*league.SCENARIOS, "Our own"]),
        location=chance.choice(places),
        loot=(chance.choice([Loot(), *FINDS]), Loot()),
    )
    for side, (some, enemies) in enumerate(((ours, THEIRS), (THEIRS, ours))):
        out = chance.sample(some, chance.randint(0, len(some)))
        result = report.with_states(result, side, Part.OUT, [each.id for each in out])
        for each in (each for each in out if not each.handler):
            result = report.with_fall(result, each.id, chance.choice(enemies).id)
    return result


def offered(state, chance):
    choices = legal(state)
    found = [Roll(tuple(chance.choices(FACES, k=choices.dice)))] * bool(choices.dice)
    found += [Proceed()] * choices.proceed + [Pick(each) for each in choices.picks]
    found += [SetAside(frozenset({each})) for each in choices.aside]
    found += [GoToMarket()] * state.postgame.may_go_to_market
    for who, prices in choices.advances.items():
        for wanted in prices:
            answers = experience.options(state.fighters[who], wanted)
            feat = f"Feat {len(state.moves)}"
            found.append(Buy(who, wanted, "" if answers is None else (answers or [feat])[0]))
    return found


def wander(state, chance):
    """Every state of a post-game that is played at random."""
    states = [state]
    while not states[-1].postgame.finished:
        assert len(states) < 100, "it does not end"
        states.append(apply(states[-1], chance.choice(offered(states[-1], chance)))[0])
    return states


def finish(state, seed, picked=()):
    """Each task has its own dice, whenever it comes. The fighters `picked` are picked again."""
    while task := (choices := legal(state)).task:
        chance = random.Random(f"{seed} {replace(task, dice=0)}")
        if choices.dice:
            faces = [chance.choice(FACES) for _ in range(2)] + [1] * choices.dice
            # A corrected pool keeps its size, so Common Sense must not make its size matter.
            if state.postgame.of(PIP.id).names and task.job in POOLS and not task.dice:
                faces = [1] * 9 if 1 in faces[:2] else faces[:2] + [2] * 9
            move = Roll(tuple(faces[: choices.dice]))
        elif choices.picks and task.job is not Job.SALE:
            again = (who for was, who in picked if was == task and who in choices.picks)
            move = Pick(next(again, choices.picks[0]))
        else:
            move = Proceed()
        state, _ = apply(state, move)
    return state


def play(result, *script, fighters=OURS):
    return replay(begin(result, 0, WATCH, fighters), script)


def holdings(state):
    """All that a player keeps, in no order."""

    def sheet(fighter):
        values = {each.name: getattr(fighter, each.name) for each in fields(fighter)}
        return values | {"injuries": sorted(map(str, fighter.injuries))}

    retinue = state.retinue
    dead = sorted(each.name for each in retinue.dead)
    sheets = {key: sheet(each) for key, each in state.fighters.items()}
    return retinue.crowns, retinue.relics, sorted(retinue.stash), dead, sheets


@pytest.mark.parametrize("seed", SEEDS)
def test_it_ends_replays_and_keeps_its_ledger(seed, ours):
    chance = Chance(seed)
    states = wander(begin(any_result(chance, *ours), 0, WATCH, ours[0]), chance)
    assert replay(states[0], states[-1].moves) == states[-1]
    assert all((s.retinue.crowns, s.retinue.relics) == balance(s.retinue.history) for s in states)
    assert [each.is_battle for each in states[-1].retinue.history].count(True) == 1


@pytest.mark.parametrize("seed", SEEDS[:12])
def test_every_offered_move_applies_and_no_other(seed, ours):
    chance = Chance(seed)
    picks = *range(10), *Attribute, *league.LOCATIONS, league.GENERIC
    for state in wander(begin(any_result(chance, *ours), 0, WATCH, ours[0]), chance):
        choices, able = legal(state), offered(state, chance)
        for move in able:
            apply(state, move)
        others = [Proceed(), *map(Pick, picks), *(SetAside(frozenset({n})) for n in range(7))]
        others += [Roll((3,) * n) for n in range(1, 9) if n != choices.dice]
        others += [Roll((7,) * choices.dice)]
        others += [
            Buy(each.id, wanted, "Wi")
            for each in OURS
            for wanted in PRICES
            if wanted not in choices.advances.get(each.id, ())
        ]
        for move in (each for each in others if each not in able):
            with pytest.raises(UserError):
                apply(state, move)


@pytest.mark.parametrize("seed", [*SEEDS, 194, 1493])
def test_a_corrected_result_equals_one_told_right_the_first_time(seed, ours):
    chance = Chance(seed)
    wrong, right = any_result(chance, *ours), any_result(chance, *ours)
    corrected, _ = correct(finish(play(wrong, fighters=ours[0]), seed), wrong, right)
    corrected = finish(corrected, seed)
    picked = [(each.task, each.fighter_id) for each in corrected.postgame.answers]
    assert holdings(corrected) == holdings(finish(play(right, fighters=ours[0]), seed, picked))


@pytest.mark.parametrize("seed", [*SEEDS, 113, 326, 797, 1434])
def test_a_correction_and_its_reverse_change_nothing(seed, ours):
    chance = Chance(seed)
    right, wrong = any_result(chance, *ours), any_result(chance, *ours)
    state = chance.choice(wander(play(right, fighters=ours[0]), chance))
    back, _ = correct(correct(state, right, wrong)[0], wrong, right)
    assert holdings(back) == holdings(state) and legal(back) == legal(state)


def test_a_sale_is_made_again_with_the_relics_that_there_would_have_been():
    sold = play(WIN, Proceed(), Roll((3, 4, 1, 1, 1)), Pick(3))
    lost, _ = correct(sold, WIN, LOSS)
    back, _ = correct(lost, LOSS, WIN)
    purses = [(each.retinue.crowns, each.retinue.relics) for each in (sold, lost, back)]
    assert purses == [(140, 0), (115, 0), (140, 0)]
    lines = (n for each in (sold, lost, back) for n in each.postgame.lines)
    sales = [each.text["amounts"] for each in lines if each.task == Task(Job.SALE)]
    assert [(each["crowns"], each["relics"]) for each in sales] == [(40, -3), (0, 0), (40, -3)]


@pytest.mark.parametrize("location", ["Ruins", "Hidden Grove"])
def test_going_back_to_a_scenario_restores_its_location_and_score(location):
    for first, slip in permutations([*league.SCENARIOS, "Our own"], 2):
        was = replace(WIN, scenario=first, location=location, score=Score(purses=(5, 0)))
        wrong = report.with_setting(was, slip)
        assert wrong.location == (league.scenario(slip).location or location) and not wrong.score
        assert replace(report.with_setting(wrong, first), set_aside=()) == was


def test_a_location_that_was_corrected_outlasts_a_change_of_scenario():
    moved = report.with_setting(report.with_setting(WIN, "Scorched Stores"), location="Chapel")
    assert report.with_setting(moved, WIN.scenario).location == "Chapel"


def test_the_slain_come_back_with_their_companions_and_die_of_the_same_roll():
    fell = report.with_states(WIN, 0, Part.OUT, [PIP.id])
    slain = play(fell, Proceed(), Roll((1,)))
    back, _ = correct(slain, fell, WIN)
    assert [*slain.fighters] == [ADA.id, BRAM.id] and back.fighters == play(WIN).fighters
    assert not back.retinue.dead and holdings(correct(back, WIN, fell)[0]) == holdings(slain)


@pytest.mark.parametrize(
    ("script", "since", "named"),
    [
        ([Roll((1,))], replace(BRAM, name="pip"), "now called pip"),
        ([Roll((3,)), Pick("Mt")], PIP, "cured of Scarred"),
        ([Roll((4,))], PIP, "since missed the battle"),
        ([SetAside(frozenset({PIP.id})), Proceed()], PIP, "since been ransomed"),
    ],
)
def test_a_correction_names_what_stands_in_its_way(script, since, named):
    fell = report.with_states(WIN, 0, Part.OUT, [PIP.id])
    state = play(fell, Proceed(), *script)
    assert correct(state, fell, WIN)[0].fighters == play(WIN).fighters
    with pytest.raises(UserError, match=named):
        correct(state.having(since), fell, WIN)


@pytest.mark.parametrize(("wounds", "falls"), [(3, False), (2, True), (1, True)])
def test_a_trap_means_a_casualty_roll_at_0_wounds_or_below(wounds, falls):
    ada = ADA.becoming(base=ADA.base | {Attribute.WOUNDS: wounds})
    village = replace(WIN, location="Abandoned Village")
    trapped = play(village, Proceed(), Roll((1,) * 5), Pick(ada.id), fighters=[ada, BRAM, PIP])
    state, _ = apply(trapped, Roll(), Replayed([5, 1, 1, 5, 1, 1]))
    assert state.postgame.answer(Job.TRAP).total == 2
    assert (legal(state).task.job is Job.CASUALTY) == falls


def test_a_friends_kill_counts_for_neither_the_standings_nor_xp():
    out = report.with_states(WIN, 0, Part.OUT, [BRAM.id, PIP.id])
    result = replace(out, falls=(Fall(BRAM.id, ADA.id), Fall(PIP.id, SNAG.id)))
    assert result.felled == (0, 1)
    assert [each.xp for each in play(result).postgame.members] == [1, 0, 0, 0]


@pytest.mark.parametrize("seed", range(3))
def test_a_whole_battle_and_both_post_games(seed):
    chance, rosters = Chance(seed), {WATCH: OURS, MIRE: THEIRS}
    sides = (Side(r.owner_id, r.name, tuple(f.id for f in some)) for r, some in rosters.items())
    battle = Battle(id=7, sides=tuple(sides), scenario="Loot the Dead", location="Ruins")
    game = Game({each.id: each for each in OURS + THEIRS}, battle, next_id=1000)
    while not game.battle.over:
        able = [each for each in offers.legal(game) if each != moves.ESCAPE]
        blows = [
            each
            for each in able
            if isinstance(each, moves.Strike)
            and each.target_ids[0] not in game.friend_ids(game.fighters[each.fighter_id])
        ]
        game = history.play(game, chance.choice(blows or able), chance).game
    result = endings.result(game)
    assert result.ending is Ending.FIELD and result.felled[result.winner] >= 2

    for side, (retinue, some) in enumerate(rosters.items()):
        state = begin(result, side, retinue, game.among([each.id for each in some]))
        while (choices := legal(state)).task:
            state, _ = apply(state, Roll((5,) * choices.dice) if choices.dice else Proceed())
        won, loot = side == result.winner, result.loot[side]
        assert state.retinue.relics == loot.relics + 1 + 2 * won
        assert state.retinue.crowns == retinue.crowns + loot.crowns + 15 * won
        earned = sum(state.fighters[each.id].xp - each.xp for each in some)
        assert earned >= result.felled[side] + won
