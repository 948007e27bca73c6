"""A prepared scene, from its start to the last foe's defeat, with nothing typed."""

from collections import Counter


class Tapping:
    """A person who can only press and pick. Each further tick in a menu is one more tap."""

    def __init__(self, person, name, taps):
        self.person, self.name, self.taps = person, name, taps

    async def press(self, card, label, *dice):
        self.taps[self.name] += 1
        return await self.person.press(card, label, *dice)

    async def pick(self, card, prompt, *labels, dice=()):
        self.taps[self.name] += 1 + len(labels)
        return await self.person.pick(card, prompt, *labels, dice=dice)


async def prepare(gm, *players):
    for player, name in zip(players, ("Marcus", "Zoë", "June"), strict=True):
        await player("sheet create", name=name, stats="Reflexes 1, Firearms 2")
    await gm("modifier save", name="Darkness", amount=2)
    await gm("modifier save", name="Rain", amount=1)
    scene = await gm("scene save", name="The crypt", text="The door groans.")
    await gm.submit(await gm.press(scene, "Words and TN"), tn="5", sight=["open"])
    foes = {"name": "Ghoul", "count": "3", "tn": "5", "limit": "1", "order": "6"}
    await gm.submit(await gm.press(scene, "Add foes"), **foes)
    return await gm("scene list")


async def test_a_scene_is_run_to_its_end_by_buttons_and_menus(gm, ann, bob, cat):
    scenes = await prepare(gm, ann, bob, cat)
    taps = Counter()
    gm = Tapping(gm, "GM", taps)
    ann, bob, cat = (Tapping(each, "players", taps) for each in (ann, bob, cat))

    opening, fight, controls = (await gm.pick(scenes, "Start a scene", "The crypt")).followups
    assert opening.text.startswith("The door groans.")
    await gm.pick(controls, "Tick modifiers", "Darkness", "Rain")
    await gm.press(controls, "Call")
    (call,) = (await gm.pick(controls, "Call for a PRISM", "Reflexes")).followups
    await ann.press(call, "Roll", 7)
    await bob.press(call, "Roll", 6)
    assert "Zoë · Reflexes: 7 vs TN 8 · ❌ **Failure**" in call.text
    await gm.press(await gm.press(call, "GM tools"), "TN −1")
    await cat.press(call, "Roll", 2)
    assert "Zoë · Reflexes: 7 vs TN 7 · ✅ **Success**" in call.text
    assert "2 of 3 succeeded" in call.text
    assert taps == {"GM": 10, "players": 3}

    for player, die in ((ann, 9), (bob, 8), (cat, 2)):
        await player.press(fight, "Join", die)
    (fight,) = (await gm.press(await gm.press(fight, "GM tools"), "Begin")).followups
    for player, foe in ((ann, "Ghoul 1"), (bob, "Ghoul 2"), (cat, "Ghoul 3")):
        if player is cat:
            assert "**Ghoul 3** to act" in fight.headline
            fight = await gm.press(fight, "End turn")
        await player.pick(fight, "Target", foe)
        hit = await player.pick(fight, "Roll a skill", "Firearms", dice=[5])
        assert f"Firearms at {foe}: 8 vs a hidden TN · ✅ **Success**" in hit.headline
        tools, fight = await gm.press(await gm.press(hit, "GM tools"), "Harm +1"), hit.followups[-1]
        if player is not cat:
            fight = await player.press(fight, "End turn")
    assert "Every foe in sight is defeated." in fight.text
    await gm.press(tools, "End fight")
    assert fight.text.endswith("ended in round 1.")
    assert fight.details.count("(defeated)") == 3
    assert taps == {"GM": 20, "players": 20}
