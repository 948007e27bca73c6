"""The forms that an attack can open."""

from collections.abc import Mapping

from bot.cards.actions import Option, Verb, encode, option
from bot.cards.card import Form, Input
from bot.formats.names import MAX_CHOICES
from bot.models import limits
from bot.models.noctvale.attack import Attack, MissingNumbers
from bot.models.noctvale.fighter import Fighter
from bot.models.record import NOBODY
from bot.rules.noctvale.attack import MOST_TARGETS
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.effects import Condition, Lasts
from bot.rules.noctvale.gear import Domain
from bot.rules.noctvale.rows import FACTS


def reroll_form(attack: Attack, verb: Verb) -> Form:
    """Offers the dice of one side that have not been rerolled, failures first."""
    handful = attack.dice if verb is Verb.REROLL_ATTACK else attack.defence
    assert handful
    fresh = [(index, die) for index, die in enumerate(handful.all) if not die.first]
    choices = [
        option(
            f"{'Red' if index < len(handful.red) else 'Blue'} {die.face}",
            index,
            "passed" if die.passed else "failed",
        )
        for index, die in sorted(fresh, key=lambda pair: pair[1].passed)[:MAX_CHOICES]
    ]
    cut = f" (the first {MAX_CHOICES} of {len(fresh)})" if len(fresh) > MAX_CHOICES else ""
    inputs = [
        Input("dice", f"Which dice{cut}", limit=MAX_CHOICES, required=True, choices=choices),
        Input("rule", "The rule that allows it", limit=limits.NAME, required=True),
    ]
    return Form("Reroll", encode(verb, attack.id, attack.step), inputs)


def guard_form(attack: Attack, target: Fighter) -> Form:
    stances = [] if attack.defence else [option("Brace: +1 red", "brace")]
    if attack.ranged and not attack.cover:
        stances.append(option("Cover: +1 blue", "cover"))
    if attack.ranged and not attack.close_cover:
        stances.append(option("Close behind cover: +2 blue", "close"))
    stances += [option(FACTS.get(each, each), each) for each in attack.questions]
    inputs = [Input("stance", "Stance", limit=len(stances), choices=stances)] if stances else []
    inputs += _more_dice(attack.defence is not None)
    weapons = [option(name, name) for name in dict.fromkeys(w.name for w in target.weapons)]
    if len(weapons) > 1 and not (attack.defence or attack.ranged or target.last_weapon):
        inputs.append(Input("weapon", "Weapon in hand", limit=1, choices=weapons))
    return Form(
        f"Defend: {attack.target}", encode(Verb.DEFEND_WITH, attack.id, attack.step), inputs
    )


def added_dice_form(attack: Attack) -> Form:
    action = encode(Verb.ADD_ATTACK_DICE, attack.id, attack.step)
    return Form(f"Attack: {attack.attacker}", action, _more_dice(rolled=True))


def _more_dice(rolled: bool) -> list[Input]:
    hint = "0; -1 sets one aside" if rolled else "0"
    return [
        Input("red", "More red dice", hint=hint, limit=3),
        Input("blue", "More blue dice", hint=hint, limit=3),
        Input("reason", "Where they come from", limit=limits.NAME),
    ]


def spell_form(missing: MissingNumbers) -> Form:
    domains = [option(each, each, picked=each is missing.spell.domain) for each in Domain]
    inputs = [
        Input("domain", "Domain", limit=1, required=True, choices=domains),
        Input("difficulty", "Difficulty", limit=2, required=True),
        Input("might", "Might dice, if it attacks", hint="+1, 4 or -", limit=4),
        Input("skill", "Skill dice, if it attacks", hint="+1, 4 or -", limit=4),
    ]
    modifier = missing.modifier + limits.MODIFIER_SIZE  # a custom id holds no negative number
    action = encode(
        Verb.COMPLETE_SPELL, missing.fighter_id, missing.index, missing.target_id, modifier
    )
    return Form(missing.spell.name, action, inputs)


def cleave_form(attack: Attack, others: Mapping[str, Fighter]) -> Form:
    whom = Input("targets", "A free attack on", limit=1, required=True, choices=_listed(others))
    return Form("Cleave", encode(Verb.CLEAVE, attack.id, attack.step), [whom])


def caught_form(attack: Attack, present: Mapping[str, Fighter]) -> Form:
    choices = [option("Nobody else", NOBODY), *_listed(present)][:MAX_CHOICES]
    label, most = "Under the template", MOST_TARGETS
    if attack.clustered:
        label = "The one other, or all those in the cluster"
    elif not (attack.several or attack.strays):
        label, most = "Who is hit", 1
    who = Input("targets", label, limit=most, required=True, choices=choices)
    return Form("Who is caught?", encode(Verb.ATTACK_CHOICE, attack.id, attack.step), [who])


def effect_form(attack: Attack) -> Form:
    attributes = [option(each.full_name, each) for each in Attribute]
    conditions = [option(each, each) for each in Condition]
    spans = [option(f"The {each}", each) for each in (Lasts.BATTLE, Lasts.ROUND)]
    inputs = [
        Input("check", "A check; passing it avoids the rest", limit=1, choices=attributes),
        Input("condition", "A condition", limit=1, choices=conditions),
        Input("attribute", "A modifier to", limit=1, choices=attributes),
        Input("amount", "Of how much", hint="-1", limit=3),
        Input("lasts", "Which lasts for", limit=1, choices=spans),
    ]
    title = f"{attack.weapon}: {attack.target or attack.attacker}"
    return Form(title, encode(Verb.SAVE_SPELL_EFFECT, attack.id, attack.step), inputs)


def _listed(fighters: Mapping[str, Fighter]) -> list[Option]:
    return [option(name, f.id, str(f.health)) for name, f in fighters.items()][:MAX_CHOICES]
