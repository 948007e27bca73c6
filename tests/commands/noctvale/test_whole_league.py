"""Four retinues play ten battles each, and the log must account for all that they own."""

import random
from collections import Counter
from itertools import combinations

from bot.cards.events import told
from bot.rules.noctvale.league import SCENARIOS
from tests.support.battle import foot, offers
from tests.support.league import behind, finish_postgame, records, standings

BANKED = ("crowns", "relics", "xp")


async def on_a_table(one, two, scenario, chance):
    result = chance.choice(["win", "loss", "draw"])
    card = await one("league report", opponent=two.member, result=result, scenario=scenario)
    for player in (one, two):
        prompt = f"Who fell: {player.retinue}"
        if present := offers(card, prompt):
            victim = chance.choice(present)
            await player.pick(card, prompt, victim)
            await player.pick(card, "Who felled", chance.choice(offers(card, "Who felled")))
    await one.pick(card, "something else", "Loot")
    await one.pick(card, f"Add loot: {one.retinue}", chance.choice(["5 Crowns", "1 Relic"]))
    assert "Confirmed" in (await two.press(card, "Confirm")).text
    return {"win": one, "loss": two}.get(result)


async def in_the_bot(one, two, scenario, chance):
    card = await one("battle start", opponent=two.member, scenario=scenario)
    assert "League battle" in (await two.press(card, "Accept")).details
    actor, other = (one, two) if one.mention in card.headline else (two, one)
    await actor.pick(card, "Activate", offers(card, "Activate")[0])
    victim = next(each for each in offers(card, "Target") if "(friend)" not in each)
    card = await actor.press(card, "Loot")
    if scenario != "Scorched Stores":
        await actor.press(card, "Loot alone", 4, chance.randint(1, 6))
    await actor.pick(foot(actor), "Target", victim)
    await other("battle concede")
    return actor


async def changes(scope):
    return [each.change async for batch in scope.history.every_change() for each in batch]


async def test_a_whole_league(table, gm, ann, bob, cat):
    chance, players = random.Random(13), [ann, bob, cat, table.join("Dan")]
    table.dice.spare = lambda sides: chance.randint(1, sides)
    await gm("league start")
    for player, name in zip(players, ("Watch", "Mire", "Crows", "Host"), strict=True):
        player.retinue = name
        await player("fighter create", name=f"{name}er", ancestry="Steady", retinue=name, count=5)
        await player("league join")

    points = Counter()
    pairs = [*combinations(players, 2)] * 3 + [players[:2], players[2:]]
    for number, (one, two) in enumerate(pairs):
        play = on_a_table if number % 3 else in_the_bot
        winner = await play(one, two, chance.choice([*SCENARIOS]), chance)
        points.update({winner.retinue: 3} if winner else {one.retinue: 1, two.retinue: 1})
        if number % 7 == 3:
            await table.restart()
        for player in (one, two):
            assert "Battle report" in (await finish_postgame(player, chance.choice)).text
    for fighter in await records(table, "fighter"):
        if fighter.xp >= 7:
            owner = next(each for each in players if each.id == fighter.owner_id)
            bought = await owner("fighter advance", advancement="Skill", fighter=fighter.name)
            assert not bought.private, bought.text

    assert "stops at battle 10" in (await ann("battle start", opponent=bob.member)).error
    (final,) = (await gm.confirm("league end")).followups
    assert {name: row[0] for name, row in standings(final).items()} == points

    ledger, causes = Counter(), Counter()
    for change in await behind(table, changes):
        for edit, what in ((edit, what) for edit in change.edits for what in BANKED):
            if edit.record.kind in ("fighter", "retinue"):
                was, now = (getattr(each, what, 0) for each in (edit.before, edit.after))
                assert was == ledger[edit.id, what], f"unlogged before “{change.summary}”"
                assert was == now or edit.record.name in told(change.summary) or not edit.after
                ledger[edit.id, what] = now
                causes[what, now > was] += now != was
    retinues = await records(table, "retinue")
    owners = (*retinues, *await records(table, "fighter"))
    assert +ledger == +Counter({(r.id, w): getattr(r, w, 0) for r in owners for w in BANKED})
    assert all(causes[what, True] > 10 for what in BANKED)
    assert causes["relics", False] and causes["xp", False]
    for retinue in retinues:
        assert retinue.crowns == sum(event.crowns for event in retinue.history) > 1000
        assert retinue.relics == sum(event.relics for event in retinue.history)
    assert any(retinue.dead for retinue in retinues)
