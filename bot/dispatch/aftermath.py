"""What follows an answer: the cards that it outdated, and pings for whoever must act next."""

from dataclasses import dataclass, field, replace

import discord

from bot.cards.card import Card, Form
from bot.cards.text import escape
from bot.cards.waiting import ping_card, with_ping, with_pings_of
from bot.dispatch import live
from bot.models.record import Live
from bot.models.waiting import Ping
from bot.services import waiting
from bot.services.scope import Scope


@dataclass(slots=True)
class Aftermath:
    redraws: list[Card] = field(default_factory=list)
    pings: list[Ping] = field(default_factory=list)
    saved: bool = False
    pressed: tuple[type[Live], int] | None = None
    trailing: list[live.Key] = field(default_factory=list)

    async def gather(self, scope: Scope) -> None:
        self.saved = bool(scope.work.touched)
        self.redraws += live.redraws(scope)
        self.pressed = live.pressed(scope)
        self.trailing = live.trailing(scope)
        self.pings += await waiting.pings(scope)

    def add(self, later: "Aftermath") -> None:
        self.redraws += later.redraws
        self.pings += later.pings
        self.saved |= later.saved
        self.pressed = later.pressed or self.pressed
        if later.saved or not self.saved:
            self.trailing = later.trailing

    def buried(self, answer: Card) -> list[live.Key]:
        """The cards that are kept last, and that this answer would leave above the next move."""
        cards = [each for each in (answer, *answer.followers) if not (each.private or each.at)]
        posts = any(not (each.in_place or each.amends) for each in cards)
        changed = {each.of for each in self.redraws} if cards else set()
        absent = (key for key in self.trailing if all(each.of != key for each in cards))
        return [key for key in absent if posts or key in changed or self._pings(key)]

    def redrawn(self, key: live.Key) -> Card | None:
        """A record's card as a new message, if the work has already drawn it."""
        drawn = (replace(each, at=None) for each in reversed(self.redraws) if each.of == key)
        return next(drawn, None)

    def hands_over(self, answer: Card) -> bool:
        """Whether the answer redraws a card that is kept last, and that must ping: no edit can."""
        return answer.in_place and answer.of in self.trailing and self._pings(answer.of)

    def _pings(self, key: live.Key | None) -> bool:
        return any(key and each.users and each.errand.record_id == key[1] for each in self.pings)

    def left_stale(self, answer: Card) -> tuple[type[Live], int] | None:
        """The record of the pressed card, if the answer neither replaces nor reposts that."""
        cards = (answer, *answer.followers)
        reposted = any(card.of == self.pressed and not card.private for card in cards)
        return None if answer.in_place or reposted else self.pressed

    def excuse(self, form: Form) -> Form:
        """Should a form come too late, nobody must be told to repeat work that is saved."""
        if form.instead or not self.saved:
            return form
        text = f"That is saved, but it took too long to open the form “{escape(form.title)}”."
        return replace(form, instead=Card(text, private=True))

    def follow(
        self, answer: Card, pressed: live.Message | None, interaction: discord.Interaction
    ) -> Card:
        if not (self.redraws or self.pings):
            return answer
        cards = [answer, *answer.followers]
        new = {c.of[1]: n for n, c in enumerate(cards) if c.of and not (c.private or c.in_place)}
        redraws = {c.at: c for c in self.redraws if not (c.of and c.of[1] in new)}
        if answer.in_place:
            redraws.pop(pressed, None)
        apart = []
        any_role = interaction.app_permissions.mention_everyone
        for ping in (addressed(each, interaction.guild, any_role) for each in self.pings):
            if not (ping.users or ping.roles):
                continue
            if (at := new.get(ping.errand.record_id)) is None:
                apart.append(ping)
            else:
                cards[at] = with_ping(cards[at], ping)
        pinged = ping_card(interaction.guild_id or 0, apart) if apart else None
        last = cards[-1]
        if pinged and live.is_kept_last(last.of) and not (last.in_place or last.private):
            cards[-1], pinged = with_pings_of(last, pinged), None
        return replace(cards[0], followers=cards[1:]).then(*redraws.values(), pinged)


def addressed(ping: Ping, guild: discord.Guild | None, any_role: bool = False) -> Ping:
    """A role that would notify nobody gives way to people: GMs who have acted, or the owner.

    Discord lists no members for us. Where no GM is named, their role is one with Manage Server.
    `any_role` is whether the bot may mention them all.
    """
    if not (guild and (ping.roles or ping.managers)):
        return ping
    heard = [role for role in guild.roles[1:] if any_role or role.mentionable]
    if ping.managers:
        roles = [r.id for r in heard if r.permissions.manage_guild and not r.managed][:1]
    else:
        roles = [role.id for role in heard if role.id in ping.roles]
    people: tuple[int, ...] = ()
    if len(roles) < max(len(ping.roles), 1):
        people = ping.acting_gms or (() if ping.users or roles else (guild.owner_id or 0,))
    users = dict.fromkeys((*ping.users, *(each for each in people if each not in ping.spared)))
    return replace(ping, users=tuple(users), roles=tuple(roles))
