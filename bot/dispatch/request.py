"""One interaction, as a handler sees it."""

from base64 import b64decode
from collections.abc import Callable, Coroutine, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, Concatenate, ParamSpec, TypeVar, cast, overload

import discord
from discord import app_commands

from bot.cards.actions import Verb, decode
from bot.cards.card import Card, Form, Picker
from bot.cards.errors import without_picture
from bot.dispatch import live
from bot.dispatch.aftermath import Aftermath
from bot.errors import NotSaved, UserError
from bot.formats.text import clean, clean_lines
from bot.models.actor import Actor
from bot.models.game import Game
from bot.models.picture import KEPT
from bot.models.record import Person
from bot.services import pictures
from bot.services.runner import Runner
from bot.services.scope import Scope

P = ParamSpec("P")
T = TypeVar("T")


class Request:
    def __init__(self, interaction: discord.Interaction, runner: Runner) -> None:
        self.interaction = interaction
        self._runner = runner
        self._data = cast("dict[str, Any]", interaction.data or {})
        self._aftermath = Aftermath()
        self.guild_id = interaction.guild_id or 0
        self.subject_id = 0
        """The first number in the id of what was pressed."""

    @overload
    async def run(
        self,
        use_case: Callable[Concatenate[Scope, P], Coroutine[Any, Any, T]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T: ...

    @overload
    async def run(
        self, use_case: Callable[Concatenate[Scope, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T: ...

    async def run(self, use_case: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        """Run one use case as the person who asked."""
        card = self.pressed_card
        actor = _actor(self.interaction, (self.subject_id, card) if card else None)
        left = Aftermath()

        def work(scope: Scope) -> object:
            left.trailing = live.trailing(scope)  # `gather` is not called for a mere roll or look
            return use_case(scope, *args, **kwargs)

        result = await self._runner.run(actor, work, then=left.gather)
        self._aftermath.add(left)  # only now that the work is committed
        return result

    async def with_aftermath(self, answer: Card | Form) -> Card | Form:
        if isinstance(answer, Form):
            return self._aftermath.excuse(answer)
        if self._aftermath.trailing:
            answer = await self._with_last_cards(answer)
        if stale := self._aftermath.left_stale(answer):
            with suppress(NotSaved):  # the work itself is saved, and a press mends the card
                self._aftermath.redraws += await self.run(live.redraw, *stale)
        answer = await self._with_picture(answer)
        if answer.followers:
            answer = replace(
                answer, followers=[await self._with_picture(c) for c in answer.followers]
            )
        return self._aftermath.follow(answer, self.pressed_card, self.interaction)

    async def _with_last_cards(self, answer: Card) -> Card:
        left = self._aftermath
        if left.hands_over(answer):
            return replace(answer, in_place=False)
        with suppress(NotSaved):
            for key in left.buried(answer):
                answer = answer.then(left.redrawn(key) or await self.run(live.afresh, *key))
        return answer

    async def _with_picture(self, card: Card) -> Card:
        if card.portrait and card.portrait[1].startswith(KEPT):
            with suppress(NotSaved):
                webp = await self.run(pictures.find, *card.portrait)
                return replace(card, picture=b64decode(webp)) if webp else without_picture(card)
        return card

    @property
    def hosted(self) -> Game:
        """The games whose commands this bot has registered."""
        return _hosted(self.interaction)

    @property
    def pressed_card(self) -> tuple[int, int] | None:
        """The channel and message that was pressed, if everyone can see it."""
        message = self.interaction.message
        public = message and not message.flags.ephemeral
        return (self.interaction.channel_id or 0, message.id) if message and public else None

    @property
    def picked(self) -> list[str]:
        """The values picked in a menu."""
        return list(self._data.get("values", ()))

    def shown_picked(self, verb: Verb) -> list[str]:
        """The values that another menu of the pressed card shows as picked."""
        return [each.value for menu in self._shown(verb) for each in menu.options if each.default]

    def shown_numbers(self, verb: Verb) -> list[list[int]]:
        """The numbers on each of the pressed card's controls that has this verb."""
        return [decode(each.custom_id)[1] for each in self._shown(verb)]

    def _shown(self, verb: Verb) -> Iterator[Any]:
        rows = self.interaction.message.components if self.interaction.message else ()
        parts = (part for row in rows for part in getattr(row, "children", ()))
        return (each for each in parts if (each.custom_id or "").partition(":")[0] == verb)

    @property
    def form(self) -> dict[str, str]:
        """What a form held, by input. Several picks in one menu are joined by commas."""
        return {
            part["custom_id"]: clean_lines(part.get("value") or ",".join(part.get("values", ())))
            for part in _inputs(self._data.get("components", ()))
            if part["type"] not in tuple(Picker)
        }

    @property
    def action(self) -> str:
        """The custom id of what was pressed or sent. A command has none."""
        return str(self._data.get("custom_id", ""))

    @property
    def as_typed(self) -> dict[str, list[str]]:
        """Each input's picks, or its one text, untouched."""
        return {
            part["custom_id"]: part.get("values") or [part.get("value") or ""]
            for part in _inputs(self._data.get("components", ()))
        }

    def namespace(self, options: list[Any]) -> app_commands.Namespace:
        """Options in Discord's own form, with the members, roles and files that a form sent."""
        return app_commands.Namespace(self.interaction, self._data.get("resolved", {}), options)

    @property
    def pasted(self) -> list[str]:
        """A form's texts with their tabs and indents, for a reader that cleans each value."""
        return [part.get("value") or "" for part in _inputs(self._data.get("components", ()))]


def person(user: discord.abc.User) -> Person:
    return Person(user.id, clean(user.display_name))


def _inputs(components: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for part in components:
        if "custom_id" in part:
            yield part
        yield from _inputs(
            [part["component"]] if "component" in part else part.get("components", [])
        )


def _hosted(interaction: discord.Interaction) -> Game:
    return Game(cast("Any", interaction.client).settings.games)


def _actor(interaction: discord.Interaction, pressed: tuple[int, tuple[int, int]] | None) -> Actor:
    member, channel = interaction.user, interaction.channel
    if interaction.guild_id is None or not isinstance(member, discord.Member):
        raise UserError("Nocturne keeps its sheets in servers. Use this in a server's channel.")
    places = [interaction.channel_id]
    if isinstance(channel, discord.Thread):
        places += [channel.parent_id, channel.parent.category_id if channel.parent else None]
    else:
        places.append(getattr(channel, "category_id", None))
    permissions, client = interaction.permissions, interaction.client
    return Actor(
        guild_id=interaction.guild_id,
        user_id=member.id,
        name=clean(member.display_name),
        places=tuple(filter(None, places)),
        # `Member.roles` drops any role missing from the cache; these came with the interaction.
        role_ids=frozenset((*member._roles, interaction.guild_id)),
        manages_server=permissions.manage_guild or permissions.administrator,
        in_thread=isinstance(channel, discord.Thread),
        commands_only=client.get_guild(interaction.guild_id) is None and client.is_ready(),
        pressed=pressed,
        hosted=_hosted(interaction),
    )
