"""The live card of a fight."""

from collections.abc import Sequence

from bot.cards.actions import PRIMARY, Row, Verb, button, gm_tools, menu, option
from bot.cards.card import CONTENT_LIMIT, Card, Colour, Embed, embed
from bot.cards.text import clip, clip_lines, dotted, escape, lines, plural, short, signed
from bot.models.gloria.fight import Fight
from bot.models.gloria.fight_view import Borne, Entry, FightView, Turned
from bot.rules.gloria.skills import Prism, Skill

_LAPSES_TOLD = 5


def fight_card(view: FightView) -> Card:
    return Card(_text(view), order_embed(view), _controls(view), of=(Fight, view.id))


def ended_card(view: FightView) -> Card:
    when = f"in round {view.round}" if view.round else "before its first round"
    return Card(f"**{escape(view.name)}** ended {when}.", order_embed(view, over=True))


def hidden_card(turned: Turned) -> Card | None:
    due = f"Hidden and due now: {', '.join(map(short, turned.due))}." * bool(turned.due)
    coming = (
        f"{short(foe)} is hidden, and next due after {short(whom)}." for foe, whom in turned.coming
    )
    text = lines(due, *coming)
    return Card(clip_lines(f"For GMs: {text}", CONTENT_LIMIT), private=True) if text else None


def order_embed(view: FightView, *, over: bool = False) -> Embed | None:
    """A long order runs on into a field, so that it keeps the whole embed's room."""
    told = [line for turn in view.turns for line in _turn_line(turn, over=over).split("\n")]
    colour = Colour.WONDER if over else Colour.PLAIN
    if len(lines(*told)) > 4000:
        return embed(sections=[("Order", told)], colour=colour)
    return embed(lines(*told), colour=colour)


def state(entry: Entry) -> str:
    """Harm and conditions, as far as the reader may know them."""
    marks = (
        "defeated" * entry.defeated,
        "hidden" * entry.hidden,
        "**due now**" * entry.due,
        "delayed" * entry.delayed,
        "moves next round" * entry.moves,
    )
    borne = () if entry.defeated else map(_borne, entry.conditions)
    return ", ".join(filter(None, (*marks, numbers(entry), *borne)))


def numbers(entry: Entry) -> str:
    harm = f"harm {entry.harm}" if entry.harm else ""
    harm = f"harm {entry.harm}/{entry.limit}" if entry.limit else harm
    return ", ".join(filter(None, ("" if entry.tn is None else f"TN {entry.tn}", harm)))


def roll_menus(whose: str, verb: Verb, *numbers: int) -> list[Row]:
    """The same for everyone, as a sheet is not for the whole table to read."""
    return [
        menu(clip(f"{prompt} {whose}…", 150), (option(s, s) for s in stats), verb, *numbers, row)
        for row, (prompt, stats) in enumerate((("Roll a skill", Skill), ("Roll a PRISM", Prism)))
    ]


def _text(view: FightView) -> str:
    title = f"**{escape(view.name)}**"
    if not view.round:
        again = "a new order each round" * view.reroll
        return dotted(title, f"press Join to roll {escape(view.test)} for your place", again)
    names = [short(entry.name) for entry in view.acting]
    whose = names[0] + f" and {len(names) - 1} more" * (len(names) > 1) if names else "nobody"
    lapsed = [f"{short(who)} is no longer {short(what)}." for who, what in view.lapsed]
    more = len(lapsed) - _LAPSES_TOLD
    news = [*lapsed[:_LAPSES_TOLD], f"{plural(more, 'more condition')} ran out." * (more > 0)]
    news += ["Every foe in sight is defeated."] * view.won
    return lines(dotted(title, f"round {view.round}", f"**{whose}** to act"), *news)


def _turn_line(turn: Sequence[Entry], *, over: bool) -> str:
    def name(entry: Entry) -> str:
        style = "~~" if entry.defeated else "**" * (entry.acting and not over)
        told = state(entry)
        return f"{style}{short(entry.name)}{style}" + f" ({told})" * bool(told)

    first = turn[0]
    place = "" if first.order is None else f"`{first.order}` "
    mark = "💀" if all(each.defeated for each in turn) else "🔸" if first.foe else "🔹"
    mark = "▶️" if any(each.acting for each in turn) and not over else mark
    between = "\n\u2003" if any(map(numbers, turn)) else ", "  # numbers need a line each
    return f"{mark} {place}{between.join(map(name, turn))}"


def _borne(condition: Borne) -> str:
    modifier = f" {signed(condition.modifier)} TN" if condition.modifier else ""
    left = f" for {plural(condition.rounds, 'round')}" if condition.rounds else ""
    return f"*{short(condition.name)}*{modifier}{left}"


def _controls(view: FightView) -> list[Row]:
    press = (view.id, view.step, view.seat)
    tools = gm_tools(Verb.FIGHT_TOOLS, view.id)
    if not view.round:
        return [[button("Join", Verb.JOIN_FIGHT, view.id, style=PRIMARY), tools]]
    buttons = [
        button("End turn", Verb.END_TURN, *press, style=PRIMARY),
        *[button("Delay", Verb.DELAY, *press)] * view.may_delay,
        button("Join", Verb.JOIN_FIGHT, view.id),
        tools,
    ]
    return [*_test_menus(view, press), buttons] if view.seat else [buttons]


def _test_menus(view: FightView, press: tuple[int, ...]) -> list[Row]:
    """The foe that is picked gives its place in the menu to "No target", so that 25 fit."""
    picked = next((each.name for each in view.targets if each.id == view.target_id), "")
    others = [option(each.name, each.id) for each in view.targets if each.id != view.target_id]
    others += [option("No target", 0)] * bool(picked)
    whose = f"at {picked}" if picked else f"for {view.acting[0].name}"
    return [
        menu(f"Target: {picked}" if picked else "Target a foe…", others, Verb.AIM, *press),
        *roll_menus(whose, Verb.ROLL_IN_FIGHT, *press),
    ]
