"""The guarantees that must hold across any one move."""

import logging
import re
from collections import Counter

from bot.dispatch.slash import BY_NAME
from bot.models.campaign import SETTINGS_ID
from bot.rules.noctvale.battle.summons import SUMMONED
from tests.player.game import own_answer, refused
from tests.player.player import for_gms
from tests.player.state import State, differences

UNDOING = ("/undo", "confirm-undo", "redo")
BATTLES = ("battle", "league report")
IN_PLAY = {
    "effects",
    "health",
    "affliction",
    "conditions",
    "spent",
    "last_weapon",
    "owed",
    "misses",
    "tags",
}


class ErrorLog(logging.Handler):
    """While it is entered, collects every error that is logged."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self.entries = []

    def emit(self, record):
        self.entries.append(self.format(record))

    def __enter__(self):
        logging.getLogger().addHandler(self)
        return self

    def __exit__(self, *error):
        logging.getLogger().removeHandler(self)


async def is_gm(seat):
    """Found out as a person would: by trying something that only a GM may do."""
    return not refused(await seat.unwatched("campaign export", logs=False))


class Referee:
    def __init__(self, game, errors):
        self.game = game
        self.errors = errors
        self.before = self.after = None
        """The server on either side of the latest move."""
        self.move = None
        self._most_xp = Counter()

    async def look(self):
        self.before, self.after = self.after, await State.of(self.game.table)
        assert not self.errors.entries, "\n".join(self.errors.entries)

    async def judge(self, move, answer):
        self.move = move
        await self.look()
        was_refused = refused(answer)
        answer = answer if answer.result.modal else own_answer(answer)
        if was_refused:
            assert answer.private, "a refusal was public"
            changed = differences(self.before.rows, self.after.rows)
            if "Edit and try again" in answer.buttons:  # keeping it can start an empty campaign
                changed = {
                    key: rows for key, rows in changed.items() if rows[0] or key[-1] != SETTINGS_ID
                }
            assert not changed, f"a refusal changed {changed}"
            return
        if move.job and for_gms(BY_NAME[move.job.command]):
            assert await self._is_in_charge(move.who), "a player did what is for a GM"
        for key, old in self.before.sheets.items():
            self._most_xp[key] = max(self._most_xp[key], old.get("xp", 0))
            new = self.after.sheets.get(key)
            if new is None and _is_summoned(old):  # it leaves when nothing needs it
                continue
            if new is None:
                assert _meant(move, answer, old), f"{old['name']} vanished unasked"
            if new != old and not self._open_to_a_player(move, key, old, new):
                allowed = await self._is_in_charge(move.who)
                assert allowed, f"a player changed {old['name']}: {differences(old, new or {})}"

    async def _is_in_charge(self, who):
        """Whoever has Manage Server may replace a whole campaign, GM or not."""
        return who.id == self.game.gm.id or await is_gm(who)

    def _open_to_a_player(self, move, key, old, new):
        undoing = move.deed in UNDOING
        if old["owner_id"] == move.who.id:
            if old["kind"] == "fighter":  # its player keeps its books, in public
                return True
            # An undo may refund XP, but only what the sheet once had.
            ceiling = self._most_xp[key] if undoing else old.get("xp", 0)
            return new is None or new.get("xp", 0) <= ceiling
        if new is None:
            return False
        if not old["owner_id"] and move.subject == "claim-resume":
            return new["owner_id"] == move.who.id  # and then their own command ran
        changed = differences(old, new).keys()
        if changed == {"owner_id"} and new["owner_id"] == move.who.id:
            return undoing or not old["owner_id"]  # a gift taken back, or a claim
        if changed in (
            {"items"},
            {"counters"},
        ):  # a gift, or one taken back: their own sheet pays or is repaid
            return _pieces(self.before) == _pieces(self.after) and (undoing or _gained(old, new))
        if old.get("captor") and move.subject.startswith("postgame-"):  # freed by agreement
            return changed == {"captor"}
        # A battle makes both sides fit, ends their modifiers, and applies automatic defences.
        return changed <= IN_PLAY and self._in_battle(move.who, old)

    def _in_battle(self, who, sheet):
        records = (*self.before.records.values(), *self.after.records.values())
        battles = [str(record) for record in records if record["kind"] in BATTLES]
        return any(str(who.id) in battle and str(sheet["id"]) in battle for battle in battles)


def _meant(move, answer, sheet):
    """Whether the move was a confirmation, or a deletion or a death that says so."""
    if move.subject.startswith("postgame-") or move.deed == "/fighter surgeon":
        return "Slain" in answer.everything
    if move.control and not move.job:
        return move.subject.startswith("confirm-") or move.subject in UNDOING
    names = (_letters(sheet[key]) for key in ("name", "retinue") if key in sheet)
    return move.deed.endswith(" delete") and any(n in _letters(answer.text) for n in names)


def _is_summoned(sheet):
    return any(tag.get("label") == SUMMONED.label for tag in sheet.get("tags", ()))


def _letters(text):
    return re.sub(r"[\W_]", "", text)


def _pieces(state):
    shared = (
        each["count"]["value"] for each in state.records.values() if each["kind"] == "counter"
    )
    return sum(map(_carried, state.sheets.values())) + sum(shared)


def _gained(old, new):
    return _carried(new) > _carried(old)


def _carried(sheet):
    counted = sum(count["value"] for count in sheet.get("counters", {}).values())
    return counted + sum(item.get("quantity", 1) for item in sheet.get("items", ()))
