"""The cards of a league: its standings, and who comes and goes."""

from bot.cards.actions import DANGER, Verb, button, page_buttons
from bot.cards.card import Card, Section, paged_embed
from bot.cards.noctvale.fighter import held
from bot.cards.text import clip, dotted, escape, lines, named, plural, short, table
from bot.formats.names import fold
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.league import League, LeagueView, Match
from bot.models.noctvale.retinue import Retinue
from bot.rules.noctvale import after
from bot.rules.noctvale.purchases import worth
from bot.rules.noctvale.standings import Entry, Placing


def started_card(league: League) -> Card:
    terms = f"{plural(league.battles, 'battle')} each, and {league.crowns:,} Crowns to start"
    return Card(f"**{league.title} begins** · {terms}. Enter a retinue from `/play`.")


def joined_card(league: League, retinue: Retinue, fighters: list[Fighter], took_over: bool) -> Card:
    gain = retinue.history[-1].crowns
    paid = f"gains {gain:,} Crowns" if gain >= 0 else f"pays {-gain:,} Crowns"
    place = ", in its player's old place" * took_over
    joins = f"**{escape(retinue.name)}** joins {league.title}{place}"
    unpriced = [each for each in fighters if not (each.cost or each.handler)]
    who = short(unpriced[0].name) if len(unpriced) == 1 else plural(len(unpriced), "fighter")
    advice = (
        f"No cost was given for {who}, so only gear is counted: {worth(*unpriced):,} Crowns at the "
        "catalogue's prices. To count classes too, `/league leave`, give each whole cost with "
        "`/fighter details`, and join again."
    )
    treasury = (
        f"treasury {retinue.crowns:,} Crowns"
        if retinue.crowns >= 0
        else held(retinue.crowns, "Crown")
    )
    more = after.starting_crowns(fighters) if not took_over else {}
    named = (f"{crowns:+} starting Crowns · {row}" for row, crowns in more.items())
    return Card(lines(dotted(joins, paid, treasury), *named, advice * bool(unpriced)))


def left_card(league: League, retinue: Retinue) -> Card:
    return Card(f"**{escape(retinue.name)}** leaves {league.title}. Its results stand.")


def ending_card(view: LeagueView) -> Card:
    league = view.league
    short_of = sum(not p.entry.left and p.played < league.battles for p in view.placings)
    unplayed = f" {plural(short_of, 'retinue')} could still play." if short_of else ""
    text = f"End {league.title} for good?{unplayed} Any report that is still open will lapse."
    yes = button("Confirm", Verb.END_LEAGUE, league.id, style=DANGER)
    return Card(text, rows=[[yes, button("Cancel", Verb.CANCEL)]], private=True)


def league_card(view: LeagueView, page: int = 0) -> Card:
    league, names = view.league, _names(view.league)
    to_play = (
        f"{names[p.entry.retinue_id]} · {plural(league.battles - p.played, 'battle')} left"
        for p in view.placings
        if not (league.over or p.entry.left) and p.played < league.battles
    )
    results = [_result(n, each, names) for n, each in enumerate(view.matches, 1)]
    sections: list[Section] = [
        ("Standings", _standings(view)),
        ("Left the league", [names[each.retinue_id] for each in league.entries if each.left]),
        ("Yet to play", to_play),
        ("Owes a post-game", [names[each.retinue_id] for each in view.owing]),
        ("Results", reversed(results)),
    ]
    about = dotted(
        f"Organiser: {named(league.organiser)}",
        plural(league.battles, "battle"),
        f"{league.crowns:,} Crowns",
        "`number` shows another league" if view.leagues > 1 else "",
    )
    shown = paged_embed(about, sections, page)
    text = dotted(f"**{league.title}**", "finished" if league.over else "", _lead(view, names))
    buttons = page_buttons(shown, Verb.LEAGUE_PAGE, league.id)
    if not league.over:
        buttons.append(button("Refresh", Verb.LEAGUE_PAGE, league.id, shown.number))
    return Card(text, shown.items[0], [buttons])


def _names(league: League) -> dict[int, str]:
    """Namesakes carry their players' names."""

    def name(entry: Entry) -> str:
        whose = f" ({short(entry.player, 16)})" if _has_namesake(league, entry) else ""
        return short(entry.name or "Someone", 32) + whose

    return {each.retinue_id: name(each) for each in league.entries}


def _has_namesake(league: League, entry: Entry) -> bool:
    return bool(entry.player) and sum(fold(e.name) == fold(entry.name) for e in league.entries) > 1


def _lead(view: LeagueView, names: dict[int, str]) -> str:
    if not view.matches:
        return f"{plural(len(view.placings), 'retinue')}, and no result"
    best = view.placings[0]
    first = [names[p.entry.retinue_id] for p in view.placings if p.score == best.score]
    points = plural(best.points, "point")
    if len(first) > 1:
        return f"{' and '.join(first) if len(first) == 2 else len(first)} are level on {points}"
    return f"{first[0]} {'won' if view.league.over else 'leads'} with {points}"


def _standings(view: LeagueView) -> list[str]:
    def row(line: Placing) -> tuple[object, ...]:
        rank, entry = 1 + sum(each.score > line.score for each in view.placings), line.entry
        name = entry.name or "Someone"
        if _has_namesake(view.league, entry):  # the table must not cut off what tells them apart
            name = f"{clip(name, 7)} ({entry.player})"
        return rank, name, line.points, line.won, line.drawn, line.lost, line.felled

    rows = [("", "", "Pt", "W", "D", "L", "F"), *map(row, view.placings)]
    return [table(rows, "><"), "Points, won, drawn, lost, felled"] if view.placings else []


def _result(number: int, match: Match, names: dict[int, str]) -> str:
    sides, won = [names[each] for each in match.retinue_ids], match.winner or 0
    verb = "drew with" if match.winner is None else "beat"
    told = f"**{number}** {sides[won]} {verb} {sides[1 - won]}"
    return dotted(told, short(match.scenario, 40), "corrected" if match.corrected else "")
