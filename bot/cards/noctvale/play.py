"""The state of play, at the head of Noctvale's screens of `/play`."""

from dataclasses import replace

from bot.cards.card import Card, embed
from bot.cards.noctvale.fighter import absence, condition, counted, held, mark_words
from bot.cards.noctvale.league import league_card
from bot.cards.text import dotted, escape, lines, mention, plural, short, table
from bot.models.noctvale.battle import Battle
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.league import LeagueView
from bot.models.noctvale.roster import Outlook, Roster, Step
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.health import State

_NEXT = {
    Step.POSTGAME: "Next: finish your post-game.",
    Step.REPORT: "Next: a report of your battle is still open.",
    Step.CHOOSE: "Next: pick a fighter, whose retinue you then lead.",
    Step.RECRUIT: "Next: recruit a fighter.",
    Step.JOIN: "Next: a league is running, and you can join it.",
    Step.CHALLENGE: "Next: challenge a player.",
}
_GLANCED = 12
_PICK = "Pick a fighter below."


def home_card(seen: Outlook) -> Card:
    """The retinue at a glance, and the one thing to do next."""
    told = _battle_line(seen.battle, seen.step) if seen.battle else _NEXT[seen.step]
    if seen.roster is None:
        return Card(lines("**Your retinues**", told))
    fighters = seen.roster.fighters
    glance = [_glance(each, each == seen.fighter) for each in fighters[:_GLANCED]]
    more = f"…and {len(fighters) - _GLANCED} more" * (len(fighters) > _GLANCED)
    other = seen.fighter if seen.fighter not in fighters else None  # a GM may pick anyone's
    picked = f"You roll for **{short(other.name)}**, of {short(other.retinue)}." if other else ""
    return Card(lines(_heading(seen.roster), picked, told), embed(lines(*glance, more)))


def battle_card(seen: Outlook) -> Card:
    if seen.battle is None:
        return Card("**Battle**\nYou are not in one.")
    first, second = (escape(side.retinue) or mention(side.user_id) for side in seen.battle.sides)
    return Card(lines(f"**{first}** vs **{second}**", _battle_line(seen.battle, seen.step)))


def retinue_card(roster: Roster | None) -> Card:
    if roster is None:
        return Card("**Retinue**\nRecruit a fighter, or pick one, to lead their retinue.")
    stash = counted(roster.retinue.stash[:_GLANCED]) + "…" * bool(roster.retinue.stash[_GLANCED:])
    return Card(lines(_heading(roster), stash and f"Stash: {stash}"))


def standings_card(view: LeagueView | None) -> Card:
    if view is None:
        return Card("**League**\nThere has been none here. A GM starts one.")
    return replace(league_card(view), rows=())


def fighter_card(fighter: Fighter | None) -> Card:
    if fighter is None:
        return Card(f"**Fighter**\n{_PICK}")
    about = dotted(escape(fighter.role), fighter.ancestry, escape(fighter.retinue))
    return _about(fighter, condition(fighter), about, absence(fighter))


def rolls_card(fighter: Fighter | None) -> Card:
    if fighter is None:
        return Card(f"**Rolls**\n{_PICK}")
    values = table([[each.value for each in Attribute], [*map(fighter.value, Attribute)]])
    return _about(fighter, condition(fighter), values)


def gear_card(fighter: Fighter) -> Card:
    carried = (*(each.name for each in fighter.weapons), fighter.armor, fighter.shield)
    gear = counted(filter(None, (*carried, *fighter.equipment)))
    spells = counted(each.name for each in fighter.spells)
    return _about(fighter, "gear", gear or "Carries nothing.", spells and f"Spells: {spells}")


def career_card(fighter: Fighter) -> Card:
    marks = {
        "Advances": ", ".join(map(mark_words, fighter.advances)),
        "Injuries": ", ".join(map(mark_words, fighter.injuries)),
    }
    told = (f"{name}: {each}" for name, each in marks.items() if each)
    feats = counted(fighter.feats)
    return _about(fighter, held(fighter.xp, "XP"), feats and f"Feats: {feats}", *told)


def wounds_card(fighter: Fighter) -> Card:
    sources = counted(each.source for each in fighter.effects)
    return _about(fighter, condition(fighter), sources and f"Modifiers: {sources}")


def _about(fighter: Fighter, headline: str, *details: str) -> Card:
    return Card(dotted(f"**{escape(fighter.name)}**", headline), embed(lines(*details)))


def _heading(roster: Roster) -> str:
    retinue = roster.retinue
    means = dotted(
        plural(len(roster.fighters), "fighter"),
        held(retinue.crowns, "Crown") if retinue.crowns or roster.in_league else "",
        held(retinue.relics, "Relic") if retinue.relics else "",
    )
    return lines(f"**{escape(retinue.name)}**", means)


def _glance(fighter: Fighter, active: bool) -> str:
    name = f"**{short(fighter.name)}**" if active else short(fighter.name)
    xp = held(fighter.xp, "XP") if fighter.xp and fighter.state is State.ACTIVE else ""
    return dotted(name, condition(fighter, on_roster=True), xp, absence(fighter))


def _battle_line(battle: Battle, step: Step) -> str:
    if step is Step.FIGHT:
        kind = "League battle" if battle.league_id else "Friendly battle"
        return dotted(kind, f"round {battle.round}", escape(battle.scenario))
    if step is Step.ANSWER:
        return f"Next: {escape(battle.sides[0].retinue)} challenges you."
    return f"Your challenge waits for {mention(battle.sides[1].user_id)}."
