"""The story of an evening. It is posted for all, so it reads only what any player may."""

from dataclasses import replace
from datetime import datetime, timedelta
from itertools import pairwise

from bot.formats.moments import read_since
from bot.models.change import Change, Edit, Topic
from bot.models.gloria.character import Character
from bot.models.gloria.project import Project
from bot.models.gloria.recap import Recap
from bot.models.gloria.test import Test, TestView
from bot.models.traits import Standing
from bot.rules.gloria.test import SIDES, Verdict
from bot.services.gloria import views
from bot.services.scope import Scope

LONG_BREAK = timedelta(hours=4)
MOST_READ = 1000
GREAT_MARGIN = 5

_SUBJECTS = {Topic.FIGHT: "Fights", Topic.SHEET: "Trauma", Topic.CRAFT: "Crafting", Topic.XP: "XP"}
# Those topics also hold bookkeeping.
_STORY = {
    *("fight.began", "fight.ended", "trauma.suffered", "trauma.healed", "trauma.three-twelves"),
    *("craft.began", "craft.finished", "craft.abandoned", "xp.awarded", "xp.spent"),
}


async def tell(scope: Scope, since: str | None) -> Recap | None:
    """What happened since then, or since the last long break. None if nothing did."""
    asked = read_since(since, scope.now) if since else None
    rolls = await scope.history.rolls(public=True, limit=MOST_READ)
    changes = await scope.history.changes(secrets=False, limit=MOST_READ)
    story = await _story(scope, [each for each in reversed(changes) if each.topic in _SUBJECTS])
    moments = sorted([roll.at for roll in rolls] + [change.at for change in story])
    start = asked or _after_last_break(moments) or scope.now
    horizon = max([start, *(log[-1].at for log in (rolls, changes) if len(log) == MOST_READ)])
    if not moments or moments[-1] < horizon:
        return None
    rolls = [roll for roll in reversed(rolls) if roll.at >= horizon]
    tests = [views.view(roll, full=False) for roll in rolls if isinstance(roll.detail, Test)]
    return Recap(
        start=next(moment for moment in moments if moment >= horizon),
        cut_short=horizon > start,
        rolls=len(rolls),
        great=sorted(filter(_is_great, tests), key=lambda t: (not t.divine, -(t.total or 0))),
        epic_fails=[test for test in tests if test.verdict is Verdict.EPIC_FAIL],
        events={
            name: [c.summary for c in story if c.topic is topic and c.at >= horizon]
            for topic, name in _SUBJECTS.items()
        },
    )


def _after_last_break(moments: list[datetime]) -> datetime | None:
    resumed = [later for earlier, later in pairwise(moments) if later - earlier >= LONG_BREAK]
    return max(resumed or moments[:1], default=None)


async def _story(scope: Scope, changes: list[Change]) -> list[Change]:
    """Those that stand, and are no bookkeeping. An older release's are told by their edits."""
    story, redone = list[Change](), set[frozenset[int]]()
    for change in changes:
        if not isinstance(change.summary, str):
            story += [change] * (change.summary.code in _STORY and not change.undone)
            continue
        edits = (await scope.history.change(change.id) or change).edits
        ids = frozenset(edit.id for edit in edits)
        if change.undoes and change.undone:
            redone.add(ids)
        elif change.undo_by is Standing.NOBODY and ids in redone:
            redone.remove(ids)  # it is the redo, and what it brought back tells the story
        elif not (change.undoes or change.undone) and _is_story(change.topic, edits):
            story.append(change)
    return story


def _is_story(topic: Topic, edits: tuple[Edit, ...]) -> bool:
    if topic is Topic.CRAFT:
        return any(isinstance(e.record, Project) and not (e.before and e.after) for e in edits)
    if topic is Topic.SHEET:
        return any(
            len(e.before.trauma) != len(e.after.trauma)
            and e.after == replace(e.before, trauma=e.after.trauma, owner_name=e.after.owner_name)
            for e in edits
            if isinstance(e.before, Character) and isinstance(e.after, Character)
        )
    return True


def _is_great(test: TestView) -> bool:
    exploded = test.faces[:1] == (SIDES,) and test.verdict is not Verdict.FAILURE
    clear = test.verdict is Verdict.SUCCESS and (test.margin or 0) >= GREAT_MARGIN
    return test.divine or exploded or clear
