"""Each weapon, armor, shield and spell of the edition, for `/rules`."""

from bot.cards.text import dotted, lines, signed
from bot.rules.noctvale.edition import BOOK
from bot.rules.noctvale.gear import (
    ARMOR_DICE,
    RENAMED,
    SHIELD_DEFENSE,
    SPELLS,
    WEAPONS,
    Armor,
    Keyword,
    Kind,
    Shield,
    Spell,
    Strike,
    Weapon,
)


def _dice(might: Strike, skill: Strike) -> str:
    return f"Might {might} / Skill {skill}"


def _weapon(weapon: Weapon) -> str:
    row = BOOK["weapons"][weapon.name]
    kind = "Melee, no type" if weapon.kind is Kind.MELEE else weapon.kind.capitalize()
    return lines(
        dotted(
            _dice(weapon.might, weapon.skill), f"primer {weapon.primer}" if weapon.primer else ""
        ),
        dotted(kind, "one hand" if row["hands"] == 1 else "two hands", f"{row['cost']} Crowns"),
        f"Range: {row['range']}" if "range" in row else "",
        ", ".join(word for word in weapon.keywords if word is not Keyword.ONE_HAND),
    )


def _spell(spell: Spell) -> str:
    assert spell.domain
    casting = f"2d6 + {spell.domain.attribute.full_name} against {spell.difficulty}"
    return lines(
        dotted(f"{spell.domain} spell", casting),
        f"Range: {spell.range}",
        dotted(_dice(*spell.profile), f"hits with {spell.hits_with.full_name}")
        if spell.profile
        else "",
        "One Strike Pool can hit several fighters." if spell.several else "",
    )


def _armor(armor: Armor) -> str:
    dice = zip(ARMOR_DICE[armor], ("red", "blue"), strict=True)
    words = ", ".join(f"{signed(n)} {colour}" for n, colour in dice if n)
    return dotted(f"{armor}: {words}", f"{BOOK['armor'][armor]['cost']} Crowns")


def _shield(shield: Shield) -> str:
    dice = zip(SHIELD_DEFENSE[shield], ("red", "blue"), strict=True)
    words = ", ".join(f"{colour} {' '.join(map(signed, each))}" for each, colour in dice if each)
    return dotted(f"{shield}: {words}", f"{BOOK['shields'][shield]['cost']} Crowns")


def _names(name: str) -> str:
    return ", ".join([name, *(old for old, new in RENAMED.items() if new == name)])


TERMS = {
    ", ".join(["Armor", "Armour", *Armor]): lines(
        "Armor adds dice to the defence pool.", *map(_armor, Armor)
    ),
    ", ".join([Shield.SHIELD, *Shield]): lines(
        "A shield changes Defense, on one die for each number.", *map(_shield, Shield)
    ),
    **{_names(weapon.name): _weapon(weapon) for weapon in WEAPONS},
    **{_names(spell.name): _spell(spell) for spell in SPELLS},
}
