"""The live card of a battle."""

from dataclasses import replace

from bot.cards.actions import PRIMARY, Verb, button, menu, option
from bot.cards.card import Card, Section, embed
from bot.cards.events import told
from bot.cards.noctvale import score
from bot.cards.noctvale.battle_controls import asks_who, controls, fact_name
from bot.cards.noctvale.fighter import health_parts
from bot.cards.noctvale.result import MARKS, left_line, looted, result_card, short_names, side_names
from bot.cards.noctvale.words.effects import tag_word
from bot.cards.text import clip_lines, dotted, escape, lines, mention, plural, short
from bot.models.noctvale.battle import NO_PICKS, Battle, BattleView, Picks
from bot.rules.events import Event
from bot.rules.noctvale.battle import summons, tags, wounds
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.health import State
from bot.rules.noctvale.rows import FACTS

_EARNED = {
    "cleave": "may Cleave",
    "reaction": "was shot at, and may react with {actions}",
    "activation": "acts at once · {actions} left",
    "use": "may use {key}",
}


def battle_card(view: BattleView, picks: Picks = NO_PICKS) -> Card:
    battle, game = view.battle, view.game
    if view.result:
        return replace(result_card(view.result), of=(Battle, battle.id))
    if battle.round == 0:
        return _challenge(view)
    if view.own:
        asked = view.facts(picks)
        text = "**Out of turn** · a fall, or anything else that takes no action"
        return Card(lines(text, *_legend(asked)), rows=controls(view, picks, asked), private=True)
    text, of = f"**Round {battle.round}**{_next_move(view, picks)}", (Battle, battle.id)
    if battle.open_attacks:  # it shrinks, as the next move is on the attack's card
        return Card(text, rows=controls(view, picks, []), of=of)
    asked = [] if picks.asking in ("escape", "loot") else view.facts(picks)
    neutrals = "Neutral", _lines(view, game.among(battle.neutral_ids))
    sides = side_names(view.parties)
    rosters = [(name, _roster(view, index)) for index, name in enumerate(sides)]
    sections: list[Section] = [*rosters, neutrals, ("Tap if true", _legend(asked))]
    text = lines(text, _news(battle), _automatic(view))
    return Card(
        text,
        embed(lines(_setting(battle), _score(view, sides)), sections),
        controls(view, picks, asked),
        of=of,
    )


def _news(battle: Battle) -> str:
    if isinstance(battle.news, str):
        return short(battle.news, 1500)
    last = next((each for each in battle.news if _sums_up(each, battle.last)), battle.last)
    news = (short(told(each), 300) for each in battle.news if each not in (last, battle.last))
    return clip_lines(lines(f"Last: {short(told(last), 200)}" if last else "", *news), 1500)


def _sums_up(news: Event, last: Event | None) -> bool:
    """Whether the news names both an action and its doer, so that it can stand for it."""
    if not last or last.code != "effect.used" or last["variant"] or news == last:
        return False
    alone = all(each == last["who"] for each in last["targets"])
    return alone and all(news.values.get(key) == last[key] for key in ("name", "who"))


def _automatic(view: BattleView) -> str:
    players = " ".join(map(mention, view.may_go_automatic))
    offer = "**Auto-defence** rolls your defence and takes your Wounds. It stops only for a choice."
    return f"{players} {offer}" if players else ""


def _legend(facts: list[str]) -> list[str]:
    return [f"**{fact_name(each)}:** {FACTS[each]}" for each in facts]


def _setting(battle: Battle) -> str:
    counts = "League battle" if battle.league_id else ""
    return dotted(counts, escape(battle.scenario), escape(battle.location))


def _score(view: BattleView, sides: list[str]) -> str:
    names = short_names({each.id: each.name for each in view.game.fighters.values()})
    return score.standing(view.game, sides, names)


def _challenge(view: BattleView) -> Card:
    battle = view.battle
    first, second = battle.sides
    text = f"{mention(first.user_id)} challenges {mention(second.user_id)} to a battle."
    if battle.over:
        return Card(f"{text} It was called off.")
    which = (battle.id, battle.step)
    retinues = [option(name, name) for name in view.retinues]
    rows = [
        menu("Accept with…", retinues if len(retinues) > 1 else [], Verb.ACCEPT_WITH, *which),
        [
            button("Accept", Verb.ACCEPT_BATTLE, *which, style=PRIMARY),
            button("Decline", Verb.DECLINE_BATTLE, *which),
        ],
    ]
    roster = (
        escape(first.retinue),
        _lines(view, [each.fit() for each in view.game.among(first.fighter_ids)]),
    )
    return Card(text, embed(_setting(battle), [roster]), rows, of=(Battle, battle.id))


def _next_move(view: BattleView, picks: Picks) -> str:
    battle, fighters = view.battle, view.game.fighters
    if battle.open_attacks:
        return " · play goes on when the open attack is settled"
    if (side := view.game.to_act()) is None:
        return " is over"
    player, now = mention(battle.player_ids[side]), battle.acting
    if question := asks_who(view):
        return f" · {player}, {question[0].lower()}{question[1:]}"
    for first in battle.earned[:1]:
        choice = _EARNED[first.what].format(key=first.key, actions=plural(first.left, "action"))
        return f" · {player}, {escape(fighters[first.fighter_id].name)} {choice}"
    if now is None:
        return f" · {player} picks a fighter"
    name = escape(fighters[now.fighter_id].name)
    if picks.asking == "escape":
        return f" · {player}, does {name} leave the field? There is no coming back."
    ask = "\nOn whom? Pick a target." * (picks.asking == "target")
    seized = "the other side's " * now.seized
    return f" · {player} acts with {seized}{name} · {plural(now.left, 'action')} left{ask}"


def _roster(view: BattleView, index: int) -> list[str]:
    battle, side = view.battle, view.battle.sides[index]
    standing = dotted(
        "Initiative" if battle.initiative == index else "",
        f"{len(view.game.ready(index))} to act",
        plural(side.pass_tokens, "Pass token") if side.pass_tokens else "",
        "**Routing**" if view.game.routing(index) else "",
        "auto-defence" if side.user_id in view.game.automatic else "",
    )
    return [standing, *_lines(view, view.game.among(side.fighter_ids)), looted(side.loot)]


def _lines(view: BattleView, fighters: list[Fighter]) -> list[str]:
    """Those with nothing to tell but their Wounds share a line, to keep the card short."""
    names, battle = short_names({each.id: each.name for each in fighters}), view.battle
    waiting: list[str] = []
    acted: list[str] = []
    apart, now = [], battle.acting
    for each in fighters:
        acts = now and now.fighter_id == each.id
        about = _about(each)
        plain = each.state is State.ACTIVE and len(about) == 1
        if plain and not (acts or each.id in battle.escaped):
            (acted if each.id in battle.acted else waiting).append(
                f"{names[each.id]}\xa0{about[0]}"
            )
        else:
            apart.append(_line(view, each, names[each.id]))
    return [dotted(*waiting), *apart, f"*Acted:* {dotted(*acted)}" if acted else ""]


def _line(view: BattleView, fighter: Fighter, name: str) -> str:
    if fighter.id in view.battle.escaped:
        return left_line(name, fled=wounds.has_fled(fighter), summoned=fighter.summoned)
    health, *about = _about(fighter)
    # Pips need no mark, and no dot before them.
    lead = "{} {}" if fighter.state is State.ACTIVE else MARKS[fighter.state] + " {} · {}"
    if (now := view.battle.acting) and now.fighter_id == fighter.id:
        return dotted(lead.format(f"**{name}**", health), *about, "**acting**")
    return dotted(lead.format(name, health), *about, "acted" * (fighter.id in view.battle.acted))


def _about(fighter: Fighter) -> list[str]:
    """Its health, and then whatever else there is to tell."""
    about = health_parts(fighter, on_roster=True)
    if fighter.tags and fighter.state is not State.OUT:
        # A scenario's creature is kept as a summons, though nobody called it.
        told = (t for t in fighter.tags if tags.word(t) and t != summons.SUMMONED)
        about += dict.fromkeys(tag_word(t.name, t.label, t.count) for t in told)
    return [*about, "companion"] if fighter.handler else about
