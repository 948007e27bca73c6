"""A GM's `/tn show`: the controls of the scene's TN, and the menus that make a call."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.cards.actions import DANGER, PRIMARY, Verb, button, menu, option
from bot.cards.card import Card
from bot.cards.gloria.call import drift_card
from bot.cards.gloria.modifier import tick_rows
from bot.cards.gloria.tn import scene_card, tn_label
from bot.cards.text import dotted, lines
from bot.models.gloria.call import Drift, Mode
from bot.models.gloria.tn_controls import CallChoices, Controls
from bot.rules.gloria.skills import PRISM_OF, Skill
from bot.rules.gloria.target import BASE_TN, realism

STEPS = (-1, 1)
_BASES = range(1, 17)
_MODES = {
    Mode.OPEN: "The table sees the results",
    Mode.HIDDEN: "The TN is hidden",
    Mode.BLIND: "The TN and the results are hidden",
    Mode.SECRET: "Nothing is posted, and you roll for them",
}


def controls_card(controls: Controls, drifts: Sequence[Drift], page: int = 0) -> Card:
    card, shelf = scene_card(controls.views, page), controls.ticks.number
    buttons = [
        button("−", Verb.STEP_TN, 0, shelf),
        button("+", Verb.STEP_TN, 1, shelf),
        button("Reveal" if controls.hidden else "Hide", Verb.HIDE_TN, int(not controls.hidden)),
        *[button("Clear", Verb.CLEAR_TN, style=DANGER)] * controls.can_clear,
        button("Call", Verb.OPEN_CALL_MENUS, style=PRIMARY),
    ]
    bases = (option(f"Base {each}", each, realism(each)) for each in _BASES)
    ticks, turns = tick_rows(controls.ticks, Verb.TICK_TN, Verb.TN_CONTROLS)
    # One call at a time: the next is offered once this one follows the scene.
    drift = drift_card(drifts[0]) if drifts else Card("")
    text = lines(
        card.text if controls.views else f"No TN is set here. It starts from {BASE_TN}.",
        "The next TN here will be hidden." if controls.hidden and not controls.is_set else "",
        "" if controls.ticks.items else "-# Modifiers kept with `/modifier save` are ticked here.",
        drift.text,
    )
    turns += [each for row in card.rows for each in row]
    rows = [buttons, menu("Set the base", bases, Verb.PICK_TN, shelf), ticks, turns, *drift.rows]
    return replace(card, text=text, rows=rows)


def call_menus(choices: CallChoices, mode: Mode, called: Collection[int]) -> Card:
    target = choices.target
    tn = dotted(tn_label(target.value), "hidden" * target.hidden) if target else "no TN"
    players = [
        option(", ".join(names), user_id, picked=user_id in called)
        for user_id, names in choices.players.items()
    ]
    modes = (option(m.capitalize(), m, about, picked=m is mode) for m, about in _MODES.items())
    skills = (option(each, each, PRISM_OF[each]) for each in sorted(Skill))
    others = (option(each, each) for each in choices.others)
    rows = [
        menu("The whole party", players, Verb.PICK_CALLED, least=0, most=len(players)),
        menu("What is hidden", modes, Verb.PICK_CALL_MODE),
        menu("Call for a skill", skills, Verb.CALL_FOR, 0),
        menu("Call for a PRISM or attribute", others, Verb.CALL_FOR, 1),
        [button("Back", Verb.TN_CONTROLS, 0)],
    ]
    return Card(f"**Call** · {tn}\nPicking the test makes the call.", rows=rows, private=True)
