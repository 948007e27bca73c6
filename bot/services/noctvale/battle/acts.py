"""`/act`: any action by its name, in a battle or outside one."""

from dataclasses import replace

from bot.errors import NotFound, UserError
from bot.formats.names import Names, fold
from bot.formats.noctvale.facts import read_facts
from bot.models.noctvale.attack import Done
from bot.models.noctvale.fighter import Fighter
from bot.rules.events import Event
from bot.rules.noctvale.attack import Order
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.battle import moves, uses
from bot.rules.noctvale.battle.choices import is_note
from bot.rules.noctvale.battle.state import Game
from bot.rules.noctvale.gear import UNARMED
from bot.rules.noctvale.health import State
from bot.rules.noctvale.rows import USES, On
from bot.services.noctvale.battle import attacks, field, games
from bot.services.scope import Scope

_HURLS = {"Hurl": Attribute.MIGHT, "Hurl: Skill": Attribute.SKILL}
_OWN_MOVES = ("Brace", "Recover", "Help", *_HURLS, "Mercy Kill", "Loot")
"""The actions that are no `use` rule."""
_RULES = {key: rule for key, rule in USES.items() if rule.on is On.USE}
_ALIASES = [
    *((word, key) for key, rule in _RULES.items() for word in (rule.name, rule.variant) if word),
    ("Search", "Loot"),
]
_ELSEWHERE = dict.fromkeys(("attack", "melee", "ranged", "shoot"), "/attack") | {
    "cast": "/cast",
    "escape": "the Escape button, on the battle's card",
}


def _names(keys: list[str]) -> Names[str]:
    return Names("action", ((key, key) for key in keys), _ALIASES)


_EVERY = _names([*_OWN_MOVES, *_RULES])


async def act(
    scope: Scope, who: str | None, action: str, target: str | None, facts: str | None, height: int
) -> Done:
    fighter = attacks.acting(scope, who)
    done = await games.act(scope, move(scope, fighter, action, target, read_facts(facts), height))
    battle = field.battle_of(scope, fighter)
    if battle and all(each.code != "battle.round-ended" for each in done.events):
        # The answer tells what effects did, so the battle's card under it need not.
        news = (each for each in battle.news if isinstance(each, Event) and not is_note(each))
        scope.put(replace(battle, news=tuple(news)))
    return done


def move(
    scope: Scope,
    fighter: Fighter,
    action: str,
    target: str | None = None,
    facts: tuple[str, ...] = (),
    height: int = 0,
) -> moves.Actions:
    key = _find(games.around(scope, fighter), fighter, action)
    key = "Hold the Line" if key == "Brace" and target else key
    kind = _RULES[key].target if key in _RULES else "friend" * (key == "Help")
    ids = attacks.find_targets(scope, fighter, target, kind=kind)
    if key in _RULES:
        return moves.Use(fighter.id, ids, key=key, height=height, facts=facts)
    alone = key in ("Brace", "Recover", "Loot")
    if len(ids) != (not alone):
        raise UserError(f"{key} takes {'no' if alone else 'one'} target.")
    if height:
        raise UserError(f"{key} takes no height.")
    if key in _HURLS:
        return moves.Hurl(fighter.id, ids, _HURLS[key], facts=facts)
    if key == "Mercy Kill":
        melee = (w for w in (fighter.weapon_in_hand, *fighter.armed) if not w.kind.shoots)
        weapon, order = next(melee, UNARMED), Order(mercy=True)
        return moves.Strike(fighter.id, ids, weapon=weapon, order=order, facts=facts)
    if key == "Loot":
        return moves.Search(fighter.id, helped="friend near" in facts, facts=facts)
    if key == "Help":
        field.require_command(scope, scope.need(Fighter, ids[0]))
        return moves.Help(fighter.id, ids, facts=facts)
    return (moves.Brace if key == "Brace" else moves.Recover)(fighter.id, facts=facts)


def suggest(scope: Scope, typed: str, who: str | None) -> list[str]:
    """What the acting fighter can do."""
    fighter = attacks.acting(scope, who)
    return _names(_open(games.around(scope, fighter), fighter)).suggest(typed)


def suggest_targets(scope: Scope, typed: str, who: str | None, action: str | None) -> list[str]:
    fighter = attacks.acting(scope, who)
    game = games.around(scope, fighter)
    key = _find(game, fighter, action) if action else ""
    if key in ("Help", "Mercy Kill"):
        side = uses.targets(game, fighter, "friend" if key == "Help" else "foe")
        whom = [each for each in side if each.state is not State.ACTIVE]
    elif key in ("", *_HURLS):
        whom = game.within_reach(fighter)
    else:
        key = "Hold the Line" if key == "Brace" else key
        whom = [f for e in uses.options(game, fighter) if e.rule.key == key for f in e.targets]
    return attacks.suggest_among(scope, typed, [each.id for each in whom])


def _open(game: Game, fighter: Fighter) -> list[str]:
    state, keys = fighter.state, [e.rule.key for e in uses.options(game, game.fighter(fighter.id))]
    if state is State.ACTIVE:
        return keys + [each for each in _OWN_MOVES if each != "Recover"]
    return ["Recover"] * (state is State.DOWNED) + keys


def _find(game: Game, fighter: Fighter, typed: str) -> str:
    """Of several that the text could mean, the one that is open to the fighter."""
    if other := _ELSEWHERE.get(fold(typed)):
        raise NotFound(f"That is done with {other}.")
    meant, able = _EVERY.matches(typed) or _EVERY.starting(typed), _open(game, fighter)
    if len(meant) == 1:
        return meant[0]
    return (_names(able) if not meant or set(meant) & set(able) else _EVERY).find(typed)
