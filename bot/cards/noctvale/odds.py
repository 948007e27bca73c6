"""The chances of a check and of an attack."""

from collections.abc import Mapping
from fractions import Fraction

from bot.cards.card import Card, Chart, Section, embed
from bot.cards.noctvale.attack import parties, pool_words, remarks_of, to_hit_words, weapon_words
from bot.cards.noctvale.check import at_one
from bot.cards.text import dotted, escape, lines, percent, signed
from bot.models.noctvale.attack import Attack
from bot.models.noctvale.fighter import Fighter
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.battle.chances import AttackOdds, CheckOdds, Effects
from bot.rules.noctvale.combat import POOL_CAP
from bot.rules.noctvale.health import State


def check_odds_card(
    fighter: Fighter, attribute: Attribute, by_modifier: Mapping[int, CheckOdds], modifier: int
) -> Card:
    odds = by_modifier[modifier]
    value, chance = odds.value, odds.chance
    chart = _chart(
        "Chance to pass (%) at each modifier",
        [f"{shift:+}" for shift in by_modifier],
        [each.chance for each in by_modifier.values()],
        mark=list(by_modifier).index(modifier),
    )
    working = lines(
        dotted(
            f"{attribute.full_name} {value}", f"modifier {signed(modifier)}" if modifier else ""
        ),
        *_effects(odds.effects),
        f"Rerolling a failure: {percent(odds.with_reroll)}" if odds.with_reroll > chance else "",
        at_one(attribute, value),
    )
    text = f"{escape(fighter.name)} · {attribute.full_name}: {percent(chance)} ({chance}) to Pass"
    return Card(text, embed(working), private=True, charts=[chart])


def attack_odds_card(attack: Attack, odds: AttackOdds) -> Card:
    chances = list(odds.chances)
    heading = dotted(parties(attack), f"{weapon_words(attack)}:")
    verb = "Works" if attack.is_spell else "Fires"
    gate = f"{verb} {percent(odds.works, 2)} of the time" if attack.gate else ""
    stopped = f"Resisted {percent(odds.stopped, 2)} of the time" if odds.stopped else ""
    if not attack.pool:
        working = lines(*remarks_of(attack.attack_remarks), *_effects(odds.effects))
        return Card(
            lines(heading, gate + "; if it does:" * bool(stopped), stopped),
            embed(working),
            private=True,
        )
    what = "unblocked hits" if odds.defence else "hits"
    mean = sum(hits * chance for hits, chance in enumerate(chances))
    states = [
        f"{state} {percent(odds.by_state.get(state, Fraction()), 2)}"
        for state in State
        if odds.defence
        and state is not State.ACTIVE
        and (state in odds.by_state or state is not State.OUT)
    ]
    wounds = f"{float(odds.wounds):.4f} Wounds" if odds.defence and odds.wounds != mean else ""
    text = lines(
        heading,
        gate and f"{gate}; if it does:",
        dotted(f"mean {float(mean):.4f} {what}", wounds, *states),
    )
    cut = f"The deadliest way to cut the pool to {POOL_CAP}" if odds.pool != attack.pool else ""
    remarks = [to_hit_words(attack), *remarks_of(attack.attack_remarks), cut]
    sections: list[Section] = [(f"Attack: {pool_words(odds.pool)}", remarks)]
    if odds.defence:
        remarks = remarks_of(odds.remarks)
        sections.append((f"Defence: {pool_words(odds.defence)}", remarks))
    if effects := _effects(odds.effects):
        sections.append(("Effects", [*effects, stopped and f"{stopped}, which counts as no hits"]))
    table = [f"{hits}: {percent(chance, 2)}" for hits, chance in enumerate(chances) if chance]
    sections.append((what.capitalize(), table))
    chart = _chart(f"Chance (%) of so many {what}", [str(n) for n in range(len(chances))], chances)
    return Card(text, embed(sections=sections), private=True, charts=[chart])


def _effects(effects: Effects) -> list[str]:
    failures = ["a Mishap"] * effects.mishap + ["the blast after a failed roll"] * effects.strays
    groups = {"Counted": effects.counted, "Left out": effects.left_out + failures}
    return [f"{title}: {dotted(*names)}" for title, names in groups.items() if names]


def _chart(
    title: str, labels: list[str], chances: list[Fraction], mark: int | None = None
) -> Chart:
    values = [float(chance) * 100 for chance in chances]
    return Chart(title, labels, values, [f"{value:.0f}" for value in values], mark)
