"""The live card on which two players tell a battle from a real table."""

from dataclasses import replace

from bot.cards.actions import DANGER, PRIMARY, Row, Verb, button, menu, option
from bot.cards.card import Card
from bot.cards.events import told
from bot.cards.noctvale.result import outcome, result_card, side_names
from bot.cards.text import clip, dotted, escape, lines, mention
from bot.formats.names import MAX_CHOICES
from bot.models.noctvale.report import Report, Status
from bot.models.record import NOBODY
from bot.rules.noctvale import league
from bot.rules.noctvale.report import Part
from bot.rules.noctvale.result import FINDS, Fate, Loot

NO_WINNER = 2
SETTINGS = {"scenario": tuple(league.SCENARIOS), "location": league.LOCATIONS}
_REPAID_LENGTH = 1200
_PARTS = {
    Part.OUT: "Who fell, and to whom",
    Part.DOWNED: "Who ended Downed",
    Part.STUNNED: "Who ended Stunned",
    Part.ESCAPED: "Who escaped",
    Part.LOOT: "Loot",
    Part.WINNER: "The winner",
    Part.SETTING: "Scenario and location",
}


def report_card(report: Report, part: Part = Part.OUT, asking: int = NOBODY) -> Card:
    """`asking` is a fallen fighter whose feller is to be picked again."""
    if report.status is Status.WITHDRAWN:
        return Card("The correction was dropped." if report.corrects else "A report was withdrawn.")
    name = "**Correction**" if report.corrects else "**League report**"
    text = lines(dotted(name, outcome(report.draft)), _standing(report))
    card = replace(result_card(report.draft), text=text)
    if not report.is_open:
        return card
    others = (option(label, each.value) for each, label in _PARTS.items() if each is not part)
    more = menu("Mark something else…", others, Verb.REPORT_PART, report.id, report.step)
    rows = [*_menus(report, part, asking), more, _buttons(report)]
    return replace(card, rows=rows, of=(Report, report.id))


def _standing(report: Report) -> str:
    if report.corrects and report.is_open:
        return lines("The organiser is correcting this result.", _left(report))
    if report.corrects:
        repaid = clip(lines(*(escape(told(each)) for each in report.repaid)), _REPAID_LENGTH)
        return lines("The organiser corrected this result. The dice stand.", _left(report), repaid)
    return {
        Status.OPEN: f"Mark who fell. Then {mention(report.player_ids[report.awaited])} confirms.",
        Status.DISPUTED: "It is disputed, and waits for the organiser.",
        Status.CONFIRMED: "Confirmed.",
        Status.SETTLED: "Settled by the organiser.",
    }[report.status]


def _left(report: Report) -> str:
    """A result keeps each side's haul, and not who carried it, so no correction can move it."""
    if not (report.draft.score or any(each != Loot() for each in report.draft.loot)):
        return ""
    return "Loot and purses do not follow the winner or who fell. Only **Loot** changes them."


def _buttons(report: Report) -> Row:
    which = report.id, report.step
    drop = button("Withdraw", Verb.WITHDRAW_REPORT, *which, style=DANGER)
    if report.corrects:
        return [button("Correct it", Verb.SETTLE_REPORT, *which, style=PRIMARY), drop]
    dispute = [button("Dispute", Verb.DISPUTE_REPORT, *which)] * (report.status is Status.OPEN)
    settle = button("Organiser: settle", Verb.SETTLE_REPORT, *which)
    return [button("Confirm", Verb.CONFIRM_REPORT, *which, style=PRIMARY), *dispute, drop, settle]


def _menus(report: Report, part: Part, asking: int) -> list[Row]:
    which, names = (report.id, report.step), side_names(report.draft.parties, str)
    if part is Part.WINNER:
        winners = [*(option(n, side) for side, n in enumerate(names)), option("A draw", NO_WINNER)]
        return [menu("Who won?", winners, Verb.REPORT_WINNER, *which)]
    if part is Part.SETTING:
        return [
            menu(
                what.title(),
                (option(name, n) for n, name in enumerate(listed)),
                Verb.REPORT_SETTING,
                *which,
                number,
            )
            for number, (what, listed) in enumerate(SETTINGS.items())
        ]
    if part is Part.LOOT:
        finds = [option(str(each), index) for index, each in enumerate(FINDS)]
        finds.append(option("Clear this side's loot", len(FINDS)))
        return [
            menu(f"Add loot: {clip(name, 80)}", finds, Verb.REPORT_LOOT, *which, side)
            for side, name in enumerate(names)
        ]
    rows = [_fighters(report, part, side, name) for side, name in enumerate(names)]
    return [*rows, _blows(report, asking)] if part is Part.OUT else rows


def _fighters(report: Report, part: Part, side: int, name: str) -> Row:
    fates = (each for each in report.draft.fates if each.side == side)
    options = (option(_name(f), f.fighter_id, picked=part.holds_for(f)) for f in fates)
    prompt = f"{'Who fell' if part is Part.OUT else _PARTS[part]}: {clip(name, 80)}"
    numbers = report.id, report.step, side, part.value
    return menu(prompt, options, Verb.REPORT_STATE, *numbers, least=0, most=MAX_CHOICES)


def _blows(report: Report, asking: int) -> Row:
    """Asks who felled the next of the fallen; once all are told, offers to change one."""
    which, draft = (report.id, report.step), report.draft
    fallen = [each for each in draft.fates if each.went_out]
    known = {fall.fighter_id for fall in draft.falls}
    untold = (
        f for f in fallen if (f.fighter_id == asking if asking else f.fighter_id not in known)
    )
    if (victim := next(untold, None)) is None:
        options = (option(_name(each), each.fighter_id) for each in fallen)
        return menu("Change who felled…", options, Verb.REPORT_WHOSE_FALL, *which)
    enemies = [option(_name(f), f.fighter_id) for f in draft.fates if f.side != victim.side]
    enemies.append(option("No enemy", NOBODY, "a trap, a spell gone wrong or a friend"))
    prompt = f"Who felled {_name(victim)}?"
    return menu(prompt, enemies, Verb.REPORT_BLOW, *which, victim.fighter_id)


def _name(fate: Fate) -> str:
    return fate.name or "someone"
