import logging
import re

from bot.cards.help import HELP


async def test_naming_a_gm_ends_the_default(table, gm, ann, bob):
    assert "Manage Server" in (await ann("campaign gm", member=ann.member)).error
    role = table.guild.create_role("Narrators")
    narrator = table.join("Narrator", roles=[role])
    assert not (await gm("campaign gm", role=role, member=bob.member)).private
    assert "Only a GM" in (await gm("tn set")).error
    for named in (narrator, bob):
        assert (await named("tn set")).headline == "TN 4 · Practically Certain"
    await gm("campaign gm", role=role, member=bob.member, remove=True)
    assert "You are a GM" in (await gm("campaign show")).text
    assert "You are a player" in (await bob("campaign show")).text


async def test_the_31st_command_in_10_seconds_is_refused(table, ann, bob):
    table.pace = 0
    for _ in range(30):
        assert "help" in (await ann("help")).text
    assert "over 30 commands in 10 seconds" in (await ann("help")).error
    assert "help" in (await bob("help")).text
    await table.env.advance_time(10)
    assert "help" in (await ann("help")).text


async def test_a_crash_gives_a_reference_that_is_in_the_log(table, marcus, caplog):
    refusal = await marcus("roll", test="firearms")  # the dice have no face to give
    reference = re.search("`(.+)`", refusal.error)[1]
    (record,) = (each for each in caplog.records if each.levelno == logging.ERROR)
    assert reference in record.getMessage() and record.exc_info
    assert "IndexError" not in refusal.text
    assert await table.rows("rolls") == []
    caplog.clear()


async def test_an_unknown_button_is_explained(ann):
    for custom_id in ("retired:1", "roll-again", "roll-again:x", "edit-sheet:1:2:3:4"):
        assert "Run the command again" in (await ann.send_action(custom_id)).error


async def test_help_reaches_every_topic(ann):
    card = await ann("help")
    for topic, text in HELP.items():
        await ann.pick(card, "More", topic)
        assert card.text.replace("` `", " ").endswith(text.replace("` `", " "))


async def test_commands_are_synced_only_when_they_change(table):
    await table.restart()
    assert [request.method for request in table.env.http_requests].count("PUT") == 1


async def test_no_view_or_form_is_kept_in_memory(table, marcus):
    await marcus.press(await marcus("sheet show"), "Skills")
    kept = table.bot._connection._view_store
    assert not kept._views and not kept._modals
