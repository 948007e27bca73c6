from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.formats.moments import read_since
from bot.services.gloria import recap

NOW = datetime(2027, 1, 1, 20, tzinfo=UTC)  # a Friday


async def test_the_evening_is_told_without_its_secrets_or_its_slips(gm, marcus):
    assert (await gm("recap")).private
    await marcus("roll", 12, 12, 3, test="firearms", tn=9, note="the chandelier")
    await marcus("roll", 1, test="swim", tn=8)
    await marcus("roll", 6, test="archery", tn=7)
    await marcus("trauma add", kind="physical", description="Cracked rib")
    await marcus("trauma heal")
    await gm("xp award", amount=30, reason="slip")
    await gm.undo()
    await gm("xp award", amount=3, reason="the heist")
    project = await gm("craft start", item="Sabre", skill="forge", character="Marcus", tn=7)
    await marcus.press(project, "Roll", 10)
    told = await gm("recap")
    assert not told.private and "4 rolls · 1 great roll · 1 Epic Fail" in told.text
    for part in (
        "Firearms: 30 vs TN 9 · ✅ **Success** · ✨ **Divine Intervention** · “the chandelier”",
        "Swimming: 1 vs TN 8 · 💀 **Epic Fail**",
        *("suffered Trauma: Cracked rib", "healed of Trauma", "3 XP to the party: the heist"),
        *("began work on Sabre", "finished work on Sabre"),
    ):
        assert part in told.details
    assert "slip" not in told.details and "Archery" not in told.details

    await gm("sheet create", name="Warden", npc=True)
    await gm("roll", 1, test="firearms", character="Warden")
    await gm("trauma add", kind="mental", description="Dread", character="Warden")
    await marcus("roll", 1, test="ride", visibility="private")
    await marcus("roll", 1, test="ride", visibility="blind")
    assert (await gm("recap")).everything == (await marcus("recap")).everything == told.everything

    await gm("tn set", value=2, hidden=True)
    await marcus("roll", 11, test="sail")  # calling it great would tell of its margin
    assert "Seamanship" not in (await gm("recap")).details


async def test_it_starts_after_the_last_long_break_unless_asked(table, marcus, monkeypatch):
    await marcus("roll", 1, test="swim")
    table.now += timedelta(hours=20)
    for _ in range(6):
        await marcus("roll", 1, test="ride")
    table.now += timedelta(hours=9)
    card = await marcus("recap")
    assert "6 rolls" in card.text and "…and 2 more" in card.details
    assert "7 rolls" in (await marcus("recap", since="2 days")).text
    assert "Nothing to recap" in (await marcus("recap", since="3h")).text
    assert "Try 3h" in (await marcus("recap", since="whenever")).error
    assert "still to come" in (await marcus("recap", since="2099-01-01")).error
    monkeypatch.setattr(recap, "MOST_READ", 5)
    assert "as far back as" in (await marcus("recap", since="2 days")).text


def test_since_is_forgiving():
    hours = {
        "3h": 3,
        "2 Days ago": 48,
        "1h30m": 1.5,
        "an hour": 1,
        "last week": 168,
        "1.5 hrs": 1.5,
    }
    hours |= {"today": 20, "yesterday": 44, "last night": 44, "Wed": 68, "last Friday": 188}
    hours |= dict.fromkeys(("2026-12-30", "30 dec", "December 30th, 2026", "30.12.2026"), 68)
    for typed, back in hours.items():
        assert read_since(typed, NOW) == NOW - timedelta(hours=back), typed
    for typed in ("3", "3/4", "-3h", "31 feb", "ago"):
        with pytest.raises(UserError):
            read_since(typed, NOW)


@given(st.text("0123456789 .-/hdmy", max_size=20) | st.text(max_size=20))
def test_since_is_past_or_refused(typed):
    try:
        moment = read_since(typed, NOW)
    except UserError:
        return
    assert moment <= NOW


async def test_a_healing_by_three_twelves_is_told(gm, marcus):
    await marcus("trauma add", kind="mental", description="Dread")
    await gm("tn set", value=8)
    await marcus("roll", 12, 12, 12, 2, test="pray")
    assert "Three 12s healed 1 of Marcus's Trauma" in (await marcus("recap")).details


async def test_a_fight_is_told_by_its_start_and_end(gm, marcus):
    await gm("fight start", name="The docks")
    await gm("fight add", foe="Thug", order=5)
    await gm("fight add", foe="Sniper", order=9, hidden=True)
    await gm("fight harm", who="Thug", amount=7)
    await gm("fight end")
    heading, start, end = (await gm("recap")).details.strip().splitlines()
    assert (heading, start) == ("Fights", "The docks began")
    assert end.startswith("The docks ended") and "Thug" in end and "Sniper" not in end


async def test_an_award_is_told_once_while_it_stands_and_not_after(gm, marcus):
    await marcus("roll", 6, test="archery", tn=7)
    await gm("xp award", amount=30)
    await gm.press(await gm.undo(), "Redo")
    assert (await gm("recap")).details.count("30 XP") == 1
    await gm.undo()
    told = await gm("recap")
    assert "1 roll" in told.text and "XP" not in told.everything
    assert "Redid: +30 XP to the party" in (await gm("log changes")).details


async def test_a_revealed_roll_is_told_as_it_was_shown(gm, marcus):
    await marcus("roll", 1, test="ride", tn=7, visibility="blind")
    assert (await gm("recap")).private
    await gm("log reveal")
    assert "Mounts: 2 vs TN 7 · 💀 **Epic Fail**" in (await marcus("recap")).details
    await gm("tn set", value=9, hidden=True)
    await marcus("roll", 1, test="swim", visibility="blind")
    await gm("log reveal")
    assert "Swimming: 1 vs a hidden TN" in (await marcus("recap")).details


async def test_a_revealed_call_is_told(gm, marcus):
    call = await gm("call", test="swim", tn=8, mode="blind")
    card = call if not call.private else call.followups[0]
    await marcus.press(card, "Roll", 1)
    assert (await gm("recap")).private
    await gm.press(card if "Reveal" in card.buttons else await gm.press(card, "GM tools"), "Reveal")
    assert "Swimming: 1 vs TN 8 · 💀 **Epic Fail**" in (await marcus("recap")).details


async def test_work_begins_when_it_is_approved_and_a_masterwork_is_told(gm, marcus):
    await marcus("craft start", item="Cannon", skill="forge")
    await marcus("craft abandon", project="Cannon")
    project = await marcus("craft start", item="Sabre", skill="forge", tn=7)
    assert (await gm("recap")).private
    await gm.use_tool(project, "Approve")
    assert (await gm("recap")).details.strip() == "Crafting\nMarcus began work on Sabre"
    await marcus.press(project, "Roll", 10)
    upgrade = await gm("craft upgrade", item="Sabre", property="Gilt", character="Marcus")
    await marcus.press(upgrade, "Roll", 10)
    assert (await gm("recap")).details.count("Marcus made a Masterwork: Sabre") == 1


async def test_tonight_is_this_sitting_and_a_bare_hour_says_its_zone(table, marcus):
    await marcus("roll", 1, test="swim")
    table.now += timedelta(hours=5)
    await marcus("roll", 1, test="ride")
    assert "1 roll " in (await marcus("recap", since="tonight")).text
    told = (await marcus("recap", since="8pm")).text
    assert "2 rolls" in told and "read as UTC" in told
    stamp = f"<t:{table.now.timestamp():.0f}:t>"
    assert "1 roll " in (await marcus("recap", since=stamp)).text
    table.now += timedelta(days=1)
    assert "Nothing to recap" in (await marcus("recap", since="tonight")).text


def test_times_of_day():
    hours = {"8pm": 0, "7 PM": 1, "9pm": 23, "18:30": 1.5, "at 7.30 p.m.": 0.5, "noon": 8}
    hours |= {"12am": 20, "8pm EST": 19, "8pm UTC−5": 19, "20:00 +05:30": 5.5, "tonight 6pm": 2}
    hours |= {"yesterday at 8pm": 24, "2026-12-30 19:00": 49, "8pm on 30.12.2026": 48}
    for typed, back in hours.items():
        assert read_since(typed, NOW) == NOW - timedelta(hours=back), typed
    for typed in ("13pm", "25:00", "8:75", "today 9pm", "8pm Mars", "<t:99999999999:R>"):
        with pytest.raises(UserError):
            read_since(typed, NOW)


async def test_a_masterwork_that_is_judged_away_is_not_told(gm, marcus):
    project = await gm("craft start", item="Sabre", skill="forge", character="Marcus", tn=7)
    await marcus.press(project, "Roll", 10)
    await gm("tn judge", value=11)
    told = (await gm("recap")).details
    assert "Masterwork" not in told and "finished" not in told and told.count("began") == 1
    await gm("tn judge", value=6)
    told = (await gm("recap")).details
    assert told.count("made a Masterwork") == told.count("finished") == 1
