"""`/play` in the fullest state. Crawling checks each screen and form against Discord's limits."""

from bot.models import limits
from bot.models.gloria.macro import MACROS_PER_PLAYER
from tests.player.openings import bring_in
from tests.support.crawl import crawl


def wide(name, length=limits.NAME):
    """It doubles in length when its markup is escaped."""
    return str(name).ljust(length, "*")


async def do(person, command, **options):
    answer = await person(command, **options)
    assert not answer.text.startswith("⚠️"), f"/{command}: {answer.text}"
    return answer


async def fill_gloria(gm, ann):
    names = [wide(f"C{n}") for n in range(limits.CHARACTERS_PER_PLAYER)]
    await bring_in(ann, "Name\n" + "\n".join(names))
    await do(ann, "sheet use", character=names[0])
    await do(gm, "xp award", amount=limits.XP, character=names[0])
    note, aim = wide("n", limits.NOTE), f"{wide('Aim', 60)} +1"
    for n in range(limits.PROJECTS_PER_CHARACTER):
        await do(ann, "craft start", item=wide(f"W{n}"), skill="forge")
    for n in range(limits.ITEMS - limits.PROJECTS_PER_CHARACTER):  # each project holds a place
        await do(ann, "item add", name=wide(f"I{n}"), quantity=limits.QUANTITY, note=note)
    for n in range(limits.COUNTERS):
        await do(ann, "counter set", name=wide(f"K{n}"), value=999, max=999)
        await do(gm, "counter set", name=wide(f"P{n}"), value=999, max=999, party=True)
    for n in range(MACROS_PER_PLAYER):
        await do(ann, "macro save", name=wide(f"M{n}"), roll="firearms", modifiers=aim)
    for n in range(limits.TRAUMA):  # and enough of the others to fill a menu
        await do(ann, "trauma add", kind="mental", description=wide(f"T{n}", limits.NOTE))
        await do(gm, "scene save", name=wide(f"S{n}"))
        await do(gm, "modifier save", name=wide(f"D{n}x"), amount=1)
    modifiers = ", ".join(f"{wide(f'R{n}x', 60)} +1" for n in range(7))
    for character in ({}, *({"character": name} for name in names[:5])):
        await do(gm, "tn set", value=9, modifiers=modifiers, reason=note, **character)
    for _ in range(11):
        await do(gm, "call", test="archery", reason=note)
    await do(gm, "sheet use", character=names[0])
    await do(gm, "fight start", name=wide("F"))
    await do(gm, "fight add", foe=wide("G"), count=22, order=7, tn=20, limit=9999)


async def fill_noctvale(gm, ann, bob):
    for n in range(limits.FIGHTERS_PER_PLAYER // 25):
        many = {"count": 25, "retinue": wide(f"R{n}"), "weapon": "Sword"}
        await do(ann, "fighter create", name=wide(f"F{n}", 60), ancestry="elf", **many)
    await do(bob, "fighter create", name=wide("B"), ancestry="dwarf", retinue=wide("Q"))
    for n in range(25):
        await do(ann, "fighter modify", attribute="will", amount=1, source=wide(f"M{n}"))
    for n in range(7):
        await do(ann, "fighter weapon", name=wide(f"W{n}"), might="+1", skill="+1")
        await do(ann, "fighter spell", name=wide(f"S{n}"), domain="light", difficulty=7)
    for _ in range(11):
        await do(ann, "attack", target=wide("B"))
    await do(gm, "league start")
    await do(bob, "league join")
    asked = await do(ann, "battle start", opponent=bob.member, retinue=wide("R0"), friendly=True)
    await bob.press(asked, "Accept")


async def test_every_screen_and_form_fits_in_the_fullest_state(table, gm, ann, bob):
    await do(gm, "campaign create", name=wide("Campaign"), channel=table.channel)
    with table.dice.always(5):
        await fill_gloria(gm, ann)
        await fill_noctvale(gm, ann, bob)
    for person in (ann, bob, gm):
        found = await crawl(person, forms=person is not bob)
        assert "\\*" * 30 in "".join(found.shown.values()), "the long names were never shown"
