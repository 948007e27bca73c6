"""`/odds attack`, against the worked examples and the icepool model."""

import pytest

from bot.rules.noctvale.combat import Pool
from tests.support import oracle


def mean(*attack, **rules):
    chances = oracle.unblocked_hits(*attack, **rules)
    return f"mean {float(sum(hits * chance for hits, chance in enumerate(chances))):.4f} "


@pytest.fixture
async def stout(ann, bob):
    await ann("fighter create", name="Ysolde", ancestry="Keen", weapon="Sword")
    await bob("fighter create", name="Grukk", ancestry="Stout", weapon="Battle Axe", armor="Medium")


async def test_the_worked_odds(stout, ann, bob):
    card = await ann("odds attack", target="Grukk")
    assert "0: 13.91%\n1: 29.94%\n2: 29.57%\n3: 17.53%" in card.details
    assert "mean 1.8046 unblocked hits · Downed 17.53% · Stunned 9.04%" in card.text
    assert "Dodge and Shove" in card.details
    assert card.files["chart-1.png"].startswith(b"\x89PNG")
    longbow = await ann("odds attack", target="Grukk", weapon="longbow")
    assert "mean 1.1991" in longbow.text and "no Shove" in longbow.details
    with_impact = await ann("odds attack", target="Grukk", weapon="war hammer", extra_skill=9)
    assert "Downed 0%" in with_impact.text and "deadliest" in with_impact.details
    await bob("fighter wound", amount=3)
    assert "mean 1.2328" in (await ann("odds attack", target="Grukk", weapon="longbow")).text
    assert "Fires 83.33%" in (await ann("odds attack", weapon="pistol")).text
    assert "50.0% (1/2)" in (await ann("odds check", attribute="will")).text


async def test_each_rule_of_defence_moves_the_odds_as_the_model_says(ann, bob):
    await ann("fighter create", name="Ysolde", ancestry="Keen")
    gear = {"weapon": "Sword", "armor": "Medium", "shield": "Shield", "domain": "Light"}
    await bob("fighter create", name="Grukk", ancestry="Stout", **gear)
    red, bow, far = [5, 4, 4, 4, 4], (Pool(4, 5), 3, 7), {"shove": False}
    for options, expected in [
        ({"weapon": "maul"}, mean(Pool(6, 4), 3, 7, red, [4] * 3, parry=True)),
        ({"weapon": "maul", "brace": True}, mean(Pool(6, 4), 3, 7, [*red, 4], [4] * 3, parry=True)),
        ({"weapon": "flail", "gang_up": "blue"}, mean(Pool(4, 5), 3, 7, [4] * 5, [4] * 3)),
        ({"weapon": "long rifle"}, mean(Pool(5, 7), 3, 6, [4] * 4, [4] * 3, **far)),
        ({"weapon": "longbow", "cover": True}, mean(*bow, red, [4] * 4, **far)),
        ({"weapon": "longbow", "close_cover": True}, mean(*bow, red, [4] * 5, **far)),
        ({"weapon": "longbow", "volley": True}, mean(*bow, red, [4] * 5, **far)),
        ({"spell": "arcane bolt", "cover": True}, mean(Pool(4, 7), 3, 6, red, [4] * 4, **far)),
        (
            {"spell": "hellfire", "hit": 1, "extra_might": 1},
            mean(Pool(5, 7), 4, 7, red, [4] * 3, **far),
        ),
    ]:
        assert expected in (await ann("odds attack", target="Grukk", **options)).text, options
    await bob("fighter wound", amount=4)
    stunned = await ann("odds attack", target="Grukk", weapon="maul")
    assert mean(Pool(6, 4), 3, 7, red, [], dodge=False, shove=False) in stunned.text


async def test_a_spell_has_its_chance_of_casting(stout, ann):
    await ann("fighter set", attribute="CC", value=5)
    card = await ann("odds attack", target="Grukk", spell="bone blast", modifier=1)
    assert f"Works {float(oracle.casts(4, 11)):.2%}" in card.text
    assert mean(Pool(4, 7), 5, 7, [4] * 5, [4] * 3, shove=False) in card.text
    assert "Works 72.22%" in (await ann("odds attack", spell="heal")).text
    await ann("fighter spell", name="Spark", domain="Arcane", difficulty=9, might="2")
    assert next(iter(await ann.suggestions("odds attack", "spell", ""))) == "Spark"
    assert "Attack: 2 red + 4 blue" in (await ann("odds attack", spell="spark")).details
    assert "not both" in (await ann("odds attack", spell="spark", weapon="sword")).error
    assert "casting roll" in (await ann("odds attack", modifier=1)).error


async def test_effects_are_counted_by_name_and_facts_are_taken(ann, bob):
    await ann("fighter create", name="Ysolde", ancestry="Keen", weapon="Spear")
    await ann("fighter details", keywords="Line Breaker, Widow's Tears, Absolute Faith")
    await bob("fighter create", name="Grukk", ancestry="Stout")
    await bob("fighter details", keywords="Bone Ward, Warded")
    card = await ann("odds attack", target="Grukk", facts="charged")
    assert mean(Pool(5, 5), 3, 7, [4] * 4, [4] * 3) in card.text
    assert "Counted: Line Breaker · Widow's Tears\nLeft out: Bone Ward" in card.details
    hits = oracle.unblocked_hits(Pool(5, 5), 3, 7, [4] * 4, [4] * 3)
    assert f"{float(sum(2 * n * p for n, p in enumerate(hits))):.4f} Wounds" in card.text
    assert "Line Breaker" not in (await ann("odds attack", target="Grukk")).details
    bolt = await ann("odds attack", target="Grukk", spell="arcane bolt", facts="cover")
    assert "Resisted 33.33%" in bolt.details and "Cover: +1 blue" in bolt.details
    check = await ann("odds check", attribute="sanity", facts="fear")
    assert "(5/9)" in check.text and "Counted: Absolute Faith" in check.details
    assert "soaked" in (await ann("odds check", attribute="sanity", facts="soaked")).error
    assert "charged" in await ann.suggestions("odds attack", "facts", "char")
