"""The menus and buttons of a battle's card."""

from bot.cards.actions import DANGER, PRIMARY, Option, Row, Verb, button, menu, option
from bot.cards.noctvale.fighter import condition
from bot.cards.text import dotted
from bot.formats.names import MAX_CHOICES
from bot.models.noctvale.attack import MOST_TARGETS
from bot.models.noctvale.battle import Activation, BattleView
from bot.models.noctvale.fighter import Fighter
from bot.rules.noctvale.effects import Condition
from bot.rules.noctvale.health import State


def controls(view: BattleView) -> list[Row]:
    which, now = (view.battle.id, view.battle.step), view.battle.activation
    if view.active and now:
        return _activation(view, view.active, now)
    if view.to_act is None:
        return [[button("Next round", Verb.NEXT_ROUND, *which, style=PRIMARY)]]
    ready = (_option(each) for each in view.ready[view.to_act])
    passing = [button("Pass", Verb.SPEND_OVERWATCH, *which)] if view.may_pass else []
    return [
        _nearby(view, view.to_act) if view.routing[view.to_act] else [],
        menu("Activate a fighter…", ready, Verb.ACTIVATE, *which),
        [*passing, button("Auto-defence on/off", Verb.AUTO_DEFENCE, *which)],
    ]


def loot_controls(view: BattleView) -> list[Row]:
    which = view.battle.id, view.battle.step
    return [
        [
            button("Loot alone", Verb.LOOT, *which, 0, style=PRIMARY),
            button("With a friend inside: +1", Verb.LOOT, *which, 1),
            button("Back", Verb.ASK_LOOT, *which, 0),
        ]
    ]


def _nearby(view: BattleView, side: int) -> Row:
    battle = view.battle
    friends = (
        option(f.name, f.id, "+2" if f.has("Leader") else "+1", picked=f.id in battle.nearby)
        for f in view.rosters[side]
        if not (f.state is State.OUT or f.handler or f.id in battle.escaped)
    )
    prompt = "Morale: first, any friends nearby…"
    return menu(
        prompt, friends, Verb.PICK_NEARBY, battle.id, battle.step, least=0, most=MAX_CHOICES
    )


def _activation(view: BattleView, fighter: Fighter, now: Activation) -> list[Row]:
    which = (view.battle.id, view.battle.step)
    if now.escaping:
        leave = button("Leave the field", Verb.ANSWER_ESCAPE, *which, 1, style=DANGER)
        return [[button("Stay", Verb.ANSWER_ESCAPE, *which, 0, style=PRIMARY), leave]]
    moves = (option(m.label, m.key, m.about, picked=m.key == now.move) for m in view.moves)
    edges = (option(e.label, e.key, e.about, picked=e.key in now.edges) for e in view.edges)
    targets = (_option(each, _allegiance(view, each)) for each in view.targets)
    prompt, most = ("Targets…", MOST_TARGETS) if view.several else ("Target…", 1)
    offered = [
        ("Recover", Verb.RECOVER, fighter.state is State.DOWNED and not now.recovered),
        ("Cast", Verb.CAST_UNTARGETED, view.moves and now.move.startswith("spell:")),
        ("Brace", Verb.BRACE, view.moves and Condition.BRACED not in fighter.conditions),
    ]
    buttons = [button(label, verb, *which) for label, verb, able in offered if able]
    if view.moves and not fighter.handler:
        buttons.append(button("Loot", Verb.ASK_LOOT, *which, 1))
    buttons.append(button("End activation", Verb.END_ACTIVATION, *which, style=PRIMARY))
    if fighter.state is State.ACTIVE:  # last and red, as it is for good
        buttons.append(button("Escape", Verb.ESCAPE, *which, style=DANGER))
    return [
        menu("Weapon, spell or action…", moves, Verb.PICK_MOVE, *which),
        menu("Extras, if any…", edges, Verb.PICK_EDGES, *which, least=0, most=MAX_CHOICES),
        menu(prompt, targets, Verb.PICK_TARGET, *which, most=most),
        buttons,
    ]


def _allegiance(view: BattleView, fighter: Fighter) -> str:
    if fighter.id in view.battle.neutral_ids:
        return " (neutral)"
    return " (friend)" if view.battle.side_of(fighter.id) == view.battle.turn else ""


def _option(fighter: Fighter, suffix: str = "") -> Option:
    about = dotted(condition(fighter), fighter.weapon_in_hand.name)
    return option(fighter.name + suffix, fighter.id, about)
