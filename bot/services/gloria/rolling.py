"""Rolling a test from a stored sheet."""

from dataclasses import replace

from bot.errors import NotAllowed, Stale, UserError
from bot.formats.gloria.stats import find_stat, make_modifier
from bot.formats.names import refuse_dice
from bot.formats.text import at_most, read_note
from bot.models import limits
from bot.models.change import Topic
from bot.models.gloria.character import Character
from bot.models.gloria.fight import Combatant
from bot.models.gloria.scene import Target
from bot.models.gloria.test import Ask, Healed, Pressed, Rolled, Test, Typed, Work
from bot.models.roll import Roll
from bot.models.visibility import Visibility
from bot.rules.events import Event, event, named
from bot.rules.gloria.character import Stat, Trauma
from bot.rules.gloria.skills import Skill
from bot.rules.gloria.target import Modifier
from bot.rules.gloria.test import roll_test
from bot.services import sheets
from bot.services.gloria import aiming, characters, modifiers, scenes, targets, views
from bot.services.scope import Scope


def read_ask(scope: Scope, typed: Typed) -> Ask:
    """Reads a test's options. Advantage and Disadvantage become modifiers of the TN."""
    shifts = (("Advantage", -typed.advantage), ("Disadvantage", typed.disadvantage))
    added = modifiers.read(scope, typed.modifiers)
    added += tuple(make_modifier(*shift) for shift in shifts if shift[1])
    at_most(len(added), limits.MODIFIERS, "modifiers")
    return Ask(typed.test, typed.tn, added, typed.bonus, read_note(typed.note), typed.visibility)


def roll(scope: Scope, who: str | None, typed: Typed) -> Rolled:
    """Rolls and logs a test for the character named, or else the active one."""
    ask = read_ask(scope, typed)
    try:
        character = characters.acting(scope, who)
    except UserError:
        refuse_dice(ask.test)  # plain dice need no sheet
        raise
    return _roll(scope, character, ask, aiming.find(scope, typed.foe))


def roll_for(scope: Scope, character: Character, typed: Typed) -> Rolled:
    """As `roll`, for a character that the caller is known to control."""
    return _roll(scope, character, read_ask(scope, typed), aiming.find(scope, typed.foe))


def roll_from_sheet(
    scope: Scope, character_id: int, test: str, foe: Combatant | None = None
) -> Rolled:
    """A plain test from a sheet's card, for its owner or a GM."""
    return _roll(scope, characters.by_id(scope, character_id).character, Ask(test), foe)


async def again(scope: Scope, roll_id: int) -> Rolled:
    """Repeat a roll, against the sheet and the TN as they are now."""
    earlier, test, pressed = await behind_button(scope, roll_id)
    if earlier.user_id != scope.user_id and not scope.is_gm:
        raise NotAllowed("That roll is not yours to repeat. Make your own with /roll.")
    if pressed.again or test.ask is None:
        raise Stale("That roll was already repeated. Use the button on the latest attempt.")
    character = sheets.require_control(scope, scope.need(Character, earlier.sheet_id))
    scope.put(replace(pressed, again=True))
    foe = aiming.by_id(scope, test.foe.id) if test.foe else None
    return _roll(scope, character, replace(test.ask, test=earlier.label), foe, test.attempt + 1)


async def confirm_healing(scope: Scope, roll_id: int) -> Healed:
    """A GM agrees that three 12s, rolled without their TN, heal."""
    scope.require_gm()
    earlier, test, pressed = await behind_button(scope, roll_id)
    character = scope.need(Character, earlier.sheet_id)
    wounds = tuple(trauma for trauma in character.trauma if trauma in test.healable)
    if pressed.heal or test.healed or not (wounds and test.outcome.heals_trauma):
        raise Stale("That Trauma is already healed.")
    used = scope.put(pressed)  # so that an undo frees this button, and no other
    blind = earlier.visibility is Visibility.BLIND
    scope.change(
        Topic.SHEET, *healing(character, wounds), follows=[replace(used, heal=True)], secret=blind
    )
    return Healed(character.name, wounds, secret=blind or character.npc)


def given(scope: Scope, tn: int | None, setting: targets.Setting) -> Target | None:
    """The roller's own base, unless it only repeats the GM's."""
    base = setting.standing.target if setting.standing else None
    # A guess that matches a hidden TN must look like any other guess.
    if tn is None or (base and not base.hidden and tn == base.value):
        return None
    return scenes.declare(scope, tn)


def parts_of(scope: Scope, character: Character, stat: Stat, bonus: int) -> tuple[Modifier, ...]:
    """What is added to the die, each by name, with any one-off bonus last."""
    extra = (Modifier("bonus", bonus),) if bonus else ()
    return character.parts(stat, scope.campaign) + extra


def must_roll(target: Target | None, *, npc: bool) -> bool:
    """Whether the TN is a secret, which an Automatic verdict would give away."""
    return bool(target and (target.hidden or (npc and target.borne)))


def perform(
    scope: Scope,
    character: Character,
    stat: Stat,
    target: Target | None,
    ask: Ask,
    *,
    label: str = "",
    set_aside: Target | None = None,
    attempt: int = 0,
    work: Work | None = None,
) -> Roll:
    """Roll and log one test. What lies on the character is added to `target`, if there is one."""
    target = targets.with_base(scope, character, stat, target) if target else None
    return throw(
        scope,
        character,
        stat,
        target,
        ask,
        label=label,
        set_aside=set_aside,
        attempt=attempt,
        work=work,
    )


def throw(
    scope: Scope,
    character: Character,
    stat: Stat,
    target: Target | None,
    ask: Ask,
    *,
    label: str = "",
    set_aside: Target | None = None,
    attempt: int = 0,
    allowing: tuple[Modifier, ...] = (),
    work: Work | None = None,
    foe: Combatant | None = None,
) -> Roll:
    """As `perform`, for a TN that has its layers. With an `attempt` number it can be repeated."""
    parts = parts_of(scope, character, stat, ask.bonus)
    outcome = roll_test(
        scope.dice,
        sum(part.amount for part in parts),
        target.plus(ask.modifiers) if target else None,
        always_roll=must_roll(target, npc=character.npc),
    )
    visibility = ask.visibility or (Visibility.PRIVATE if character.npc else Visibility.PUBLIC)
    healable = character.healable if outcome.heals_trauma else ()
    healed = bool(healable and target and target.by_gm)
    if healed:
        blind = visibility is Visibility.BLIND
        scope.record(Topic.SHEET, *healing(character, healable), secret=blind)
    test = Test(
        outcome=outcome,
        parts=parts,
        target=target,
        added=ask.modifiers,
        foe=named(foe) if foe else None,
        work=work,
        claimed=modifiers.claimed(scope, ask.modifiers),
        set_aside=set_aside,
        allowing=() if target else allowing,
        untrained=isinstance(stat, Skill) and stat not in character.skills,
        healable=healable,
        healed=healed,
        ask=ask if attempt else None,
        attempt=attempt or 1,
    )
    return scope.log(character, label or str(stat), test, ask.note, visibility)


def _roll(
    scope: Scope, character: Character, ask: Ask, foe: Combatant | None, attempt: int = 1
) -> Rolled:
    stat = find_stat(character, ask.test)
    setting = targets.setting(scope, character, stat)
    used = setting.standing
    if foe and foe.tn is not None:
        setting, used = setting.against(foe.tn), setting.scene
    own_base = given(scope, ask.tn, setting)
    if used and not own_base:
        scenes.spend(scope, used)
    claimed = modifiers.claimed(scope, ask.modifiers)
    changed = own_base or sum(m.amount for m in ask.modifiers) != sum(m.amount for m in claimed)
    made = throw(
        scope,
        character,
        stat,
        setting.target(own_base, ask.modifiers),
        ask,
        set_aside=setting.target() if changed else None,
        attempt=attempt,
        allowing=setting.carried,
        foe=foe,
    )
    return views.for_roller(scope, made)


async def behind_button(scope: Scope, roll_id: int) -> tuple[Roll, Test, Pressed]:
    """A logged test, and which of its buttons were used."""
    earlier = await scope.history.roll(roll_id)
    if earlier is None or not isinstance(earlier.detail, Test):
        raise Stale("That roll is gone, or belongs to another campaign.")
    scope.require_unexpired(Pressed, roll_id)
    pressed = await scope.fetch(Pressed, roll_id)
    return earlier, earlier.detail, pressed or Pressed(id=roll_id)


def healing(character: Character, wounds: tuple[Trauma, ...]) -> tuple[Event, Character]:
    """The log's entry for three 12s, and the sheet without these wounds."""
    left = tuple(trauma for trauma in character.trauma if trauma not in wounds)
    summary = event("trauma.three-twelves", who=character, healed=len(wounds))
    return summary, replace(character, trauma=left)
