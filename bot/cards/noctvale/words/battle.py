"""Battles, attacks and checks."""

from typing import Any

from bot.cards.text import dotted, plural
from bot.rules.noctvale.attributes import PASS_MARK, Attribute
from bot.rules.noctvale.combat import POOL_CAP
from bot.rules.noctvale.defence import CLOSE_COVER
from bot.rules.noctvale.health import State

ANNOUNCED = {
    *("roll.recover", "roll.help", "roll.loot", "action.braced", "action.hurled"),
    *("battle.passed", "battle.escaped", "battle.activation-ended"),
}
"""Those that answer a move with a message of their own."""

_MODIFIER = "{source} ({attribute} {amount:+})"


def health_words(before: int | str, after: int | str) -> str:
    """From Wounds or a state: `3 → 2`, `2 → Downed` or `Downed → Active with 1 W`."""
    if before == after:
        return f"stays {before}"
    if after == State.ACTIVE:  # with no Wounds left, by Iron Discipline
        return f"{before} → 0, still Active"
    risen = isinstance(after, int) and isinstance(before, str)
    return f"{before} → Active with {after} W" if risen else f"{before} → {after}"


def _bled(before: int | str, after: int | str) -> str:
    return " → ".join(f"{each} W" if isinstance(each, int) else each for each in (before, after))


def _verdict(passed: bool, **_: object) -> str:
    return "Pass" if passed else "Fail"


def _added(red: int, blue: int, reason: str) -> str:
    dice = ", ".join(f"{n:+} {colour}" for n, colour in ((red, "red"), (blue, "blue")) if n)
    return f"Added: {dice}" + f" ({reason})" * bool(reason)


def _morale(who: str, faces: list[int], will: int, bonus: int, passed: bool, broken: bool) -> str:
    outcome = ("rallies" if broken else "holds") if passed else "is Broken, and only flees"
    working = f"🎲 {faces[0]} + Will {will}" + f" + {bonus}" * bool(bonus)
    return f"Morale: {working} vs {PASS_MARK}, {_verdict(passed)}. {who} {outcome}."


def _bleeding(who: str, faces: list[int], will: int, passed: bool, before: int, after: int) -> str:
    outcome = "stops Bleeding" if passed else f"bleeds, {_bled(before, after)}"
    return f"{who} {outcome} (Will {faces[0]} + {will}: {_verdict(passed)})."


def _rising(label: str) -> Any:  # noqa: ANN401
    def words(who: str, faces: list[int], before: str, after: str, action: bool = False) -> str:
        return dotted(
            who, f"{label} 🎲 {faces[0]}: {health_words(before, after)}", "and one action" * action
        )

    return words


def _found(crowns: int, relics: int, items: list[str], trap: bool, **_: object) -> str:
    amounts = (plural(n, noun) for n, noun in ((relics, "Relic"), (crowns, "Crown")) if n)
    return "A trap!" if trap else ", ".join([*amounts, *items]) or "Nothing"


def _loot(who: str, faces: list[int], helped: bool, **_: object) -> str:
    return dotted(who, f"Loot: 🎲 {faces[0]} + {faces[1]}" + " + 1 for a friend" * helped)


def _hurled(who: str, target: str, rolls: list[str], won: bool) -> str:
    contest = " vs ".join(rolls) or "Stunned, so no roll"
    return dotted(f"{who} → {target}", f"Hurl: {contest}", "hurled" if won else "holds firm")


def _struck(who: str, name: str, works: bool, outcomes: list[str], more: int) -> str:
    came = ", ".join(outcomes) + f" and {more} more" * bool(more)
    return dotted(who, name, came or ("done" if works else "fails"))


def _outcome(who: str, before: int | str, after: int | str) -> str:
    return f"no Wound for {who}" if before == after else f"{who}: {health_words(before, after)}"


def _condition(who: str, condition: str, before: int, after: int) -> str:
    return f"{who} is {condition}" + f": {_bled(before, after)}" * (before != after)


def _spares(dodge: bool, shove: bool) -> str:
    return "Dodge and Shove" if shove else "Dodge, but no Shove" if dodge else "No Dodge or Shove"


def _name(attribute: str) -> str:
    return Attribute(attribute).full_name


WORDS: dict[str, Any] = {
    "attack.offhand": "Offhand: {name}",
    "attack.aim": "Aim: one more die, and criticals",
    "attack.gang-up": "Gang Up: +1 {colour}",
    "attack.cast": lambda domain, attribute, value: (
        f"{domain} is cast with {_name(attribute)} {value}"
    ),
    "attack.focus": lambda attribute: f"Spell focus: {_name(attribute)} in place of Skill",
    "attack.to-cast": "Added: {amount:+} to cast",
    "attack.to-hit": "Added: {amount:+} {attribute}",
    "attack.cut": f"Cut to {POOL_CAP} dice from {{red}} red + {{blue}} blue",
    "attack.criticals": "Criticals: {sources}",
    "critical.advantage": "{mine} beats {theirs}",
    "critical.firearm": "a firearm",
    "critical.claimed": "claimed by the attacker",
    "dice.added": _added,
    "dice.rerolled": "Rerolled {count}: {reason}",
    "defence.gear": "{name}",
    "defence.pierced": "Piercing: no armor or shield",
    "defence.sundered": "Sunder: no shield or Parry",
    "defence.cover": lambda blue: (
        f"{'Close cover' if blue == CLOSE_COVER else 'Cover'}: +{blue} blue"
    ),
    "defence.volley": "Volley: +{blue} blue",
    "defence.braced": "Brace: +1 red",
    "defence.stunned": "Stunned: red dice only",
    "defence.forced": "⚠️ Defense is at 1, but a defence is forced",
    "defence.parried": "Parry rerolled a blue die",
    "defence.parries": "Parry",
    "defence.spares": _spares,
    "defence.automatic": lambda on: f"Turned automatic defence {'on' if on else 'off'}",
    "attack.wounded": "{who} took {wounds:Wound}",
    "attack.applied": lambda who, before, after: f"{who}: {health_words(before, after)}",
    "attack.reopened": "{who}: an attack was reopened",
    "attack.corrected": "{who}: a reopened attack was settled",
    "action.braced": "{who} is Braced: +1 red die in defence, until they next activate",
    "action.hurled": _hurled,
    "roll.hurl": "🎲 {faces} + {attribute} {value}",
    "roll.recover": _rising("Recover"),
    "roll.help": _rising("Help"),
    "roll.loot": _loot,
    "roll.morale": _morale,
    "roll.bleeding": _bleeding,
    "roll.off": "{retinue} won the roll-off, {high} to {low}.",
    "battle.struck": _struck,
    "battle.reached": "on {who}",
    "battle.resisted": "{who} resists",
    "battle.voided": "{who}: {why}",
    "battle.outcome": _outcome,
    "battle.began": "Made fit for a battle",
    "battle.modifier-ended": f"{{who}} takes the field fit, without {_MODIFIER}.",
    "battle.joined": "{who} joined the battle.",
    "battle.passed": "{retinue} spends a Pass token.",
    "battle.activation-ended": "{who}'s activation ends.",
    "battle.escaped": "{who} escapes.",
    "battle.round-ended": "Round {round} ended",
    "battle.taken-back": "Taken back: the last {move}.",
    "battle.ended": "Ended a battle: {ending}",
    "attribute.set": "{who}: {attribute} {old} → {new}",
    "modifier.added": f"{{who}}: {_MODIFIER}",
    "modifier.gained": f"{{who}} gains {_MODIFIER}",
    "modifier.removed": f"{{who}} lost {_MODIFIER}",
    "affliction.set": "{who}: Affliction {tokens}",
    "fighter.healed": "{who} was healed to {wounds} W",
    "condition.began": _condition,
    "condition.had": "{who} is already {condition}",
    "condition.ended": "{who} is no longer {condition}",
}

THROWS: dict[str, Any] = {
    "roll.check": (
        lambda attribute, again, **_: f"{_name(attribute)} check" + ", rerolled" * again,
        lambda attribute, value, bonus, **_: f"{attribute} {value}" + f" {bonus:+}" * bool(bonus),
        _verdict,
    ),
    "roll.gate": (
        lambda name, spell, **_: f"{name}, {'casting' if spell else 'primer'}",
        "{bonus:+} vs {needed}",
        "{passage}",
    ),
    "roll.attack": ("{name}", "{red} red + {blue} blue, each {bonus:+}", "{hits} hit"),
    "roll.defence": (
        "Defence",
        lambda red, blue, parried, **_: f"{red} red + {blue} blue" + ", then Parry" * parried,
        "{passed} blocked",
    ),
    "roll.added": (lambda name, **_: f"{name or 'Defence'}, added", "{reason}", "{passed} passed"),
    "roll.again": (
        lambda name, **_: f"{name or 'Defence'}, rerolled",
        "{reason}",
        lambda passed, faces, **_: f"{passed} of {len(faces)} pass",
    ),
    "roll.hurl": ("Hurl", "{attribute} {value}", lambda faces, value, **_: str(faces[0] + value)),
    "roll.recover": ("Recover", "", lambda before, after, **_: health_words(before, after)),
    "roll.help": ("Help", "", lambda before, after, **_: health_words(before, after)),
    "roll.loot": ("Loot", lambda helped, **_: "+1 for a friend" * helped, _found),
    "roll.morale": ("Morale", "Wi {will} {bonus:+}", _verdict),
    "roll.bleeding": ("Will check, Bleeding", "Wi {will}", _verdict),
    "roll.off": ("Roll-off", "", "{retinue} won, {high} to {low}"),
}
