"""The menus and buttons of a battle's card, drawn from what the engine offers."""

from collections.abc import Iterable
from zlib import crc32

from bot.cards.actions import (
    DANGER,
    MOST_OPTIONS,
    PRIMARY,
    SECONDARY,
    Component,
    Option,
    Row,
    Verb,
    button,
    menu,
    option,
    turning,
)
from bot.cards.noctvale.fighter import condition
from bot.cards.text import dotted
from bot.models.noctvale.battle import BattleView, Picks
from bot.rules.noctvale.battle import moves, offers
from bot.rules.noctvale.battle.offers import Offer
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.rows import FACTS, ROWS, USES, of_spell

_ROWS = _IN_A_ROW = 5
_ANY = {"least": 0, "most": MOST_OPTIONS}
_EXTRAS = {
    "throw": ("Throw it", "uses Ranged Combat"),
    "aim": ("Aim", "takes both actions: one more die, and criticals"),
    "cover": ("Target in cover", ""),
    "close": ("Target close behind cover", ""),
    "volley": ("Volley", "with no line of sight"),
    "gang-red": ("Gang Up: +1 red", ""),
    "gang-blue": ("Gang Up: +1 blue", ""),
}
_NAMED_EXTRAS = {"offhand": "Offhand: {}", "height": '{}"'}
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


def controls(view: BattleView, picks: Picks, asked: list[str]) -> list[Row]:
    """The facts that are `asked` come just above the menu that does the deed."""
    which = view.battle.id, view.battle.step
    if picks.asking == "escape":
        leave = button("Leave the field", Verb.ANSWER_ESCAPE, *which, 1, style=DANGER)
        return [[button("Stay", Verb.ANSWER_ESCAPE, *which, 0, style=PRIMARY), leave]]
    if picks.asking == "loot":
        alone = button("Loot alone", Verb.LOOT, *which, 0, style=PRIMARY)
        helped = button("With a friend inside: +1", Verb.LOOT, *which, 1)
        return [[alone, helped, button("Back", Verb.ASK_LOOT, *which, 0)]]
    offer = view.offer(picks.move) or view.offer("")
    buttons = _buttons(view, offer, picks)
    menus = _menus(view, offer, picks, [])
    room = min(_IN_A_ROW, _IN_A_ROW * (_ROWS - len(menus)) - len(buttons))
    if asked[room:]:
        menus = _menus(view, offer, picks, asked[room:])
    ticks = [_tick(view, each, each in picks.facts) for each in asked[:room]]
    spare = _IN_A_ROW * (_ROWS - len(menus) - bool(ticks))
    fits = len(ticks) + len(buttons) < _IN_A_ROW * (_ROWS - len(menus))
    if fits and view.offers and view.battle.with_effects and not view.own:
        buttons.append(button("Out of turn…", Verb.OUT_OF_TURN, *which))
    ticks, buttons = ticks + buttons[spare:], buttons[:spare]
    rest = (buttons[n : n + _IN_A_ROW] for n in range(0, len(buttons), _IN_A_ROW))
    return [row for row in (*menus[:-1], ticks, *menus[-1:], *rest) if row]


def _buttons(view: BattleView, offer: Offer | None, picks: Picks) -> Row:
    battle, which = view.battle, (view.battle.id, view.battle.step)
    offered, row = {each.move.kind for each in view.offers}, []
    if offer and (picks.targets or not offer.needs_target):
        if not offer.needs_height or picks.extras:
            row.append(button(_deed(offer), Verb.CAST_UNTARGETED, *which, style=PRIMARY))
    elif not picks.move and (target := view.repeats):
        row.append(button(f"Again: {target.name}", Verb.REPEAT_ATTACK, *which, style=PRIMARY))
    if sum(each.move.kind == "loot" for each in view.offers) == 1:  # so there is nothing to ask
        row.append(button("Loot", Verb.LOOT, *which, 0))
        offered.remove("loot")
    row += [
        button(label, verb, *which, *[1] * (verb is Verb.ASK_LOOT), style=style)
        for kind, (label, verb, style) in _BUTTONS.items()
        if kind in offered
    ]
    if "decline" in offered:
        label = "Nobody" if asks_who(view) else _DECLINES[battle.earned[0].what]
        row.append(button(label, Verb.DECLINE_CLEAVE, *which))
    if "activation" in offered:
        style = PRIMARY if view.may_go_automatic else SECONDARY
        row.append(button("Auto-defence on/off", Verb.AUTO_DEFENCE, *which, style=style))
    if battle.last_mover_id and not view.own:
        row.append(button("Take back", Verb.TAKE_BACK, *which))
    return row


def asks_who(view: BattleView) -> str:
    """The question, if the choice that waits is one for a whole side, and no fighter's own."""
    rules = (USES[each.key] for each in view.battle.earned[:1] if each.key in USES)
    return next((ROWS[rule.name].words.get("who", "") for rule in rules), "")


def _deed(offer: Offer) -> str:
    if isinstance(offer.move, moves.Use):
        return offer.move.key + ", no target named" * offer.chooses_target
    return "Cast" if isinstance(offer.move, moves.Cast) else "Attack"


def _tick(view: BattleView, fact: str, ticked: bool) -> Component:
    label = f"{'☑' if ticked else '☐'} {fact_name(fact)}"
    which = view.battle.id, view.battle.step, fact_code(fact), int(not ticked)
    return button(label, Verb.TICK_FACT, *which, style=PRIMARY if ticked else SECONDARY)


def fact_name(fact: str) -> str:
    return fact[0].upper() + fact[1:]


def fact_code(fact: str) -> int:
    """Its number on a button, which no new edition's list can shift."""
    return crc32(fact.encode())


def _menus(view: BattleView, offer: Offer | None, picks: Picks, facts: list[str]) -> list[Row]:
    kind = view.offers[0].move.kind if view.offers else ""
    if view.own:
        own = (_option(each, picked=each is view.aside) for each in view.own)
        rows = [_menu(view, picks, "Which fighter?", own, Verb.PICK_FIGHTER)]
        rows += _acting(view, offer, picks, facts) if view.aside else []
    elif kind == "activation":
        rows = _choosing(view, picks)
    elif offer and (question := asks_who(view)):
        listed = map(_option, offer.targets)
        rows = [_menu(view, picks, question, listed, Verb.PICK_TARGET, most=offer.most)]
    elif offer and kind == "cleave":
        rows = [_targets(view, offer, picks, "Cleave: a free attack on…")]
    else:
        rows = _acting(view, offer, picks, facts)
    return [row for row in rows if row]


def _menu(
    view: BattleView,
    picks: Picks,
    prompt: str,
    options: Iterable[Option],
    verb: Verb,
    **counts: int,
) -> Row:
    listed = turning(options, picks.page[1] if picks.page[0] == verb else 0)
    return menu(prompt, listed, verb, view.battle.id, view.battle.step, **counts)


def _choosing(view: BattleView, picks: Picks) -> list[Row]:
    game = view.game
    side = game.to_act() or 0
    ready = _menu(view, picks, "Activate a fighter…", map(_option, game.ready(side)), Verb.ACTIVATE)
    if not game.routing(side):
        return [ready]
    friends = (
        option(f.name, f.id, "+2" if f.has("Leader") else "+1", picked=f.id in picks.nearby)
        for f in game.on_field(view.battle.sides[side].fighter_ids)
        if not f.handler
    )
    prompt = "Morale: first, any friends nearby…"
    return [_menu(view, picks, prompt, friends, Verb.PICK_NEARBY, **_ANY), ready]


def _acting(view: BattleView, offer: Offer | None, picks: Picks, facts: list[str]) -> list[Row]:
    keyed = (_move_option(each, picked=each is offer) for each in view.offers if each.key)
    first = _menu(view, picks, "Weapon, spell or action…", keyed, Verb.PICK_MOVE)
    if offer is None:
        return [first]
    ticked, extras = offers.allowed(view.game, offer, picks.extras), []
    for key in offers.extras(view.game, offer, picks.extras):
        sort, _, which = key.partition(":")
        label, about = _EXTRAS.get(key) or (_NAMED_EXTRAS[sort].format(which), "")
        extras.append(option(label, key, about, picked=key in ticked))
    # Those that the card has no buttons left for.
    extras += (option(fact_name(f), f, FACTS[f], picked=f in picks.facts) for f in facts)
    prompt, counts = ("From what height?", {}) if offer.heights else ("Extras, if any…", _ANY)
    aims = "Targets…" if offer.several else "Target…"
    return [
        first,
        _menu(view, picks, prompt, extras, Verb.PICK_EDGES, **counts),
        _targets(view, offer, picks, aims) if offer.chooses_target else [],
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
            row = of_spell(spell.name)
            words = spell.name, dotted("spell", row.says if row else "")
        case moves.Hurl(attribute=attribute):
            words = f"Hurl, with {attribute.full_name}", ""
        case moves.Use(key=key):
            rule = USES[key]
            words = key, dotted(_COSTS[rule.cost], ROWS[rule.name].says)
        case _:
            words = "Help a friend", "who is Downed or Stunned"
    return option(words[0], offer.key, words[1], picked=picked)


def _targets(view: BattleView, offer: Offer, picks: Picks, prompt: str) -> Row:
    battle, me = view.battle, getattr(offer.move, "fighter_id", 0)
    own = battle.side_of(me) if me else view.game.to_act()
    marks: dict[int | None, str] = {own: " (friend)", None: " (neutral)"}
    listed = (
        _option(
            each,
            " (itself)" if each.id == me else marks.get(battle.side_of(each.id), ""),
            picked=each.id in picks.targets,
        )
        for each in offer.targets
    )
    most = offer.most if offer.several else 1
    return _menu(view, picks, prompt, listed, Verb.PICK_TARGET, most=most)


def _option(fighter: Fighter, suffix: str = "", *, picked: bool = False) -> Option:
    about = dotted(condition(fighter), fighter.weapon_in_hand.name)
    return option(fighter.name + suffix, fighter.id, about, picked=picked)
