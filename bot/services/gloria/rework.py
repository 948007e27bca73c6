"""What a crafting roll did to its project, done again once the roll is judged afresh."""

from dataclasses import replace

from bot.errors import UserError
from bot.models.change import Topic
from bot.models.gloria.character import Character
from bot.models.gloria.project import Project, ProjectView, Stage
from bot.models.gloria.test import Test, Work
from bot.models.roll import Roll
from bot.rules.events import event
from bot.rules.gloria import crafting, inventory
from bot.rules.gloria.crafting import Cost, Quality, Study
from bot.services.gloria import appraisal, judging, projects, workshop
from bot.services.scope import Scope


def refreshed(scope: Scope, roll: Roll) -> Roll:
    """The roll with its project's earlier margins as they now are: those can be judged too."""
    test = judging.test_of(roll)
    if not (test.work and (current := scope.get(Project, test.work.project.id))):
        return roll
    first = test.work.project
    veiled = first.veiled or (current.veiled and not (test.target and test.target.hidden))
    first = replace(first, margins=current.margins[: len(first.margins)], veiled=veiled)
    return replace(roll, detail=replace(test, work=replace(test.work, project=first)))


async def follow(scope: Scope, old: Roll, new: Roll) -> ProjectView | None:
    """The project, if the new verdict changes it. Refuses if later play rests on the old one."""
    was, now = judging.test_of(old), judging.test_of(new)
    if (work := now.work) is None or scope.get(Character, work.project.character_id) is None:
        return None
    before, after = (workshop.advanced(work.project, each) for each in (was, now))
    if before == after and not (after.veiled and _margins_differ(was, now)):
        return None
    current = scope.get(Project, before.id)
    if current and current.step != before.step:
        return _amend(scope, current, before, after, now)
    if current is None and before.stage is not Stage.DONE:
        raise _in_the_way(before, "it has since been finished, appraised or abandoned")
    if before.stage is after.stage is Stage.DONE and _quality(before) == _quality(after):
        return None
    first = work.project
    ready = replace(current or first, margins=first.margins, veiled=first.veiled, step=first.step)
    if before.finished:
        crafter = _unfinished(scope.need(Character, before.character_id), before, work)
        await judging.strike(scope, old, before.id, "craft.finished")
        summary = event("craft.rejudged", who=crafter, item=before.item)
        scope.record(Topic.CRAFT, summary, crafter, replace(ready, stage=Stage.READY))
    projects.require_room(scope.need(Character, before.character_id), ready)
    return workshop.progress(scope, ready, now)


def _amend(
    scope: Scope, current: Project, before: Project, after: Project, test: Test
) -> ProjectView | None:
    """Play has gone on, so only what nothing was built on can change."""
    if before.stage is not after.stage or current.finished:
        failed = before.stage is Stage.FAILED
        raise _in_the_way(current, "its cost was picked" if failed else "the work has gone on")
    if after.stage is Stage.FAILED:
        if Cost.ESCALATION in current.costs and not after.bad_failure:
            raise _in_the_way(current, "the failure was escalated")
        return None
    place = len(after.margins) - 1
    appraisal.keep(scope, after, place, crafting.margin_of(test.outcome))
    margins = (*after.margins, *current.margins[place + 1 :])
    veiled = current.veiled or after.veiled
    return projects.view(scope, scope.put(replace(current, margins=margins, veiled=veiled)))


def _unfinished(crafter: Character, project: Project, work: Work) -> Character:
    """The sheet without what the finished project gave it."""
    if project.study:
        learnt = project.study is Study.BLUEPRINT and not work.had_blueprint
        kept = (each for each in crafter.blueprints if not (learnt and each == project.item))
        return replace(crafter, blueprints=tuple(kept))
    made = project.made(_quality(project) or Quality.FUNCTIONAL)
    if project.upgrades:
        made = inventory.improved(project.upgrades, project.feature, project.replaces)
    pieces = (made, replace(made, bearing=None))  # as when it came off a stack
    if (held := next((each for each in pieces if inventory.held(crafter, each)), None)) is None:
        raise _in_the_way(project, f"it is no longer on {crafter.name}'s sheet as it was made")
    crafter = inventory.without(crafter, held)
    return inventory.stowed(crafter, project.upgrades) if project.upgrades else crafter


def _quality(project: Project) -> Quality | None:
    return crafting.quality(project.margins) if project.builds and not project.veiled else None


def _margins_differ(was: Test, now: Test) -> bool:
    return crafting.margin_of(was.outcome) != crafting.margin_of(now.outcome)


def _in_the_way(project: Project, why: str) -> UserError:
    return UserError(
        f"That TN would change what became of {project.item}, but {why}. "
        "Use /undo on that first, if it can be undone."
    )
