"""Screenshots of cards at phone width: `python -m tests.pictures FOLDER [--light] [NAME…]`.

SimCord has only a dark theme. `--light` repaints it in light colours, which is no more than a
guess at Discord's.
"""

import asyncio
import sys
import tempfile
from pathlib import Path

from bot.demo_table import set_the_table
from tests.support.battle import demo_retinue, foot, go_automatic
from tests.support.browser import PHONE, open_page
from tests.support.files import sample
from tests.support.table import open_table

LIGHT = """
:root, body, #focused-content {
  --discord-bg: #fff; --discord-text: #2e3035; --discord-subtle: #4e5058; --discord-muted: #5c5e66;
  --discord-surface: #f2f3f5; --discord-elevated: #e3e5e8; --discord-control: #f2f3f5;
  --discord-border: #d7d9dc; --component-surface: #f6f6f7; --component-border: #d7d9dc;
  --control-border: #d7d9dc; --input-surface: #f2f3f5; --input-placeholder: #5c5e66;
  --code-surface: #ebedef; --code-border: #d7d9dc; --code-text: #2e3035; --link-text: #006ce7;
  --embed-field-name: #060607; --button-secondary-surface: #6d6f78;
}
#focused-content { background: #fff; }
.mention, .command-mention { color: #3c45a5; }
.message-content, .embed-card, .embed-description, .embed-field-value { color: #2e3035; }
"""


async def gloria(gm, ann, bob):
    sheet = "Physical 2, Reflexes 1, Firearms 2, Man Skills 2, Intel & Investigation 1"
    yield "sheet", ann, await ann("sheet create", name="Marcus", stats=sheet)
    await ann("sheet attribute", name="Agility", value=2)
    yield "shown", bob, await ann("sheet show", public=True)
    built = await gm("sheet create", name="Warden", npc=True)
    yield "build", gm, await gm.press(built, "+2")
    await bob("sheet create", name="Karolyn", stats="Mental 1, Mounts 1")
    await gm("tn set", value=7, modifiers="moving target +2, rain +1, aiming -1")
    yield "roll", ann, await ann("roll", 8, test="firearms", note="At the coachman's lantern")
    yield "explodes", ann, await ann("roll", 12, 5, test="firearms")
    yield "divine", ann, await ann("roll", 12, 12, 3, test="firearms")
    yield "epic-fail", ann, await ann("roll", 1, test="firearms")
    yield "odds", ann, await ann("odds test", test="firearms")
    await gm("modifier save", name="Darkness", amount=2)
    claim = await bob("roll", 7, test="ride", modifiers="darkness")
    tools = await gm.press(claim, "GM tools")
    await gm.pick(tools, "Judge it", "TN 8")
    yield "judge", gm, tools
    controls = await gm("tn show")
    yield "tn", gm, controls
    yield "call-menus", gm, await gm.press(controls, "Call")
    call = await gm("call", test="ride", alternative="driver", tn=8, reason="After the coach!")
    await ann.press(call, "Roll Driver", 12, 3)
    await bob.press(call, "Roll Mounts", 1)
    yield "call", ann, call
    yield "call-tools", gm, await gm.press(call, "GM tools")
    contest = await gm("call", test="firearms", against="Karolyn", against_test="ride")
    await ann.press(contest, "Roll", 4)
    await bob.press(contest, "Roll", 5)
    yield "contest", ann, contest
    sword = await ann("craft start", item="Sword", skill="forge", complexity="hard", tn=9)
    await gm.use_tool(sword, "Approve")
    await ann.press(sword, "Roll", 2)
    await bob("sheet set", stat="Man Skills", value=1)
    await bob.press(sword, "Assist")
    yield "project", ann, sword
    yield "project-tools", gm, await gm.press(sword, "GM tools")
    fight = await gm("fight start", name="The crypt")
    await ann.press(fight, "Join", 9)
    await bob.press(fight, "Join", 5)
    await gm("fight add", 7, foe="Ghoul", count=4, tn=6, limit=2)
    await gm("fight add", 2, foe="Rat", count=2)
    await gm("fight condition", who="Karolyn", name="dazed", modifier=2, rounds=2)
    await gm("fight harm", who="Ghoul 1", amount=2)
    fight = await gm("fight next")
    await ann.pick(fight, "Target", "Ghoul 2")
    yield "fight", ann, fight
    yield "hit", ann, await ann.pick(fight, "Roll a skill", "Firearms", dice=[9])
    yield "fight-tools", gm, await gm.press(await gm("fight show"), "GM tools")
    scene = await gm("scene save", name="The crypt", text="The door groans, and lets out the cold.")
    yield "scene", gm, scene
    yield "scenes", gm, await gm("scene list")
    await gm("counter set", name="Dawn", value=2, max=6, hidden=True)
    await gm("counter set", name="Gloom", value=3, max=9, party=True)
    yield "counters", gm, await gm("counter list")
    yield "recap", gm, await gm("recap")
    yield "pending", gm, await gm("pending")
    yield "party", gm, await gm("sheet list")
    yield "dice", ann, await ann("dice", 1, 6, 3, 4, expression="4d6kh3 + 2")
    yield "log", gm, await gm("log rolls")
    yield "campaign", gm, await gm("campaign show")
    yield "stats", gm, await gm("log stats")
    yield "changes", gm, await gm("log changes")
    yield "import", gm, await gm("import", file=("party.csv", sample("party.csv")))
    preview = await ann.bring("Name,XP,Archery\nMarcus,500,1")
    yield "preview", ann, preview
    yield "approval", gm, (await ann.press(preview, "Confirm")).followups[0]
    yield "undo", bob, await bob("undo")
    yield "help", gm, await gm("help", topic="GMs")


async def noctvale(gm, ann, bob):
    for player, retinue, ancestry, gear, names in (
        (
            ann,
            "The Ashen Watch",
            "Keen",
            {"weapon": "Sword, Dagger"},
            ("Ysolde", "Brannoch", "Pip"),
        ),
        (bob, "Gravemire", "Stout", {"weapon": "Hand Axe", "armor": "Medium"}, ("Grukk", "Pip")),
    ):
        for name in names:
            await player("fighter create", name=name, ancestry=ancestry, retinue=retinue, **gear)
    yield "fighter", ann, await ann("fighter show")
    yield "check", ann, await ann("check", 4, attribute="will")
    yield "attack-odds", ann, await ann("odds attack", fighter="Ysolde", target="Grukk")
    battle = await ann("battle start", opponent=bob.member)
    await bob.press(battle, "Accept")
    await bob.pick(battle, "Activate", "Pip")
    await bob.press(battle, "End activation")
    await ann("fighter wound", amount=3, fighter="Pip")
    battle = foot(ann)
    await ann.pick(battle, "Activate", "Ysolde")
    (attack,) = (
        await ann.pick(battle, "Target", "Grukk", dice=[5, 2, 1, 4, 6, 5, 4, 3, 5])
    ).followups
    await bob.press(attack, "Defend", 5, 2, 4, 3, 6, 4, 5, 2)
    yield "attack", bob, attack
    await bob.press(attack, "Apply")
    yield "battle", ann, foot(ann)
    yield "retinue", ann, await ann("retinue show")
    yield "result", ann, await bob("battle concede")


async def skirmish(gm, ann, bob):
    table = gm.table.another()
    table.dice.spare = lambda sides: 4
    ann, bob = table.ann, table.bob
    for player, name in ((ann, "lantern-guard"), (bob, "barrow-choir")):
        await player.press(await player.bring(demo_retinue(name)), "Confirm")
    await bob.press(await ann("battle start", opponent=bob.member), "Accept", 6, 6, 1, 1)
    yield "battle-begins", ann, foot(ann)
    await go_automatic(ann, bob)
    await ann.pick(foot(ann), "Activate", "Maud")
    with table.dice.always(2):
        await ann.pick(foot(ann), "Target", "Grell", dice=[6])
    yield "reaction", bob, foot(bob)
    await bob.pick(foot(bob), "Weapon", "Hide")
    yield "facts", ann, foot(ann)
    aside = await bob.press(foot(bob), "Out of turn…")
    await bob.pick(aside, "Which fighter", "Nib")
    await bob.pick(aside, "Weapon", "Falling")
    yield "out-of-turn", bob, aside


async def demo(gm, ann, bob):
    table = gm.table.another()
    table.dice.spare = lambda sides: 4
    gm, ann, bob = table.gm, table.ann, table.bob
    await set_the_table(table.channel, table.channel, gm.member, ann.member, bob.member)
    yield "play", ann, await ann("play")
    yield "play-gm", gm, await gm("play")
    yield "play-noctvale", ann, await ann.pick(await ann("play"), "Go to", "Noctvale")
    setting = {"scenario": "Loot the Dead", "location": "Abandoned Village"}
    report = await ann("league report", opponent=bob.member, result="win", **setting)
    await ann.pick(report, "Who fell: The Lantern Guard", "Sir Ewan", "Col")
    await ann.pick(report, "Who felled Sir Ewan", "Grell")
    await ann.pick(report, "Who felled Col", "Nib")
    await bob.press(report, "Confirm")
    card = await ann("postgame")
    await ann.press(card, card.buttons[0])
    yield "postgame", ann, card
    yield "league", ann, await ann("league show")


async def capture(table, viewer, card, path, light):
    async with table.env.preview(
        viewer.channel, viewers=[viewer.member], layout="message"
    ) as preview:
        await preview.show(card.message)
        screen = {"viewport": PHONE | {"height": 1600}, "device_scale_factor": 1.5}
        async with open_page(preview.url, bypass_csp=light, **screen) as page:
            if light:
                await page.add_style_tag(content=LIGHT)
            message = page.locator("#focused-content")
            await message.get_by_text("APP").first.wait_for()
            await page.wait_for_timeout(1500)  # fonts and pictures
            await message.screenshot(path=path)


async def main(folder, names, light):
    with tempfile.TemporaryDirectory() as scratch:
        async with open_table(f"sqlite:///{scratch}/pictures.db") as table:
            table.env.backend.bot_user.name = "Nocturne"
            for scenes in (gloria, noctvale, skirmish, demo):
                async for name, viewer, card in scenes(table.gm, table.ann, table.bob):
                    if name in names or not names:
                        await capture(table, viewer, card, Path(folder, f"{name}.png"), light)


if __name__ == "__main__":
    folder, *names = (each for each in sys.argv[1:] if each != "--light")
    asyncio.run(main(folder, names, "--light" in sys.argv))
