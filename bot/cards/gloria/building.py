"""Building a sheet by menus: one PRISM and its skills at a time."""

import zlib

from bot.cards.actions import OUTDATED, PRIMARY, SECONDARY, Row, Verb, button, menu, option
from bot.cards.card import Card, embed
from bot.cards.gloria.sheet import table_card
from bot.cards.gloria.terms import COVERS
from bot.cards.text import dotted, escape, lines, signed
from bot.errors import Stale
from bot.models.gloria.building import Building
from bot.rules.gloria.skills import PRISM_OF, SKILLS_UNDER, Prism, Skill, allowed_range

_PRISMS = list(Prism)


def code_of(skill: Skill) -> int:
    """What stands for a skill in a custom id."""
    return zlib.crc32(skill.encode())


def skill_of(code: int) -> Skill:
    for skill in Skill:
        if code_of(skill) == code:
            return skill
    raise Stale(OUTDATED)


def building_card(
    building: Building, wanted_id: int = 0, skill: Skill = Skill.ARMED_COMBAT, news: str = ""
) -> Card:
    """The step of this skill's PRISM. `wanted_id` is of the command that runs at the end."""
    character, prism = building.view.character, PRISM_OF[skill]
    ids, step = (building.id, wanted_id), _PRISMS.index(prism)
    skills = (
        option(_rated(building, each), code_of(each), _covers(each), picked=each is skill)
        for each in SKILLS_UNDER[prism]
    )
    ranks = [
        button(
            signed(rank) if rank else "0",
            *(Verb.BUILD_RANK, *ids, code_of(skill), rank),
            style=PRIMARY if rank == character.skills.get(skill, 0) else SECONDARY,
        )
        for rank in _ratings(skill=True)
    ]
    rows = [
        _prism_menu(building, prism, *ids, code_of(skill)),
        menu("Pick a skill to rate…", skills, Verb.BUILD_SKILL, *ids),
        ranks,
        _steps(building, step, *ids),
    ]
    text = lines(
        dotted(f"**{escape(character.name)}**", news),
        f"Step {step + 1} of {len(_PRISMS)}: {prism}. The number buttons rate **{skill}**.",
    )
    listed = (f"**{_rated(building, each)}**: {COVERS[each]}" for each in SKILLS_UNDER[prism])
    return Card(text, embed(_about(building, prism), [("Skills", listed)]), rows, private=True)


def draft_card(building: Building, wanted_id: int, pending_id: int) -> Card:
    """The sheet as it would be, to send for approval."""
    sheet = table_card(building.view)
    row = [
        button("Send to the GMs", Verb.SEND_FOR_APPROVAL, pending_id, style=PRIMARY),
        button("Back", Verb.BUILD_STEP, building.id, wanted_id, code_of(Skill.ARMED_COMBAT)),
    ]
    name = escape(building.view.character.name)
    text = f"**{name}** · Sheets are locked here, so these ratings count once a GM approves."
    return Card(text, sheet.embed, [row], private=True)


def _about(building: Building, prism: Prism) -> str:
    character, campaign = building.view.character, building.view.campaign
    about = f"**{prism} {signed(character.prism(prism, campaign))}** adds to each skill below."
    if character.averaged(prism, campaign) is not None:
        about += f" It is the average of {escape(', '.join(campaign.prism_attributes[prism]))}."
    if prism is not _PRISMS[0]:
        return about
    kept = "Each pick is saved."
    if building.is_draft:
        kept = "Sheets are locked here, so at the end your picks go to a GM."
    return f"A test is a d12 + a PRISM + a skill. Ask your GM how high to start. {kept}\n\n{about}"


def _prism_menu(building: Building, prism: Prism, *numbers: int) -> Row:
    character = building.view.character
    if character.averaged(prism, building.view.campaign) is not None:
        return []
    now = character.prisms.get(prism, 0)
    options = (
        option(f"{prism} {signed(value)}", value, picked=value == now)
        for value in reversed(_ratings(skill=False))
    )
    return menu(f"Rate {prism}…", options, Verb.BUILD_PRISM, *numbers)


def _steps(building: Building, step: int, *ids: int) -> Row:
    def turn(label: str, to: Prism, style: int) -> Row:
        return [button(label, Verb.BUILD_STEP, *ids, code_of(SKILLS_UNDER[to][0]), style=style)]

    character, last = building.view.character, step == len(_PRISMS) - 1
    row = turn("Back", _PRISMS[step - 1], SECONDARY) if step else []
    row += [] if last else turn("Next", _PRISMS[step + 1], PRIMARY)
    row.append(button("Done", Verb.BUILD_DONE, *ids, style=PRIMARY if last else SECONDARY))
    if not (step or character.prisms or character.skills or ids[1]):
        row.append(button("Type instead", Verb.OPEN_FIRST_STATS, character.id))
    return row


def _ratings(*, skill: bool) -> range:
    low, high = allowed_range(skill=skill, gm=False)
    return range(low, high + 1)


def _rated(building: Building, skill: Skill) -> str:
    rank = building.view.character.skills.get(skill)
    return f"{skill} {signed(rank)}" if rank else skill


def _covers(skill: Skill) -> str:
    return COVERS[skill][0].upper() + COVERS[skill][1:]
