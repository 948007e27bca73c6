"""The card of a finished battle, and the names that tell sides and fighters apart."""

from collections.abc import Callable, Mapping

from bot.cards.actions import PRIMARY, Verb, button
from bot.cards.card import Card, Colour, Section, embed
from bot.cards.noctvale.score import score_line
from bot.cards.text import dotted, escape, lines
from bot.formats.names import fold, numbered
from bot.models.noctvale.result import Party, Result
from bot.rules.noctvale.health import State
from bot.rules.noctvale.result import Ending, Fate, Loot

MARKS = {State.ACTIVE: "🟢", State.DOWNED: "🟠", State.STUNNED: "🔴", State.OUT: "⚫"}
_GONE = "⚪"
_ROOM, _HEAD = 24, 9
_OUTCOMES = {
    Ending.FIELD: "{winner} holds the field",
    Ending.STALEMATE: "a draw, as nobody can activate",
    Ending.CONCEDED: "{loser} concedes, and {winner} wins",
    Ending.SCENARIO: "{winner} wins by the scenario",
    Ending.AGREED: "{winner} wins",
    Ending.STOPPED: "no winner",
}


def side_names(parties: tuple[Party, Party], shown: Callable[[str], str] = escape) -> list[str]:
    """Two retinues of one name carry their players'."""
    alike = fold(parties[0].retinue) == fold(parties[1].retinue)
    names = (f"{p.retinue} ({p.player})" if alike and p.player else p.retinue for p in parties)
    return [shown(label) for label, _ in numbered((name or "Someone", 0) for name in names)]


def short_names(names: Mapping[int, str]) -> dict[int, str]:
    """Names for a crowded card. A long one keeps the part in which it differs from the rest."""

    def cut(name: str) -> str:
        if len(name) <= _ROOM:
            return name
        shared = (_shared(name, other) for other in names.values() if other != name)
        start = min(max(shared, default=0) - 3, len(name) - _ROOM + _HEAD + 1)
        if start <= _HEAD + 4:
            return f"{name[: _ROOM - 1]}…"
        end = start + _ROOM - _HEAD - 1
        return f"{name[:_HEAD]}…{name[start:end]}" + "…" * (end < len(name))

    return {key: escape(cut(name)) for key, name in names.items()}


def result_card(result: Result) -> Card:
    names = short_names({fate.fighter_id: fate.name or "someone" for fate in result.fates})

    def roster(side: int | None) -> list[str]:
        return [_line(result, fate, names) for fate in result.fates if fate.side == side]

    sections: list[Section] = [
        (heading, [*roster(side), looted(result.loot[side])])
        for side, heading in enumerate(side_names(result.parties))
    ]
    setting = dotted(escape(result.scenario), escape(result.location))
    when = f" in round {result.rounds}" if result.rounds else ""
    text = dotted(f"**Battle over**{when}", outcome(result), "league" if result.league_id else "")
    score = score_line(result.score, side_names(result.parties), names)
    shown = embed(lines(setting, score), [*sections, ("Neutral", roster(None))], Colour.WONDER)
    onward = button("My post-game", Verb.OPEN_POSTGAME, style=PRIMARY)
    return Card(text, shown, [[onward]] if result.league_id else [])


def outcome(result: Result) -> str:
    if result.draw and result.ending is not Ending.STALEMATE:
        return "a draw"
    sides, won = side_names(result.parties), result.winner or 0
    return _OUTCOMES[result.ending].format(winner=sides[won], loser=sides[1 - won])


def looted(loot: Loot) -> str:
    return f"Loot: {escape(str(loot))}" if loot != Loot() else ""


def left_line(name: str, *, fled: bool, summoned: bool) -> str:
    """For one who is off the field. A summons may have Escaped, or only faded."""
    return f"{_GONE} {name} · {'fled' if fled else 'gone' if summoned else 'escaped'}"


def _line(result: Result, fate: Fate, names: dict[int, str]) -> str:
    name = names[fate.fighter_id]
    fled = fate.companion and fate.state is State.OUT
    if fate.escaped or fled:
        return left_line(name, fled=fled, summoned=fate.summoned)
    blows = (fall.by for fall in result.falls if fall.fighter_id == fate.fighter_id)
    by = ", ".join(names[each] for each in blows if each in names)
    healed = "was Out of Action" if fate.went_out and fate.state is not State.OUT else ""
    return dotted(f"{MARKS[fate.state]} {name}", fate.state, healed, f"by {by}" if by else "")


def _shared(one: str, other: str) -> int:
    differing = (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))
