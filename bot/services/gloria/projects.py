"""Starting, finding and abandoning crafting projects."""

from dataclasses import replace

from bot.errors import NotFound, UserError
from bot.formats.gloria.stats import SKILLS
from bot.formats.names import Names, either, fold, numbered, plain_names
from bot.formats.text import at_most, in_range, quote, read_name
from bot.models import limits
from bot.models.change import Topic
from bot.models.gloria.character import Character
from bot.models.gloria.project import Plan, Project, ProjectView, Stage
from bot.models.gloria.scene import Target
from bot.models.page import Page
from bot.rules.events import event
from bot.rules.gloria import crafting, inventory
from bot.rules.gloria.character import Item
from bot.rules.gloria.crafting import Complexity, Quality, Resources, Study
from bot.rules.gloria.skills import Skill
from bot.rules.gloria.target import Modifier
from bot.services import sheets
from bot.services.gloria import characters, items, project_odds, scenes
from bot.services.scope import Scope


def start(
    scope: Scope, who: str | None, item: str, skill: str, feature: str | None, plan: Plan
) -> ProjectView:
    """Proposes a project for the acting character. A blueprint of the item eases its TN."""
    crafter = characters.acting(scope, who)
    project = _draft(scope, crafter, item, SKILLS.find(skill), plan)
    project = replace(project, feature=read_name(feature) if feature else "")
    if fold(project.item) in map(fold, crafter.blueprints):
        easier = scenes.stack(project.target, Modifier("Blueprint", crafting.BLUEPRINT_TN))
        project = replace(project, blueprint=True, target=easier)
    return _propose(scope, crafter, project)


def upgrade(
    scope: Scope,
    who: str | None,
    item: str,
    feature: str,
    replaces: str | None,
    skill: str | None,
    plan: Plan,
) -> ProjectView:
    """Add one property to an item, or to one of a stack, or swap one for it."""
    crafter = characters.acting(scope, who)
    owned = inventory.piece(items.names(crafter).find(item))
    under_way = sum(each.upgrades == owned for each in _projects_of(scope, crafter))
    if under_way >= inventory.held(crafter, owned):
        raise UserError(f"{owned.name} is already being upgraded. Upgrades go one at a time.")
    if fold(feature) in map(fold, owned.properties):
        raise UserError(f"{owned.name} already has the property {quote(feature)}.")
    swapped = (
        plain_names("property", owned.properties).find(replaces, whole=True) if replaces else ""
    )
    at_most(len(owned.properties) + (not swapped), limits.PROPERTIES, "properties on an item")
    trade = SKILLS.find(skill) if skill else Skill.MAN_SKILLS
    project = _draft(scope, crafter, owned.name, trade, plan)
    project = replace(project, feature=read_name(feature), upgrades=owned, replaces=swapped)
    if owned.quality is Quality.MASTERWORK:
        harder = Modifier("Upgrading a Masterwork", crafting.MASTERWORK_UPGRADE_TN)
        project = replace(project, target=scenes.stack(project.target, harder))
    return _propose(scope, crafter, project)


def study(
    scope: Scope, who: str | None, item: str, goal: Study, skill: str | None, tn: int | None
) -> ProjectView:
    """Reverse engineering. The item need not be on the sheet."""
    crafter = characters.acting(scope, who)
    item = next((owned.name for owned in items.names(crafter).named(item)), item)
    plan = Plan(Complexity.SIMPLE, tn=crafting.STUDY_TN[goal] if tn is None else tn)
    project = _draft(scope, crafter, item, SKILLS.find(skill) if skill else Skill.TECHNOLOGY, plan)
    return _propose(scope, crafter, replace(project, study=goal))


def abandon(scope: Scope, typed: str | None) -> ProjectView:
    """Deletes the project, for the crafter's owner or a GM. Returns it as it last stood."""
    found = view(scope, find(scope, typed, whole=True))
    summary = event(
        "craft.abandoned", who=crafter_of(scope, found.project), item=found.project.item
    )
    scope.change(Topic.CRAFT, summary, delete=[found.project])
    return found


def listing(scope: Scope, page: int) -> Page[ProjectView]:
    """One page of the projects whose crafters the caller controls."""
    return Page.of([view(scope, project) for project in _controlled(scope)], page)


def show(scope: Scope, project_id: int) -> ProjectView:
    """The project behind a button, for the crafter's owner or a GM."""
    project = scope.need(Project, project_id)
    crafter_of(scope, project)
    return view(scope, project)


def find(scope: Scope, typed: str | None, *, whole: bool = False) -> Project:
    """The project named, or the caller's only one. Refuses to choose among several."""
    if typed:
        return _names(scope).find(typed, whole=whole)
    candidates = _controlled(scope)
    if not candidates:
        raise NotFound("You have no project. Start one from /play.")
    if len(candidates) > 1:
        raise NotFound(f"Which project: {either(_names(scope).suggest('')[:8])}? Name one.")
    return candidates[0]


def crafter_of(scope: Scope, project: Project) -> Character:
    """The project's character. Refuses anyone but its owner or a GM."""
    return sheets.require_control(scope, scope.need(Character, project.character_id))


def view(scope: Scope, project: Project, made: Item | None = None) -> ProjectView:
    """The project with its crafter's name. It does not check who is asking."""
    crafter = scope.need(Character, project.character_id)
    odds = project_odds.of(scope, crafter, project)
    helpers, offers = (
        [sheet for id in ids if (sheet := scope.get(Character, id)) and not sheet.npc]
        for ids in (project.helper_ids, project.offer_ids * project.takes_help)
    )
    return ProjectView(
        project,
        crafter.name,
        crafter.npc,
        made,
        odds,
        helpers=tuple(each.name for each in helpers),
        offers=tuple((each.id, each.name) for each in offers),
    )


def with_plan(scope: Scope, project: Project, plan: Plan) -> Project:
    """A project on new terms, in the name of whoever typed them."""
    if project.finished:
        raise UserError(f"{project.item} is finished, so its terms cannot change.")
    complexity = plan.complexity or project.complexity
    usual = crafting.SUCCESSES_NEEDED[complexity]
    needed = plan.successes or (project.needed if complexity is project.complexity else usual)
    in_range(needed, 1, crafting.MAX_SUCCESSES, "The number of successes")
    if complexity is Complexity.SIMPLE and needed > 1:
        raise UserError("A simple project takes one success. Raise its complexity to ask for more.")
    if needed <= len(project.margins):
        raise UserError(f"It has {len(project.margins)} of its successes, so it must need more.")
    tn = project.target.base if plan.tn is None else plan.tn
    declared = scenes.declare(scope, in_range(tn, -limits.TN_SIZE, limits.TN_SIZE, "The TN"))
    return replace(
        project,
        complexity=complexity,
        resources=plan.resources or project.resources,
        needed=needed,
        target=scenes.stack(declared, *project.target.modifiers),
    )


def require_room(crafter: Character, project: Project) -> None:
    """Checked before any die is rolled, so that a finished piece always has a place."""
    if project.upgrades and not inventory.held(crafter, project.upgrades):
        raise UserError(
            f"{project.item} is no longer on the sheet as it was. Abandon this upgrade."
        )
    if project.study is Study.BLUEPRINT:
        at_most(len(crafter.blueprints) + 1, limits.ITEMS, "blueprints on a sheet")
    elif not project.study and not (project.upgrades and _stands_alone(crafter, project.upgrades)):
        at_most(len(crafter.items) + 1, limits.ITEMS, "items on a sheet (see /item remove)")


def suggest(scope: Scope, typed: str) -> list[str]:
    """The projects whose crafters the caller controls."""
    return _names(scope).suggest(typed)


def suggest_blueprints(scope: Scope, typed: str, who: str | None) -> list[str]:
    """The blueprints that the acting character holds."""
    blueprints = characters.acting(scope, who).blueprints
    return Names("blueprint", ((name, name) for name in blueprints)).suggest(typed)


def _draft(scope: Scope, crafter: Character, item: str, skill: Skill, plan: Plan) -> Project:
    project = Project(
        id=scope.new_id(),
        character_id=crafter.id,
        item=read_name(item),
        skill=skill,
        complexity=Complexity.MODERATE,
        resources=Resources.COMMON,
        target=Target(),
        needed=1,
        stage=Stage.READY if scope.is_gm else Stage.PROPOSED,
    )
    return with_plan(scope, project, plan)


def _propose(scope: Scope, crafter: Character, project: Project) -> ProjectView:
    require_room(crafter, project)
    scope.change(Topic.CRAFT, event("craft.began", who=crafter, item=project.item), project)
    return view(scope, project)


def _projects_of(scope: Scope, crafter: Character) -> list[Project]:
    return [project for project in scope.all(Project) if project.character_id == crafter.id]


def _controlled(scope: Scope) -> list[Project]:
    mine = {character.id for character in sheets.controlled(scope, Character)}
    found = (project for project in scope.all(Project) if project.character_id in mine)
    return sorted(found, key=lambda project: project.id)


def _names(scope: Scope) -> Names[Project]:
    views = [view(scope, project) for project in _controlled(scope)]
    pairs = ((f"{each.project.item} ({each.crafter[:24]})", each.project) for each in views)
    labelled = list(numbered(pairs))
    return Names("project", labelled, ((project.item, label) for label, project in labelled))


def _stands_alone(crafter: Character, item: Item) -> bool:
    return inventory.held(crafter, item) == 1
