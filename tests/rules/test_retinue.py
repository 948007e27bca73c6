"""The ledger, purchases and standings."""

import random
from collections import Counter, namedtuple
from contextlib import suppress
from dataclasses import replace

import pytest

from bot.errors import UserError
from bot.rules import limits
from bot.rules.events import event
from bot.rules.noctvale import audit, purchases
from bot.rules.noctvale.attributes import Ancestry, starting_attributes
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.gear import WEAPONS
from bot.rules.noctvale.health import Health
from bot.rules.noctvale.result import FOUND_WEAPON
from bot.rules.noctvale.retinue import MOST_REMEMBERED, LedgerEntry, Retinue, balance
from bot.rules.noctvale.standings import Entry, joining, placing, standings

WHY = event("treasury.by-hand", reason="")
EMPTY = Retinue(id=1, name="Watch")
RICH = EMPTY.gaining(WHY, 500)
ARMS = {each.name: each for each in WEAPONS}
LEAGUE = namedtuple("League", "id number crowns")(9, 1, 1000)
Match = namedtuple("Match", "retinue_ids winner felled", defaults=[(0, 0)])


def fighter(*weapons, bare=50, name="Odo", **more):
    """At the builder's cost: `bare`, and its weapons."""
    return Fighter(
        id=ord(name[0]),
        name=name,
        ancestry=Ancestry.STEADY,
        base=starting_attributes(Ancestry.STEADY),
        health=Health(3),
        weapons=tuple(ARMS[each] for each in weapons),
        cost=bare + purchases.listed_price(*weapons),
        **more,
    )


def purse(retinue):
    return retinue.crowns, retinue.relics


def any_step(retinue, chance):
    some = chance.choice([3, 60, limits.CROWNS])
    crowns, relics, cause = chance.randint(-some, some), chance.randint(-3, 4), chance.randint(1, 3)
    steps = [
        lambda: retinue.gaining(WHY, abs(crowns), abs(relics), cause_id=cause),
        lambda: retinue.paying(WHY, abs(crowns)),
        lambda: retinue.adjusted(WHY, crowns, relics),
        lambda: retinue.selling(relics),
        lambda: retinue.corrected(cause, crowns, relics),
    ]
    with suppress(UserError):
        return chance.choice(steps)()
    return retinue


@pytest.mark.parametrize("seed", range(4))
def test_a_treasury_is_always_its_ledgers_sum(seed):
    chance, retinue = random.Random(seed), EMPTY
    for _ in range(600):
        retinue = any_step(retinue, chance)
        assert purse(retinue) == balance(retinue.history)
        assert max(map(abs, purse(retinue))) <= limits.CROWNS
    assert len(retinue.history) >= MOST_REMEMBERED - 3 and retinue.balanced() == retinue
    assert len(retinue.history) <= MOST_REMEMBERED


@pytest.mark.parametrize("seed", range(20))
def test_a_correction_is_what_would_have_been_and_its_reverse_restores(seed):
    chance = random.Random(seed)
    paid, right = ((chance.randint(0, 30), chance.randint(0, 4)) for _ in range(2))
    later = [(chance.randint(0, 2), chance.randint(1, 8)) for _ in range(3)]
    played = EMPTY.gaining(WHY, *paid, cause_id=7)
    crowns, relics = right
    for found, wanted in later:
        played = played.gaining(WHY, 0, found, cause_id=8)
        relics += found
        if offered := min(wanted, played.relics):
            played = played.selling(offered)
            sold = min(offered, relics)
            crowns, relics = crowns + (0, 15, 30, 40, 55, 70, 80, 95, 110)[sold], relics - sold
    more = right[0] - paid[0], right[1] - paid[1]
    corrected = played.corrected(7, *more)
    assert purse(corrected) == (crowns, relics)
    assert corrected.corrected(7, -more[0], -more[1]) == played


def test_a_correction_counts_once_though_its_cause_pays_again():
    once = EMPTY.gaining(WHY, 10, cause_id=7).corrected(7, 5, 0)
    assert once.gaining(WHY, 1, cause_id=7).corrected(7, 2, 0).crowns == 18


@pytest.mark.parametrize(("crowns", "relics"), [(-520, 0), (0, -1)])
def test_a_debt_stops_purchases_until_it_is_paid(crowns, relics):
    owing = RICH.corrected(7, crowns, relics)
    with pytest.raises(UserError, match="owes"):
        owing.paying(WHY, 1)
    assert owing.adjusted(WHY, 5, 0).crowns == owing.crowns + 5
    assert owing.adjusted(WHY, 30, 1).paying(WHY, 1).crowns == 529 + crowns


def test_figures_from_outside_are_balanced_whatever_the_ledger_says():
    assert replace(RICH, crowns=7).balanced().history[0].crowns == -493
    wild = replace(EMPTY, crowns=7, history=(LedgerEntry(WHY, 2 * limits.CROWNS),) * 5).balanced()
    assert purse(wild) == balance(wild.history) == (7, 0)


def test_the_dead_are_buried_and_revived_with_their_companions():
    odo, hound = fighter(), fighter(name="Hound", handler="Odo")
    buried = EMPTY.burying(odo, [hound], WHY)
    assert buried.mourns("odo") and buried.mourns("Hound")
    assert buried.reviving([odo, hound]).dead == ()


def test_a_found_weapon_is_any_with_one_hand_and_the_last_resort():
    stash = (FOUND_WEAPON, "sword", "Rusty one-handed weapon")
    wanted = ["Maul", "Sword", "Rapier", "Mace"]
    assert purchases.from_stash(stash, wanted) == (stash[2:], ["Maul", "Mace"])


@pytest.mark.parametrize("seed", range(10))
def test_texts_in_any_order_pay_for_each_thing_once(seed):
    chance, retinue = random.Random(seed), EMPTY.gaining(WHY, 5000)
    roster, most = [fighter(), fighter(name="Pip")], Counter()
    for _ in range(12):
        kits = (chance.choices(["Maul", "Mace", "Sword"], k=chance.randint(0, 2)) for _ in roster)
        newer = [fighter(*kit, name=old.name) for old, kit in zip(roster, kits, strict=True)]
        pairs, before = list(zip(roster, newer, strict=True)), retinue
        retinue, bill = purchases.importing(retinue, pairs)
        assert sum(each["crowns"] for each in bill) == before.crowns - retinue.crowns
        unchanged = all(purchases.gear_of(a) == purchases.gear_of(b) for a, b in pairs)
        assert unchanged or audit.is_purchase(before, retinue, pairs)
        roster, most = newer, most | purchases.gear_of(*newer)
        assert purchases.gear_of(*roster) + Counter(retinue.stash) == most
        assert retinue.crowns == 5000 - purchases.listed_price(*most.elements())


def test_a_fall_in_cost_pays_for_no_recruit_but_the_stash_arms_one():
    fell = fighter("Sword", bare=200), fighter(bare=50)
    assert purchases.importing(RICH, [fell, (None, fighter(name="Pip"))])[0].crowns == 450
    armed, _ = purchases.importing(RICH, [fell, (None, fighter("Sword", name="Pip"))])
    assert (armed.crowns, armed.stash) == (450, ())


def test_unlisted_gear_costs_what_the_file_adds_and_only_once():
    bare, roped = fighter(), fighter(bare=65, equipment=("Rope",))
    retinue = RICH
    for pair in ((bare, roped), (roped, bare), (bare, roped)):
        retinue, _ = purchases.importing(retinue, [pair])
        assert retinue.crowns == 485


def test_a_flintlock_makes_its_firearm_cheaper_and_earns_nothing_alone():
    bare, plain = fighter(), fighter("Musket")
    cheap = replace(plain, equipment=("Flintlock",), cost=plain.cost - 25)
    for old, left in ((bare, 425), (plain, 500)):
        assert purchases.equipping(RICH, old, cheap, None, in_league=True)[0].crowns == left
        assert purchases.importing(RICH, [(old, cheap)])[0].crowns == left
    assert purchases.listed_price("Maul", "Flintlock") == purchases.listed_price("Maul")
    assert purchases.repriced(cheap, replace(cheap, equipment=())).cost == plain.cost


def test_gear_from_nowhere_is_no_purchase():
    gift = [(fighter(), fighter("Maul"))]
    assert not audit.is_purchase(RICH, RICH, gift)
    assert not audit.is_purchase(RICH.stashing("Mace"), RICH, gift)
    assert audit.is_purchase(RICH.stashing("Maul"), RICH, gift)


def test_ties_go_to_enemies_felled_and_then_to_results_between_the_tied():
    entries = [Entry(n, n) for n in (1, 2, 3, 4)]

    def order(*matches):
        return [each.entry.retinue_id for each in standings(entries, matches)]

    assert order(Match((1, 2), None, (0, 1)), Match((3, 4), 1)) == [4, 2, 1, 3]
    assert order(Match((1, 2), 1), Match((1, 3), 0)) == [2, 1, 3, 4]
    assert order(Match((1, 2), 1), Match((1, 3), 0, (1, 0))) == [1, 2, 3, 4]
    circle = standings(entries[:3], [Match((1, 2), 0), Match((2, 3), 0), Match((3, 1), 0)])
    assert len({each.score for each in circle}) == 1


def test_whatever_comes_back_has_the_purse_that_left():
    (joined,) = joining(LEAGUE, EMPTY, 300, None, None)
    gone = joined.paying(WHY, 100)
    left = Entry(1, 1).leaving(gone, 300)
    fresh, played = placing(left, []), placing(left, [Match((1, 2), 0)])
    other = Retinue(id=5, name="Other")

    def crowns(*case):
        return [each.crowns for each in joining(LEAGUE, *case)]

    assert crowns(replace(joined, id=5), 300, fresh, gone) == [600], "an older export"
    assert crowns(other, 300, fresh, None) == [600], "a table, with no ledger"
    assert crowns(other, 200, played, None) == [600], "no refund"
    assert crowns(other, 340, played, gone) == [560]
    assert crowns(other, 200, fresh, gone) == [800, 0], "a slip"
    armed = gone.paying(WHY, 35)
    assert crowns(armed, 335, played, armed) == [565], "bought while it was out"
    assert crowns(other, 300, placing(replace(left, purse=None), []), None) == [700]
    with pytest.raises(UserError, match="pays for what it has added: 601"):
        crowns(other, 901, played, None)


def test_gear_taken_from_the_stash_while_out_of_a_league_is_not_paid_for_again():
    (joined,) = joining(LEAGUE, EMPTY.stashing("Maul"), 300, None, None)
    line = placing(Entry(1, 1).leaving(joined, 300), [])
    armed, cost = joined.stashing(), 300 + purchases.listed_price("Maul")
    assert joining(LEAGUE, armed, cost, line, armed)[0].crowns == 700
    assert joining(LEAGUE, armed, cost + 10, line, armed)[0].crowns == 690
    assert joining(LEAGUE, joined, cost, line, joined)[0].crowns == 1000 - cost
