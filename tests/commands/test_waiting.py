"""Whoever must act is told, and a card that is posted again leaves a pointer behind."""

import pytest

from bot.models.kinds import KINDS
from bot.models.noctvale.captive import Captivity
from bot.models.record import Record
from tests.support.league import behind, edit, records, sheet


def pinged(table):
    """The users and roles that the latest message sent was allowed to ping."""
    sent = [each.json for each in table.env.http_requests if each.method == "POST"][-1]
    allowed = sent.get("data", sent)["allowed_mentions"]
    return [int(each) for each in allowed["users"] + allowed.get("roles", [])]


async def test_an_approval_pings_the_gms_and_waits_in_their_list(table, gm, marcus, bob):
    role = table.guild.create_role("Keepers")
    await gm("campaign gm", role=role, member=gm.member)
    (request,) = (await marcus.press(await marcus.bring("Name,XP\nMarcus,5"), "Confirm")).followups
    assert pinged(table) == [gm.id, role.id] and gm.mention in request.text
    await table.restart()
    listed = await gm("pending")
    assert listed.private and "Ann's import" in listed.text
    assert f"/{table.guild.id}/{table.channel.id}/{request.message.id}>" in listed.text
    assert (await bob("pending")).text == "Nothing waits for you."
    await gm.use_tool(request, "Approve")
    assert (await gm("pending")).text == "Nothing waits for you."


async def test_a_blind_roll_pings_whoever_last_acted_as_gm_or_else_their_role(table, gm, marcus):
    (ping,) = (await marcus("roll", 7, test="firearms", visibility="blind")).followups
    assert ping.text.startswith("<@&") and len(pinged(table)) == 1
    await gm("tn set", value=5)
    (ping,) = (await marcus("roll", 7, test="firearms", visibility="blind")).followups
    assert ping.text == f"{gm.mention} Marcus rolled blind. /log rolls has the result"
    assert pinged(table) == [gm.id] and "rolled blind" in (await gm("pending")).text
    assert not (await gm("dice", 3, expression="d6", visibility="blind")).followups


async def test_pings_can_be_turned_off_and_what_waits_is_still_listed(table, ann, bob):
    table.dice.spare = lambda sides: 5
    for player, name in ((ann, "Pip"), (bob, "Grukk")):
        await player("fighter create", name=name, ancestry="elf")
    assert bob.mention in (await ann("attack", target="Grukk")).text and pinged(table) == [bob.id]
    await bob("notify", pings=False)
    await ann("battle start", opponent=bob.member)
    assert pinged(table) == []
    listed = (await bob("pending")).text
    assert "Answer the challenge" in listed and "Defend Grukk" in listed
    await bob.undo()
    await ann("attack", target="Grukk")
    assert pinged(table) == [bob.id]


async def test_a_card_that_is_posted_again_points_from_the_old_to_the_new(table, gm):
    old = await gm("fight start")
    new = await gm("fight show")
    assert "continues below" in old.text and f"/{new.message.id}>" in old.text and not old.buttons
    assert "Join" in new.buttons and pinged(table) == []


async def ask_approval(player):
    await player.press(await player.bring("Name,XP\nMarcus,5"), "Confirm")


async def posts_again(table, player, kind):
    """Deletes the card of the newest of a kind, and gets it back."""
    record = max(await records(table, kind), key=lambda each: each.id)
    if record.card:
        table.env.backend.delete_message(*record.card)
    listed = await player("pending")
    (label,) = (
        each["label"]
        for each in listed.menu("Post a card")["options"]
        if each["value"] == str(record.id)
    )
    card = await player.pick(listed, "Post a card", label)
    assert card.components and not card.private, card.text
    (now,) = (each for each in await records(table, kind) if each.id == record.id)
    assert now.card == (table.channel.id, card.message.id)
    return card


async def enter_league(gm, ann, bob):
    await gm("league start")
    for player, name, retinue in ((ann, "Pip", "Watch"), (bob, "Grukk", "Mire")):
        await player("fighter create", name=name, ancestry="Steady", retinue=retinue)
        await player("league join")


async def test_whatever_waits_is_posted_again_after_its_message_is_deleted(table, gm, marcus, bob):
    ann, reached = marcus, set()
    table.dice.spare = lambda sides: 5

    async def again(player, kind):
        reached.add(kind)
        return await posts_again(table, player, kind)

    await ask_approval(ann)
    request = await again(gm, "approval")
    await gm.use_tool(request, "Approve")
    assert "approved" in request.text
    await gm("call", test="archery", tn=5)
    await ann.press(await again(ann, "call"), "Roll")
    await ann("craft start", item="Lamp", skill="technology")
    await again(gm, "project")
    fight = await gm("fight start")
    await ann.press(fight, "Join")
    await gm("fight next")
    await again(ann, "fight")
    await enter_league(gm, ann, bob)
    await ann("attack", target="Grukk")
    await again(bob, "attack")
    await ann("battle start", opponent=bob.member)
    await bob.press(await again(bob, "battle"), "Decline")
    await ann("league report", opponent=bob.member, result="win")
    await bob.press(await again(bob, "league report"), "Confirm")
    await again(bob, "post-game")
    await edit(table, "Pip", captor="Mire")
    held = {"owner_id": ann.id, "fighter_id": (await sheet(table, "Pip")).id}
    held["holder_id"] = (await records(table, "retinue"))[-1].id
    await behind(table, lambda scope: scope.put(Captivity(id=scope.new_id(), **held)))
    await again(ann, "captivity")
    assert reached == {name for kind, name in KINDS.items() if kind.waits is not Record.waits}


async def test_only_whoever_is_awaited_posts_it_and_only_in_its_channel(table, gm, marcus, bob):
    await ask_approval(marcus)
    away = gm.at(table.guild.create_text_channel("lobby"))
    listed = await away("pending")
    assert "another channel" in (await away.pick(listed, "Post a card", "Approve")).error
    menu = listed.menu("Post a card")
    refusal = await bob.send_action(menu["custom_id"], values=[menu["options"][0]["value"]])
    assert "no longer waits for you" in refusal.error


def reminders(table):
    sent = (each for each in table.env.http_requests if each.method == "POST")
    return [each.json for each in sent if each.path.endswith(f"{table.channel.id}/messages")]


@pytest.mark.parametrize("kind", ["approval", "league report"])
@pytest.mark.parametrize("late", [0, 50])
async def test_those_concerned_are_told_once_and_a_week_before_it_expires(
    table, gm, marcus, bob, kind, late
):
    await gm("campaign gm", member=gm.member)
    if kind == "approval":
        await ask_approval(marcus)
        life, concerned = 30, {gm.id, marcus.id}
    else:
        await enter_league(gm, marcus, bob)
        await bob.press(await marcus("league report", opponent=bob.member, result="win"), "Dispute")
        life, concerned = 100, {gm.id, marcus.id, bob.id}
    await table.wait(days=life - 8)
    assert not reminders(table)
    await table.wait(days=2 + late)
    await table.restart()
    await table.wait(days=6)
    (told,) = reminders(table)
    assert "expires within a week" in told["content"]
    assert set(map(int, told["allowed_mentions"]["users"])) == concerned
    assert "expires within a week" in (await gm("pending")).text
    await table.wait(days=1)
    assert not await records(table, kind) and len(reminders(table)) == 1


async def test_a_warning_that_discord_refuses_keeps_nothing_for_ever(table, gm, marcus):
    away = marcus.at(table.guild.create_text_channel("gone"))
    await ask_approval(away)
    table.env.backend.delete_channel(away.channel.id)
    await table.wait(days=31)
    assert "expires within a week" in (await gm("pending")).text
    assert "GM tools" in (await gm.pick(await gm("pending"), "Post a card", "Approve")).buttons
    await table.wait(days=7)
    assert not await records(table, "approval")
