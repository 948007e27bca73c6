"""Characters and foes coming into a fight."""

from dataclasses import replace

from bot.errors import NotAllowed, Stale, UserError
from bot.formats.gloria.stats import stat_names
from bot.formats.names import fold
from bot.formats.text import in_range, read_name
from bot.models import limits
from bot.models.change import Topic
from bot.models.gloria.character import Character
from bot.models.gloria.fight import HARM, ORDER, SIDE, Combatant, Fight, Foes
from bot.models.gloria.fight_view import Done, FightView
from bot.models.gloria.test import Ask, Rolled, Test
from bot.models.record import NOBODY
from bot.models.roll import Roll
from bot.rules.events import Event, event
from bot.rules.gloria.test import roll_test
from bot.services import sheets
from bot.services.gloria import characters, fights, rolling, views
from bot.services.gloria.fight_views import view
from bot.services.scope import Scope


def join(
    scope: Scope, fight_id: int | None, who: str | None, order: int | None
) -> tuple[FightView, Event, Rolled | None]:
    """Take a place, rolled unless it is typed. With it, a GM can move someone who has one."""
    fight = fights.find(scope, fight_id)
    sheet, rolled = characters.acting(scope, who), None
    if sheet.npc:
        raise UserError(f"{sheet.name} is an NPC. Bring it in as a foe, with /fight add.")
    if sheet.retired:
        raise UserError(f"{sheet.name} is retired. Pick another character with /sheet use.")
    old = next((c for c in fight.seen(scope) if c.character_id == sheet.id and not c.foe), None)
    if old and order is None:
        raise Stale(f"{sheet.name} is already in the fight.")
    if old and not scope.is_gm:
        raise NotAllowed(f"{sheet.name} already has a place. Only a GM can change it.")
    if order is None:
        order, roll = _roll_order(scope, fight, sheet)
        rolled = views.for_roller(scope, roll) if roll else None
    one = old or Combatant(
        id=scope.new_id(), fight_id=fight.id, character_id=sheet.id, name=sheet.name, order=order
    )
    summary = event("fight.joined", who=sheet, order=order, typed=not rolled)
    placed = replace(one.moved(order, fight.turn), name=sheet.name, step=one.step + 1)
    passed = fights.turn_passed(scope, fight, [placed])
    scope.change(Topic.SCENE, summary, placed, follows=passed, final=bool(rolled))
    return view(scope, fights.keep(scope, scope.need(Fight, fight.id))), summary, rolled


def add(scope: Scope, fight_id: int | None, foes: Foes) -> Done:
    """GMs only. Bring one foe or a handful into the fight."""
    scope.require_gm()
    fight = fights.find(scope, fight_id)
    made = combatants(scope, fight, foes)
    order, sheet = made[0].order, bool(made[0].character_id)
    summary = event("fight.added", who=made, order=order, hidden=foes.hidden, sheet=sheet)
    passed = [] if foes.hidden else fights.turn_passed(scope, fight, made)
    scope.change(Topic.SCENE, summary, *made, follows=passed, secret=True)
    fight = fight if foes.hidden else fights.keep(scope, scope.need(Fight, fight.id))
    return Done(summary, True, view(scope, fight, full=True))


def combatants(scope: Scope, fight: Fight, *handfuls: Foes) -> list[Combatant]:
    """Not yet stored. A handful shares one place, and the sheet of any NPC with just that name."""
    npcs = sheets.names_of([each for each in scope.all(Character) if each.npc], "NPC")
    made: list[Combatant] = []
    for foes in handfuls:
        in_range(foes.count, 1, SIDE, "The number of foes")
        check_numbers(foes.harm, foes.order, foes.tn, foes.limit)
        sheet = npcs.exact(foes.name)
        name = sheet.name if sheet else read_name(foes.name)
        first = Combatant(
            id=NOBODY,
            fight_id=fight.id,
            character_id=sheet.id if sheet else NOBODY,
            name=name,
            foe=True,
            hidden=foes.hidden,
            order=_roll_order(scope, fight, sheet)[0] if foes.order is None else foes.order,
            harm=foes.harm,
            tn=foes.tn,
            limit=foes.limit,
        )
        names = free_names([*fight.everyone(scope), *made], name, foes.count, foes.hidden)
        made += [replace(first, id=scope.new_id(), name=each) for each in names]
    return made


def check_numbers(harm: int, order: int | None, tn: int | None, limit: int | None) -> None:
    in_range(harm, 0, HARM, "Harm")
    in_range(order or 0, -ORDER, ORDER, "A place in the order")
    in_range(tn or 0, -limits.TN_SIZE, limits.TN_SIZE, "A TN")
    in_range(1 if limit is None else limit, 1, HARM, "A harm limit")


def free_names(present: list[Combatant], name: str, how_many: int, hidden: bool) -> list[str]:
    """Numbered on from the highest. Foes in sight skip none for a hidden one, which would tell."""
    taken = {fold(each.name) for each in present if hidden or not each.hidden}
    stem = name[: limits.NAME - 4].strip()
    used = [n for n in range(1, 10 * SIDE) if fold(f"{stem} {n}") in taken]
    used += [1] * (fold(name) in taken)
    if how_many == 1 and not used:
        return [name]
    return [f"{stem} {max(used, default=0) + n}" for n in range(1, how_many + 1)]


def suggest_foes(scope: Scope, typed: str) -> list[str]:
    """The NPCs, for GMs only."""
    scope.require_gm()
    return sheets.names_of([c for c in scope.all(Character) if c.npc], "NPC").suggest(typed)


def _roll_order(scope: Scope, fight: Fight, sheet: Character | None) -> tuple[int, Roll | None]:
    """With no sheet, it is the bare die."""
    if sheet is None:
        return min(roll_test(scope.dice, 0, None).total, ORDER), None
    stat = stat_names(*sheet.attributes).exact(fight.test)
    if stat is None:
        raise UserError(
            f"{sheet.name} has no {fight.test}. Add it with /sheet attribute, or type an order."
        )
    roll = rolling.perform(scope, sheet, stat, None, Ask(fight.test, note=event("roll.for-order")))
    assert isinstance(roll.detail, Test)
    return min(roll.detail.outcome.total, ORDER), roll
