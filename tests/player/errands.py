"""The guarantees that take several moves to check: there and back, and nothing has changed."""

from datetime import timedelta

from tests.player.game import refused
from tests.player.referee import UNDOING, is_gm
from tests.player.state import differences

_SHORTEST_EXPIRY = timedelta(days=30)


async def undo_and_redo(game):
    """If the latest move was one change that can be undone, undo it and redo it."""
    referee = game.referee
    move, before, after = referee.move, referee.before, referee.after
    logged = after.added("changes", since=before)
    if len(logged) != 1 or not logged[0].undoable or after.added("rolls", since=before):
        return
    if move.deed in UNDOING or move.subject == "confirm-campaign-import":
        return
    if not before.records:  # a server's first change also starts its campaign, which stays
        return
    undone = await move.who("undo")
    if "Undo" in undone.buttons:
        undone = await move.who.press(undone, "Undo")
    if refused(undone):
        assert "Only " in undone.text, "a change could not be undone at once"
        return
    _same(_without_choices(before), _without_choices(referee.after), "an undo left")
    (card,) = (each for each in (undone, *undone.followups) if "Redo" in each.buttons)
    _accepted(await move.who.press(card, "Redo"))
    _same(after.records, referee.after.records, "undo and redo changed")


async def restart(game, who):
    referee = game.referee
    await game.table.bot.send_reminders()  # those that are due, which the start would send
    await referee.look()
    shown = await _downloads(who)
    game.journal.append("The bot restarts")
    await game.table.restart()
    await referee.look()
    before, after = referee.before, referee.after
    _same(before.sheets, after.sheets, "a restart changed")
    # Housekeeping runs at the start, and may drop what has expired.
    expiring = game.table.now - game.earliest >= _SHORTEST_EXPIRY
    gone = {key for key in before.rows.keys() - after.rows.keys() if key[0] == "records"}
    kept = {key: row for key, row in before.rows.items() if not (expiring and key in gone)}
    if expiring:  # and may note that it has warned of an expiry
        kept |= {k: row for k, row in after.rows.items() if k in kept and '"expiry":' in str(row)}
    _same(kept, after.rows, "a restart changed")
    _same(shown, await _downloads(who), "the cache differed from the database in")


async def export_and_import(game, who):
    before = game.referee.after
    exported = await who("export")
    for file in exported.files.items():
        preview = _accepted(await who("import", file=file))
        if "Confirm" in preview.buttons:
            _accepted(await who.press(preview, "Confirm"))
    _same(before.records, game.referee.after.records, "importing an export changed")


async def move_the_campaign(game, who):
    manager = game.gm.at(who.channel)
    gms = [each for each in _everybody(game, who.channel) if await is_gm(each)]
    if not gms:
        return
    (file,) = (await gms[0]("campaign export")).files.items()
    _accepted(await manager.press(await manager("campaign erase"), "Confirm"))
    preview = _accepted(await manager("campaign import", file=file))
    _accepted(await manager.press(preview, "Confirm"))
    (again,) = _accepted(await gms[0]("campaign export")).files.values()
    lines = (dict(enumerate(each.decode().splitlines())) for each in (file[1], again))
    _same(*lines, "a campaign's round trip changed")


async def erase(game, who):
    before, gms = game.referee.after, await _gms(game)
    _accepted(await who.press(await who("mydata erase"), "Confirm"))
    after = game.referee.after
    rows = [row for table in after.tables.values() for row in table.values()]
    left = [row for row in rows if str(who.id) in str(tuple(row))]
    assert not left, f"an erasure left {left[0]}"

    others = {key: sheet for key, sheet in before.sheets.items() if sheet["owner_id"] != who.id}
    for key, sheet in others.items():
        changed = differences(sheet, after.sheets.get(key, {}))
        lost = {field: pair for field, pair in changed.items() if str(who.id) not in str(pair)}
        assert not lost, f"an erasure changed {sheet['name']}: {lost}"
    for key, roll in before.tables["rolls"].items():
        if roll.user_id != who.id and f'"owner_id":{who.id}' not in roll.body:
            assert key in after.tables["rolls"], f"an erasure took somebody else's {roll}"
    moved = {each for each in gms ^ await _gms(game) if each[0] != who.name}
    assert not moved, f"an erasure changed who is a GM: {moved}"


ERRANDS = (restart, export_and_import, move_the_campaign, erase)


def _without_choices(state):
    """Which sheet a person is playing is no change, and nor is a note that no button was used.

    A picture outlives its link, for Redo.
    """
    return {
        key: record
        for key, record in state.records.items()
        if record["kind"] not in ("choice", "picture")
        and (record["kind"] != "pressed" or True in record.values())
    }


async def _downloads(who):
    return (await who.unwatched("export")).files


def _everybody(game, place):
    return [each.at(place) for each in (game.gm, game.ann, game.bob)]


async def _gms(game):
    seats = (*_everybody(game, game.channel), *_everybody(game, game.annex))
    return {(each.name, each.channel.name) for each in seats if await is_gm(each)}


def _accepted(answer):
    assert not refused(answer), f"refused: {answer.text}"
    return answer


def _same(old, new, complaint):
    changed = differences(old, new)
    assert not changed, f"{complaint} {str(changed)[:3000]}"
