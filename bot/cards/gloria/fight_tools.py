"""The GM's private card for a fight, and its forms."""

from bot.cards.actions import DANGER, PRIMARY, Component, Row, Verb, button, encode, menu, option
from bot.cards.card import CONTENT_LIMIT, Card, Form, Input
from bot.cards.events import told
from bot.cards.gloria.fight import numbers, order_embed, roll_menus, state
from bot.cards.text import clip, dotted, escape, lines, short
from bot.errors import Stale
from bot.models import limits
from bot.models.gloria.fight_view import Done, Entry, FightView
from bot.rules.events import Event


def tools_card(view: FightView, entry_id: int = 0, news: Event | str = "") -> Card:
    """Everyone with their numbers, and the tools for the one who is picked."""
    entry = next((each for each in view.entries if each.id == entry_id), None)
    about = dotted(f"**{escape(entry.name)}**", state(entry)) if entry else escape(view.name)
    rows = _tools(view, entry) if entry else _overview(view)
    return Card(
        lines(f"For GMs: {about}", escape(told(news))), order_embed(view), rows, private=True
    )


def done_card(done: Done) -> Card:
    """A foe's answer is private, since anyone can read the options of a public one."""
    return Card(short(told(done.summary), CONTENT_LIMIT), private=done.secret)


def foes_form(fight_id: int, *, hidden: bool = False) -> Form:
    return Form(
        "Add hidden foes" if hidden else "Add foes",
        encode(Verb.ADD_HIDDEN_FOES if hidden else Verb.ADD_FOES, fight_id),
        [
            Input("name", "An NPC, or any name", hint="Ghoul", limit=limits.NAME, required=True),
            Input("count", "How many", "1", limit=2),
            *_foes_numbers(None, None),
            Input("order", "Place in the order", hint="Rolled if left empty", limit=4),
        ],
    )


def _foes_numbers(tn: int | None, limit: int | None) -> list[Input]:
    shown = "" if tn is None else str(tn)
    return [
        Input("tn", "TN of tests aimed at it", shown, "The scene's if left empty", limit=4),
        Input("limit", "Harm that defeats it", str(limit or ""), "None if left empty", limit=4),
    ]


def condition_form(view: FightView, entry_id: int) -> Form:
    entry = _entry(view, entry_id)
    return Form(
        clip(f"A condition for {entry.name}", 45),
        encode(Verb.SAVE_CONDITION, entry.id, entry.step or 0),
        [
            Input("name", "Condition", hint="dazed", limit=limits.NAME, required=True),
            Input("modifier", "Change to their TNs", hint="+2 is harder, −1 easier", limit=3),
            Input("rounds", "Rounds", hint="The whole fight if left empty", limit=2),
        ],
    )


def entry_form(view: FightView, entry_id: int) -> Form:
    entry = _entry(view, entry_id)
    place = "Place (foes who tie act together)" if entry.foe else "Place in the order"
    inputs = [
        Input("harm", "Harm", str(entry.harm), limit=4, required=True),
        Input("order", place, str(entry.order), limit=4, required=True),
    ]
    if entry.foe:
        inputs += _foes_numbers(entry.tn, entry.limit)
        inputs += [Input("name", "Name", entry.name, limit=limits.NAME, required=True)]
    return Form(clip(entry.name, 45), encode(Verb.SAVE_ENTRY, entry.id, entry.step or 0), inputs)


def _entry(view: FightView, entry_id: int) -> Entry:
    for entry in view.entries:
        if entry.id == entry_id:
            return entry
    raise Stale("They have left the fight.")


def _overview(view: FightView) -> list[Row]:
    def side(prompt: str, foe: bool) -> Row:
        listed = (each for each in view.entries if each.foe is foe)
        picks = (option(each.name, each.id, numbers(each)) for each in listed)
        return menu(prompt, picks, Verb.PICK_ENTRY, view.id, int(foe))

    press = (view.id, view.step, view.seat)
    return [
        side("A foe: harm, condition, roll, remove…", True),
        side("A character: harm, condition, remove…", False),
        [
            button("Next" if view.round else "Begin", Verb.NEXT_TURN, *press, style=PRIMARY),
            *[button("Back", Verb.LAST_TURN, *press)] * bool(view.round),
        ],
        [
            button("Add foes", Verb.OPEN_FOES, view.id),
            button("Hidden foes", Verb.OPEN_HIDDEN_FOES, view.id),
            _end(view),
        ],
    ]


def _end(view: FightView) -> Component:
    return button("End fight", Verb.END_FIGHT, view.id, style=DANGER)


def _tools(view: FightView, entry: Entry) -> list[Row]:
    who = (entry.id, entry.step or 0)
    borne = (option(each.name, each.name) for each in entry.conditions)
    sight = button("Reveal" if entry.hidden else "Hide", Verb.HIDE_FOE, *who)
    return [
        [
            button("Harm +1", Verb.HARM_ENTRY, *who, 1),
            *[button("Harm −1", Verb.HARM_ENTRY, *who, 0)] * bool(entry.harm),
            button("Condition", Verb.OPEN_CONDITION, entry.id),
            button("Edit", Verb.OPEN_ENTRY, entry.id),
        ],
        menu("End a condition…", borne, Verb.END_CONDITION, *who),
        *(roll_menus(f"for {entry.name}", Verb.ROLL_FOR_ENTRY, *who) if entry.has_sheet else ()),
        [
            button("Everyone", Verb.FIGHT_TOOLS, view.id),
            *[sight] * entry.foe,
            button("Remove", Verb.REMOVE_ENTRY, *who, style=DANGER),
            *[_end(view)] * view.won,
        ],
    ]
