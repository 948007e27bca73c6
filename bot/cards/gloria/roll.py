"""The card of one test."""

from collections.abc import Sequence

from bot.cards.actions import Verb, button, gm_tools
from bot.cards.card import Card, Colour, embed
from bot.cards.events import told
from bot.cards.gloria.tn import modifier_line, tn_label, working
from bot.cards.text import (
    DOT,
    Sign,
    amounts,
    clip,
    dotted,
    escape,
    lines,
    percent,
    quoted,
    short,
    signed,
    verdict,
)
from bot.models.gloria.test import Rolled, TestView
from bot.models.visibility import Visibility
from bot.rules.gloria.character import Trauma
from bot.rules.gloria.target import Weight
from bot.rules.gloria.test import Verdict

_GUIDANCE = {
    Weight.MINOR: "let it cost some dignity or an opening, and keep it grim, never comic.",
    Weight.SERIOUS: "give it a real, believable price that the story must now answer.",
    Weight.DISASTER: "gear breaks, an ally is hurt or the alarm goes up; it may reach the party.",
    Weight.CATASTROPHIC: "let the harm spread wide and last, and grow the next story from it.",
}
_SIGNS = {
    Verdict.SUCCESS: Sign.GOOD,
    Verdict.AUTOMATIC: Sign.GOOD,
    Verdict.FAILURE: Sign.BAD,
    Verdict.EPIC_FAIL: Sign.GRIM,
}
_VERDICTS = {each: verdict(sign, each) for each, sign in _SIGNS.items()}
_DIVINE = verdict(Sign.WONDER, "Divine Intervention")
NATURAL_ONE = f"{Sign.GRIM} The die shows a 1"


def sign_of(view: TestView) -> Sign | None:
    return Sign.WONDER if view.divine else _SIGNS[view.verdict] if view.verdict else None


def verdicts(view: TestView, unjudged: str = "") -> str:
    return dotted(_VERDICTS[view.verdict] if view.verdict else unjudged, _DIVINE * view.divine)


def terse_result(view: TestView) -> str:
    """For a card with no room to spare: no bold, and each sign in place of a dot."""
    told = result(view).replace("**", "")
    for sign in Sign:
        told = told.replace(DOT + sign, f" {sign}")
    return told


def advice(weight: Weight) -> str:
    return f"**Weight: {weight}.** GM: {_GUIDANCE[weight]}"


def result(view: TestView) -> str:
    """`9 vs TN 9 · ✅ **Success**`."""
    against = "a hidden TN" if view.tn_hidden else "" if view.tn is None else f"TN {view.tn}"
    score = " vs ".join(filter(None, ("" if view.total is None else str(view.total), against)))
    burden = sum(each.amount for each in view.allowing)
    reach = None if view.total is None else view.total - burden
    unjudged = "" if reach is None else f"no verdict (would need TN {reach} or less)"
    return dotted(score, verdicts(view, unjudged), "judged afterwards" * view.judged)


def headline(view: TestView) -> str:
    attempt = f"attempt {view.attempt}" if view.attempt > 1 else ""
    aimed = f" at {escape(view.foe)}" * bool(view.foe)
    return dotted(escape(view.name), f"{escape(view.label)}{aimed}: {result(view)}", attempt)


def dice(view: TestView) -> str:
    """Every die but the last exploded."""
    faces = f"{Sign.BURST} + ".join(f"**{face}**" for face in view.faces)
    return f"🎲 {faces}" if faces else ""


def test_card(
    view: TestView,
    *,
    private: bool = False,
    tools: bool = False,
    roll: tuple[int, int] | None = None,
) -> Card:
    gm_tn = "hidden" if view.gm_tn is None else view.gm_tn
    text = lines(
        headline(view),
        f"Claims {clip(amounts(view.claimed), 600)}." if view.claimed else "",
        f"This departs from the GM's TN ({gm_tn})." if view.departs else "",
        "Three 12s: all Trauma that is not permanent is healed." if view.healed else "",
    )
    buttons = [button("Roll again", Verb.ROLL_AGAIN, view.roll_id)] if view.repeatable else []
    if tools:
        due = bool(view.healable) and not view.healed
        buttons.append(gm_tools(Verb.ROLL_TOOLS, view.roll_id, due=due))
    details = embed(_story(view), [_tn_section(view)], Colour.of(sign_of(view)))
    return Card(text, details, [buttons], private=private, portrait=view.portrait, roll=roll)


def posted_card(view: TestView) -> Card:
    """A public roll's own card, which a GM can judge it from."""
    return test_card(view, tools=True, roll=(view.channel_id, view.roll_id))


def rolled_card(rolled: Rolled) -> Card:
    view = rolled.shown
    if view is None:
        text = f"{escape(rolled.name)} · {escape(rolled.label)}: rolled blind. Only GMs can see it."
        return Card(text, private=True)
    public = view.visibility is Visibility.PUBLIC
    card = posted_card(view) if public else test_card(view, private=True, tools=rolled.by_gm)
    if rolled.for_gm:
        return card.then(gm_copy(rolled.for_gm))
    return card.then(healed_card(view.name, view.healable) if rolled.announce_healing else None)


def gm_copy(view: TestView) -> Card:
    return Card(f"For GMs: {headline(view)}", test_card(view).embed, private=True)


def healed_card(name: str, wounds: Sequence[Trauma], *, private: bool = False) -> Card:
    healed = "; ".join(short(trauma.description, 60) for trauma in wounds)
    return Card(f"{escape(name)} is healed of Trauma: {healed}", private=private)


def _event(view: TestView) -> str:
    """A heading for the rolls that a table remembers."""
    if view.divine:
        return f"## {Sign.WONDER} The heavens open"
    if view.verdict is Verdict.EPIC_FAIL:
        return f"## {NATURAL_ONE}"
    return f"## {Sign.BURST} The 12 explodes" if len(view.faces) > 1 else ""


def _story(view: TestView) -> str:
    margin = "" if view.margin is None else f"Margin {signed(view.margin)}"
    odds = "" if view.chance is None or not view.faces else f"chance {percent(view.chance)}"
    return lines(
        _event(view),
        quoted(told(view.note)),
        dotted(dice(view), amounts(view.parts)) + f" = **{view.total}**" if view.faces else "",
        "No die is rolled." if view.verdict is Verdict.AUTOMATIC else "",
        dotted(margin, odds),
        "Untrained: Action Star Dice may not be used." if view.untrained else "",
        advice(view.weight) if view.weight else "",
        "The GM narrates a wonder." if view.divine else "",
        "Three 12s heal Trauma once a GM confirms." if view.healable and not view.healed else "",
    )


def _tn_section(view: TestView) -> tuple[str, list[str]]:
    added = [
        f"{modifier_line(each)}, {'claimed' if each in view.claimed else 'added'} by the roller"
        for each in view.added
    ]
    if view.target and view.tn is not None:
        return tn_label(view.tn), [*working(view.target), *added]
    if view.allowing:
        return "Allowing for", list(map(modifier_line, view.allowing))
    return "Hidden TN", added
