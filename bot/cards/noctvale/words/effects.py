"""What feats, Traditions, spells and gear do in play. Each line ends with the effect's name."""

from typing import Any

from bot.cards.noctvale.words.battle import health_words
from bot.cards.text import dotted, plural, signed
from bot.rules.noctvale.attributes import PASS_MARK, Attribute
from bot.rules.noctvale.effects import Until
from bot.rules.noctvale.health import AFFLICTIONS
from bot.rules.noctvale.rows import ROWS, titled

_SUMS = {
    "red": "red",
    "blue": "blue",
    "aim": "die for Aim",
    "hit": "to hit",
    "roll": "to the roll",
    "value": "to the attribute",
}
_FLAGS = {
    "again": "Rolled again",
    "best": "An extra die, and the lowest dropped",
    "centre": "It centres on the caster",
    "handler": "Its handler's attribute",
    "lowest": "The lowest die rolled again",
    "no cover": "No cover",
    "no dodge": "No Dodge",
    "no red": "No red dice",
    "no roll": "No roll",
    "no shove": "No Shove",
    "pass": "Passes with no roll",
    "poison": "With Poison",
    "redirect": "A friend steps in front",
    "spared": "Stays up with 1 Wound",
    "stay": "Stays all battle",
    "stray": "It goes astray",
    "upgrade": "One miss becomes a hit",
    "void": "No effect",
}
_UNTIL = {
    Until.ACTION: "until its next action",
    Until.NEXT: "until its source next activates",
    Until.BATTLE: "",
    Until.AFTER: "",
    Until.ALWAYS: "for good",
}


def lasting(until: str, left: int) -> str:
    """How long a tag has to run."""
    noun = "round" if until == Until.ROUND else "activation"
    return _UNTIL.get(Until(until), f"for {plural(left, noun)}")


def tag_word(name: str, label: str, count: int = 1) -> str:
    return ROWS[name].words[label] + f" ×{count}" * (count > 1)


def _adds(name: str, what: str, amount: int) -> str:
    noun = _SUMS.get(what) or "Wound" + "s" * (abs(amount) > 1)
    return dotted(f"{signed(amount)} {noun}", name)


def _says(name: str, who: str, word: str) -> str:
    row = ROWS[name]
    if not word:
        return f"{name} ({who}): {row.says}"
    text = row.words[word]
    return dotted(f"{who} {text}" if text[0].islower() else text, name)


def _laid(
    name: str, label: str, who: str, until: str, left: int, count: int, begun: bool = False
) -> str:
    span = lasting(until, left)
    if begun:
        span = "for this activation" + f" and {left - 1} more" * (left > 1)
    return dotted(f"{who}: {tag_word(name, label, count)} {span}".strip(), name)


def _used(name: str, variant: str, who: str, targets: list[str]) -> str:
    whom = f"{who} → {', '.join(targets)}" if targets else who
    return dotted(whom, titled(name, variant))


def _working(attribute: str, value: int, bonus: int, **_: object) -> str:
    return f"{attribute} {value}" + f" {signed(bonus)}" * bool(bonus)


def _verdict(passed: bool, **_: object) -> str:
    return "Pass" if passed else "Fail"


def _resists(name: str, who: str, faces: list[int], passed: bool, **tested: Any) -> str:  # noqa: ANN401
    sum_ = f"🎲 {faces[-1]} + {_working(**tested)} vs {PASS_MARK}"
    return dotted(f"{who}: {sum_}, {_verdict(passed)}", name)


WORDS: dict[str, Any] = {
    "effect.adds": _adds,
    "effect.shifts": lambda name, attribute, amount: dotted(f"{signed(amount)} {attribute}", name),
    "effect.sets": lambda name, what: dotted(_FLAGS[what], name),
    "effect.says": _says,
    "effect.used": _used,
    "effect.laid": _laid,
    "effect.lifted": lambda name, label, who: dotted(f"{who}: {tag_word(name, label)} ends", name),
    "effect.spent": "{who}: {name} spent",
    "effect.health": lambda name, who, before, after: dotted(
        f"{who}: {health_words(before, after)}", name
    ),
    "effect.token": lambda name, who, tokens: dotted(
        f"{who}: {plural(tokens, 'Affliction token')}, {AFFLICTIONS[tokens - 1]}", name
    ),
    "effect.condition": lambda name, who, condition, on: dotted(
        f"{who} is {condition}" if on else f"{who} is no longer {condition}", name
    ),
    "effect.actions": "{who} has {left:action} · {name}",
    "effect.summoned": "{who} appears · {name}",
    "effect.no-room": "The side is full, so nothing appears · {name}",
    "effect.too-many": "Nothing appears until /retinue reset clears earlier summons · {name}",
    "summons.came": "{who} was summoned",
    "summons.dismissed": "Dismissed the summoned: {who}",
    "effect.left": "{who} leaves the field",
    "effect.scenario": lambda name: ROWS[name].says,
    "effect.purse": lambda who, crowns, total, robbed: (
        f"{who} {'takes a purse of' if robbed else 'finds'} {crowns} Crowns, and carries {total}"
    ),
    "effect.forest": 'The forest now covers {inches}" from the {edge} edge.',
    "roll.resist": _resists,
    "roll.effect": "{who}: 🎲 {die} gives {total} · {name}",
    "roll.dropped": "{who} drops a {faces}",
    "roll.replaced": "{who} had rolled {faces}",
    "roll.fall": '{who} falls {height}": 🎲 {faces}, {hits:hit}',
}

THROWS: dict[str, Any] = {
    "roll.resist": (
        lambda name, attribute, **_: f"{Attribute(attribute).full_name} check, {name}",
        _working,
        _verdict,
    ),
    "roll.effect": ("{name}", "{die}", "{total}"),
    "roll.forest": ("The forest", "", "from the {edge}"),
    "roll.dropped": ("An extra die", "", "dropped"),
    "roll.replaced": ("A first roll", "", "rolled again"),
    "roll.fall": ("Falling", '{height}"', "{hits:hit}"),
}
