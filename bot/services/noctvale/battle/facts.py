"""The suggestions for `facts`. Those that would change the roll come first."""

from contextlib import suppress

from bot.errors import UserError
from bot.formats.noctvale import facts as typed_facts
from bot.formats.noctvale.words import ATTRIBUTES
from bot.models.noctvale.fighter import Fighter
from bot.rules.noctvale.attack import PLAIN, Attack
from bot.rules.noctvale.battle import facts, moves
from bot.rules.noctvale.combat import Hits
from bot.services.noctvale.battle import acts, attacks, games, spells
from bot.services.scope import Scope

OPTIONS = "fighter", "target", "weapon", "spell", "attribute", "action"
"""What `suggest` reads of a command."""


def suggest(scope: Scope, typed: str, who: str | None, *options: str | None) -> list[str]:
    relevant: list[str] = []
    with suppress(UserError):  # the command itself will say what is wrong
        fighter = attacks.acting(scope, who)
        game, move = games.around(scope, fighter), _move(scope, fighter, *options)
        relevant = facts.asked(game, move, tuple(game.within_reach(fighter)[:12]))
        if isinstance(move, moves.Check):
            relevant += ["fear", "rout"]
        if isinstance(move, moves.Search):
            relevant += ["friend near"]
        if isinstance(move, moves.Strike) and not move.weapon.kind.shoots:
            relevant += ["charged", "friend engaged"]
    return typed_facts.suggest(typed, relevant)


def suggest_for_defence(scope: Scope, typed: str, who: str | None, ranged: bool) -> list[str]:
    relevant: list[str] = []
    with suppress(UserError):
        fighter = attacks.acting(scope, who)
        game = games.around(scope, fighter)
        game.attacks[1] = Attack(
            id=1, target_id=fighter.id, ranged=bool(ranged), hits_on_the_table=Hits(1, 1, 0)
        )
        relevant = facts.asked(game, moves.Defend(1))
    return typed_facts.suggest(typed, relevant)


def _move(scope: Scope, fighter: Fighter, *options: str | None) -> moves.Move:
    target, weapon, spell, attribute, action = options
    if attribute:
        return moves.Check(fighter.id, ATTRIBUTES.find(attribute))
    if action:
        return acts.move(scope, fighter, action, target)
    if spell:
        return spells.move(scope, fighter, spell, target, 0, PLAIN)
    held = attacks.weapon_names(fighter).find(weapon) if weapon else fighter.weapon_in_hand
    return moves.Strike(fighter.id, attacks.find_targets(scope, fighter, target), weapon=held)
