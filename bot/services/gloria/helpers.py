"""Assisting on a crafting project: a player offers, and a GM accepts or declines."""

from dataclasses import replace

from bot.errors import Outdated, UserError
from bot.formats.text import at_most
from bot.models.change import Topic
from bot.models.gloria.character import Character
from bot.models.gloria.project import OFFERS, Project, ProjectView
from bot.rules.events import event
from bot.rules.gloria import crafting
from bot.services.gloria import characters, projects, scenes
from bot.services.scope import Scope


def offer(scope: Scope, project_id: int) -> ProjectView:
    """The acting character offers to help. It outdates none of the crafter's buttons."""
    project = scope.need(Project, project_id)
    if scope.is_secret(project):
        projects.crafter_of(scope, project)
    if not project.takes_help:
        raise Outdated("That project takes no more helpers.", project)
    helper = characters.acting(scope, None)
    if helper.id == project.character_id:
        raise UserError(f"This is {helper.name}'s own project. Assist is for other characters.")
    if helper.npc or helper.retired:
        raise UserError(f"{helper.name} is not in the party. /craft modify adds anyone's help.")
    if not helper.skills.get(project.skill):
        raise UserError(f"A helper must be trained in {project.skill}, and {helper.name} is not.")
    if helper.id in project.helper_ids + project.offer_ids:
        raise UserError(f"{helper.name} has already offered to help.")
    waiting = [id for id in project.offer_ids if scope.get(Character, id)]
    at_most(len(waiting) + 1, OFFERS, "offers of help on one project")
    project = replace(project, offer_ids=(*waiting, helper.id))
    scope.change(Topic.CRAFT, event("craft.offered", who=helper, item=project.item), project)
    return projects.view(scope, project)


def answer(scope: Scope, project_id: int, helper_id: int, accept: bool) -> ProjectView:
    """GMs only. An accepted helper eases the TN, as a modifier among the project's terms."""
    scope.require_gm()
    project, helper = scope.need(Project, project_id), scope.get(Character, helper_id)
    if not (helper and helper.id in project.offer_ids and project.takes_help):
        raise Outdated("That offer is no longer open.", project)
    project = replace(project, offer_ids=tuple(id for id in project.offer_ids if id != helper.id))
    if accept:
        helper_ids = (*project.helper_ids, helper.id)
        eased = crafting.helpers_modifier(len(helper_ids))
        others = tuple(each for each in project.target.modifiers if each.name != eased.name)
        target = scenes.stack(replace(project.target, modifiers=others), eased)
        project = replace(project, helper_ids=helper_ids, target=target)
    code = "craft.accepted" if accept else "craft.declined"
    scope.change(Topic.CRAFT, event(code, who=helper, item=project.item), project)
    return projects.view(scope, project)
