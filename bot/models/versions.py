"""The format of stored JSON, and the one chain that brings older bodies up to it.

The database and imported files both use it. Bodies are upgraded as they are read, so a release
rewrites nothing at start. A step is never edited once it is released.
"""

import base64
import gzip
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

VERSION = 3

Body = dict[str, Any]


def _same(body: Body) -> Body:
    return body


@dataclass(frozen=True, slots=True)
class Step:
    """From one version to the next. A field that is only added, with a default, needs nothing."""

    record: Callable[[Body], Body] = _same
    roll: Callable[[Body], Body] = _same
    change: Callable[[Body], Body] = _same


def upgrade(what: str, body: Body, version: int) -> Body:
    """`what` is `record`, `roll` or `change`."""
    for step in STEPS[version - 1 :]:
        for edit in body.get("edits", ()) if what == "change" else ():
            edit.update(
                {side: step.record(edit[side]) for side in ("before", "after") if edit[side]}
            )
        body = getattr(step, what)(body)
    return body


def _record_1(body: Body) -> Body:
    if body["kind"] == "import":
        sheets = body.pop("characters") + body.pop("fighters")
        body |= {"parcels": [{"contents": sheet} for sheet in sheets], "basis": None}
    elif body["kind"] == "campaign import":
        text = body.pop("text")
        body["packed"] = base64.b64encode(gzip.compress(text.encode(), 1)).decode()
        body["people"] = " ".join(sorted(set(re.findall(r"\d{17,}", text))))
    return body


def _change_1(body: Body) -> Body:
    """Mark what followed from the end of a battle, or from the deletion of a character."""
    records = [(edit, edit["after"] or edit["before"]) for edit in body.get("edits", ())]
    kinds = {record["kind"] for _, record in records}
    for edit, record in records:
        of_battle = "battle" in kinds and record["owner_id"] != body["user_id"]
        edit["by_rule"] = of_battle or ("character" in kinds and record["kind"] != "character")
    return body


def _record_2(body: Body) -> Body:
    if body["kind"] == "retinue":
        _ledger_2(body)
    if body["kind"] == "battle":
        _battle_2(body)
    if body["kind"] == "attack":
        order = body.get("order", {})
        body["close_cover"] = order.get("close_cover", False)
        if order.get("thrown"):
            body["weapon"] = body["weapon"][: -len(", thrown")]
    elif body["kind"] == "post-game":
        _postgame_2(body)
    if body["kind"] == "import":
        body["basis"] = None  # it was a checksum of sentences
    for parcel in body.get("parcels", ()):
        _record_2(parcel["contents"])
    return body


def _battle_2(battle: Body) -> None:
    """What is picked in its menus is read from the posted card."""
    battle.pop("nearby", None)
    for picked in ("move", "edges", "escaping"):
        (battle.get("activation") or {}).pop(picked, None)
    for side in battle["sides"]:
        side["pass_tokens"] = side.pop("overwatch", 0)


def _ledger_2(retinue: Body) -> None:
    """Mark the sales, and bring forward whatever the history does not add up to."""
    prices = (0, 15, 30, 40, 55, 70, 80, 95, 110)
    history = retinue.setdefault("history", [])
    for line in history:
        sold = -line.get("relics", 0)
        if 0 < sold < len(prices) and line.get("crowns") == prices[sold]:
            line["offered"] = sold
    kept = history[-199:]
    lacking = {k: retinue.get(k, 0) - sum(e.get(k, 0) for e in kept) for k in ("crowns", "relics")}
    if any(lacking.values()):
        history[:] = [{"what": {"code": "treasury.brought-forward"}} | lacking, *kept]


def _postgame_2(body: Body) -> None:
    """Work out the answers given from the tasks that are left. One with no total is not known."""
    tasks, members = body.setdefault("tasks", []), body.setdefault("members", [])
    die, horn_id, survival = (body.pop(key, 0) for key in ("reward_die", "horn_id", "survival"))
    body.pop("student_id", None)
    jobs, won = {task["job"] for task in tasks}, body.get("winner") == body.get("side", 0)
    answers = body["answers"] = []

    def answer(job: str, who: int = 0, mishap: bool = False, **facts: object) -> None:
        answers.append({"task": {"job": job, "fighter_id": who, "mishap": mishap}} | facts)

    waiting, survivor = set(), 0
    for task in (each for each in tasks if each.get("fighter_id")):
        job, who, table = task["job"], task["fighter_id"], task.get("table")
        if table:
            answer(table, who, bool(survival), total=task["total"])
        if "homecoming" in (job, table):
            body["freed_id"] = who
        elif job == "companion":
            fate = {"active": False, "escaped": False, "out": True, "xp": 0, "companion": True}
            members.append({"fighter_id": who} | fate)
        elif survival:
            task["mishap"], survivor = True, who
            if job != "trap" and body.get("location") == "Abandoned Village":
                answer("trap", who, True, falls=True)
        else:
            waiting.add(who)
        if "doom" in (job, table) and (not survival or body.get("location") == "Abandoned Village"):
            answer("casualty", who, bool(survival), total=2)
    if not body.get("result_id"):
        return
    body["taken_ids"] = [task["fighter_id"] for task in tasks if task["job"] == "capture"]
    for each in members:
        if each["out"] and not each.get("companion") and each["fighter_id"] not in waiting:
            answer("casualty", each["fighter_id"])
    if "reward" not in jobs:
        answer("reward", total=die)
    if horn_id or (won and "horn" not in jobs and body.get("scenario", "").endswith("a Horn")):
        answer("horn", fighter_id=horn_id)
    places = "Chapel", "Graveyard", "Hidden Grove", "Ruins", "Abandoned Village", "Ancient Road"
    if won and body.get("location") in (*places, "Generic"):
        answer("location", choice=body["location"])
    if survival:
        answer("survival", total=survival)
    picks = survival == 2 or (survival == 12 and won and body.get("location") in places[:3])
    if picks and "survivor" not in jobs:
        answer("survivor", mishap=True, fighter_id=survivor)
    for job in ("economy", "sale", "experience", "advance"):
        if job not in jobs:
            answer(job)


STEPS = [Step(record=_record_1, change=_change_1), Step(record=_record_2)]
