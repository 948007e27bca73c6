from datetime import timedelta


async def test_a_whole_evening(table, gm, ann, bob, cat):
    await ann(
        "sheet create", name="Marcus", stats="Physical 2, Reflexes 1, Firearms 2, Man Skills 2"
    )
    await bob("sheet create", name="Karolyn", stats="Mental 1, Higher Education 2")
    await bob("sheet languages", names="English, Spanish")
    await cat("sheet create", name="June", stats="Reflexes 2, Mounts 1, Intel 2")
    await gm("campaign settings", xp_prices="2 4 6 8", locked=True)

    chase = await gm("call", test="ride", alternative="driver", tn=8, reason="After the coach!")
    await ann.press(chase, "Roll Driver", 7)
    await cat.press(chase, "Roll Mounts", 12, 2)
    await gm.use_tool(chase, "Roll for absentees", 1)
    await gm.use_tool(chase, "Close")
    assert chase.text.splitlines()[1:] == [
        "Marcus · Driver: 8 vs TN 8 · ✅ **Success**",
        "June · Mounts: 17 vs TN 8 · ✅ **Success**",
        "Karolyn · Mounts: 1 vs TN 8 · 💀 **Epic Fail**",
        "**2 of 3 succeeded**",
    ]
    await gm("trauma add", kind="physical", description="Thrown from a horse", character="Karolyn")

    for reason, amount in (("close range", 0), ("moving target", 2), ("rain", 1), ("aiming", -1)):
        await gm("tn modify", amount=amount, reason=reason)
    shot = await ann("roll", 3, test="pistol")
    assert shot.text == "Marcus · Firearms: 6 vs TN 6 · ✅ **Success**"
    await gm("tn clear")

    secret = await gm("call", 3, 4, 8, test="search", tn=10, mode="secret")
    assert "June · Intel & Investigation: 10 vs TN 10 · ✅ **Success**" in secret.text
    assert "Intel" not in (await cat("log rolls")).details

    letter = await bob("language", 8, language="spanish", level="technical")
    assert letter.text == "Karolyn · Spanish (technical): 11 vs TN 9 · ✅ **Success**"

    sword = await ann("craft start", item="Sword", skill="smithing", complexity="hard")
    await gm.submit(await gm.use_tool(sword, "Change terms"), tn="10", modifiers="a good forge -2")
    await ann.press(sword, "Roll", 7)
    table.now += timedelta(days=7)
    await table.restart()
    sword = await gm.pick(await gm("craft list"), "Open", "Sword")
    await gm.use_tool(sword, "Open next roll")
    await ann.press(sword, "Roll", 7)
    assert sword.text == "Marcus · Sword: ●● 2/2 · ✅ **finished: Masterwork**"

    await gm("xp award", amount=7, reason="The coach")
    spent = await ann("xp spend", skill="firearms")
    assert spent.text == "Marcus spends 6 XP: Firearms +3 · 1 XP left"
    party = await gm("sheet list")
    assert [row[-1] for row in party.rows.values()].count("7") == 2 and "1 Trauma" in party.details
