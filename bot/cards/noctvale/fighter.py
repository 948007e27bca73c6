"""A fighter's sheet."""

from collections import Counter
from collections.abc import Iterable, Sequence

from bot.cards.actions import Verb, button, option, page_buttons
from bot.cards.card import Card, Form, Input, Section, paged_embed
from bot.cards.noctvale import fighter_effects
from bot.cards.text import dotted, escape, lines, pips, plural, signed, table
from bot.formats.noctvale.words import write_strike
from bot.models import limits
from bot.models.noctvale.fighter import Fighter
from bot.rules.noctvale import fighter as rules
from bot.rules.noctvale import profiles, ties
from bot.rules.noctvale.attributes import MODIFIER_CAP, PEOPLES, Attribute
from bot.rules.noctvale.career import Advance, Injury
from bot.rules.noctvale.effects import Effect, Lasts
from bot.rules.noctvale.gear import EDITION, WEAPONS, Spell, Strike, Weapon
from bot.rules.noctvale.health import AFFLICTIONS, State

_LASTS = {Lasts.ROUND: "this round", Lasts.BATTLE: "this battle", Lasts.ALWAYS: "always"}


def condition(fighter: rules.Fighter, *, on_roster: bool = False) -> str:
    return dotted(*health_parts(fighter, on_roster=on_roster))


def health_parts(fighter: rules.Fighter, *, on_roster: bool) -> list[str]:
    if fighter.state is State.ACTIVE:
        left, full = fighter.health.wounds, fighter.value(Attribute.WOUNDS)
        health = pips(left, full) if on_roster else f"W {left}/{full}"
        health += "" if left else ", still Active"
    else:
        health = fighter.state.value
    return [health, *AFFLICTIONS[: fighter.tokens][-1:], *fighter.conditions]


def profile(might: Strike, skill: Strike) -> str:
    return f"{write_strike(might)} Mt / {write_strike(skill)} Sk"


def weapon_words(weapon: Weapon) -> str:
    primer = f"primer {weapon.primer}" if weapon.primer else ""
    focus = f"focuses {weapon.focus.full_name}" if weapon.focus else ""
    return dotted(profile(weapon.might, weapon.skill), weapon.kind, primer, *weapon.keywords, focus)


def spell_words(spell: Spell) -> str:
    return dotted(
        spell.domain or "",
        f"difficulty {spell.difficulty}" if spell.difficulty else "numbers not yet given",
        escape(spell.range),
        f"{profile(*spell.profile)} with {spell.hits_with}" if spell.profile else "",
        "several targets" * spell.several,
    )


def counted(names: Iterable[str]) -> str:
    """`Dagger ×2, Shield`."""
    return escape(", ".join(name + f" ×{n}" * (n > 1) for name, n in Counter(names).items()))


def held(amount: int, unit: str) -> str:
    """`3 Crowns`, or for a debt `owes 3 Crowns`."""
    told = f"{abs(amount)} XP" if unit == "XP" else plural(abs(amount), unit)
    return "owes " * (amount < 0) + told


def absence(fighter: Fighter) -> str:
    """Why it sits out, if it does."""
    battles = "battle" if fighter.misses == 1 else plural(fighter.misses, "battle")
    return dotted(
        fighter.captor and f"Captive of {escape(fighter.captor)}",
        f"Misses the next {battles}" * bool(fighter.misses),
    )


def mark_words(mark: Injury | Advance) -> str:
    return escape(str(mark).replace(" -1", " −1"))


def fighter_card(fighter: Fighter, news: str = "", page: int = 0) -> Card:
    about = lines(
        dotted(
            escape(fighter.role),
            fighter.ancestry,
            fighter.domain or "",
            escape(fighter.retinue),
            f"{fighter.cost}c" if fighter.cost else "",
            held(fighter.xp, "XP") if fighter.xp or fighter.advances else "",
        ),
        dotted(*map(escape, fighter.keywords)),
        fighter.handler and f"Follows {escape(fighter.handler)}",
        absence(fighter),
    )
    outdated = _outdated(fighter)
    sections: list[Section] = [
        ("Attributes", _attributes(fighter)),
        (
            "Weapons",
            [*(_armed(fighter, w) for w in fighter.armed), *fighter_effects.untied(fighter)],
        ),
        ("Protection", [dotted(fighter.worn or "", fighter.shield or "")]),
        ("Spells", [_line(s) + " ⚠️" * (profiles.current(s) != s) for s in fighter.spells]),
        ("Feats", [counted(fighter.feats)]),
        ("Equipment", [counted(fighter.equipment)]),
        ("Injuries", [dotted(mark_words(i), "Doom" * i.doom) for i in fighter.injuries]),
        ("Advances", [dotted(mark_words(a), f"{a.price} XP") for a in fighter.advances]),
        ("Modifiers", [*map(effect_line, fighter.effects), *fighter_effects.shift_lines(fighter)]),
        ("In effect", fighter_effects.tag_lines(fighter)),
        ("What its names do", fighter_effects.name_lines(fighter)),
        (f"⚠️ Differs in edition {EDITION}", outdated),
    ]
    text = dotted(f"**{escape(fighter.name)}**", condition(fighter), news)
    pages = paged_embed(about, sections, page)
    update = [button("Update gear", Verb.UPDATE_GEAR, fighter.id)] * bool(outdated)
    buttons = update + page_buttons(pages, Verb.FIGHTER_PAGE, fighter.id)
    return Card(text, pages.items[0], [*fighter_effects.tie_menus(fighter), buttons], private=True)


def _armed(fighter: Fighter, weapon: Weapon) -> str:
    differs = any(w.name == weapon.name for w in _differing(fighter))
    tied = (f"*{name}*" for name in fighter_effects.tied_to(fighter, weapon))
    return dotted(_line(weapon) + " ⚠️" * differs, *tied, "spent" * (weapon.name in fighter.spent))


def _line(gear: Weapon | Spell) -> str:
    told = weapon_words(gear) if isinstance(gear, Weapon) else spell_words(gear)
    return f"**{escape(gear.name)}** {told}"


def _differing(fighter: Fighter) -> list[Weapon]:
    """A Skilled Craftsman's weapon is meant to differ."""
    crafted = ties.already_crafted(fighter)[:1] if fighter.has("Skilled Craftsman") else []
    return [w for w in fighter.weapons if profiles.current(w) != w and w not in crafted]


def _outdated(fighter: Fighter) -> list[str]:
    """The catalogue's line for each weapon and spell that differs from it."""
    weapons = [_line(profiles.current(w)) for w in _differing(fighter)]
    spells = [_line(profiles.current(s)) for s in fighter.spells if profiles.current(s) != s]
    return list(dict.fromkeys(weapons + spells))


def created_card(made: Sequence[Fighter]) -> Card:
    copies = f"{len(made)} copies created" if len(made) > 1 else "created"
    return fighter_card(made[0], copies + ", and now your active fighter" * (not made[0].handler))


def new_fighter_form(action: str) -> Form:
    ancestries = [option(name, name, ", ".join(peoples)) for name, peoples in PEOPLES.items()]
    # One menu cannot hold them all.
    melee, ranged = (
        [option(w.name, w.name, weapon_words(w)) for w in WEAPONS if w.kind.shoots is shoots]
        for shoots in (False, True)
    )
    return Form(
        "Your fighter",
        action,
        [
            Input("name", "Name", limit=limits.NAME, required=True),
            Input("ancestry", "Ancestry", limit=1, required=True, choices=ancestries),
            Input("weapon", "Melee weapon", limit=1, choices=melee),
            Input("ranged", "Ranged weapon", limit=1, choices=ranged),
        ],
    )


def attribute_line(fighter: Fighter, attribute: Attribute) -> str:
    line, why = f"{attribute.full_name} **{_value(fighter, attribute)}**", _why(fighter, attribute)
    return f"{line} ({why})" if why else line


def _attributes(fighter: Fighter) -> list[str]:
    """A table of two columns, and under it the working of those that are modified."""
    cells = [(each.full_name, _value(fighter, each)) for each in Attribute]
    rows = [(*left, *right) for left, right in zip(cells[:5], [*cells[5:], ("", "")], strict=True)]
    modified = (f"{each.full_name}: {why}" for each in Attribute if (why := _why(fighter, each)))
    return [table(rows, "<<<<"), *modified]


def _value(fighter: Fighter, attribute: Attribute) -> str:
    return str(fighter.value(attribute)) + '"' * (attribute is Attribute.MOVEMENT)


def _why(fighter: Fighter, attribute: Attribute) -> str:
    base, net = fighter.base[attribute], fighter.net(attribute)
    if attribute in fighter.bearing.fixed and fighter.value(attribute) != base:
        return f"base {base}"
    if not net:
        return ""
    capped = attribute is not Attribute.WOUNDS and abs(net) > MODIFIER_CAP
    cap = f", capped at {signed(MODIFIER_CAP if net > 0 else -MODIFIER_CAP)}" if capped else ""
    return f"base {base}, {signed(net)}{cap}"


def effect_line(effect: Effect) -> str:
    change = f"{effect.attribute} {signed(effect.amount)}"
    return dotted(change, escape(effect.source), _LASTS[effect.lasts])
