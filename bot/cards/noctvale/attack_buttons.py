"""What can be pressed on an attack's card, at each stage."""

from bot.cards.actions import DANGER, PRIMARY, SECONDARY, Row, Verb, button, menu, option
from bot.models.noctvale.attack import Attack
from bot.rules.noctvale.battle import moves, offers, stages
from bot.rules.noctvale.combat import POOL_CAP
from bot.rules.noctvale.rows import FACTS

_IN_A_ROW = 5


def attack_rows(attack: Attack) -> list[Row]:
    which, answers = (attack.id, attack.step), list(offers.answers(attack))
    can, reopened = {type(each) for each in answers}, attack.is_reopened
    rerolls = {each.defence for each in answers if isinstance(each, moves.Reroll)}
    again = "Cast again" if attack.is_spell else "Attack again"
    unrolled = attack.is_spell and not attack.blocking
    apply = "Resist" if unrolled and stages.resisted_with(attack) else "Apply"
    buttons = (
        (moves.Catch in can, "Who is caught?", Verb.ATTACK_CHOICE, PRIMARY),
        (moves.Defend in can, "Defend", Verb.DEFEND, PRIMARY),
        (moves.Defend in can, "Defend with…", Verb.OPEN_GUARD, SECONDARY),
        (moves.Apply in can, apply, Verb.APPLY_WOUNDS, PRIMARY if unrolled else DANGER),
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
    rows = [row] if len(row) <= _IN_A_ROW else [row[:3], row[3:]]
    verb = "Defend" if moves.Defend in can else apply if moves.Apply in can else ""
    return [*_asks(attack), *rows, *(_facts(attack, verb) if verb else ())]


def _asks(attack: Attack) -> list[Row]:
    """The attacker's come first, and alone. Number 0 lets them go."""
    which, theirs = (attack.id, attack.step), attack.waits_for_attacker
    labelled = (
        (f"{ask.key}: {ask.name}" if ask.name else ask.key, number)
        for number, ask in enumerate(attack.asks, 1)
        if ask.attackers is theirs
    )
    row = [button(label, Verb.INVOKE, *which, n, style=PRIMARY) for label, n in labelled]
    row = row[: _IN_A_ROW - theirs] + [button("Go on", Verb.INVOKE, *which, 0)] * theirs
    return [row] if row else []


def _facts(attack: Attack, verb: str) -> list[Row]:
    """One fact is one tap. The menu is for more than one."""
    which, facts = (attack.id, attack.step), list(enumerate(attack.defenders_facts))
    row = [button(f"{verb}: {fact}", Verb.DEFEND_GIVEN, *which, 1 << n) for n, fact in facts]
    if not (attack.questions and facts[1:]):
        return [row] if row else []
    options = [option(fact, 1 << n, FACTS.get(fact, "")) for n, fact in facts]
    prompt = f"{verb}, with several of these"
    return [row[:_IN_A_ROW], menu(prompt, options, Verb.DEFEND_GIVEN, *which, 0, most=len(facts))]
