"""A scenario's score in a line, for a battle's card and for its result."""

from collections.abc import Mapping, Sequence

from bot.cards.text import dotted, lines
from bot.rules.noctvale.battle import scenarios
from bot.rules.noctvale.battle.state import Game
from bot.rules.noctvale.result import Score

_STOCKPILE = ("whole", "alight", "destroyed")


def standing(game: Game, sides: Sequence[str], names: Mapping[int, str]) -> str:
    """Empty unless the bot keeps this battle's score."""
    battle, last = game.live, scenarios.last_round(game.live)
    inches = scenarios.overgrown(battle)
    forest = f'Forest: {inches}" from the {battle.edge} edge, with no Escape there' * bool(inches)
    ends = f"ends after round {last}" if last else ""
    return lines(dotted(score_line(scenarios.score(game), sides, names), ends), forest)


def score_line(score: Score | None, sides: Sequence[str], names: Mapping[int, str]) -> str:
    if score is None:
        return ""
    if score.fires:
        states = (_STOCKPILE[min(2, each)] for each in reversed(score.fires))
        return "**Stockpiles:** " + dotted(*map("{} {}".format, sides, states))
    if score.is_for_the_horn:
        carrier = f"with {names.get(score.horn_id, 'someone')}" if score.horn_id else "loose"
        slayer = "" if score.slayer is None else f"{sides[score.slayer]} felled the Unicorn"
        return dotted(f"**Horn:** {carrier}", slayer)
    counts = {"Crowns in purses": score.purses, "Relics": score.relics, "Escaped": score.escaped}
    return dotted(*(f"**{name}:** {pair[0]}–{pair[1]}" for name, pair in counts.items() if pair))
