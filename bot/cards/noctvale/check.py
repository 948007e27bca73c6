"""The card of one attribute check."""

from bot.cards.actions import Verb, button
from bot.cards.card import Card, Colour, embed
from bot.cards.events import told
from bot.cards.text import Sign, dotted, escape, lines, percent, quoted, signed, verdict
from bot.models.noctvale.check import Check
from bot.rules.noctvale.attributes import PASS_MARK, SIDES, Attribute, check_chance

_PASS, _FAIL = verdict(Sign.GOOD, "Pass"), verdict(Sign.BAD, "Fail")


def at_one(attribute: Attribute, value: int) -> str:
    if value > 1 or attribute is Attribute.WOUNDS:
        return ""
    return f"⚠️ {attribute.full_name} is at 1: this may be rolled only if it is forced."


def check_card(check: Check) -> Card:
    die, name = check.die, check.attribute.full_name
    effects = [escape(told(each)) for each in check.effects]
    if die is None:
        return Card(lines(dotted(escape(check.name), name, _PASS), *effects))
    total = die.face + die.bonus
    natural = f"natural {die.face}" if die.passed != (total >= PASS_MARK) else ""
    text = dotted(
        escape(check.name),
        f"{name}: {total} vs {PASS_MARK}",
        _PASS if die.passed else _FAIL,
        natural,
        "rerolled" if die.first else "",
    )
    modifier = f", modifier {signed(check.modifier)}" if check.modifier else ""
    working = lines(
        quoted(check.note),
        f"🎲 **{die.face}** · {name} {check.value}{modifier} = **{total}**",
        *effects,
        f"Rerolled from a {die.first}; the second result stands." if die.first else "",
        {1: "A 1 always fails.", SIDES: "A 6 always passes."}.get(die.face, ""),
        f"Chance {percent(check_chance(die.bonus))}",
        at_one(check.attribute, check.value),
    )
    stones = [button("Rune-stones", Verb.SPEND_ON_CHECK, check.id)] * check.offers_stones
    rows = [] if die.first else [[*stones, button("Reroll", Verb.REROLL_CHECK, check.id)]]
    return Card(text, embed(working, colour=Colour.GOOD if die.passed else Colour.BAD), rows)
