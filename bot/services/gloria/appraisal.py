"""The quality of work done under a hidden TN, which would tell that TN until a GM reveals it."""

from dataclasses import replace

from bot.errors import Stale
from bot.models.change import Topic
from bot.models.gloria.project import HiddenMargins, Project, ProjectView, Stage
from bot.rules.events import event
from bot.rules.gloria import crafting, inventory
from bot.rules.gloria.crafting import Quality
from bot.services.gloria import projects
from bot.services.scope import Scope


def keep(scope: Scope, project: Project, place: int, margin: int) -> None:
    """Keep a success's true margin apart, if the project's own stands as 0 for being hidden."""
    kept = _kept(scope, project)
    if kept is None and project.veiled and project.builds:
        kept = HiddenMargins(
            id=scope.new_id(), project_id=project.id, character_id=project.character_id
        )
    if kept:
        scope.put(replace(kept, margins=kept.margins | {place: margin}))


def reveal(scope: Scope, project: Project) -> ProjectView:
    """GMs only. Ends the project, and gives its item its true quality if the crafter has it."""
    if project.stage is not Stage.UNAPPRAISED:
        raise Stale("That project has no quality to reveal.")
    kept, crafter = _kept(scope, project), projects.crafter_of(scope, project)
    hidden = kept.margins if kept else {}
    margins = tuple(hidden.get(index, each) for index, each in enumerate(project.margins))
    plain, item = project.made(Quality.FUNCTIONAL), project.made(crafting.quality(margins))
    held = bool(inventory.held(crafter, plain))
    if held and item != plain:
        crafter = inventory.stowed(inventory.without(crafter, plain), item)
    summary = event("craft.appraised", who=crafter, item=project.item, quality=item.quality)
    scope.change(Topic.CRAFT, summary, crafter, delete=[project])
    view = projects.view(scope, replace(project, stage=Stage.DONE), item)
    return replace(view, parted=not held and item != plain)


def _kept(scope: Scope, project: Project) -> HiddenMargins | None:
    return next((each for each in scope.all(HiddenMargins) if each.project_id == project.id), None)
