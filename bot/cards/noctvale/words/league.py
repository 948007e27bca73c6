"""Results, post-games and careers."""

from collections.abc import Sequence
from typing import Any

from bot.rules.noctvale.advances import Training
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.career import Advance, Injury

_STEPS = {
    "homecoming": "Captive",
    "horn": "The horn",
    "survivor": "Survival",
    "capture": "Captivity",
    "second-roll": "Survival",
    "market": "Shadow Market",
    "joins": "Joining the roster",
}
_FLAGS = {
    "passing": "until the next battle",
    "misses": "misses the next battle",
    "fear": "causes Fear",
    "doom": "rolls Doom",
    "trap": "meets a trap",
    "harmless": "no effect",
}


def _label(job: str, **_: object) -> str:
    return _STEPS.get(job, str(job).title())


def _step(job: str, name: str, total: int, rolled: list[int], real: bool) -> str:
    """Such as `Survival 9 (4 5 1)`."""
    label = name if job in ("reward", "attribute") else _label(job)
    dice = f" ({' '.join(map(str, rolled))}{_real(real)})" if rolled else ""
    return label + f" {total}" * (job in ("survival", "second-roll", "market")) + dice


def _real(real: bool) -> str:
    return ", real dice" if real else ""


def _amounts(
    crowns: int, relics: int, items: Sequence[str] = (), returned: Sequence[str] = ()
) -> str:
    counted = (relics, "Relic"), (crowns, "Crown")
    told = (f"{n:+} {word}{'s' * (abs(n) != 1)}" for n, word in counted if n)
    return ", ".join((*told, *items, *(f"{item} returned" for item in returned)))


def _row(name: str, shifts: list[str], xp: int, flags: list[str]) -> str:
    told = name, *shifts, f"{xp:+} XP" if xp else "", *(_FLAGS[each] for each in flags)
    return ", ".join(filter(None, told))


def _advanced(who: str, price: int, advancement: str, choice: str, lowered: str) -> str:
    bought = Training(advancement) if advancement in tuple(Training) else Attribute(advancement)
    advance = Advance(bought, price, choice, Attribute(lowered) if lowered else None)
    return f"{who} spent {price} XP on {advance}"


def _offers(items: int, dearer: int, lost: int) -> str:
    if not items:
        return f"robbed of {lost} Crowns" if lost else "nothing for sale"
    count = "any number of items" if items < 0 else f"{items} item{'s' * (items > 1)}"
    return f"{count} for sale{f', {dearer} Crowns dearer' * bool(dearer)}. Buy with /fighter equip"


def _surgery(name: str, xp: int, **_: object) -> str:
    return f"{name}, +{xp} XP" if xp else name


WORDS: dict[str, Any] = {
    "league.confirmed": "Confirmed a league result",
    "league.settled": "Settled a league result",
    "league.out-of-reach": (
        "{retinue} came into the league after this battle. Put its treasury and XP right by hand."
    ),
    "league.corrected": "Corrected a league result",
    "league.result-withdrawn": "Took back a league result",
    "league.made-fit": "Made fit for a battle",
    "postgame.steps": lambda steps: "\n".join(steps),
    "postgame.step": _step,
    "postgame.by": "{step} · {rows}",
    "postgame.again": "rolled again",
    "postgame.rerolled": "{name} ({by}: {first} was rolled again)",
    "postgame.used-up": "{who} used up {items}",
    "postgame.inherited": "{who} inherits the {weapon} · {by}",
    "postgame.bound": lambda passed: f"the caster {'passes' if passed else 'fails'} on Sanity",
    "postgame.joins": lambda who, bound: (
        f"{who} joins the roster, as {'it is bound' if bound else 'it rose from one who is Slain'}"
    ),
    "postgame.claimed": "Claimed: {by}",
    "postgame.unpaid": "{who} earns no XP · {by}",
    "market.offers": _offers,
    "market.robbed": "Robbed at the Shadow Market",
    "market.dearer": "The Shadow Market's mark-up",
    "postgame.amounts": _amounts,
    "postgame.added": lambda reason: f"Added reward ({reason})" if reason else "Added reward",
    "postgame.paid": lambda cause, amounts: f"{cause}: {amounts or 'nothing'}",
    "postgame.banked": lambda retinue, cause, amounts: (
        f"{retinue} {amounts or 'found nothing'}: {cause}"
    ),
    "postgame.awarded": "{cause}: {who} {xp:+} XP",
    "postgame.earned": "{who} {xp:+} XP",
    "postgame.experience": lambda earned: "\n".join(["Experience from the battle", *earned]),
    "postgame.befell": "{who} · {cause}: {what}",
    "postgame.row": _row,
    "postgame.shifted": lambda attribute, by: f"{attribute} {by:+}" if by else f"{attribute} stays",
    "postgame.trapped": lambda hits, falls: (
        f"{hits} unblocked, {'a casualty' if falls else 'still standing'}"
    ),
    "postgame.killed": lambda job, scenario: f"{_label(job)} roll after {scenario or 'a battle'}",
    "postgame.taken": "{who} was taken captive",
    "postgame.escorts": "Kept back for /fighter surgeon: {who}",
    "postgame.economy": "{retinue} may sell Relics, and see the surgeon",
    "postgame.left-out": "A deleted fighter's result was left out",
    "postgame.finished": "{retinue} finished its post-game",
    "postgame.fought": lambda won, drew, scenario: (
        f"{'Drew' if drew else 'Won' if won else 'Lost'} {scenario or 'a battle'}"
    ),
    "postgame.of": "{retinue} · {what}",
    "postgame.corrected": lambda changes: ": ".join(
        filter(None, ("Result corrected", "; ".join(changes)))
    ),
    "postgame.spared": "{who} · {step} is taken back",
    "postgame.stands": lambda who, step: (
        f"{step}{f' for {who}' if who else ''} stands, as an older release did not keep what came "
        "of it. A GM can change the sheet by hand"
    ),
    "postgame.reopened": "/postgame has more to do",
    "captive.went-free": "{who} went free",
    "captive.exchanged": "{who} was exchanged",
    "captive.released": "{who} was released",
    "captive.ransomed": "{who} was ransomed for {crowns:Crown}",
    "captive.ransom": "{payer} -{crowns:Crown}, {holder} {crowns:+Crown}: Ransom",
    "captive.ransom-paid": "Ransomed {who}",
    "captive.ransom-received": "Received a ransom",
    "career.awarded": lambda who, xp, reason: f"{who} {xp:+} XP: {reason or 'by hand'}",
    "career.advanced": _advanced,
    "career.injury": lambda name, of, by: str(Injury(name, Attribute(of) if of else None, by)),
    "surgeon.fee": "Barber Surgeon for {who}",
    "surgeon.killed": "The Barber Surgeon",
    "surgeon.visited": lambda who, injury, fee, **roll: (
        f"{who} saw the Barber Surgeon about {injury}, for {fee} Crowns: {_surgery(**roll)}"
    ),
}
THROWS: dict[str, Any] = {
    "league.location-roll": ("Location", "", "{name}"),
    "postgame.reward-roll": ("Reward", lambda retinue, real, **_: retinue + _real(real), "{found}"),
    "postgame.survival-roll": (
        "Survival",
        lambda retinue, column, real, **_: f"{retinue}, best two, {column}{_real(real)}",
        lambda found, **_: found or "nothing",
    ),
    "postgame.table-roll": (
        _label,
        lambda faces, real, **_: f"{len(faces)}d6{_real(real)}",
        "{name}",
    ),
    "postgame.plain-roll": (
        "{name}",
        lambda retinue, real, **_: retinue + _real(real),
        lambda faces, **_: " ".join(map(str, faces)),
    ),
    "postgame.trap-roll": (
        "Trap",
        lambda red, blue, real, **_: f"{red} red, {blue} blue{_real(real)}",
        "{what}",
    ),
    "surgeon.roll": ("Barber Surgeon", "{injury}", _surgery),
}
