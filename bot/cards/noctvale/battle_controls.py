"""The menus and buttons of a battle's card, drawn from what the engine offers."""

from bot.cards.actions import DANGER, PRIMARY, SECONDARY, Option, Row, Verb, button, menu, option
from bot.cards.noctvale.fighter import condition
from bot.cards.text import dotted
from bot.formats.names import MAX_CHOICES
from bot.models.noctvale.battle import BattleView, Picks
from bot.rules.noctvale.attack import MOST_TARGETS
from bot.rules.noctvale.battle import moves, offers
from bot.rules.noctvale.battle.offers import Offer
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.rows import ROWS, USES

_EXTRAS = {
    "throw": ("Throw it", "uses Ranged Combat"),
    "aim": ("Aim", "takes both actions: one more die, and criticals"),
    "cover": ("Target in cover", ""),
    "close": ("Target close behind cover", ""),
    "volley": ("Volley", "with no line of sight"),
    "gang-red": ("Gang Up: +1 red", ""),
    "gang-blue": ("Gang Up: +1 blue", ""),
}
_BUTTONS = {
    "recover": ("Recover", Verb.RECOVER, SECONDARY),
    "brace": ("Brace", Verb.BRACE, SECONDARY),
    "loot": ("Loot", Verb.ASK_LOOT, SECONDARY),
    "end of activation": ("End activation", Verb.END_ACTIVATION, PRIMARY),
    "escape": ("Escape", Verb.ESCAPE, DANGER),
    "pass": ("Pass", Verb.SPEND_OVERWATCH, SECONDARY),
    "next round": ("Next round", Verb.NEXT_ROUND, PRIMARY),
}
_COSTS = ("free", "", "both actions")
_DECLINES = {
    "cleave": "No Cleave",
    "reaction": "No reaction",
    "activation": "End activation",
    "use": "Not now",
}


def controls(view: BattleView, picks: Picks) -> list[Row]:
    battle, which = view.battle, (view.battle.id, view.battle.step)
    if picks.asking == "escape":
        leave = button("Leave the field", Verb.ANSWER_ESCAPE, *which, 1, style=DANGER)
        return [[button("Stay", Verb.ANSWER_ESCAPE, *which, 0, style=PRIMARY), leave]]
    if picks.asking == "loot":
        alone = button("Loot alone", Verb.LOOT, *which, 0, style=PRIMARY)
        helped = button("With a friend inside: +1", Verb.LOOT, *which, 1)
        return [[alone, helped, button("Back", Verb.ASK_LOOT, *which, 0)]]
    offered = {each.move.kind for each in view.offers}
    buttons = [
        button(label, verb, *which, *[1] * (verb is Verb.ASK_LOOT), style=style)
        for kind, (label, verb, style) in _BUTTONS.items()
        if kind in offered
    ]
    if "decline" in offered:
        buttons.append(button(_DECLINES[battle.earned[0].what], Verb.DECLINE_CLEAVE, *which))
    menus = []
    if "cleave" in offered:
        menus = [_targets(view, view.offers[0], "Cleave: a free attack on…")]
    elif "activation" in offered:
        menus = _choosing(view, picks)
        buttons.append(button("Auto-defence on/off", Verb.AUTO_DEFENCE, *which))
    elif offer := view.offer(picks.move) or view.offer(""):
        menus = _acting(view, offer, picks)
        go = offer.move.key if isinstance(offer.move, moves.Use) else "Cast"
        buttons[:0] = [] if offer.needs_target else [button(go, Verb.CAST_UNTARGETED, *which)]
    back = [button("Take back", Verb.TAKE_BACK, *which)] if battle.last_mover_id else []
    return [*menus, buttons + back] if len(buttons) < 5 else [*menus, buttons, back]


def _choosing(view: BattleView, picks: Picks) -> list[Row]:
    game, which = view.game, (view.battle.id, view.battle.step)
    side = game.to_act() or 0
    ready = menu("Activate a fighter…", map(_option, game.ready(side)), Verb.ACTIVATE, *which)
    if not game.routing(side):
        return [ready]
    friends = (
        option(f.name, f.id, "+2" if f.has("Leader") else "+1", picked=f.id in picks.nearby)
        for f in game.on_field(view.battle.sides[side].fighter_ids)
        if not f.handler
    )
    prompt = "Morale: first, any friends nearby…"
    return [menu(prompt, friends, Verb.PICK_NEARBY, *which, least=0, most=MAX_CHOICES), ready]


def _acting(view: BattleView, offer: Offer, picks: Picks) -> list[Row]:
    game, which = view.game, (view.battle.id, view.battle.step)
    keyed = (_move_option(each, picked=each is offer) for each in view.offers if each.key)
    ticked, extras = offers.allowed(game, offer, picks.extras), []
    for key in offers.extras(game, offer, picks.extras):
        label, about = _EXTRAS.get(key) or (f"Offhand: {key.partition(':')[2]}", "")
        extras.append(option(label, key, about, picked=key in ticked))
    return [
        menu("Weapon, spell or action…", keyed, Verb.PICK_MOVE, *which),
        menu("Extras, if any…", extras, Verb.PICK_EDGES, *which, least=0, most=MAX_CHOICES),
        _targets(view, offer, "Targets…" if offer.several else "Target…"),
    ]


def _move_option(offer: Offer, *, picked: bool) -> Option:
    match offer.move:
        case moves.Strike(order=order, weapon=weapon):
            words = (
                ("Mercy Kill", "a Downed or Stunned enemy")
                if order.mercy
                else (weapon.name, weapon.kind)
            )
        case moves.Cast(spell=spell):
            words = spell.name, "spell"
        case moves.Hurl(attribute=attribute):
            words = f"Hurl, with {attribute.full_name}", ""
        case moves.Use(key=key):
            rule = USES[key]
            words = key, dotted(_COSTS[rule.cost], ROWS[rule.name].says)
        case _:
            words = "Help a friend", "who is Downed or Stunned"
    return option(words[0], offer.key, words[1], picked=picked)


def _targets(view: BattleView, offer: Offer, prompt: str) -> Row:
    battle = view.battle
    marks: dict[int | None, str] = {None: " (neutral)", view.game.to_act(): " (friend)"}
    listed = (_option(each, marks.get(battle.side_of(each.id), "")) for each in offer.targets)
    most = MOST_TARGETS if offer.several else 1
    return menu(prompt, listed, Verb.PICK_TARGET, battle.id, battle.step, most=most)


def _option(fighter: Fighter, suffix: str = "") -> Option:
    about = dotted(condition(fighter), fighter.weapon_in_hand.name)
    return option(fighter.name + suffix, fighter.id, about)
