"""What the family of cards shares: events, portraits, tables and one button for GMs."""

from unittest.mock import patch

from bot.cards.card import Colour, embed
from bot.cards.gloria import project
from bot.cards.text import TABLE_WIDTH, table

PORTRAIT = "https://example.com/face.png"


async def test_a_great_or_dire_roll_has_a_heading_and_its_colour(marcus):
    for dice, heading, colour in (
        ([2], "🎲 **2**", Colour.BAD),
        ([12, 5], "## 💥 The 12 explodes\n🎲 **12**💥 + **5**", Colour.GOOD),
        ([12, 12, 3], "## ✨", Colour.WONDER),
        ([1], "## 💀", Colour.GRIM),
    ):
        card = await marcus("roll", *dice, test="firearms", tn=9)
        assert card.details.startswith(heading) and card.message.embeds[0].colour.value == colour


async def test_a_roll_shows_a_linked_portrait_unless_it_is_an_npcs_in_public(gm, marcus):
    await marcus.submit(await marcus.press(await marcus("sheet show"), "Bio"), portrait=PORTRAIT)
    card = await marcus("roll", 5, test="firearms")
    assert card.message.embeds[0].thumbnail.url == PORTRAIT
    await gm("tn judge", value=9)
    assert "judged" in card.text and card.message.embeds[0].thumbnail.url == PORTRAIT
    await gm("sheet create", name="Guard", npc=True)
    form = await gm.press(await gm("sheet show", character="Guard"), "Bio")
    await gm.submit(form, portrait=PORTRAIT)
    card = await gm("roll", 5, test="firearms", character="Guard", tn=5, visibility="public")
    assert not card.private and not card.message.embeds[0].thumbnail


async def test_a_player_is_told_once_that_the_tn_is_hidden(gm, marcus):
    await gm("tn set", value=9, hidden=True)
    assert (await marcus("tn show")).everything.strip() == "The TN is hidden"


async def test_a_gms_button_on_a_project_that_an_older_release_posted(gm, marcus):
    with patch.object(project, "_controls", lambda view: project._rulings(view.project)):
        card = await marcus("craft start", item="Sword", skill="forge")
    assert "Only a GM" in (await marcus.press(card, "Approve")).error
    await gm.press(card, "Approve")
    assert card.buttons == ["Roll", "Assist", "GM tools"] and "For GMs" not in card.text


def test_a_table_fits_a_phone_holds_any_text_and_runs_on_whole():
    long = table([("```\n@everyone " * 9, number) for number in range(100)])
    fields = [each["value"].split("\n") for each in embed(sections=[("Rows", [long])])["fields"]]
    assert all(field[0] == field[-1] == "```" for field in fields)
    rows = [row for field in fields for row in field[1:-1]]
    assert [int(row.split()[-1]) for row in rows] == list(range(100))
    assert {len(row.replace("\u200b", "")) for row in rows} == {TABLE_WIDTH}
    assert not any("`" in row or "@everyone" in row for row in rows)
