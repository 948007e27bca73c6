"""The one live message of a call."""

from bot.cards.actions import MOST_OPTIONS, PRIMARY, Row, Verb, button, gm_tools, menu, option
from bot.cards.card import CONTENT_LIMIT, Card, Colour, Embed, Section, embed
from bot.cards.gloria.roll import NATURAL_ONE, advice, dice, result, sign_of, terse_result, verdicts
from bot.cards.gloria.tn import tn_label, working
from bot.cards.text import amounts, dotted, escape, lines, mention, plural, quoted, short, signed
from bot.models import limits
from bot.models.gloria.call import Call, Called, CallView, Drift, Mode
from bot.models.gloria.test import TestView

_ROOMY = 12
"""Up to this many results, each has its working on a line of its own."""

STILL_HIDDEN = Card(
    "The call is revealed, but the scene's TN is still hidden. `/tn reveal` shows it too.",
    private=True,
)


def call_card(view: CallView) -> Card:
    labels = ["Roll"] if len(view.tests) == 1 else [f"Roll {test}" for test in view.tests]
    rolls = [
        button(label, Verb.ANSWER_CALL, view.id, index, style=PRIMARY)
        for index, label in enumerate(() if view.closed else labels)
    ]
    tools = gm_tools(Verb.PEEK_AT_CALL, view.id)
    live = not view.closed or view.mode is Mode.SECRET  # which is first posted when it is revealed
    return Card(*_message(view), rows=[[*rolls, tools]], of=(Call, view.id) if live else None)


def gm_card(view: CallView) -> Card:
    """The call with nothing hidden, and all that a GM can do to it."""
    text, details = _message(view)
    offers = [
        ("Roll for absentees", Verb.ROLL_ABSENTEES, view.waiting and not view.closed),
        ("Refresh", Verb.PEEK_AT_CALL, not view.closed),
        ("Reveal", Verb.REVEAL_CALL, view.has_secrets),
        ("Close", Verb.CLOSE_CALL, not view.closed),
        ("Call again", Verb.CALL_AGAIN, True),
    ]
    controls = [button(label, verb, view.id) for label, verb, offered in offers if offered]
    rows = [*_tn_controls(view), controls, _heal_buttons(view)]
    return Card(f"For GMs: {text}", details, rows, private=True)


def called_card(called: Called) -> Card:
    """A call with a secret answers the GM first: anyone can read the options of a public reply."""
    shown = call_card(called.shown) if called.shown else None
    if called.for_gm:
        return gm_card(called.for_gm).then(shown)
    assert shown
    return shown


def drift_card(drift: Drift) -> Card:
    tn = "no TN" if drift.tn is None else f"TN {drift.tn}, {'hidden' if drift.hidden else 'shown'}"
    text = (
        f"The open call for {escape(' or '.join(drift.tests))} differs from the scene: it has {tn}."
    )
    if not drift.can_follow:
        return Card(f"{text} Reveal, in its GM tools, shows that.", private=True)
    follow = button("Use the scene's TN", Verb.SYNC_CALL, drift.call_id, style=PRIMARY)
    return Card(text, rows=[[follow]], private=True)


def followed_card(tn: int | None) -> Card:
    now = "no TN" if tn is None else f"TN {tn}"
    return Card(f"The call now has {now}. Those who have rolled are judged by it.", private=True)


def _message(view: CallView) -> tuple[str, Embed | None]:
    tn = tn_label(view.target.value) if view.target else "hidden TN" if view.tn_hidden else ""
    heading = dotted(
        f"**Roll {escape(' or '.join(view.tests))}**",
        tn,
        "TN changed" if view.changed and not view.tn_hidden else "",
        "opposed" if view.opposed and not view.rival else "",
        "closed" if view.closed else "",
    )
    pending = bool(view.waiting) and not view.closed
    ending = f"Waiting for {' '.join(map(mention, view.waiting))}" if pending else _tally(view)
    results = [_verdict(name, test) for name, test in view.results]
    heading = lines(heading, _opposition(view.opponent) if view.opponent else _rivalry(view))
    text = lines(heading, *results, ending)
    tests = [test for _, test in view.results if test]
    sections: list[Section] = [("Dice", map(_working if len(tests) <= _ROOMY else _dice, tests))]
    if len(text) > CONTENT_LIMIT - len("For GMs: "):
        text = lines(heading, _tally(view) if pending else "", ending)
        sections = [("Results", (_verdict(*each, terse=True) for each in view.results))]
    weights = dict.fromkeys(test.weight for test in tests if test.weight)
    sections.append((NATURAL_ONE, map(advice, weights)))
    sections.append(("TN", working(view.target) if view.target else []))
    signs = set(map(sign_of, tests))
    colour = Colour.of(signs.pop() if len(signs) == 1 else None)
    return text, embed(quoted(view.reason), sections, colour)


def _tally(view: CallView) -> str:
    tally = view.tally
    if tally.passed is None:
        return f"**{plural(tally.rolled, 'roll')}**" if tally.rolled > 1 else ""
    return f"**{tally.passed} of {tally.rolled} succeeded**" if tally.rolled > 1 else ""


def _rivalry(view: CallView) -> str:
    if view.rival is None:
        return ""
    name, test = map(short, view.rival)
    if seen := view.rival_roll:
        return _opposition(seen)
    return f"Against {name} · {test}: {'yet to roll' if view.rival_due else 'rolled'}"


def _opposition(test: TestView) -> str:
    rolled = f"Against {_dice(test)} = {test.total}"
    return dotted(rolled, short(test.label), verdicts(test))


def _verdict(name: str, test: TestView | None, *, terse: bool = False) -> str:
    if test is None:
        return f"{short(name)} has rolled"
    healed = "Trauma healed" if test.healed else "a GM may heal Trauma" if test.healable else ""
    told = terse_result(test) if terse else result(test)
    return dotted(short(name), f"{short(test.label)}: {told}", healed)


def _dice(test: TestView) -> str:
    bonus = signed(sum(part.amount for part in test.parts))
    return f"{short(test.name)}: {dice(test)} {bonus}" if test.faces else ""


def _working(test: TestView) -> str:
    margin = "" if test.margin is None else f"margin {signed(test.margin)}"
    borne = amounts(test.target.borne if test.target else test.allowing)
    untrained = "untrained: no Action Star Dice" if test.untrained else ""
    return dotted(_dice(test), margin, f"on the TN: {borne}" if borne else "", untrained)


def _tn_controls(view: CallView) -> list[Row]:
    """Each control names the TN that it leads to, so a second press of it changes nothing."""
    if view.rival_due:
        return []
    now = view.target.value if view.target else None
    steps = [
        button(f"TN {signed(by)}", Verb.STEP_CALL_TN, view.id, now + by + limits.TN_SIZE)
        for by in (-1, 1)
        if now is not None and abs(now + by) <= limits.TN_SIZE
    ]
    tns = (option(tn_label(tn), tn) for tn in range(1, MOST_OPTIONS + 1))
    return [
        steps,
        menu("Change the TN" if view.target else "Set a TN", tns, Verb.PICK_CALL_TN, view.id),
    ]


def _heal_buttons(view: CallView) -> Row:
    """One row of them. Any more appear as these are used."""
    tests = (view.rival_roll, *(test for _, test in view.results))
    due = [test for test in tests if test and test.healable and not test.healed]
    return [
        button(f"Heal Trauma: {test.name}", Verb.HEAL_ON_CALL, view.id, test.roll_id)
        for test in due[:5]
    ]
