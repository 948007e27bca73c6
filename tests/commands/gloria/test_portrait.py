"""An uploaded portrait, under every guarantee."""

import base64
import io
import json
import random

from PIL import Image

from bot.formats.files.pictures import shrink
from bot.models import limits
from tests.support.files import picture


async def upload(person, colour="red", **options):
    return await person("sheet portrait", picture=picture(colour), **options)


async def shown(person, **options):
    """The red, green or blue that the sheet's portrait shows, if it has one."""
    sheet = await person("sheet show", **options)
    if not sheet.files:
        assert not sheet.message.embeds[0].thumbnail.url
        return None
    ((name, data),) = sheet.files.items()
    assert sheet.message.embeds[0].thumbnail.url.partition("?")[0].endswith(name)
    pixel = Image.open(io.BytesIO(data)).convert("RGB").getpixel((0, 0))
    return ("red", "green", "blue")[pixel.index(max(pixel))]


async def kept(table):
    return [json.loads(row[-1]) for row in await table.rows("records") if row[3] == "picture"]


async def test_it_is_shown_and_undone_and_is_not_in_the_log(table, marcus, bob):
    assert (await upload(marcus)).files
    await upload(marcus, "blue")
    assert (await upload(bob, "green", character="Marcus")).error
    await table.restart()
    assert await shown(marcus) == "blue"
    await marcus.undo()
    assert await shown(marcus) == "red"
    saved = await marcus.submit(await marcus.press(await marcus("sheet show"), "Bio"), notes="Hm")
    assert len(saved.files) == 1
    assert "UklG" not in str(await table.rows("changes", "edits"))
    await marcus.submit(await marcus("sheet bio"), portrait="")
    assert await shown(marcus) is None
    await marcus.undo()
    await marcus("sheet delete", character="Marcus")
    await marcus.undo()
    assert await shown(marcus) == "red"


async def test_it_travels_in_every_export_and_is_erased(table, gm, marcus, cat):
    await upload(marcus)
    (stored,) = await kept(table)
    assert stored["webp"].encode() in (await marcus("mydata export")).files["mydata.json"]
    (sheet,) = (await marcus("export")).files.items()
    (csv,) = (await marcus("export", format="csv")).files.items()
    (campaign,) = (await gm("campaign export", logs=False)).files.items()
    await gm.confirm("campaign erase")
    assert not await kept(table)
    await gm.confirm("campaign import", file=campaign)
    assert await shown(marcus) == "red"
    await marcus.confirm("mydata erase")
    assert "UklG" not in str(await table.rows())
    await cat.confirm("import", file=csv)
    assert "is not kept here" in (await cat("sheet show")).text and not await shown(cat)
    await cat.confirm("import", file=sheet)
    assert await shown(cat) == "red"


async def test_old_pictures_give_way_and_those_on_show_are_bounded(table, marcus, bob, monkeypatch):
    monkeypatch.setattr(limits, "PICTURES_PER_SERVER", 2)
    monkeypatch.setattr(limits, "PICTURES_PER_PLAYER", 1)
    for colour in ("red", "green", "blue"):
        await upload(marcus, colour)
    await marcus.undo()
    assert len(await kept(table)) == 2 and await shown(marcus) == "green"
    await marcus("sheet create", name="Ada", stats="Archery 1")
    assert "for one player" in (await upload(marcus)).error
    for person in (bob, table.cat):
        await person("sheet create", name="Eve", stats="Archery 1")
    await upload(bob)
    assert "on a server" in (await upload(table.cat)).error and not await shown(table.cat)
    assert await shown(marcus, character="Marcus") == "green"


async def test_what_is_no_picture_is_refused_by_name(marcus):
    Image.new("1", (8000, 8000)).save(vast := io.BytesIO(), "PNG")
    for data, cause in (
        (b"Name,XP", "no PNG"),
        (picture()[1][:70], "damaged"),
        (vast.getvalue(), "megapixels"),
    ):
        assert cause in (await marcus("sheet portrait", picture=("a.png", data))).error


def test_the_copy_is_small_upright_and_says_nothing_of_the_camera():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "Snapomatic"})
    noise = Image.frombytes("RGBA", (300, 200), random.Random(1).randbytes(240_000))
    noise.save(file := io.BytesIO(), "PNG", exif=exif)
    small = base64.b64decode(shrink(file.getvalue()))
    width, height = Image.open(io.BytesIO(small)).size
    assert len(small) <= limits.PICTURE_BYTES and width < height and b"Snapomatic" not in small


async def test_a_roll_is_posted_at_once_and_then_gains_it(marcus):
    await upload(marcus)
    rolled = await marcus("roll", 5, test="firearms")
    assert not rolled.private and not rolled.followups
    again = await marcus.press(rolled, "Roll again", 6)
    for card in (rolled, again):
        (name,) = card.files
        assert card.message.embeds[0].thumbnail.url.partition("?")[0].endswith(name)
