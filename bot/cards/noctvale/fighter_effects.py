"""The part of a fighter's sheet that tells what its names and tags do."""

from bot.cards.actions import MOST_OPTIONS, Row, Verb, menu, option
from bot.cards.noctvale.words.effects import lasting, tag_word
from bot.cards.text import dotted, escape, signed
from bot.models.noctvale.roster import key
from bot.rules.noctvale import names, ties
from bot.rules.noctvale.battle import tags
from bot.rules.noctvale.effects import PLAIN, Tag, Tie
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.gear import Weapon
from bot.rules.noctvale.rows import ROWS

GRADES = {"A": "Applied by the bot", "B": "Needs a fact from you", "C": "Reminder"}
_MOST_MENUS = 4


def name_lines(fighter: Fighter) -> list[str]:
    """What the bot does with each of its names."""
    if PLAIN in fighter.tags:
        return ["None applies in this battle, which began before the bot knew them."]
    known = names.known(fighter)
    sorts = {title: [n for n, row in known if row.grade == g] for g, title in GRADES.items()}
    sorts["Only a label"] = names.labels(fighter)
    return [f"**{title}:** {escape(' · '.join(found))}" for title, found in sorts.items() if found]


def shift_lines(fighter: Fighter) -> list[str]:
    """One line for each effect that changes its attributes now."""
    by_name: dict[str, list[str]] = {}
    for each in fighter.shifts:
        by_name.setdefault(each.rule.name, []).append(f"{each.attribute} {signed(each.amount)}")
    return [dotted(", ".join(changes), name) for name, changes in by_name.items()]


def tag_lines(fighter: Fighter) -> list[str]:
    return [tag_line(tag) for tag in tags.removable(fighter)]


def tag_line(tag: Tag) -> str:
    if not tags.word(tag):
        return dotted(tag.name, tag.label + f" ×{tag.count}" * (tag.count > 1))
    span = lasting(tag.until, tag.left) or "this battle"
    source = "" if tag.name.startswith(tags.word(tag)) else tag.name
    return dotted(tag_word(tag.name, tag.label, tag.count), source, span)


def tied_to(fighter: Fighter, weapon: Weapon) -> list[str]:
    found = (tie for row in ties.wanted(fighter) for tie in fighter.ties_of(row.name))
    return [_tie_name(tie) for tie in found if tie.weapon == weapon.name]


def untied(fighter: Fighter) -> list[str]:
    """A line for each effect that does nothing until its player names a weapon."""
    idle = {_noun(each.name) for each in ties.choices(fighter) if not fighter.tie(each.name)}
    return [f"{name}: on no weapon. Name one below." for name in sorted(idle)]


def tie_menus(fighter: Fighter) -> list[Row]:
    options = [
        option(f"{_tie_name(each)} on {each.weapon}", key(str(each)))
        if each not in fighter.ties
        else option(f"Take {_tie_name(each)} off {each.weapon}", key(str(each)))
        for each in ties.choices(fighter)
    ]
    return [
        menu("Name a weapon for…", options[at : at + MOST_OPTIONS], Verb.TIE, fighter.id, at)
        for at in range(0, len(options), MOST_OPTIONS)[:_MOST_MENUS]
    ]


def _noun(name: str) -> str:
    return str(ROWS[name].data.get("tied_as", name))


def _tie_name(tie: Tie) -> str:
    return _noun(tie.name) + f" (+1 {escape(tie.option)})" * bool(tie.option)
