"""A crafting project, with the buttons for whoever must act next."""

from dataclasses import replace

from bot.cards.actions import (
    DANGER,
    PRIMARY,
    Row,
    Verb,
    button,
    encode,
    gm_tools,
    menu,
    option,
    page_buttons,
)
from bot.cards.card import Card, Colour, Embed, Form, Input, Section, embed
from bot.cards.gloria.sheet import item_line
from bot.cards.gloria.tn import tn_label, working
from bot.cards.text import Sign, dotted, escape, lines, percent, pips, signed, verdict
from bot.models.gloria.project import MISHAP_LENGTH, Project, ProjectView, Stage
from bot.models.page import Page
from bot.rules.gloria.crafting import Complexity, Cost, Resources, Study, time_needed
from bot.rules.gloria.target import BASE_TN

_STAGES = {
    Stage.PROPOSED: "waiting for a GM's approval",
    Stage.READY: "ready to roll",
    Stage.FAILED: "Failure; a GM picks the cost",
    Stage.RESTING: "a GM opens the next roll",
    Stage.UNAPPRAISED: "finished; a GM reveals its quality",
    Stage.DONE: "finished",
}
_SIGNS = {Stage.FAILED: Sign.BAD, Stage.UNAPPRAISED: Sign.GOOD, Stage.DONE: Sign.GOOD}
_FINDINGS = {
    Study.PURPOSE: "its purpose is understood",
    Study.FEATURES: "its hidden features are found",
    Study.BLUEPRINT: "its blueprint is on the sheet",
}
_SET_THE_TN = "Complexity sets the time, never the TN. **Change terms** sets that."
_UNAPPRAISED = "It works, and is on the sheet. Its quality would tell a hidden TN."
_PARTED = "It has left the sheet, or changed. A GM gives it this quality with `/item add`."
_MISHAPS = "A mishap may be an injury, an item that works only once, or unwanted attention."


def project_card(view: ProjectView) -> Card:
    """Only GMs see an NPC's project, so their tools lie open on it."""
    if view.secret:
        rows = [_roll(view.project) + _rulings(view.project)]
        return Card(_headline(view), _details(view, for_gm=True), rows, private=True)
    live = None if view.project.stage is Stage.DONE else (Project, view.project.id)
    return Card(_headline(view), _details(view, for_gm=False), [_controls(view)], of=live)


def tools_card(view: ProjectView) -> Card:
    if view.secret:
        return project_card(view)
    answers = (
        option(f"{word} {name}", 2 * helper_id + accept, about)
        for helper_id, name in view.offers
        for accept, word, about in ((1, "Accept", "−1 TN"), (0, "Decline", ""))
    )
    offers = menu("Answer an offer of help…", answers, Verb.ANSWER_HELP, view.project.id)
    rows = [_rulings(view.project), offers]
    return Card(f"For GMs: {_headline(view)}", _details(view, for_gm=True), rows, private=True)


def _details(view: ProjectView, *, for_gm: bool) -> Embed | None:
    project = view.project
    done = project.stage is Stage.DONE
    paid = ", ".join(f"{cost} ×{count}" for cost, count in project.costs.items())
    swap = f", in place of {escape(project.replaces)}" if project.replaces else ""
    margins = "hidden" if project.veiled else ", ".join(map(signed, project.margins))
    offers = ", ".join(escape(name) for _, name in view.offers)
    about = lines(
        item_line(view.made) if view.made and done else "",
        _UNAPPRAISED if project.stage is Stage.UNAPPRAISED else "",
        _PARTED if view.parted else "",
        f"Property: {escape(project.feature)}{swap}" if project.feature else "",
        dotted(
            project.skill, *([f"studying: {project.study}"] if project.study else _effort(project))
        ),
        "Exotic resources are won in play, never bought." if _exotic(project) else "",
        f"Margins: {margins}" if margins else "",
        f"Helping: {', '.join(map(escape, view.helpers))}" if view.helpers else "",
        f"Offering to help: {offers}" if offers else "",
        f"Failures have cost: {paid}" if paid else "",
        _MISHAPS if for_gm and project.stage is Stage.FAILED else "",
    )
    tn = (tn_label(project.target.value), working(project.target))
    mishaps = ("Mishaps", map(escape, project.mishaps))
    return embed(about, [tn, _advice(view, for_gm), mishaps], Colour.of(_SIGNS.get(project.stage)))


def last_card(view: ProjectView) -> Card | None:
    """A finished project is deleted, so nothing else would redraw the card that it had."""
    project = view.project
    ended = project.stage is Stage.DONE and project.card
    return replace(project_card(view), at=project.card) if ended else None


def abandoned_card(view: ProjectView) -> Card:
    text = f"{escape(view.crafter)} abandons {escape(view.project.item)}."
    posted = view.project.card
    return Card(text, private=view.secret).then(Card(text, at=posted) if posted else None)


def list_card(page: Page[ProjectView]) -> Card:
    if not page.items:
        return Card("No project is under way. Begin one from `/play`.", private=True)
    options = (
        option(
            view.project.item, view.project.id, dotted(view.crafter, _STAGES[view.project.stage])
        )
        for view in page.items
    )
    rows = [
        menu("Open a project…", options, Verb.OPEN_PROJECT),
        page_buttons(page, Verb.PROJECTS_PAGE),
    ]
    return Card("**Projects**", embed("\n".join(map(_headline, page.items))), rows, private=True)


def terms_form(project: Project) -> Form:
    def choice(key: str, now: Complexity | Resources) -> Input:
        choices = [option(each, each, picked=each is now) for each in type(now)]
        return Input(key, key.title(), limit=1, choices=choices)

    modifiers = "\n".join(f"{each.name} {each.amount:+}" for each in project.target.modifiers)
    inputs = [
        Input("tn", "TN before modifiers", str(project.target.base), limit=4, required=True),
        Input("modifiers", "Modifiers", modifiers, "good workshop -2, haste +1"),
        choice("complexity", project.complexity),
        Input("successes", "Successes needed, 1 to 3", hint=f"Now {project.needed}", limit=1),
        choice("resources", project.resources),
    ]
    return Form(f"Terms: {project.item}", encode(Verb.SAVE_TERMS, project.id, project.step), inputs)


def mishap_form(project: Project) -> Form:
    hint = "An injury, an item that works only once, unwanted attention…"
    words = Input("mishap", "What goes wrong? It shows on the card", "", hint, MISHAP_LENGTH)
    action = encode(Verb.SAVE_MISHAP, project.id, project.step)
    return Form(f"Mishap: {project.item}", action, [words])


def _advice(view: ProjectView, for_gm: bool) -> Section:
    """What a GM should know before approving."""
    odds, project = view.odds, view.project
    if odds is None:
        return "", []
    at_tn = f" at TN {odds.tn}" * (odds.tn != project.target.value)
    told = [f"{percent(odds.success)} that a roll succeeds{at_tn}"]
    if odds.masterwork is not None:
        told.append(f"{percent(odds.masterwork)} that it ends as a Masterwork")
    if project.target.base != BASE_TN or not for_gm:
        return "Chances", told
    return "This is still at the Base TN", [*told, _SET_THE_TN]


def _headline(view: ProjectView) -> str:
    project = view.project
    have = len(project.margins)
    bar = f"{pips(have, project.needed)} {have}/{project.needed}"
    state = _STAGES[project.stage]
    if project.stage is Stage.DONE and project.study:
        state = _FINDINGS[project.study]
    elif view.made and project.stage is Stage.DONE:
        state = "upgraded" if project.upgrades else f"finished: {view.made.quality}"
    if sign := _SIGNS.get(project.stage):
        outcome, *then = state.split("; ")
        state = dotted(verdict(sign, outcome), *then)
    return dotted(escape(view.crafter), f"{escape(project.item)}: {bar}", state)


def _effort(project: Project) -> list[str]:
    time = time_needed(project.complexity, blueprint=project.blueprint)
    return [project.complexity, f"takes {time}", f"{project.resources} resources"]


def _exotic(project: Project) -> bool:
    return project.resources is Resources.EXOTIC and not project.finished


def _controls(view: ProjectView) -> Row:
    project = view.project
    if project.stage is Stage.DONE:
        return []
    due = project.stage is not Stage.READY or bool(view.offers)
    assist = [button("Assist", Verb.OFFER_HELP, project.id)] * project.takes_help
    return [*_roll(project), *assist, gm_tools(Verb.PROJECT_TOOLS, project.id, due=due)]


def _roll(project: Project) -> Row:
    roll = button("Roll", Verb.ROLL_PROJECT, project.id, project.step, style=PRIMARY)
    return [roll] * (project.stage is Stage.READY)


def _rulings(project: Project) -> Row:
    which = (project.id, project.step)
    if project.stage is Stage.DONE:
        return []
    if project.stage is Stage.UNAPPRAISED:
        return [button("Reveal quality", Verb.REVEAL_QUALITY, *which, style=PRIMARY)]
    if project.stage is Stage.FAILED:
        labels = ["Cost: time", "Cost: materials"]
        row = [button(label, Verb.PAY_COST, *which, index) for index, label in enumerate(labels)]
        row.append(button("Cost: mishap", Verb.OPEN_MISHAP, *which))
        worse = button(
            "Escalate", Verb.PAY_COST, *which, list(Cost).index(Cost.ESCALATION), style=DANGER
        )
        return [*row, worse] if project.bad_failure else row
    terms = button("Change terms", Verb.EDIT_TERMS, *which)
    if project.stage is Stage.READY:
        return [terms]
    label = "Approve" if project.stage is Stage.PROPOSED else "Open next roll"
    return [button(label, Verb.OPEN_ROLL, *which, style=PRIMARY), terms]
