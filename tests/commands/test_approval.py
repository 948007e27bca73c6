"""An import can do nothing that a command could not, and says all that it does."""

import json

import pytest

MASTERWORK = [{"name": "Sword", "quality": "Masterwork"}]


async def edited(person, **fields):
    document = json.loads((await person("export")).files["sheets.json"])
    document["characters"][0] |= fields
    return await person.bring(json.dumps(document))


@pytest.mark.parametrize(
    ("fields", "button", "told"),
    [
        ({"xp": 500}, "Confirm", "XP 0 → 500"),
        ({"trauma": []}, "Replace", "A limp"),
        ({"items": MASTERWORK}, "Confirm", "Sword (Masterwork)"),
        ({"skills": {"Firearms": 7}}, "Confirm", "Firearms +2 → +7"),
    ],
)
async def test_what_a_player_may_not_do_waits_for_approval(table, gm, marcus, fields, button, told):
    await marcus("trauma add", kind="physical", description="A limp", permanent=True)
    before = (await marcus("sheet show")).details
    (request,) = (await marcus.press(await edited(marcus, **fields), button)).followups
    assert told in request.details and not request.private
    assert "Only a GM" in (await marcus.press(request, "GM tools")).error
    assert (await marcus("sheet show")).details == before
    await table.restart()
    await gm.use_tool(request, "Approve")
    assert "approved" in request.text and not request.buttons
    assert (await marcus("sheet show")).details != before
    assert told in (await marcus("log changes")).details
    await gm.undo()
    assert (await marcus("sheet show")).details == before


async def test_a_request_is_declined_withdrawn_or_shown_again_if_outdated(gm, marcus, bob):
    async def ask():
        return (await marcus.press(await edited(marcus, xp=500), "Confirm")).followups[0]

    request = await ask()
    approve = (await gm.press(request, "GM tools")).action("Approve")
    assert "Only a GM" in (await bob.press(request, "Withdraw")).error
    await marcus.press(request, "Withdraw")
    assert "withdrew" in request.text and "already" in (await gm.send_action(approve)).error
    request = await ask()
    tools = await gm.press(request, "GM tools")
    await gm("xp award", amount=2)
    assert "changed since" in (await gm.press(tools, "Approve")).followups[0].error
    assert "XP 2 → 500" in request.details and "XP 2 → 500" in tools.details
    await gm.press(tools, "Decline")
    assert "declined" in request.text and not request.buttons
    assert "2 XP" in (await marcus("sheet show")).details


async def test_a_new_sheet_needs_no_approval_and_is_announced_with_its_xp(ann):
    (news,) = (await ann.press(await ann.bring("Name,XP\nAda,40"), "Confirm")).followups
    assert not news.private and "Ada (Ann's)" in news.text and "40" in news.text


async def test_a_file_that_leaves_skills_out_keeps_them_unless_replaced(gm, marcus):
    preview = await gm.bring("Name,XP\nMarcus,5")
    assert "Belongs to Ann\nXP 0 → 5" in preview.details
    assert "**Only on Replace:** Reflexes +1 → +0 · Firearms +2 → +0" in preview.details
    await gm.press(preview, "Confirm")
    assert (await marcus("sheet show")).rows["Firearms"][0] == "+2"
    assert "Marcus (Ann's): XP 0 → 5" in (await marcus("log changes")).details
    await gm.press(await gm.bring("Name,XP\nMarcus,5"), "Replace")
    assert "Firearms" not in (await marcus("sheet show")).rows


async def test_a_roll_offers_the_claim_and_a_namesake_does_not_block_it(gm, ann, bob):
    await gm.press(await gm.bring("Name,Firearms\nJune,3\nAda,1"), "Confirm")
    offer = await ann("roll", test="firearms")
    assert offer.buttons == ["Claim Ada", "Claim June", "Create a character", "Build by menus"]
    assert (await ann.press(offer, "Claim June", 5)).text.startswith("June · Firearms: 8")
    await bob("sheet create", name="Ada")
    await bob.press(await bob("sheet list"), "Claim Ada")
    assert (await bob("roll", 5, test="firearms")).text.startswith("Ada · Firearms: 6")
    assert "Ada 2" in (await bob("sheet list")).text


async def test_a_file_cannot_buy_a_rank_below_the_gms_price(gm, marcus):
    await gm("campaign settings", xp_prices="4")
    await gm("xp award", amount=5)
    assert "approval" in (await marcus.bring("Name,Archery,XP\nMarcus,1,4")).text
    assert "approval" not in (await marcus.bring("Name,Archery,XP\nMarcus,1,1")).text
