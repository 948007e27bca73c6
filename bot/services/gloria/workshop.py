"""A project's progress: the GM's terms and rulings, and the crafter's rolls."""

from collections.abc import Mapping
from dataclasses import replace

from bot.errors import Outdated, Stale, UserError
from bot.formats.gloria.stats import make_modifier
from bot.formats.names import fold
from bot.formats.text import at_most, clean, read_int, within
from bot.models.change import Topic
from bot.models.gloria.character import Character
from bot.models.gloria.project import MISHAP_LENGTH, MISHAPS, Plan, Project, ProjectView, Stage
from bot.models.gloria.test import Ask, Rolled, Test, Work
from bot.rules.events import Event, event
from bot.rules.gloria import crafting, inventory
from bot.rules.gloria.character import Item
from bot.rules.gloria.crafting import Complexity, Cost, Quality, Resources, Study
from bot.services.gloria import appraisal, modifiers, project_odds, projects, rolling, scenes, views
from bot.services.scope import Scope

_WAITING_FOR = {
    Stage.PROPOSED: "This project is a proposal until a GM approves it.",
    Stage.FAILED: "A GM must first pick the cost of the last failure.",
    Stage.RESTING: "A GM must first open the next roll.",
    Stage.UNAPPRAISED: "It is finished, and a GM has yet to reveal its quality.",
}


def modify(
    scope: Scope, typed: str | None, amount: int | None, reason: str | None, plan: Plan
) -> ProjectView:
    """Change the terms, which also approves a proposal."""
    scope.require_gm()
    project = projects.with_plan(scope, projects.find(scope, typed), plan)
    if amount is None and not reason and plan == Plan():
        raise UserError("Give an amount and its reason, or a new TN, successes or complexity.")
    if amount is None:
        added = modifiers.read(scope, reason)
    else:
        added = (make_modifier(reason or "modifier", amount),)
    project = replace(project, target=scenes.stack(project.target, *added))
    return _settle_terms(scope, project)


def tools(scope: Scope, project_id: int) -> ProjectView:
    scope.require_gm()
    return projects.show(scope, project_id)


def for_gm(scope: Scope, project_id: int, step: int) -> Project:
    """The project behind a GM's button. Refuses players, and a card that is out of date."""
    scope.require_gm()
    return _current(scope, project_id, step)


def change_terms(scope: Scope, project_id: int, step: int, form: Mapping[str, str]) -> ProjectView:
    """A GM settles the project's terms from the form, replacing its modifiers."""
    old = for_gm(scope, project_id, step)
    complexity = Complexity(form.get("complexity") or old.complexity)
    successes = read_int(form["successes"]) if form.get("successes") else None
    resources = Resources(form.get("resources") or old.resources)
    project = projects.with_plan(
        scope, old, Plan(complexity, resources, read_int(form.get("tn", "")), successes)
    )
    known = [modifier.name for modifier in old.target.modifiers]
    target = replace(project.target, modifiers=modifiers.read(scope, form.get("modifiers"), known))
    return _settle_terms(scope, replace(project, target=target))


def open_roll(scope: Scope, project_id: int, step: int) -> ProjectView:
    """Approve a proposal, or open the next roll."""
    project = for_gm(scope, project_id, step)
    if project.stage not in (Stage.PROPOSED, Stage.RESTING):
        raise Stale("That project is not waiting for a roll to be opened.")
    project = replace(projects.with_plan(scope, project, Plan()), stage=Stage.READY)
    return _rule(scope, project, event("craft.opened", item=project.item))


def pay(scope: Scope, project_id: int, step: int, cost: Cost, mishap: str = "") -> ProjectView:
    """A GM picks what a failed roll costs, and may tell a mishap. Only a bad one can escalate."""
    project = for_gm(scope, project_id, step)
    if project.stage is not Stage.FAILED or (cost is Cost.ESCALATION and not project.bad_failure):
        raise Stale("That cost does not fit the project's last roll.")
    costs = project.costs | {cost: project.costs.get(cost, 0) + 1}
    paid = replace(project, costs=costs, stage=Stage.RESTING, bad_failure=False)
    if words := within(clean(mishap), MISHAP_LENGTH, "A mishap"):
        at_most(len(project.mishaps) + 1, MISHAPS, "mishaps in words (leave the form empty)")
        paid = replace(paid, mishaps=(*project.mishaps, words))
    return _rule(scope, paid, event("craft.paid", item=project.item, cost=cost, mishap=words))


def reveal_quality(scope: Scope, project_id: int, step: int) -> ProjectView:
    """A GM tells how good the work was that a hidden TN bore on."""
    return appraisal.reveal(scope, for_gm(scope, project_id, step))


def roll(scope: Scope, typed: str | None) -> tuple[Rolled, ProjectView]:
    """The next roll on the project named, or on the caller's only one."""
    return _roll(scope, projects.find(scope, typed))


def roll_pressed(scope: Scope, project_id: int, step: int) -> tuple[Rolled, ProjectView]:
    """The next roll, from the project's card. Refuses a card that is out of date."""
    return _roll(scope, _current(scope, project_id, step))


def advanced(project: Project, test: Test) -> Project:
    """The project after a roll for it."""
    assert test.work
    outcome, hidden = test.outcome, bool(test.target and test.target.hidden)
    project = replace(project, step=project.step + 1, bad_failure=False)
    if not outcome.succeeded:
        # The card offers to escalate, which by the true margin would give a hidden TN away.
        seen = replace(outcome, tn=test.work.open_tn) if hidden else outcome
        return replace(project, stage=Stage.FAILED, bad_failure=crafting.is_bad_failure(seen))
    margins = (*project.margins, 0 if hidden else crafting.margin_of(outcome))
    veiled = project.veiled or hidden
    last = Stage.UNAPPRAISED if veiled and project.builds else Stage.DONE
    stage = last if len(margins) == project.needed else Stage.RESTING
    return replace(project, margins=margins, veiled=veiled, stage=stage)


def progress(scope: Scope, project: Project, test: Test) -> ProjectView:
    """Store what a roll does to its project, and to the sheet if that ends it."""
    project = advanced(project, test)
    if test.outcome.succeeded:
        appraisal.keep(scope, project, len(project.margins) - 1, crafting.margin_of(test.outcome))
    if project.finished:
        return projects.view(scope, project, _finish(scope, project))
    return projects.view(scope, scope.put(project))


def _roll(scope: Scope, project: Project) -> tuple[Rolled, ProjectView]:
    crafter = projects.crafter_of(scope, project)
    if project.stage is not Stage.READY:
        raise UserError(f"{_WAITING_FOR[project.stage]} /craft list shows its buttons.")
    projects.require_room(crafter, project)
    ask = Ask(project.skill, note=project.item)
    open_tn = project_odds.open_tn(scope, crafter, project)
    work = Work(project, open_tn, fold(project.item) in map(fold, crafter.blueprints))
    made = rolling.perform(scope, crafter, project.skill, project.target, ask, work=work)
    assert isinstance(made.detail, Test)
    return views.for_roller(scope, made), progress(scope, project, made.detail)


def _finish(scope: Scope, project: Project) -> Item | None:
    # Read again, because three 12s may just have healed the crafter.
    crafter, item = scope.need(Character, project.character_id), None
    if project.upgrades:
        crafter, item = inventory.upgraded(
            crafter, project.upgrades, project.feature, project.replaces
        )
    elif not project.study:
        item = project.made(
            Quality.FUNCTIONAL if project.veiled else crafting.quality(project.margins)
        )
        crafter = inventory.stowed(crafter, item)
    elif project.study is Study.BLUEPRINT and fold(project.item) not in map(
        fold, crafter.blueprints
    ):
        crafter = replace(crafter, blueprints=(*crafter.blueprints, project.item))
    summary = event("craft.finished", who=crafter, item=project.item)
    if project.stage is Stage.UNAPPRAISED:
        scope.record(Topic.CRAFT, summary, crafter, project)
    else:
        scope.record(
            Topic.CRAFT, summary, crafter, delete=[project, *scope.dependants({project.id})]
        )
    return item


def _current(scope: Scope, project_id: int, step: int) -> Project:
    project = projects.show(scope, project_id).project
    if project.step != step:
        raise Outdated("That project has moved on since this card.", project)
    return project


def _settle_terms(scope: Scope, project: Project) -> ProjectView:
    stage = Stage.READY if project.stage is Stage.PROPOSED else project.stage
    summary = event("craft.terms", item=project.item, tn=project.target.value)
    return _rule(scope, replace(project, stage=stage), summary)


def _rule(scope: Scope, project: Project, summary: Event) -> ProjectView:
    ruled = projects.view(scope, replace(project, step=project.step + 1))
    scope.change(Topic.CRAFT, summary, ruled.project)
    return ruled
