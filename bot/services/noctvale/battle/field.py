"""How a battle bears on the rest of the bot: who may command a fighter, and changing one."""

from bot.errors import NotAllowed, UserError
from bot.models.change import Topic
from bot.models.noctvale import battle as battles
from bot.models.noctvale import permissions
from bot.models.noctvale.battle import Battle
from bot.models.noctvale.fighter import Fighter
from bot.rules.events import Event
from bot.rules.noctvale.battle.moves import Edit
from bot.services import guard, sheets
from bot.services.noctvale.battle import games
from bot.services.scope import Scope


def battle_of(scope: Scope, fighter: Fighter) -> Battle | None:
    """The battle that a fighter is in now."""
    return battles.battle_of(scope, fighter.id)


def require_command(scope: Scope, fighter: Fighter) -> Fighter:
    """Its owner may command a fighter, and so may a GM who is not fighting against it."""
    sheets.require_control(scope, fighter)
    guard.require(scope, list(permissions.against_an_opponent(fighter, scope)))
    return fighter


def require_runner(scope: Scope, fighter: Fighter) -> Fighter:
    """For its own actions, which are the other player's while it is Possessed or hostile."""
    battle = battle_of(scope, fighter)
    runner = battle.runner(fighter.id) if battle else None
    if runner == scope.user_id:
        return fighter
    if battle and runner and scope.user_id in battle.player_ids:
        raise NotAllowed(f"The other player runs {fighter.name} for this activation.")
    return require_command(scope, fighter)


def require_out_of_battle(scope: Scope, fighter: Fighter) -> None:
    """For what is done between battles."""
    if battle_of(scope, fighter):
        raise UserError(permissions.in_battle(fighter).reason)


def companions(fighters: list[Fighter], handler: Fighter) -> list[Fighter]:
    """Those among these fighters who follow the handler."""
    return [each for each in fighters if each.handler and each.follows(handler)]


def save(scope: Scope, summary: Event, fighter: Fighter, *, by_dice: bool = False) -> Fighter:
    """Store a changed fighter, and in the same change what that does to a battle or an effect."""
    old, battle = scope.need(Fighter, fighter.id), battle_of(scope, fighter)
    if (battle and old != fighter) or old.state is not fighter.state:
        games.play(
            scope, games.of(scope, battle), Edit(old, fighter), (summary, old.id), final=by_dice
        )
    else:
        scope.change(Topic.FIGHTER, summary, fighter, final=by_dice)
    return scope.need(Fighter, fighter.id)
