"""The story of an evening. It is posted for all, so it reads only what any player may."""

from dataclasses import replace
from datetime import datetime, timedelta
from itertools import pairwise

from bot.formats.moments import is_tonight, lacks_zone, read_since
from bot.models.change import Change, Edit, Topic
from bot.models.gloria.character import Character
from bot.models.gloria.project import Project
from bot.models.gloria.recap import Recap
from bot.models.gloria.test import Test, TestView
from bot.models.log import RollView
from bot.models.roll import Revealed, Roll
from bot.models.traits import Standing
from bot.rules.gloria.test import SIDES, Verdict
from bot.services.gloria import call_views, calls, recap_crafts, views
from bot.services.scope import Scope

LONG_BREAK = timedelta(hours=4)
MOST_READ = 1000
GREAT_MARGIN = 5

_SUBJECTS = {Topic.FIGHT: "Fights", Topic.SHEET: "Trauma", Topic.CRAFT: "Crafting", Topic.XP: "XP"}
# Those topics also hold bookkeeping.
_STORY = {
    *("fight.began", "fight.ended", "xp.awarded", "xp.spent"),
    *("trauma.suffered", "trauma.healed", "trauma.three-twelves", "trauma.returned"),
}


async def tell(scope: Scope, since: str | None) -> Recap | None:
    """What happened since then, or since the last long break. None if nothing did."""
    asked = read_since(since, scope.now) if since else None
    public = await scope.history.rolls(public=True, limit=MOST_READ)
    changes = await scope.history.changes(secrets=False, limit=MOST_READ)
    rolls = await _seen(scope, public)
    subjects = await _subjects(scope, changes[::-1])
    moments = sorted(
        [roll.at for roll, _ in rolls] + [each.at for told in subjects.values() for each in told]
    )
    resumed = _after_last_break(moments) or scope.now
    start = max(asked, resumed) if asked and is_tonight(since) else asked or resumed
    horizon = max([start, *(log[-1].at for log in (public, changes) if len(log) == MOST_READ)])
    if not moments or moments[-1] < horizon:
        return None
    seen = [test for roll, test in rolls if roll.at >= horizon]
    tests = list(filter(None, seen))
    return Recap(
        start=next(moment for moment in moments if moment >= horizon),
        cut_short=horizon > start,
        assumed_utc=lacks_zone(since),
        rolls=len(seen),
        great=sorted(filter(_is_great, tests), key=lambda t: (not t.divine, -(t.total or 0))),
        epic_fails=[test for test in tests if test.verdict is Verdict.EPIC_FAIL],
        events={
            name: [each.summary for each in told if each.at >= horizon]
            for name, told in subjects.items()
        },
    )


async def note_revealed(scope: Scope, shown: RollView) -> None:
    """Keep on a roll how a GM has just shown it, so that a recap tells that much and no more."""
    if roll := await scope.history.roll(shown.id):
        tn = shown.detail.tn if isinstance(shown.detail, TestView) else None
        scope.rewrite(replace(roll, revealed=Revealed(shown.name, tn)))


async def _seen(scope: Scope, public: list[Roll]) -> list[tuple[Roll, TestView | None]]:
    """Each roll that the table has seen, oldest first, and as much of a test as it saw."""
    seen = {roll.id: (roll, _as_shown(roll)) for roll in public}
    for made in await calls.recent(scope):
        if made.revealed and (card := call_views.posted(scope, made)):
            shown = (test for _, test in card.results)
            seen |= {roll.id: (roll, test) for roll, test in zip(made.results, shown, strict=True)}
    recent = await scope.history.rolls(limit=MOST_READ)
    seen |= {roll.id: (roll, _as_shown(roll)) for roll in recent if roll.revealed}
    return [seen[roll_id] for roll_id in sorted(seen)]


def _as_shown(roll: Roll) -> TestView | None:
    if not isinstance(roll.detail, Test):
        return None
    if roll.revealed is None:
        return views.view(roll, full=False)
    # A hidden TN that it was judged against afterwards is a new secret.
    test = views.view(roll, full=True, keep_tn=roll.revealed.tn != roll.detail.outcome.tn)
    return replace(test, name=roll.revealed.name)


async def _subjects(scope: Scope, changes: list[Change]) -> dict[str, list[Change]]:
    story = await _story(scope, [each for each in changes if each.topic in _SUBJECTS])
    crafts = [
        await scope.history.change(each.id) or each
        for each in changes
        if each.topic is Topic.CRAFT and _stands(each)
    ]
    story += recap_crafts.work(scope, crafts)
    return {"Masterworks": list(recap_crafts.masterworks(crafts))} | {
        name: [each for each in story if each.topic is topic] for topic, name in _SUBJECTS.items()
    }


def _stands(change: Change) -> bool:
    """It was not undone, and is no undo or redo. An older release's are left to `_story`."""
    summary = change.summary
    return not (isinstance(summary, str) or change.undone or summary.code.startswith("change."))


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
