"""What can be pressed on an attack's card, at each stage."""

from bot.cards.actions import DANGER, PRIMARY, SECONDARY, Row, Verb, button, menu, option
from bot.models.noctvale.attack import Attack
from bot.rules.noctvale.battle import moves, offers
from bot.rules.noctvale.combat import POOL_CAP

_IN_A_ROW = 5


def attack_rows(attack: Attack) -> list[Row]:
    which, answers = (attack.id, attack.step), list(offers.answers(attack))
    can, reopened = {type(each) for each in answers}, attack.is_reopened
    rerolls = {each.defence for each in answers if isinstance(each, moves.Reroll)}
    again = "Cast again" if attack.is_spell else "Attack again"
    buttons = (
        (moves.Catch in can, "Who is caught?", Verb.ATTACK_CHOICE, PRIMARY),
        (moves.Defend in can, "Defend", Verb.DEFEND, PRIMARY),
        (moves.Defend in can, "Defend with…", Verb.OPEN_GUARD, SECONDARY),
        (moves.Apply in can, "Apply", Verb.APPLY_WOUNDS, PRIMARY if attack.heals else DANGER),
        (reopened, "Add dice…", Verb.OPEN_GUARD, SECONDARY),
        (True in rerolls, "Reroll defence", Verb.OPEN_DEFENCE_REROLL, SECONDARY),
        (moves.AddDice in can, "More attack dice…", Verb.ADD_ATTACK_DICE, SECONDARY),
        (False in rerolls, "Reroll attack", Verb.OPEN_ATTACK_REROLL, SECONDARY),
        (moves.Again in can, again, Verb.ATTACK_AGAIN, PRIMARY),
        (moves.Cleave in can, "Cleave", Verb.CLEAVE, PRIMARY),
        (attack.offers_effect, "Effect…", Verb.SPELL_EFFECT, SECONDARY),
        (moves.Reopen in can, "Reopen", Verb.REOPEN_ATTACK, SECONDARY),
        (reopened and attack.target_battle_id, "Keep first result", Verb.KEEP_RESULT, SECONDARY),
        (moves.Drop in can, "Drop", Verb.DROP_ATTACK, SECONDARY),
    )
    row = [button(label, verb, *which, style=style) for due, label, verb, style in buttons if due]
    if attack.pool and moves.Split in can:
        splits = (option(f"{p.red} red + {p.blue} blue", p.red) for p in attack.pool.splits)
        return [menu(f"Which {POOL_CAP} dice?", splits, Verb.SPLIT_POOL, *which), row]
    return [row] if len(row) <= _IN_A_ROW else [row[:3], row[3:]]
