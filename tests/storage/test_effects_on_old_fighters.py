"""Fighters that older formats stored gain the effects of their names, and each counts once."""

import json

from bot.rules.noctvale.attributes import Attribute
from tests.storage.test_format_2 import V2, Scene
from tests.support.battle import foot, screen
from tests.support.league import sheet
from tests.support.released import Release


async def rewrite(release, table, name, **fields):
    """Imports the release's own export, as if each fighter of that name had had these fields."""
    export = json.loads(release.read("campaign.json"))
    for record in export["records"]:
        if record["kind"] == "fighter" and record["name"] == name:
            record.update(fields)
    await table.gm.confirm("campaign import", file=("campaign.json", json.dumps(export).encode()))


async def test_a_spell_from_format_1_has_its_effect(database_url):
    release = Release(1)
    async with release.open(database_url) as table:
        by_hand = {"attribute": "Mt", "amount": 2, "source": "Feral Form", "lasts": "battle"}
        spell = {"name": "Feral Form", "domain": "Nature", "difficulty": 11, "profile": None}
        await rewrite(release, table, "Dame Ysolde", spells=[spell], effects=[by_hand])
        await table.ann("battle end")
        await table.gm(
            "cast", 6, 5, spell="Feral Form", fighter="Dame Ysolde", target="Dame Ysolde"
        )
        ysolde = await sheet(table, "Dame Ysolde")
        assert (ysolde.value(Attribute.MOVEMENT), ysolde.value(Attribute.MIGHT)) == (5 + 1, 4 + 2)


async def test_a_battle_from_format_2_ends_without_effects_and_the_next_has_them(database_url):
    by_hand = {"attribute": "Sk", "amount": 1, "source": "wind walker", "lasts": "always"}
    async with V2.open(database_url, "export") as table:
        await rewrite(V2, table, "Ada", feats=["Wind Walker"], effects=[by_hand])
        s = Scene.at(table, "undefended")
        await s.ann.press(s.attack, "Drop")
        await s.ann("battle show")
        with table.dice.always(1):
            await s.ann.pick(foot(s.ann), "Target", "Grukk")
        assert "4 red + 5 blue" in "".join(each.everything for each in screen(s.ann, 3))
        assert "None applies" in (await s.ann("fighter show", fighter="Ada")).details
        await s.ann("battle concede")
        ada = await s.find("Ada")
        assert not ada.tags
        assert (ada.value(Attribute.MIGHT), ada.value(Attribute.SKILL)) == (3 - 1, 3 + 1)
