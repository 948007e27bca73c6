"""The heads of Gloria Nocturna's screens of `/play`."""

from collections.abc import Iterable

from bot.cards.actions import PRIMARY, SECONDARY, Row, Verb, button, menu, option
from bot.cards.card import Card, embed
from bot.cards.events import told
from bot.cards.gloria.building import code_of
from bot.cards.gloria.counter import counter_lines
from bot.cards.gloria.tn import headline, modifier_line
from bot.cards.text import clip, clip_lines, dotted, escape, lines, plural, quoted, signed
from bot.models.gloria.character import Character, SheetView
from bot.models.gloria.play import Seat, Table
from bot.models.gloria.scene import TnView
from bot.rules.gloria.skills import PRISM_OF, Skill

_QUICK = 4
_SAVED = 2
"""How many rolls have a button, and how many of those a macro can take from a trained skill."""
_PARTY_SHOWN = 8
_NOBODY = "You are not playing a character yet."


def home_card(seat: Seat | None) -> Card:
    if seat is None:
        return Card(f"**Your character**\n{_NOBODY} Pick one with **Play as…**")
    character = seat.sheet.character
    about = lines(_glance(character), dotted(*counter_lines(character.counters)))
    return Card(
        lines(_name(character), *_tn_lines(seat.tn)),
        embed(clip_lines(about, 600)),
        _roll_rows(seat),
        portrait=(character.id, character.portrait),
    )


def part_card(title: str, character: Character | None, held: Iterable[str], empty: str) -> Card:
    """One part of a sheet, under the name of whoever the screen's jobs will act on."""
    if character is None:
        return Card(f"**{title}**\n{_NOBODY}")
    return Card(dotted(f"**{title}**", escape(character.name)), embed(lines(*held) or empty))


def table_card(table: Table) -> Card:
    scene = next((each for each in table.tns if not each.character), None)
    others = [f"-# {headline(each)}" for each in table.tns if each is not scene]
    party = [dotted(_name(each), _glance(each)) for each in table.party[:_PARTY_SHOWN]]
    if rest := table.party[_PARTY_SHOWN:]:
        party.append(f"…and {plural(len(rest), 'other')}")
    text = lines("**Run the game**", *_tn_lines(scene), *others[:4])
    return Card(text, embed(lines(*party) or "No player has a character yet."))


def party_card(played: Character | None) -> Card:
    now = f"You play {_name(played)}." if played else ""
    how = "-# Play as anyone to roll for them, or to change their items, counters, XP or Trauma."
    return Card(lines("**Party and NPCs**", now, how))


def _name(character: Character) -> str:
    return dotted(
        f"**{escape(character.name)}**", "NPC" * character.npc, "retired" * character.retired
    )


def _glance(character: Character) -> str:
    return dotted(f"{character.xp} XP", f"{len(character.trauma)} Trauma" * bool(character.trauma))


def _tn_lines(view: TnView | None) -> list[str]:
    if view is None or view.target is None:
        return [f"🎯 {headline(view) if view else 'No TN is set here'}"]
    target = view.target
    moved = ", ".join(map(modifier_line, (*target.modifiers, *target.borne)))
    why = clip(dotted(quoted(told(target.reason)), moved), 300)
    return [f"🎯 {headline(view)}", f"-# {why}" * bool(why)]


def _roll_rows(seat: Seat) -> list[Row]:
    sheet, character = seat.sheet, seat.sheet.character
    ranked = sorted(
        Skill, key=lambda s: (s not in character.skills, -character.bonus(s, sheet.campaign))
    )
    room = _QUICK - len(seat.called)
    saved = seat.macros[: min(room, max(_SAVED, room - len(character.skills)))]
    trained = [each for each in ranked[: len(character.skills)] if each not in seat.called]
    best = trained[: room - len(saved)]
    called = enumerate(seat.called)
    quick = [
        *((f"Roll {test}, as called", Verb.ANSWER_CALL, seat.call_id, n) for n, test in called),
        *((f"🎲 {clip(m.name, 24)}", Verb.QUICK_MACRO, character.id, m.id) for m in saved),
        *((f"🎲 {_rated(sheet, s)}", Verb.QUICK_ROLL, character.id, code_of(s)) for s in best),
    ]
    buttons = [button(*each, style=SECONDARY if n else PRIMARY) for n, each in enumerate(quick)]
    rest = (each for each in ranked if each not in best)
    others = (option(_rated(sheet, each), each, PRISM_OF[each]) for each in rest)
    prompt = "Roll another skill…" if best else "Roll a skill…"
    return [buttons, menu(prompt, others, Verb.ROLL_FROM_SHEET, character.id, 0)]


def _rated(sheet: SheetView, skill: Skill) -> str:
    return f"{skill} {signed(sheet.character.bonus(skill, sheet.campaign))}"
