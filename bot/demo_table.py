"""What the demo starts with: something of each feature, made through the bot's own commands."""

from importlib.resources import files
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from simcord import ChannelHandle, MemberActor

_MARCUS = "Physical 2, Reflexes 1, Mental -1, Firearms 2, Man Skills 2, Cloak & Dagger 1"
_KAROLYN = "Influence 2, Spirituality 1, Mental 1, Higher Education 2, Cloak & Dagger 1"
_RETINUES = ("lantern-guard", "barrow-choir")
_CRYPT = "The door groans, and lets out the cold. Something shifts among the urns."


async def set_the_table(
    aside: "ChannelHandle",
    table: "ChannelHandle",
    gm: "MemberActor",
    one: "MemberActor",
    two: "MemberActor",
) -> None:
    await gm.slash(aside, "campaign gm", member=gm)  # so /play does not ask to be set up
    await _league(aside, gm, one, two)
    await _party(aside, gm, one, two)
    await _prepared_scene(aside, gm)
    await gm.slash(table, "tn set", value=9, reason="A shot across the courtyard")
    for person in (gm, one, two):
        await person.slash(table, "play")


async def _league(
    aside: "ChannelHandle", gm: "MemberActor", one: "MemberActor", two: "MemberActor"
) -> None:
    await gm.slash(aside, "league start")
    for player, name in zip((one, two), _RETINUES, strict=True):
        text = files("bot").joinpath(f"demo_retinues/{name}.txt").read_bytes()
        sent = await player.slash(aside, "import", file=(f"{name}.txt", text))
        assert sent.response
        await player.click(sent.response, label="Confirm")
        await player.slash(aside, "league join")


async def _party(
    aside: "ChannelHandle", gm: "MemberActor", one: "MemberActor", two: "MemberActor"
) -> None:
    await one.slash(aside, "sheet create", name="Marcus", stats=_MARCUS)
    await one.slash(aside, "counter set", name="Shot", value=6, max=6)
    await one.slash(aside, "item add", name="Pistol", note="His father's")
    await two.slash(aside, "sheet create", name="Karolyn", stats=_KAROLYN)
    await two.slash(aside, "sheet languages", names="English, Spanish")
    await gm.slash(aside, "sheet create", name="Ghoul", stats="Physical 2, Unarmed 1", npc=True)
    await gm.slash(aside, "counter set", name="Gloom", value=2, party=True)
    await gm.slash(aside, "modifier save", name="darkness", amount=2)
    await gm.slash(aside, "xp award", amount=5, reason="The coach robbery")
    limp = {"kind": "physical", "description": "A limp", "modifier": 1, "tests": "Athletics"}
    await gm.slash(aside, "trauma add", character="Karolyn", **limp)


async def _prepared_scene(aside: "ChannelHandle", gm: "MemberActor") -> None:
    await gm.slash(aside, "tn set", value=7)
    await gm.slash(aside, "fight start", name="The crypt")
    await gm.slash(aside, "fight add", foe="Ghoul", count=4, tn=6, limit=2)
    await gm.slash(aside, "fight add", foe="Rat", count=2)
    await gm.slash(aside, "scene save", name="The crypt", text=_CRYPT)
    await gm.slash(aside, "fight end")
    await gm.slash(aside, "tn clear")
