"""What the table is told of XP, an advance, and the Barber Surgeon."""

from bot.cards.card import Card, Colour, embed
from bot.cards.noctvale.fighter import mark_words
from bot.cards.text import dotted, escape, lines, quoted, signed
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.retinue import Retinue
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.league import SURGEON_FEE
from bot.rules.noctvale.surgeon import Surgery


def xp_card(fighter: Fighter, amount: int, reason: str | None) -> Card:
    text = dotted(f"**{escape(fighter.name)}**", f"{signed(amount)} XP", f"now {fighter.xp} XP")
    return Card(lines(text, quoted(reason or "")))


def advance_card(fighter: Fighter) -> Card:
    bought = fighter.advances[-1]
    return Card(
        lines(
            f"**{escape(fighter.name)}** advances: {mark_words(bought)}",
            dotted(
                *(_now(fighter, each) for each in (bought.advancement, bought.lowered)),
                f"{bought.price} XP spent",
                f"{fighter.xp} XP left",
            ),
        )
    )


def surgery_card(surgery: Surgery[Fighter, Retinue]) -> Card:
    patient, outcome = surgery.patient, surgery.outcome
    faces, xp = surgery.roll["faces"], surgery.roll["xp"]
    name, injury = escape(patient.name), mark_words(surgery.injury)
    if outcome.slain:
        told = f"{name} is Slain, and joins the roll of the dead."
    elif outcome.cured:
        told = dotted(f"{injury} is cured", _now(patient, surgery.injury.attribute))
    else:
        told = f"{injury} remains."
    working = lines(
        f"🎲 {' + '.join(map(str, faces))} = **{sum(faces)}**",
        told,
        f"{name} now causes Fear." * outcome.fear,
        f"+{xp} XP on a d{outcome.xp_die}, now {patient.xp} XP" * bool(xp),
        f"Escort: {escape(surgery.escort.name)}",
        f"{SURGEON_FEE} Crowns paid, {surgery.retinue.crowns} left",
    )
    colour = Colour.GOOD if outcome.cured else Colour.BAD
    return Card(
        dotted(f"**{name}**", "Barber Surgeon", outcome.name), embed(working, colour=colour)
    )


def _now(fighter: Fighter, changed: object) -> str:
    return f"{changed} {fighter.base[changed]}" if isinstance(changed, Attribute) else ""
