"""What the rows do after a battle. Ann's retinue is the one whose post-game is played."""

from dataclasses import replace

import pytest

from bot.errors import UserError
from bot.rules.dice import Replayed
from bot.rules.events import event
from bot.rules.noctvale import after, experience, purchases, report, surgeon
from bot.rules.noctvale.advances import Training
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.battle import endings, moves
from bot.rules.noctvale.effects import SPENT, Tag, Tie, Until
from bot.rules.noctvale.gear import Domain
from bot.rules.noctvale.health import Health, State
from bot.rules.noctvale.postgame import apply, begin, correct, learn, legal
from bot.rules.noctvale.postgame.state import (
    AddReward,
    GoToMarket,
    Job,
    Pick,
    Proceed,
    Roll,
    SetAside,
)
from bot.rules.noctvale.result import Ending, Loot, Result
from bot.rules.noctvale.retinue import Market, Retinue
from tests.rules.effects import proves
from tests.support.postgame import fate, summons
from tests.support.skirmish import ANN, BOB, Field, fighter
from tests.support.wording import require_words

WATCH = Retinue(id=50, owner_id=ANN, name="Retinue").gaining(event("league.joined", league=1), 200)
FRIEND, FOE = fighter(2, ANN), fighter(9, BOB)
PACT = Tag("Devil's Pact", "pact", Until.AFTER, count=2)


class After:
    """Ann's post-game of a lost battle, so that it has no reward and reads the first column."""

    def __init__(self, *fighters, out=(), rounds=3, result=None):
        fates = tuple(fate(each, each.id in out) for each in fighters)
        self.result = result or Result(winner=1, ending=Ending.AGREED, rounds=rounds, fates=fates)
        self.state = begin(self.result, 0, WATCH, [f for f in fighters if f.owner_id == ANN])

    @staticmethod
    def of(field):
        field.play(moves.End(Ending.CONCEDED, 1))
        return After(*field.game.fighters.values(), result=endings.result(field.game))

    def __getitem__(self, number):
        return self.state.fighters[number]

    @property
    def job(self):
        return (task := legal(self.state).task) and task.job

    @property
    def purse(self):
        return self.state.retinue.crowns - WATCH.crowns, self.state.retinue.relics

    @property
    def dead(self):
        return [each.fighter_id for each in self.state.retinue.dead]

    def play(self, move, *faces):
        dice = Replayed(faces)
        self.state, events = apply(self.state, move, dice)
        dice.require_used()
        for each in (*events, *(line.text for line in self.state.postgame.lines)):
            require_words(each)
        return self

    def roll(self, *faces):
        return self.play(Roll(), *faces)

    def correct(self, *out):
        was, self.result = self.result, report.with_states(self.result, 0, report.Part.OUT, out)
        self.state, _ = correct(self.state, was, self.result)
        return self


def with_feat(name, **more):
    return fighter(1, ANN, feats=(name,), **more)


def down(one):
    return replace(one, health=Health(0, State.OUT))


@proves("Pathfinder")
def pathfinder():
    scout = with_feat("Pathfinder")
    assert After(scout).roll(1, 1, 1).state.postgame.finished
    assert After(scout).roll(1, 1, 1)[1].misses == 0
    assert After(scout).roll(1, 1, 3).purse == (0, 0), "a 4 stays a 4"
    assert After(scout, FRIEND, out=[1]).roll(1).roll(1, 1, 1)[2].misses == 1


@proves("Second Sight")
def second_sight():
    seer = with_feat("Second Sight")
    assert After(seer).roll(3, 4, 1).play(Proceed()).purse == (15, 0)
    for kept, purse in (("first", (15, 0)), ("second", (0, 1))):
        twice = After(seer).roll(3, 4, 1).roll(5, 5, 2)
        assert twice.purse == (0, 0) and twice.play(Pick(kept)).purse == purse
    assert After(seer, FRIEND, out=[1]).roll(1).roll(3, 4, 1).purse == (15, 0)


@proves("Common Sense")
def common_sense():
    sage = with_feat("Common Sense")
    assert After(sage).roll(1, 4, 1, 6, 1).purse == (0, 1), "each 1 once"
    assert After(sage, out=[1]).roll(5).roll(1, 4).purse == (10, 0)
    typed = After(sage).play(Roll((1, 4, 1), real=True))
    assert legal(typed.state).dice == 2
    assert typed.play(Roll((6, 6), real=True)).purse == (0, 2)
    patient = FRIEND.injured("Crippled", Attribute.MOVEMENT, doom=True)
    assert After(sage, patient).play(SetAside(frozenset({1}))).roll(1, 4, 1).purse == (10, 0)


@proves("Luck of the Damned")
def luck_of_the_damned():
    lucky = with_feat("Luck of the Damned")
    assert After(lucky, out=[1]).roll(2).roll(1, 1, 4, 5)[1].base["Mt"] == 2
    assert After(lucky, out=[1]).roll(2).roll(6, 6, 1, 1).dead == [1]
    assert After(lucky, out=[1]).roll(2).roll(4, 5)[1].base["Mt"] == 2
    hurt = lucky.injured("Crippled", Attribute.MOVEMENT, doom=True)
    seen = surgeon.visit(hurt, hurt.injuries[0], FRIEND, WATCH, Replayed([1, 1, 4, 5]))
    assert seen.outcome.cured and not seen.outcome.slain


@proves("Primal Ward")
def primal_ward():
    assert After(with_feat("Primal Ward"), out=[1]).roll(1, 4)[1].misses == 1
    assert After(with_feat("Primal Ward"), FRIEND, out=[2]).roll(1).dead == [2]


@proves("Devil's Pact")
def devils_pact_after():
    bound = with_feat("Devil's Pact", tags=(PACT,))
    assert After(bound).roll(5, 6)[1].base["Mt"] == 2, "11 less 2"
    assert After(bound).roll(1, 2, 5, 6)[1].base["Mt"] == 2
    assert After(bound).roll(1, 2, 2, 2).dead == [1]
    assert After(bound, out=[1]).roll(5).roll(1, 2).dead == [1]
    lucky = replace(bound, feats=(*bound.feats, "Luck of the Damned"))
    assert After(lucky).roll(1, 2, 2, 2).dead == [1], "the second roll stands, though a double"
    assert After(with_feat("Devil's Pact")).job is Job.SURVIVAL
    told = After(with_feat("Devil's Pact"), rounds=0)
    assert told.play(Pick("2")).roll(5, 6)[1].base["Mt"] == 2


@proves("Damned")
def the_damned_fare_worse():
    thrall = fighter(1, ANN, keywords=("Damned",))
    assert [After(thrall, out=[1]).roll(face).dead for face in (1, 2, 3)] == [[1], [1], []]
    assert After(thrall, out=[1]).roll(6)[1].xp == 0
    caster = replace(thrall, keywords=("Damned", "Caster"))
    assert After(caster, out=[1]).roll(2).job is Job.DOOM


@proves("Bell-keepers", "Zombie")
def a_bell_keepers_zombie_stays_if_its_body_is_slain():
    def raised():
        field = Field(fighter(1, ANN, keywords=("Bell-keepers",)), FRIEND, FOE, fighter(8, BOB))
        field.game.fighters[2] = down(FRIEND)
        field.play(moves.Activate(1))
        field.use(1, "Bell-keepers", 2)
        return After.of(field)

    assert [each.role for each in raised().roll(1).state.roster] == ["", "Zombie"]
    assert [each.id for each in raised().roll(5).state.roster] == [1, 2]
    assert [each.id for each in raised().roll(1).correct().state.roster] == [1, 2]


@proves("Binding", "Skeleton")
def a_skeleton_stays_if_its_body_is_slain():
    caster, bones = fighter(1, ANN), summons("Skeleton", 5, 1)
    used = (Tag("Body token", SPENT, Until.AFTER, 5),)
    party = caster, replace(FRIEND, tags=used), bones
    assert not After(*party, out=[2]).roll(1)[5].summoned
    assert After(*party, out=[2]).roll(4)[5].summoned
    assert After(*party, out=[2, 5]).roll(1)[5].summoned
    done = After(caster, bones, replace(FOE, tags=used), out=[9]).roll(3, 3, 3).state
    assert done.fighters[5].summoned and not learn(done, (9,))[0].fighters[5].summoned


@proves("Binding", "Daemon")
def binding():
    victim = replace(FRIEND, tags=(Tag("Summon Daemon", "victim", Until.AFTER, 5),))
    party = fighter(1, ANN), victim, summons("Imp", 5, 1)

    def bound(move, *faces):
        now = After(*party, out=[2]).play(move, *faces)
        return not now[5].summoned, now.dead, now.job

    assert bound(Roll(), 4) == (True, [2], Job.SURVIVAL)
    assert bound(Roll(), 3) == bound(Proceed()) == (False, [], Job.CASUALTY)
    assert bound(Roll(), 1) == (True, [1], Job.CASUALTY)
    assert After(*party, out=[2, 5]).job is Job.CASUALTY
    undone = After(*party, out=[2]).roll(5).correct(2, 5)
    assert (undone[5].summoned, undone.dead, undone.job) == (True, [], Job.CASUALTY)


@proves("Damned (permanent)")
def the_claimed_are_slain_and_a_friend_may_bind_what_came():
    damned = fighter(1, ANN, tags=(Tag("Damned (permanent)", "damned", Until.ALWAYS),))
    caster = replace(FRIEND, keywords=("Caster",), domain=Domain.INFERNAL)

    def claimed(friend):
        return After.of(Field(damned, friend, FOE, dice=(1, 3, 4)))

    kept = claimed(caster).roll(5)
    assert kept.dead == [1] and [each.role for each in kept.state.roster] == ["", "Imp"]
    assert not legal(claimed(FRIEND).state).dice
    gone = claimed(FRIEND).play(Proceed())
    assert (gone.dead, gone.job, len(gone.state.roster)) == ([1], Job.SURVIVAL, 1)
    assert After(damned, FRIEND, out=[1], rounds=0).play(Pick("claimed")).dead == [1]
    assert After(damned, FRIEND, out=[1], rounds=0).play(Proceed()).job is Job.CASUALTY


def _earns_nothing(one):
    done = After(one, FRIEND).roll(3, 3, 3, 3)
    assert (done[1].xp, done[2].xp) == (0, 1)
    assert After(one, out=[1]).roll(6)[1].xp == 0
    assert not experience.affordable(replace(one, xp=9), [one])
    with pytest.raises(UserError, match="earns no XP"):
        After(one).play(AddReward(Loot(), 1, frozenset({1})))
    with pytest.raises(UserError, match="takes no gear"):
        purchases.equipping(WATCH, one, replace(one, equipment=("Icon",)), None, in_league=True)


@proves("Daemon")
def a_daemon_earns_nothing():
    _earns_nothing(fighter(1, ANN, role="Imp"))


@proves("Bone-priests")
def a_bone_priests_skeleton_earns_nothing():
    _earns_nothing(fighter(1, ANN, role="Skeleton", keywords=("Bone-priests",)))
    assert After(fighter(1, ANN, keywords=("Bone-priests",))).roll(3, 3, 3)[1].xp == 1


@proves("Dynasts")
def an_heirloom_passes_on():
    weak, strong, armed = (fighter(n, ANN, "Spear", keywords=("Dynasts",)) for n in (2, 3, 4))
    strong = strong.becoming(base=strong.base | {Attribute.MIGHT: 4})
    armed = replace(armed, base=armed.base | {Attribute.MIGHT: 5}, ties=(Tie("Dynasts", "Spear"),))
    bearer = fighter(1, ANN, "Sword", keywords=("Dynasts",), ties=(Tie("Dynasts", "Sword"),))
    done = After(bearer, weak, strong, armed, out=[1]).roll(1).roll(3, 3, 3, 3, 3)
    assert done[3].ties == bearer.ties and done[3].weapons == strong.weapons + bearer.weapons
    assert (done[2].ties, done[4].ties) == ((), armed.ties)
    assert (done.correct()[3].weapons, done[1].ties) == (strong.weapons, bearer.ties)
    assert (after.ransom_added(bearer), after.ransom_added(weak)) == (10, 0)


@proves("Vampires")
def vampires_pay_more():
    lord, serf = (fighter(1, ANN, keywords=("Vampires", role)) for role in ("Leader", "Rank"))
    assert [experience.price(each, Training.FEAT) for each in (lord, serf)] == [5, 3]


@proves("Courtiers")
def courtiers_start_richer():
    court = [fighter(n, ANN, keywords=("Courtiers",)) for n in (1, 2)]
    assert after.starting_crowns(court) == {"Courtiers": 100}
    assert after.starting_crowns([FRIEND]) == {}


@proves("Captured")
def a_captive_makes_no_casualty_roll():
    taken = fighter(1, ANN, tags=(Tag("Captured", "captured", Until.AFTER),))
    field = Field(fighter(1, ANN), FRIEND, fighter(9, BOB, keywords=("Constables",)))
    field.game.fighters[1] = replace(field[1], health=Health(0, State.STUNNED))
    field.play(moves.Apply(field.strike(9, 1, mercy=True).id))
    field.use(9, "Captured: take captive", 1)
    for now in (After(taken, FRIEND, out=[1]), After.of(field)):
        assert now.job is Job.CAPTURE and now.play(Proceed())[1].captor
    assert After(fighter(1, ANN), out=[1]).job is Job.CASUALTY


@proves("Summoning Crystal")
def spent_gear_is_gone_for_good():
    gear = "Summoning Crystal", "Summoning Crystal", "Vitriol", "Icon"
    spent = Tag("Summoning Crystal", SPENT, Until.AFTER)
    user = fighter(1, ANN, "Sword", equipment=gear, tags=(spent,), ties=(Tie("Vitriol", "Sword"),))
    left = After(user).roll(3, 3, 3)[1]
    assert (left.equipment, left.ties, left.tags) == (("Summoning Crystal", "Icon"), (), ())
    assert user.fit().carried("Summoning Crystal") == 2, "a friendly has no post-game"
    assert After(user.fit(), rounds=0).play(Pick("2"))[1].equipment == ("Icon",)
    assert After(user.fit(), rounds=0).play(Proceed())[1].carried("Summoning Crystal") == 2


@proves("Relic")
def a_relic_is_only_treasure():
    assert After(FRIEND).roll(5, 5, 1).play(Pick(1)).purse == (15, 0)
    plain, rich = (Field(fighter(1, ANN, equipment=e), FOE) for e in ((), ("Relic",)))
    assert plain.strike(1, 9).pool == rich.strike(1, 9).pool


def _buying(retinue, *items, buyer=FRIEND):
    new = replace(buyer, equipment=items)
    return purchases.equipping(retinue, buyer, new, None, in_league=True)[0]


@proves("Shadow Market")
def the_shadow_market():
    def visit(*faces):
        return After(FRIEND).roll(1, 2, 2).play(GoToMarket()).roll(*faces)

    offers = [visit(*f).state.retinue.market for f in ((1, 3), (2, 3, 4), (4, 4), (5, 6), (6, 6))]
    assert offers == [Market(0), Market(1, 20), Market(1), Market(3), Market(None)]
    assert visit(1, 1, 3).purse == (-15, 0) and visit(1, 1, 3).state.postgame.finished
    bought = _buying(visit(2, 3, 4).state.retinue, "Vitriol", "Climbing Rope")
    assert bought.crowns == WATCH.crowns - 50 - 20 - 35
    for retinue in (WATCH, bought):
        with pytest.raises(UserError, match="only the Shadow Market sells Smoke Bomb"):
            _buying(retinue, "Smoke Bomb")
    with pytest.raises(UserError):
        visit(4, 4).play(GoToMarket())


@proves("Alchemists")
def alchemists_need_no_market():
    brewer = fighter(1, ANN, keywords=("Alchemists",))
    assert _buying(WATCH, "Vitriol", buyer=brewer).crowns == WATCH.crowns - 50
    with pytest.raises(UserError):
        _buying(WATCH, "Summoning Crystal", buyer=brewer)
