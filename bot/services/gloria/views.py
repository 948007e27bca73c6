"""Tests as each audience may see them. Every secret of a roll is withheld here."""

from bot.models.gloria.character import Character
from bot.models.gloria.scene import Target
from bot.models.gloria.test import Rolled, Test, TestView
from bot.models.roll import Roll
from bot.models.visibility import Visibility
from bot.rules.gloria.target import epic_fail_weight
from bot.rules.gloria.test import Verdict, chance
from bot.services.scope import Scope


def view(roll: Roll, *, full: bool, keep_tn: bool = False, portrait: str = "") -> TestView:
    """`full` is for a GM's eyes, but for a hidden TN if `keep_tn`. Others learn no secret."""
    test = roll.detail
    assert isinstance(test, Test)
    outcome, target, aside = test.outcome, test.target, test.set_aside
    sheet_hidden = roll.npc and not full

    def withheld(tn: Target) -> bool:
        # What lies on an NPC is among its numbers.
        return (tn.hidden and (keep_tn or not full)) or (sheet_hidden and bool(tn.borne))

    tn_hidden = bool(target and withheld(target))
    tn = None if tn_hidden else outcome.tn
    epic_fail = outcome.verdict is Verdict.EPIC_FAIL
    # These verdicts name the dice, so with the total they would give away an NPC's bonus.
    total_hidden = sheet_hidden and (epic_fail or outcome.divine)
    moved = test.departure and test.ask and test.ask.tn is None
    if target and target.by_gm and moved and not aside:  # older rolls did not store it
        aside = target
    return TestView(
        roll_id=roll.id,
        name=roll.name,
        label=roll.label,
        foe=test.foe.name if test.foe else "",
        note=roll.note,
        visibility=roll.visibility,
        verdict=outcome.verdict,
        divine=outcome.divine,
        total=None if total_hidden or not outcome.faces else outcome.total,
        faces=() if sheet_hidden else outcome.faces,
        parts=() if sheet_hidden else test.parts,
        untrained=test.untrained and not sheet_hidden,
        tn=tn,
        tn_hidden=tn_hidden,
        target=None if tn_hidden else target,
        added=test.added,
        allowing=() if sheet_hidden else test.allowing,
        departs=aside is not None,
        gm_tn=aside.value if aside and not withheld(aside) else None,
        margin=None if tn is None or total_hidden else outcome.margin,
        chance=None if tn is None or sheet_hidden else chance(outcome.bonus, tn),
        weight=epic_fail_weight(tn) if epic_fail and tn is not None else None,
        healable=() if sheet_hidden or not outcome.heals_trauma else test.healable,
        healed=test.healed and not sheet_hidden,
        repeatable=test.ask is not None,
        attempt=test.attempt,
        channel_id=roll.channel_id,
        claimed=test.claimed,
        judged=test.as_rolled is not None,
        portrait=(roll.sheet_id, portrait) if portrait and not sheet_hidden else None,
    )


def portrait_of(scope: Scope, roll: Roll) -> str:
    sheet = scope.get(Character, roll.sheet_id)
    return sheet.portrait if sheet else ""


def for_roller(scope: Scope, roll: Roll) -> Rolled:
    """What goes back to whoever rolled. A public card hides secrets even when a GM rolled."""
    portrait = portrait_of(scope, roll)
    if roll.visibility is Visibility.PUBLIC:
        shown = view(roll, full=False, portrait=portrait)
        for_gm = view(roll, full=True, portrait=portrait) if scope.is_gm else shown
        return Rolled(roll.name, roll.label, shown, None if for_gm == shown else for_gm)
    if roll.visibility is Visibility.BLIND and not scope.is_gm:
        return Rolled(roll.name, roll.label, None)
    shown = view(roll, full=scope.is_gm, portrait=portrait)
    announce = shown.healed and roll.visibility is Visibility.PRIVATE and not roll.npc
    return Rolled(roll.name, roll.label, shown, announce_healing=announce, by_gm=scope.is_gm)
