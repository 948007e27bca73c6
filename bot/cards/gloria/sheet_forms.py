"""The forms that make and edit a character."""

from bot.cards.actions import Verb, encode
from bot.cards.card import Form, Input
from bot.models import limits
from bot.models.gloria.character import Character, Part, SheetView
from bot.rules.gloria.character import Stat
from bot.rules.gloria.skills import SKILLS_UNDER, Prism

_NAME = Input("name", "Name", limit=limits.NAME, required=True)
_RATINGS = (
    Input("prisms", "PRISMs, −3 to +4", "\n".join(f"{prism}: 0" for prism in Prism)),
    Input("skills", "Skills, 1 to 4", hint="Firearms 2, Cloak & Dagger 1"),
)


def new_character_form(action: str) -> Form:
    return Form("Your character", action, [_NAME, *_RATINGS])


def name_form(action: str) -> Form:
    return Form("Your character", action, [_NAME])


def first_stats_form(made: list[SheetView]) -> Form:
    """For one new sheet, or for a run of numbered ones."""
    first, last = made[0].character, made[-1].character
    whom = f"{first.name} and {len(made) - 1} more" if made[1:] else first.name
    return Form(f"Created {whom}", encode(Verb.SAVE_FIRST_STATS, first.id, last.id), _RATINGS)


def bio_form(character: Character) -> Form:
    inputs = [
        Input("backstory", "Backstory", character.backstory, limit=limits.STORY),
        Input("notes", "Notes", character.notes, limit=limits.STORY),
        Input(
            "portrait",
            "Portrait: a link, or empty for none",
            character.portrait,
            "https://…",
            limits.NOTE,
        ),
    ]
    action = encode(Verb.SAVE_BIO, character.id, character.bio_fingerprint())
    return Form(f"Bio: {character.name}", action, inputs)


def edit_form(view: SheetView, part: Part) -> Form:
    character = view.character
    averaged = [prism for prism in Prism if character.averaged(prism, view.campaign) is not None]
    typed: list[Stat] = [prism for prism in Prism if prism not in averaged]

    def listed(stats: list[Stat]) -> str:
        return "\n".join(f"{stat}: {character.written(stat)}" for stat in stats)

    inputs = {
        Part.PRISMS: [Input("prisms", _prisms_label(averaged), listed(typed))],
        Part.SKILLS: [
            Input(prism.name.lower(), f"Under {prism}", listed([*skills]))
            for prism, skills in SKILLS_UNDER.items()
        ],
        Part.ATTRIBUTES: [
            Input("attributes", "One on each line", listed([*character.attributes]), "Agility: 2")
        ],
        Part.LANGUAGES: [
            Input("languages", "Languages", ", ".join(character.languages), "English, Spanish")
        ],
    }
    index = list(Part).index(part)
    action = encode(Verb.SAVE_SHEET, character.id, index, character.fingerprint(part))
    return Form(f"{part}: {character.name}", action, inputs[part])


def _prisms_label(averaged: list[Prism]) -> str:
    if not averaged:
        return "PRISMs"
    which = f"{len(averaged)} PRISMs are" if averaged[1:] else f"{averaged[0]} is"
    return f"{which} averaged: left out"
