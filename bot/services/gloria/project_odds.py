"""A project's TN and chances as the whole table may know them."""

from dataclasses import replace

from bot.models.gloria.character import Character
from bot.models.gloria.project import Project, ProjectOdds, Stage
from bot.rules.gloria.crafting import masterwork_chance
from bot.rules.gloria.test import chance
from bot.services.gloria import targets
from bot.services.scope import Scope


def open_tn(scope: Scope, crafter: Character, project: Project) -> int:
    """The project's TN with what lies on its crafter, short of any hidden layer."""
    target = targets.with_base(scope, crafter, project.skill, project.target)
    if target.hidden:
        unplaced = replace(targets.setting(scope, crafter, project.skill), placed=None)
        target = unplaced.target(project.target) or project.target
    return target.value


def of(scope: Scope, crafter: Character, project: Project) -> ProjectOdds | None:
    """What a GM would be approving; None once one has."""
    if project.stage is not Stage.PROPOSED:
        return None
    bonus, tn = crafter.bonus(project.skill, scope.campaign), open_tn(scope, crafter, project)
    masterwork = masterwork_chance(bonus, tn, project.needed) if project.builds else None
    return ProjectOdds(tn, chance(bonus, tn), masterwork)
