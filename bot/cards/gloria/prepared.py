"""Prepared scenes: the GM's private cards, and what the table sees when one starts."""

from dataclasses import replace
from itertools import groupby

from bot.cards.actions import DANGER, PRIMARY, Row, Verb, button, encode, menu, option, page_buttons
from bot.cards.card import CONTENT_LIMIT, Card, Form, Input, Section, embed
from bot.cards.gloria.fight import fight_card
from bot.cards.gloria.fight_tools import foes_form
from bot.cards.gloria.tn import modifier_line, tn_label
from bot.cards.text import dotted, escape, lines, plural, short
from bot.models import limits
from bot.models.gloria.prepared import PreparedFoes, PreparedScene, Started
from bot.models.gloria.scene import Target
from bot.models.page import Page


def prepared_card(scene: PreparedScene, news: str = "") -> Card:
    sections: list[Section] = []
    if scene.target:
        sections.append((tn_label(scene.target.value), _working(scene.target)))
    if scene.fight:
        alike = groupby(scene.fight.foes, _numbers)
        foes = [dotted(", ".join(map(_name, same)), numbers) for numbers, same in alike]
        sections.append((f"Foes in “{escape(scene.fight.name)}”", foes))
    rows = [
        [
            button("Start here", Verb.START_SCENE, scene.id, style=PRIMARY),
            button("Words and TN", Verb.EDIT_SCENE, scene.id),
        ],
        [
            button("Add foes", Verb.OPEN_SCENE_FOES, scene.id, 0),
            button("Hidden foes", Verb.OPEN_SCENE_FOES, scene.id, 1),
            button("Delete", Verb.DELETE_SCENE, scene.id, style=DANGER),
        ],
        _removals(scene),
    ]
    text = lines(_line(scene), news)
    return Card(text, embed(_words(scene), sections), rows, private=True)


def scene_form(scene: PreparedScene) -> Form:
    target = scene.target
    hidden = bool(target and target.hidden)
    typed = "\n".join(f"{m.name} {m.amount:+}" for m in target.modifiers) if target else ""
    sight = [option("Open", "open", picked=not hidden), option("Hidden", "hidden", picked=hidden)]
    inputs = [
        Input("name", "Name, for GMs only", scene.name, limit=limits.NAME, required=True),
        Input("text", "Words for the table", scene.text, limit=limits.STORY),
        Input("tn", "TN before modifiers", str(target.base) if target else "", limit=4),
        Input("modifiers", "Modifiers", typed, "darkness +2, rain +1"),
        Input("sight", "Can the players see the TN?", limit=1, choices=sight),
    ]
    return Form("Words and TN", encode(Verb.SAVE_SCENE, scene.id), inputs)


def scene_foes_form(scene: PreparedScene, hidden: bool) -> Form:
    action = encode(Verb.ADD_SCENE_FOES, scene.id, int(hidden))
    return replace(foes_form(scene.id, hidden=hidden), action=action)


def list_card(page: Page[PreparedScene]) -> Card:
    if not page.items:
        return Card("No scene is saved. `/scene save` prepares one.", private=True)
    options = [option(each.name, each.id, _contents(each)) for each in page.items]
    rows = [
        menu("Start a scene here…", options, Verb.START_PICKED_SCENE),
        menu("Look at or edit a scene…", options, Verb.OPEN_SCENE),
        page_buttons(page, Verb.SCENES_PAGE),
    ]
    return Card(
        lines("Saved scenes, for GMs only", *map(_line, page.items)), rows=rows, private=True
    )


def started_card(started: Started) -> Card:
    """The answer is private, since anyone can read the options of a public one."""
    old = started.replaced
    replaced = f"It replaces {'the hidden ' * old.hidden}TN {old.value}." if old else ""
    told = Card(lines(f"**{escape(started.scene.name)}** has started.", replaced), private=True)
    return told.then(_opening(started), fight_card(started.fight) if started.fight else None)


def deleted_card(scene: PreparedScene) -> Card:
    return Card(f"**{escape(scene.name)}** is deleted. `/undo` brings it back.", private=True)


def _opening(started: Started) -> Card | None:
    """The words and any open TN. The scene's name is the GM's own, and may give something away."""
    words, target = _words(started.scene), started.shown
    label = tn_label(target.value) if target else ""
    sections = [("Working", _working(target))] if target and target.modifiers else []
    text = "\n\n".join(filter(None, (words, label)))
    if len(text) > CONTENT_LIMIT:
        return Card(label or "A new scene", embed(words, sections))
    return Card(text, embed(sections=sections)) if text else None


def _removals(scene: PreparedScene) -> Row:
    if scene.fight is None:
        return []
    foes = (option(each.name, n, _numbers(each)) for n, each in enumerate(scene.fight.foes))
    return menu("Remove foes…", foes, Verb.REMOVE_SCENE_FOES, scene.id, scene.fight.key)


def _words(scene: PreparedScene) -> str:
    return "\n".join(map(escape, scene.text.splitlines()))


def _line(scene: PreparedScene) -> str:
    return dotted(f"**{escape(scene.name)}**", _contents(scene))


def _contents(scene: PreparedScene) -> str:
    target, fight = scene.target, scene.fight
    return (
        dotted(
            f"{'hidden ' * target.hidden}TN {target.value}" if target else "",
            plural(sum(each.count for each in fight.foes), "foe") if fight else "",
            "words to read" if scene.text else "",
        )
        or "empty so far"
    )


def _working(target: Target) -> list[str]:
    return [f"Base {target.base}", *map(modifier_line, target.modifiers)]


def _name(foes: PreparedFoes) -> str:
    return short(foes.name) + f" ×{foes.count}" * (foes.count > 1)


def _numbers(foes: PreparedFoes) -> str:
    numbers = {"TN": foes.tn, "limit": foes.limit, "harm": foes.harm or None, "place": foes.order}
    told = (f"{label} {number}" for label, number in numbers.items() if number is not None)
    return dotted(*told, "hidden" * foes.hidden)
