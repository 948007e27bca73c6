"""The private card behind a roll's GM button, and what the table is told of a judgement."""

from dataclasses import replace

from bot.cards.actions import PRIMARY, Verb, button, menu, option
from bot.cards.card import Card
from bot.cards.gloria.modifier import tick_rows
from bot.cards.gloria.project import last_card, project_card
from bot.cards.gloria.roll import gm_copy, headline, healed_card, posted_card
from bot.cards.gloria.tn import tn_label
from bot.cards.text import lines
from bot.models.gloria.ruling import Ruling
from bot.rules.gloria.test import Verdict


def ruling_card(ruling: Ruling) -> Card:
    view, scene_tn = ruling.for_gm, ruling.scene_tn
    tns = (option(tn_label(tn), tn, verdict or "") for tn, verdict in ruling.verdicts.items())
    buttons = []
    if view.healable and not view.healed:
        buttons.append(button("Heal Trauma", Verb.CONFIRM_HEALING, view.roll_id, style=PRIMARY))
    failed = view.verdict in (Verdict.FAILURE, Verdict.EPIC_FAIL)
    if view.foe and not (failed or ruling.harmed):
        buttons.append(button("Harm +1", Verb.HARM_FROM_ROLL, view.roll_id, style=PRIMARY))
    if scene_tn is not None:
        buttons.append(button(f"Use the TN here ({scene_tn})", Verb.JUDGE_BY_SCENE, view.roll_id))
    if view.judged:
        buttons.append(button("Back to as rolled", Verb.UNJUDGE, view.roll_id))
    rows = [
        menu("Judge it against…", tns, Verb.JUDGE, view.roll_id, ruling.ticks.number),
        *tick_rows(ruling.ticks, Verb.JUDGE_TICK, Verb.JUDGE_PAGE, view.roll_id),
        buttons,
    ]
    card = gm_copy(view)
    hidden = "The TN is hidden from players." if view.target and view.target.hidden else ""
    harm = "The harm added for it stands. `/fight harm` changes that." * ruling.harmed
    return replace(
        card,
        text=lines(card.text, hidden, harm, "" if ruling.verdicts else "It takes no TN."),
        rows=rows,
    )


def for_the_table(ruling: Ruling) -> list[Card]:
    """All that comes of a judgement, but for the GM's own card."""
    project = ruling.project
    work = (project_card(project), last_card(project)) if project else ()
    return [*_verdict(ruling), *filter(None, work)]


def _verdict(ruling: Ruling) -> list[Card]:
    """The new verdict in a line, as few would notice an edit; and the roll's own card, redrawn."""
    view, shown = ruling.for_gm, ruling.shown
    if not (shown and ruling.news):
        return [healed_card(view.name, view.healable)] if ruling.announce_healing else []
    back = "" if shown.judged else " · as first rolled"
    healed = "Three 12s: all Trauma that is not permanent is healed." if shown.healed else ""
    return [Card(lines(headline(shown) + back, healed)), replace(posted_card(shown), amends=True)]
