"""Commands that can be tapped."""

from unittest.mock import Mock

import pytest

from bot.cards.card import Card, embed
from bot.cards.errors import error_card
from bot.cards.mentions import tappable
from bot.cards.text import escape
from bot.dispatch.tree import Tree
from bot.errors import UserError

IDS = {"roll": 11, "tn set": 22}
NO_TREE = {"_connection._command_tree": None}


def test_only_our_own_commands_are_mentioned():
    ours = "`/tn set 8`, `/roll`, `/tn` and `/gone`"
    card = tappable(Card(ours, embed(ours, [("Next", [ours])])), IDS)
    assert card.text == "</tn set:22> `8`, </roll:11>, `/tn` and `/gone`"
    assert card.embed["description"] == card.embed["fields"][0]["value"] == card.text
    assert tappable(Card(ours), {}).text == ours
    for text in (escape("`/roll` \\`/roll` </roll:11>"), "```\n`/roll`\n```", "`1`/roll`2`"):
        assert tappable(Card(text), IDS).text == text


def test_a_card_with_no_room_for_ids_stays_as_it_is():
    full = Card("`/roll`".ljust(2000, "."), embed("", [("Next", ["`/roll`".ljust(1024, ".")])]))
    assert tappable(full, IDS) == full


async def test_cards_and_errors_carry_discords_ids_after_a_restart_too(table, gm):
    for _ in range(2):
        ids = {each.name: each.id for each in await table.bot.tree.fetch_commands()}
        assert f"</play:{ids['play']}>" in (await gm("help")).message.content
        refusal = await gm("league show")
        assert f"from </play:{ids['play']}>." in refusal.message.content
        await table.restart()
    refusal = await gm("sheet show", character="use /roll")
    assert "“use /roll”" in refusal.message.content


async def test_a_development_servers_ids_are_used_only_there(table):
    tree, here = table.bot.tree, table.channel.guild.id
    everywhere = tree.ids_in(here)
    await tree.sync_if_changed(table.bot.runner, here)
    assert tree.ids_in(here).keys() == everywhere.keys()
    assert tree.ids_in(here) != everywhere == tree.ids_in(here + 1)


async def test_a_process_that_does_not_sync_fetches_the_ids(table):
    tree = Tree(Mock(http=table.bot.http, application_id=table.bot.application_id, **NO_TREE))
    assert tree.lacks_ids(None)
    await tree.fetch_held(None)
    assert not tree.lacks_ids(None) and tree.ids_in(1) == table.bot.tree.ids_in(1)


def test_a_name_in_an_error_is_no_command():
    def refuse(name):
        raise UserError(f"{name} has no sheet. Use /tn set first.")

    with pytest.raises(UserError) as raised:
        refuse("Use /roll `/roll`")
    card = error_card(raised.value)
    assert tappable(card, IDS).text.endswith(
        "Use /roll \\`/roll\\` has no sheet. Use </tn set:22> first."
    )
    assert tappable(card, {}).text.endswith("Use /tn set first.")
