"""What the battle card shows, and what its menus offer the fighter who is acting."""

from dataclasses import replace

from bot.errors import UserError
from bot.models.noctvale.attack import Gang, Order
from bot.models.noctvale.battle import Activation, AutomaticDefence, Battle, BattleView, Pick
from bot.models.noctvale.fighter import Fighter
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.effects import Condition
from bot.rules.noctvale.gear import UNARMED, Keyword, Weapon
from bot.rules.noctvale.health import State
from bot.services.noctvale.battle import actions, endings, field, flow, strikes
from bot.services.noctvale.battle.flow import wield
from bot.services.noctvale.roster import retinues
from bot.services.scope import Scope

HELP, MERCY = "help", "mercy"
HURLS = {"hurl:might": Attribute.MIGHT, "hurl:skill": Attribute.SKILL}
_COVER = [Pick("cover", "Target in cover"), Pick("close", "Target close behind cover")]


def view(scope: Scope, battle: Battle) -> BattleView:
    """Works out whose turn it is, and the moves, edges and targets on offer. Nothing changes."""
    everyone, (first, second) = field.everyone(scope, battle), battle.sides
    ready = field.ready(scope, battle, 0), field.ready(scope, battle, 1)
    automatic = {each.owner_id for each in scope.all(AutomaticDefence)}
    activation = battle.activation if battle.live else None
    active = scope.get(Fighter, activation.fighter_id) if activation else None
    to_act = field.to_act(scope, battle)
    side = None if to_act is None or active or not ready[1 - to_act] else battle.sides[to_act]
    ended = battle.over and battle.round
    idle = BattleView(
        battle=battle,
        parties=(endings.party(first, everyone), endings.party(second, everyone)),
        rosters=(field.roster(scope, battle, 0), field.roster(scope, battle, 1)),
        neutrals=[each for each in everyone if each.id in battle.neutral_ids],
        routing=(field.routing(scope, battle, 0), field.routing(scope, battle, 1)),
        automatic=(first.user_id in automatic, second.user_id in automatic),
        ready=ready,
        to_act=to_act,
        held=bool(flow.open_attacks(scope, battle)),
        may_pass=bool(side and side.overwatch and not side.passed),
        active=active,
        moves=[],
        edges=[],
        targets=[],
        several=False,
        retinues=[] if battle.round else _retinue_names(scope, second.user_id),
        result=battle.result or endings.summed_up(battle, everyone) if ended else None,
    )
    if not (activation and active and activation.left > 0 and active.state is State.ACTIVE):
        return idle
    broken = Condition.BROKEN in active.conditions
    return idle if broken else _with_menus(scope, idle, active, activation)


def weapon_of(fighter: Fighter, activation: Activation) -> Weapon | None:
    """The weapon that the chosen move strikes with, or None if it is no strike."""
    return next((w for w in (*fighter.weapons, UNARMED) if wield(w) == activation.move), None)


def spell_of(fighter: Fighter, activation: Activation) -> int | None:
    """The index of the spell that the chosen move casts, or None if it is no spell."""
    keys = [f"spell:{spell.name}" for spell in fighter.spells]
    return keys.index(activation.move) if activation.move in keys else None


def order_of(weapon: Weapon, edges: tuple[str, ...]) -> Order:
    """Turns the edges picked into an order. Refuses two offhands, or two Gang Up colours."""
    offhands = [edge.partition(":")[2] for edge in edges if edge.startswith("offhand:")]
    red, blue = "gang-red" in edges, "gang-blue" in edges
    if len(offhands) > 1 or (red and blue):
        raise UserError("Pick one offhand weapon at most, and one colour for Gang Up.")
    return Order(
        weapon=weapon.name,
        offhand=offhands[0] if offhands else None,
        thrown="throw" in edges,
        aim="aim" in edges,
        cover="cover" in edges,
        close_cover="close" in edges,
        volley="volley" in edges,
        gang=Gang.RED if red else Gang.BLUE if blue else None,
    )


def _retinue_names(scope: Scope, user_id: int) -> list[str]:
    return [group[0].retinue for group in retinues.of_player(scope, user_id)]


def _with_menus(scope: Scope, idle: BattleView, fighter: Fighter, now: Activation) -> BattleView:
    others = actions.targets(scope, fighter)
    friends = idle.battle.sides[idle.battle.turn].fighter_ids
    fallen = [each for each in others if each.state is not State.ACTIVE]
    only = {
        HELP: [each for each in fallen if each.id in friends],
        MERCY: [each for each in fallen if each.id not in friends],
    }
    weapon, index = weapon_of(fighter, now), spell_of(fighter, now)
    spell = None if index is None else fighter.spells[index]
    if spell and (spell.several or not spell.profile):
        others = [*others, fighter]
    return replace(
        idle,
        moves=_moves(fighter, can_help=bool(only[HELP]), can_kill=bool(only[MERCY])),
        edges=_edges(fighter, weapon) if weapon else [],
        targets=only.get(now.move, others),
        several=bool((spell and spell.several) or (weapon and weapon.several)),
    )


def _moves(fighter: Fighter, *, can_help: bool, can_kill: bool) -> list[Pick]:
    weapons = [w for w in (*fighter.weapons, UNARMED) if not _used_up(fighter, w)]
    moves = [Pick(wield(weapon), weapon.name, weapon.kind) for weapon in weapons]
    moves += [Pick(f"spell:{spell.name}", spell.name, "spell") for spell in fighter.spells]
    moves += [Pick(HELP, "Help a friend", "who is Downed or Stunned")] if can_help else []
    moves += [Pick(MERCY, "Mercy Kill", "a Downed or Stunned enemy")] if can_kill else []
    moves += [Pick(key, f"Hurl, with {attribute.full_name}") for key, attribute in HURLS.items()]
    return list({move.key: move for move in moves}.values())


def _used_up(fighter: Fighter, weapon: Weapon) -> bool:
    return fighter.spent.count(weapon.name) >= max(1, fighter.weapons.count(weapon))


def _edges(fighter: Fighter, weapon: Weapon) -> list[Pick]:
    throwable = Keyword.THROWN in weapon.keywords and not weapon.kind.shoots
    edges = [Pick("throw", "Throw it", "uses Ranged Combat")] if throwable else []
    if throwable or weapon.kind.shoots:
        edges += [Pick("aim", "Aim", "one more die, and criticals"), *_COVER]
    if Keyword.VOLLEY in weapon.keywords:
        edges.append(Pick("volley", "Volley", "with no line of sight"))
    if not weapon.kind.shoots:
        edges += [Pick("gang-red", "Gang Up: +1 red"), Pick("gang-blue", "Gang Up: +1 blue")]
    seconds = dict.fromkeys(each.name for each in strikes.second_weapons(fighter, weapon))
    return edges + [Pick(f"offhand:{name}", f"Offhand: {name}") for name in seconds]
