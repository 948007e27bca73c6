"""A campaign that holds every kind of record. It made the fixtures in `tests/fixtures/v1`."""

from tests.support.files import sample


async def play(table):
    """Returns some cards whose buttons are still waiting to be pressed."""
    gm, ann, bob = table.gm, table.ann, table.bob
    await gm("campaign gm", member=gm.member)
    await gm("campaign settings", xp_prices="2, 4, 6, 8")
    await gm("campaign prism", prism="spirituality", attributes="Faith")
    await ann("sheet create", name="Marcus", stats="Reflexes 1, Firearms 2")
    await ann("sheet attribute", name="Faith", value=2)
    await ann("sheet languages", names="English, Español")
    await ann("trauma add", kind="mental", description="Night terrors", permanent=True)
    await bob("sheet create", name="Светлана", stats="Medicine 3")
    await gm("sheet create", name="Warden", stats="Firearms 6", npc=True)
    await gm("xp award", amount=9, reason="The heist")
    await ann("xp spend", skill="archery")
    for item, goal in (("Sword", "start"), ("Orrery", "study"), ("Lamp", "start")):
        terms = {"goal": "blueprint"} if goal == "study" else {"property": "Silvered"}
        project = await ann(f"craft {goal}", item=item, skill="forge", tn=8, **terms)
        if item != "Lamp":
            await gm.use_tool(project, "Approve")
            await ann.press(project, "Roll", 11)
    await gm("tn set", value=8, modifiers="rain +1")
    await gm("tn set", value=11, character="Светлана", hidden=True)
    roll = await ann.press(await ann("roll", 6, test="firearms"), "Roll again", 12, 2)
    await bob("roll", 4, test="medicine", visibility="blind")
    await bob("dice", 3, 6, 6, 1, expression="2d6!kh1+2", visibility="private")
    call = await gm("call", test="ride", tn=8, players=f"Marcus {bob.mention}")
    await bob.press(call, "Roll", 9)
    await ann.press(await ann("import", file=("retinue.txt", sample("retinue.txt"))), "Confirm")
    await bob("fighter create", name="Grukk", ancestry="orc", weapon="Hand Axe", retinue="Mire")
    await bob("fighter modify", attribute="will", amount=1, source="Drums")
    await bob("check", 3, attribute="will")
    battle = await ann("battle start", opponent=bob.member)
    await bob.press(battle, "Accept")
    await bob.pick(battle, "Activate", "Grukk")
    (attack,) = (await bob.pick(battle, "Target", "Pip", dice=[5, *[2] * 8])).followups
    await ann.press(attack, "Defend", *[2] * 6)
    await bob("sheet set", stat="swimming", value=1)
    return {"roll": roll, "call": call, "project": project, "attack": attack, "battle": battle}
