"""Format 2 opens whole, and play goes on from the cards that it left in the channel.

`tests/fixtures/v2/make.py` shows how each scene came about.
"""

import json
import random
from types import SimpleNamespace

import pytest

from bot.formats.files.sheets import read_sheets, write_json
from bot.rules.noctvale.health import State
from tests.support.battle import foot, go_automatic, offers, tap
from tests.support.league import finish_postgame, records
from tests.support.released import Release, includes, repost

V2 = Release(2)
PLAYS = {}


class Scene(SimpleNamespace):
    """A scene's two players, and its cards by name."""

    @classmethod
    def at(cls, table, name):
        saved = V2.table["scenes"][name]
        people = {who: table.join(who.title(), user_id=saved[who]) for who in ("ann", "bob")}
        posted = sorted(saved["cards"].items(), key=lambda card: card[1]["id"])
        cards = {key: repost(table, **message) for key, message in posted}
        return cls(table=table, gm=table.gm, **people, **cards)

    async def find(self, name, kind="fighter"):
        ours = (r for r in await records(self.table, kind) if r.owner_id in self.players)
        return next((each for each in ours if each.name == name), None)

    @property
    def players(self):
        return self.ann.id, self.bob.id

    async def health(self, name):
        health = (await self.find(name)).health
        return health.wounds, health.state

    async def purse(self, name):
        retinue = await self.find(name, "retinue")
        return retinue.crowns, retinue.relics

    async def winners(self):
        results = await records(self.table, "battle result")
        ours = (each for each in results if each.parties[0].user_id in self.players)
        return [each.parties[each.winner].retinue for each in ours]

    async def fight_on(self):
        """Ends Ada's activation if it has not ended, and plays the battle to its result."""
        generator = random.Random(1)
        self.table.dice.spare = lambda sides: generator.randint(1, sides)
        await self.ann("battle show")
        while not offers(foot(self.ann), "Activate"):
            await self.ann.press(foot(self.ann), "End activation")
        await go_automatic(self.ann, self.bob)
        while "Battle over" not in foot(self.ann).text:
            await tap(self.ann, self.bob, generator.choice)


def goes_on(scene):
    """Declares one way in which play goes on from a scene."""
    return lambda play: PLAYS.setdefault(play.__name__, (scene, play))


@goes_on("undefended")
async def an_attack_is_defended_and_applied(s):
    await s.bob.press(s.attack, "Defend", 6, 1, 1, 1, 1, 1)
    await s.bob.press(s.attack, "Apply")
    assert await s.health("Grukk") == (2, State.ACTIVE)
    await s.fight_on()


@goes_on("undefended")
async def an_attack_is_rerolled_and_defended_with_more_dice(s):
    await s.ann.submit(await s.ann.press(s.attack, "Reroll attack"), 5, dice=["2"], rule="Lucky")
    await s.bob.submit(await s.bob.press(s.attack, "Defend with…"), *[1] * 6, 6, blue="+1")
    await s.bob.press(s.attack, "Apply")
    assert await s.health("Grukk") == (0, State.DOWNED)


@goes_on("undefended")
async def an_attack_is_dropped(s):
    await s.ann.press(s.attack, "Drop")
    assert await s.health("Grukk") == (3, State.ACTIVE)
    await s.ann("battle show")
    assert "Grukk" in offers(foot(s.ann), "Target")


@goes_on("defended")
async def a_defended_attack_is_applied_once(s):
    apply = s.attack.action("Apply")
    await s.bob.press(s.attack, "Apply")
    await s.bob.send_action(apply)
    assert await s.health("Grukk") == (1, State.ACTIVE)


@goes_on("defended")
async def a_defence_is_rerolled(s):
    await s.bob.submit(await s.bob.press(s.attack, "Reroll defence"), 6, dice=["0"], rule="Lucky")
    await s.bob.press(s.attack, "Apply")
    assert await s.health("Grukk") == (2, State.ACTIVE)


@goes_on("reopened")
async def a_reopened_attack_takes_more_dice(s):
    await s.bob.submit(await s.bob.press(s.attack, "Add dice…"), 6, 6, red="+2")
    await s.bob.press(s.attack, "Apply")
    assert await s.health("Grukk") == (1, State.ACTIVE)
    await s.fight_on()


@goes_on("applied")
async def an_applied_attack_is_reopened(s):
    assert await s.health("Grukk") == (0, State.STUNNED)
    await s.bob.press(s.attack, "Reopen")
    await s.bob.submit(await s.bob.press(s.attack, "Add dice…"), 6, 6, red="+2")
    await s.bob.press(s.attack, "Apply")
    assert await s.health("Grukk") == (1, State.ACTIVE)


@goes_on("applied")
async def an_attack_is_made_again(s):
    await s.ann.press(s.attack, "Attack again", 5, *[1] * 7)
    await s.bob.press(foot(s.bob), "Defend", 1, 1, 1)
    await s.bob.press(foot(s.bob), "Apply")
    assert await s.health("Grukk") == (0, State.OUT)


@goes_on("applied")
async def another_move_is_picked_on_the_battle_card(s):
    await s.ann.pick(s.battle, "Weapon", "Mercy Kill")
    await s.ann.pick(s.battle, "Target", "Grukk")
    await s.bob.press(foot(s.bob), "Apply")
    assert await s.health("Grukk") == (0, State.OUT)


@goes_on("cleave")
async def an_earned_cleave_is_taken(s):
    form = await s.ann.press(s.attack, "Cleave")
    await s.ann.submit(form, 5, *[1] * 14, targets=[str((await s.find("Snag")).id)])
    assert await s.health("Snag") == (2, State.ACTIVE), "auto-defence is still on"


@goes_on("aiming")
async def a_picked_weapon_is_shot_with_aim(s):
    await s.ann.pick(s.battle, "Target", "Grukk", dice=[*[1] * 8, 5])  # Aim gives the last die
    await s.bob.press(foot(s.bob), "Defend", *[1] * 6)
    await s.bob.press(foot(s.bob), "Apply")
    assert await s.health("Grukk") == (2, State.ACTIVE)


@goes_on("aiming")
async def an_activation_is_ended(s):
    await s.ann.press(s.battle, "End activation")
    assert offers(foot(s.bob), "Activate") == ["Grukk", "Snag"]


@goes_on("casting")
async def a_picked_spell_is_cast(s):
    await s.ann.pick(s.battle, "Target", "Snag", dice=[3, 3, 5, 5, 1, 1, 1])
    await s.bob.press(foot(s.bob), "Defend", *[1] * 6)
    await s.bob.press(foot(s.bob), "Apply")
    assert await s.health("Snag") == (1, State.ACTIVE)


@goes_on("choosing")
async def a_league_battle_is_fought_to_its_post_games(s):
    await s.ann.pick(s.battle, "Activate", "Ada")
    await s.fight_on()
    for player in (s.ann, s.bob):
        await finish_postgame(player)
    assert all([(await s.find(name, "retinue")).history for name in ("Watch", "Mire")])


@goes_on("choosing")
async def a_pass_token_is_spent(s):
    await s.ann.press(s.battle, "Pass")
    assert offers(foot(s.bob), "Activate") == ["Grukk", "Snag"]


@goes_on("challenge")
async def a_challenge_is_accepted(s):
    await s.bob.press(s.battle, "Accept")
    assert offers(foot(s.ann), "Activate") == ["Ada"]


async def survive(s, card):
    await s.ann.press(card, "Roll", 1, 4, 2, 5)
    await s.ann.pick(card, "Sell", "3 Relics")
    assert await s.purse("Watch") == (155, 0)
    assert (await s.find("Ada")).xp == 2


@goes_on("report")
async def a_report_is_confirmed(s):
    await s.ann.pick(s.report, "Who felled Pip", "Snag")
    await s.bob.press(s.report, "Confirm")
    card = await s.ann.press(await s.ann("postgame"), "Collect")
    await s.ann.press(card, "Roll", 5)
    await survive(s, card)
    await finish_postgame(s.bob)
    assert (await s.find("Snag")).xp == 2


@goes_on("halfway")
async def both_post_games_are_finished(s):
    await s.ann.pick(s.postgame, "Attribute", "Might")
    assert (await s.find("Pip")).base["Mt"] == 2
    await survive(s, s.postgame)
    await s.bob.press(s.theirs, "Roll", 1)
    assert await s.find("Grukk") is None
    assert not (await finish_postgame(s.bob)).components


@goes_on("halfway")
async def a_half_done_post_game_is_corrected(s):
    card = await s.gm("league correct", battle="2")
    await s.gm.pick(card, "Who fell: Watch", "Bram")
    await s.gm.press(card, "Correct it")
    card = await s.ann("postgame")
    assert "roll for Bram" in card.text
    await survive(s, await s.ann.press(card, "Roll", 4))
    pip, bram = await s.find("Pip"), await s.find("Bram")
    assert (pip.xp, pip.injuries, bram.xp, bram.misses) == (1, (), 0, 1)


@goes_on("finished")
async def a_finished_post_game_stands(s):
    assert await s.purse("Watch") == (155, 0) and await s.find("Pip") is None
    assert len((await s.find("Watch", "retinue")).dead) == 1
    assert (await s.ann("postgame")).error


@goes_on("finished")
async def a_result_is_corrected_and_back_after_a_sale(s):
    s.table.dice.spare = lambda sides: 1
    for winner in ("Mire", "Watch"):
        card = await s.gm("league correct", battle="1")
        if not offers(card, "Who won"):
            await s.gm.pick(card, "Mark something else", "The winner")
        await s.gm.pick(card, "Who won", winner)
        await s.gm.press(card, "Correct it")
        assert await s.winners() == [winner]
    assert (await s.find("Ada")).xp == 2 and await s.find("Pip") is None
    assert await s.purse("Watch") == (155, 0)


@goes_on("captive")
async def a_ransom_is_accepted(s):
    assert (await s.find("Pip")).sits_out
    roll = (await s.ann.press(s.captive, "Accept")).followups[0]
    assert [(await s.purse(name))[0] for name in ("Watch", "Mire")] == [60, 140]
    await s.ann.press(roll, "Roll", 3, 4)
    assert not (await s.find("Pip")).sits_out
    await s.ann.press(s.postgame, "Roll", 1, 4, 2, 5)
    assert await s.purse("Watch") == (75, 3)


@goes_on("approval")
async def an_import_is_approved(s):
    """Its button holds a checksum of wording that has changed, so it is first shown afresh."""
    afresh = await s.gm.press(s.request, "Approve")
    await s.gm.use_tool(afresh, "Approve")
    assert (await s.find("Ilse", "character")).xp == 50


@goes_on("gloria")
async def a_call_is_answered_and_a_fight_goes_on(s):
    assert (await s.bob.press(s.call, "Roll")).error
    await s.ann.press(s.call, "Roll", 7)
    assert "8 vs TN 10" in s.call.text and "9 vs TN 8" in s.call.text
    rolled = await s.ann.pick(s.fight, "Roll a skill", "Firearms", dice=[6])
    assert "Firearms: 9" in rolled.text
    await s.ann.press(foot(s.ann), "End turn")
    assert "round 2" in (await s.gm.press(foot(s.gm), "End turn")).text


@goes_on("undoable")
async def changes_are_undone(s):
    crowns, _ = await s.purse("Watch")
    for person in (s.gm, s.ann, s.bob):
        await person.undo()
    assert (await s.find("Odile", "character")).xp == 0 and await s.find("Snag")
    assert [each.name for each in (await s.find("Ada")).weapons] == ["Sword"]
    assert crowns < 100 and await s.purse("Watch") == (100, 0)


@pytest.fixture(autouse=True)
def nothing_is_set_aside(caplog):
    yield
    assert not [each.getMessage() for each in caplog.get_records("call") if each.levelno > 20]


async def require_whole(table):
    """An export reads every row."""
    now, then = json.loads((await table.gm("campaign export")).files["campaign.json"]), V2.export
    for part in ("records", "rolls", "changes"):
        assert {each["id"] for each in now[part]} >= {each["id"] for each in then[part]}, part
    kept = {each["id"]: each for each in now["records"]}
    sheets = [each for each in then["records"] if each["kind"] in ("character", "fight", "call")]
    assert sheets and all(includes(kept[each["id"]], each) for each in sheets)
    for log in ("log rolls", "log changes"):
        assert not (await table.gm(log)).text.startswith("⚠️")


async def test_the_database_opens_whole(database_url):
    async with V2.open(database_url) as table:
        await require_whole(table)


@pytest.mark.parametrize("name", PLAYS)
async def test_play_goes_on(database_url, name):
    scene, play = PLAYS[name]
    async with V2.open(database_url) as table:
        await play(Scene.at(table, scene))


async def test_the_export_opens_whole_and_each_scene_goes_on(database_url):
    firsts = dict(reversed(PLAYS.values()))
    del firsts["approval"]  # what waits for approval is no part of a campaign
    async with V2.open(database_url, "export") as table:
        await require_whole(table)
        for scene, play in firsts.items():
            table.dice.spare = None
            await play(Scene.at(table, scene))


@pytest.mark.parametrize(("name", "part"), [("characters", "characters"), ("retinues", "fighters")])
def test_exported_sheets_still_read(name, part):
    then = json.loads(V2.read(f"{name}.json"))
    now, from_csv = (
        json.loads(write_json(read_sheets(V2.read(f"{name}.{kind}")))) for kind in ("json", "csv")
    )
    assert then[part] and includes(now[part], then[part]) and includes(from_csv[part], then[part])


async def test_an_exported_retinue_imports_with_its_treasury_and_its_dead(table, ann):
    await ann.press(await ann.bring(V2.read("retinues.json")), "Confirm")
    (watch,) = await records(table, "retinue")
    assert (watch.crowns, watch.relics, len(watch.dead)) == (155, 0, 1)
    assert {f.name: f.xp for f in await records(table, "fighter")} == {"Ada": 2, "Bram": 1}
