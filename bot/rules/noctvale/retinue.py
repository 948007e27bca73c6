"""What a retinue holds in common: a treasury kept as a ledger, a stash, and the dead."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import dropwhile
from typing import Annotated, Self

from bot.errors import UserError
from bot.rules import limits
from bot.rules.events import Event, event
from bot.rules.fields import NOBODY, UNTOLD, Bound, Id, Name, Note, name_of
from bot.rules.noctvale import league
from bot.rules.noctvale.fighter import Fighter

MOST_STASHED = 200
MOST_REMEMBERED = 200
"""Of the ledger, whose oldest entries are then added together, and of the dead."""
BROUGHT_FORWARD = event("treasury.brought-forward")
CORRECTED = event("treasury.corrected")
FOUGHT = "postgame.fought"

Balance = Annotated[int, Bound(ge=-limits.CROWNS, le=limits.CROWNS)]
Difference = Annotated[int, Bound(ge=-2 * limits.CROWNS, le=2 * limits.CROWNS)]


@dataclass(frozen=True, slots=True)
class LedgerEntry:
    """Something that happened to a retinue, and what it did to the treasury."""

    what: Event | Note
    """Text is a sentence that an older release stored."""
    crowns: Difference = 0
    relics: Difference = 0
    cause_id: Id = NOBODY
    """The post-game or the league that it came of."""
    offered: Annotated[int, Bound(ge=0, le=league.MOST_SOLD)] = 0
    """For a sale, how many Relics its player chose to sell."""
    opponent_id: Id = NOBODY
    opponent: Note = field(default="", metadata=name_of("opponent_id"))
    """Kept apart from `what`, so that it goes when its player is erased."""

    @property
    def is_battle(self) -> bool:
        return isinstance(self.what, Event) and self.what.code == FOUGHT


@dataclass(frozen=True, slots=True)
class Fallen:
    """A line of the roll of the dead."""

    name: Name
    cause: Event | Note = ""
    role: Note = ""
    fighter_id: Id = NOBODY

    def __str__(self) -> str:
        return self.name

    def was(self, fighter: Fighter) -> bool:
        """An older release kept only the name."""
        return self.fighter_id == fighter.id if self.fighter_id else self.name == fighter.name


@dataclass(frozen=True, slots=True)
class Market:
    """What the Shadow Market will still sell."""

    items: Annotated[int, Bound(ge=0, le=MOST_STASHED)] | None = 0
    """None for any number."""
    dearer: Annotated[int, Bound(ge=0, le=limits.CROWNS)] = 0

    def __str__(self) -> str:
        count = "any number" if self.items is None else f"{self.items} more"
        return count + f", {self.dearer} Crowns dearer" * bool(self.dearer)


@dataclass(frozen=True, kw_only=True)
class Retinue:
    """`crowns` and `relics` are the sums of the ledger, in `history`. Below 0 they are debts."""

    id: Id
    owner_id: Id = NOBODY
    name: Name
    crowns: Balance = field(default=0, metadata={"label": "Crowns"})
    relics: Balance = field(default=0, metadata={"label": "Relics"})
    stash: Annotated[tuple[Name, ...], Bound(max_length=MOST_STASHED)] = ()
    dead: Annotated[tuple[Fallen, ...], Bound(max_length=MOST_REMEMBERED)] = ()
    history: Annotated[tuple[LedgerEntry, ...], Bound(max_length=MOST_REMEMBERED)] = field(
        default=(), metadata=UNTOLD
    )
    may_sell: bool = field(default=False, metadata={"label": "may sell Relics"})
    """In a league: it has not sold Relics since its last battle."""
    market: Market | None = field(default=None, metadata={"label": "Shadow Market"})
    """In a league: what it rolled since its last battle, if it did."""

    def mourns(self, name: str) -> bool:
        return any(each.name.casefold() == name.casefold() for each in self.dead)

    def burying(self, fighter: Fighter, companions: Iterable[Fighter], cause: Event) -> Self:
        """With the fighter on the roll of the dead, and after it the companions that it took."""
        lost = event("dead.lost-with", handler=fighter.name)
        causes = ((fighter, cause), *((each, lost) for each in companions))
        fallen = (Fallen(each.name, why, each.role, each.id) for each, why in causes)
        new = self.gaining(event("dead.slain", who=fighter.name))
        return replace(new, dead=(*self.dead, *fallen)[-MOST_REMEMBERED:])

    def reviving(self, fighters: Sequence[Fighter]) -> Self:
        """Without these on the roll of the dead: a fighter, and then its companions."""
        dead = list(self.dead)
        for fighter in fighters:
            its = [at for at, each in enumerate(dead) if each.was(fighter)]
            if its:
                del dead[its[-1]]
        return replace(self.gaining(event("dead.back", who=fighters[0].name)), dead=tuple(dead))

    def stashing(self, *stash: str) -> Self:
        """With just these in its stash, or a refusal."""
        if len(stash) > MOST_STASHED:
            raise UserError(
                f"The limit is {MOST_STASHED} things in a stash, and this would make {len(stash)}."
            )
        return replace(self, stash=stash)

    def with_ledger(self, entries: Sequence[LedgerEntry]) -> Self:
        """The one way in which a treasury changes. An entry is cut to what there is room for."""
        kept, crowns, relics = [], 0, 0
        for each in entries:
            more = _room(crowns, each.crowns), _room(relics, each.relics)
            fits = more == (each.crowns, each.relics)
            kept.append(each if fits else replace(each, crowns=more[0], relics=more[1]))
            crowns, relics = crowns + more[0], relics + more[1]
        if (extra := len(kept) - MOST_REMEMBERED) > 0:
            kept[: extra + 1] = [LedgerEntry(BROUGHT_FORWARD, *balance(kept[: extra + 1]))]
        return replace(self, history=tuple(kept), crowns=crowns, relics=relics)

    def noting(self, entry: LedgerEntry) -> Self:
        return self.with_ledger((*self.history, entry))

    def gaining(
        self,
        what: Event,
        crowns: int = 0,
        relics: int = 0,
        items: Iterable[str] = (),
        cause_id: int = NOBODY,
    ) -> Self:
        """With these added, as far as there is room for them, and an entry that says why."""
        entry = LedgerEntry(what, crowns, relics, cause_id)
        return replace(self.noting(entry), stash=(*self.stash, *items)[:MOST_STASHED])

    def paying(self, what: Event, crowns: int) -> Self:
        """With the Crowns taken, or a refusal."""
        for held, unit in ((self.crowns, "Crowns"), (self.relics, "Relics")):
            if held < 0:
                raise UserError(
                    f"{self.name} owes {-held} {unit}, and buys nothing until that debt is paid."
                )
        if crowns > self.crowns:
            raise UserError(
                f"A retinue cannot spend more than its treasury holds. That costs {crowns} Crowns, "
                f"and {self.name} has {self.crowns}."
            )
        return self.gaining(what, -crowns)

    def adjusted(self, what: Event, crowns: int, relics: int) -> Self:
        """By hand, which can pay off a debt and never makes one."""
        for more, held, unit in ((crowns, self.crowns, "Crowns"), (relics, self.relics, "Relics")):
            if more < 0 and held + more < 0:
                raise UserError(
                    "A retinue cannot spend more than its treasury holds. "
                    f"That takes {-more} of its {unit}, and {self.name} has {held}."
                )
            if held + more > limits.CROWNS:
                raise UserError(f"The limit is {limits.CROWNS:,} {unit} in a treasury.")
        return self.gaining(what, crowns, relics)

    def selling(self, relics: int) -> Self:
        """With so many Relics sold together, or a refusal."""
        if not 1 <= relics <= league.MOST_SOLD:
            raise UserError(f"One sale is of 1 to {league.MOST_SOLD} Relics.")
        if relics > self.relics:
            raise UserError(
                f"A retinue sells only the Relics that it has, and {self.name} has {self.relics}."
            )
        if _room(self.crowns, league.sale(relics)) < league.sale(relics):
            raise UserError(f"That would pass the limit of {limits.CROWNS:,} Crowns in a treasury.")
        return replace(self.noting(_sale(relics, self.relics)), may_sell=False)

    def corrected(self, cause_id: int, crowns: int, relics: int) -> Self:
        """As if that cause had paid so much more. Each sale since is made again."""
        entries = list(self.history)
        its = [at for at, each in enumerate(entries) if each.cause_id == cause_id]
        earlier = [at for at in its if entries[at].what == CORRECTED]
        before = balance([entries[at] for at in earlier])
        crowns, relics = crowns + before[0], relics + before[1]
        paid = [at for at in its if at not in earlier and not entries[at].is_battle]
        sales = [at for at, each in enumerate(entries) if each.offered]
        if paid:
            split = paid[-1] + 1
        else:  # an older release paid it, so only a lack of Relics shows that they were sold
            short = sales[-1:] if self.relics + relics < 0 else []
            split = min(its + short, default=len(entries))
        kept = [each for at, each in enumerate(entries[:split]) if at not in earlier]
        kept += [LedgerEntry(CORRECTED, crowns, relics, cause_id)] * bool(crowns or relics)
        for each in entries[split:]:
            if each.offered:
                kept.append(_sale(each.offered, balance(kept)[1]))
            elif (each.what, each.cause_id) != (CORRECTED, cause_id):
                kept.append(each)
        return self.with_ledger(kept)

    def sale_after(self, cause_id: int) -> LedgerEntry | None:
        """The first sale since that cause began to pay."""
        since = dropwhile(lambda each: each.cause_id != cause_id, self.history)
        return next((each for each in since if each.offered), None)

    def balanced(self) -> Self:
        """For figures that came from outside, with an entry for what the ledger leaves out."""
        crowns, relics = balance(self.history)
        lacking = LedgerEntry(BROUGHT_FORWARD, self.crowns - crowns, self.relics - relics)
        new = self.with_ledger(
            (lacking, *self.history) if any(balance([lacking])) else self.history
        )
        if (new.crowns, new.relics) == (self.crowns, self.relics):
            return new
        # Its entries pass the limit on the way, so no treasury can have had them.
        return self.with_ledger([LedgerEntry(BROUGHT_FORWARD, self.crowns, self.relics)])


def balance(entries: Sequence[LedgerEntry]) -> tuple[int, int]:
    """Crowns and Relics."""
    return sum(each.crowns for each in entries), sum(each.relics for each in entries)


def _sale(offered: int, held: int) -> LedgerEntry:
    sold = max(0, min(offered, held))
    return LedgerEntry(
        event("treasury.sold", relics=sold), league.sale(sold), -sold, NOBODY, offered
    )


def _room(held: int, more: int) -> int:
    return max(-limits.CROWNS, min(limits.CROWNS, held + more)) - held
