"""`/craft`."""

from typing import Annotated

from bot.cards.card import Card
from bot.cards.gloria.items import parted_card
from bot.cards.gloria.project import abandoned_card, last_card, list_card, project_card
from bot.cards.gloria.roll import rolled_card
from bot.commands.gloria.options import ItemName, ModifierList, SkillName, Tn, Who
from bot.dispatch.options import Lookup, Name, OneOf, Shift, between
from bot.dispatch.request import Request
from bot.dispatch.slash import group, slash
from bot.models.gloria.project import Plan
from bot.rules.gloria.crafting import MAX_SUCCESSES, Complexity, Resources, Study
from bot.services.gloria import items, projects, workshop

craft = group("craft", "Crafting projects")

Which = Annotated[str, Lookup(projects.suggest)]
HowComplex = Annotated[Complexity, OneOf(Complexity)]
HowRare = Annotated[Resources, OneOf(Resources)]
Successes = Annotated[int, between(1, MAX_SUCCESSES)]


@slash("start", craft)
async def start(
    request: Request,
    item: Annotated[str, Lookup(projects.suggest_blueprints, "character")],
    skill: SkillName,
    complexity: HowComplex | None = None,
    resources: HowRare | None = None,
    property: Name | None = None,
    tn: Tn | None = None,
    successes: Successes | None = None,
    character: Who | None = None,
) -> Card:
    """Propose a project for a GM to approve

    Args:
        item: What to make; a blueprint of the same name helps
        skill: Often Man Skills, Explosives & Chemistry or Technology
        property: Something special about it
        tn: The TN that you propose; 4 if left out
    """
    plan = Plan(complexity, resources, tn, successes)
    return project_card(await request.run(projects.start, character, item, skill, property, plan))


@slash("modify", craft)
async def modify(
    request: Request,
    project: Which | None = None,
    amount: Shift | None = None,
    reason: ModifierList | None = None,
    tn: Tn | None = None,
    successes: Successes | None = None,
    complexity: HowComplex | None = None,
    resources: HowRare | None = None,
) -> Card:
    """GM: change a project's terms, which also approves it

    Args:
        amount: A modifier to its TN: negative for a good workshop, positive for haste
        reason: The modifier's name; a saved one needs no amount
        tn: A new TN before modifiers
        complexity: A new complexity, which brings its usual number of successes
        resources: What it is now made from
    """
    plan = Plan(complexity, resources, tn, successes)
    return project_card(await request.run(workshop.modify, project, amount, reason, plan))


@slash("roll", craft)
async def roll(request: Request, project: Which | None = None) -> Card:
    """Make a project's next roll"""
    rolled, view = await request.run(workshop.roll, project)
    return rolled_card(rolled).then(project_card(view), last_card(view))


@slash("list", craft)
async def list_projects(request: Request) -> Card:
    """List your projects, or as a GM everyone's"""
    return list_card(await request.run(projects.listing, 0))


@slash("abandon", craft)
async def abandon(request: Request, project: Which | None = None) -> Card:
    """Give up a project"""
    view = await request.run(projects.abandon, project)
    return abandoned_card(view)


@slash("upgrade", craft)
async def upgrade(
    request: Request,
    item: ItemName,
    property: Name,
    replaces: Name | None = None,
    skill: SkillName | None = None,
    complexity: HowComplex | None = None,
    resources: HowRare | None = None,
    tn: Tn | None = None,
    successes: Successes | None = None,
    character: Who | None = None,
) -> Card:
    """Propose to add or swap one property of an item

    Args:
        item: An item on the sheet
        property: The new property
        replaces: The property that it takes the place of
        skill: Man Skills if left out
        tn: The TN that you propose; 4 if left out
    """
    plan = Plan(complexity, resources, tn, successes)
    view = await request.run(projects.upgrade, character, item, property, replaces, skill, plan)
    return project_card(view)


@slash("study", craft)
async def study(
    request: Request,
    item: ItemName,
    goal: Annotated[Study, OneOf(Study)] = Study.PURPOSE,
    skill: SkillName | None = None,
    tn: Tn | None = None,
    character: Who | None = None,
) -> Card:
    """Propose to reverse engineer an item

    Args:
        item: Any item, on the sheet or not
        goal: Its purpose (TN 7), its hidden features (8) or a blueprint (9)
        skill: Technology if left out
        tn: In place of the usual TN
    """
    return project_card(await request.run(projects.study, character, item, goal, skill, tn))


@slash("discard", craft)
async def discard(request: Request, item: ItemName, character: Who | None = None) -> Card:
    """Take one item off the sheet, as /item remove does

    Args:
        item: What was lost, sold or used up
    """
    return parted_card(*await request.run(items.remove, character, item, 1))
