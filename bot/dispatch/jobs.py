"""A command as `/play` offers it: its options become a form, and its own handler does the work."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any
from zlib import crc32

from discord import AppCommandOptionType as Type
from discord.app_commands import Parameter

from bot.cards.actions import MOST_OPTIONS, OUTDATED, SECONDARY, option
from bot.cards.card import INPUT_LIMIT, Input, Picker
from bot.dispatch import resume
from bot.dispatch.edge import Answer
from bot.dispatch.options import Lookup
from bot.dispatch.request import Request
from bot.dispatch.slash import BY_NAME, game_of
from bot.errors import Stale, UserError
from bot.formats.text import in_range, read_int
from bot.models import limits
from bot.services.scope import Scope

When = Callable[[Scope], object]

_PICKERS = {
    Type.user: Picker.MEMBER,
    Type.role: Picker.ROLE,
    Type.channel: Picker.CHANNEL,
    Type.attachment: Picker.FILE,
}
_YES_OR_NO = {"yes": True, "no": False}


def always(scope: Scope) -> bool:
    return True


def for_gms(scope: Scope) -> bool:
    return scope.is_gm


def for_managers(scope: Scope) -> bool:
    return scope.actor.manages_server


@dataclass(frozen=True)
class Job:
    label: str
    command: str
    asks: Mapping[str, str] = field(default_factory=dict)
    """The options in its form, at most five, each with its label. With none, it runs at once."""
    _: KW_ONLY
    given: Mapping[str, str | int | bool] = field(default_factory=dict)
    """Options that are filled in for the caller."""
    typed: Collection[str] = ()
    """Asked options that take a new name, and so are no menu of their suggestions."""
    needs: Collection[str] = ()
    """Asked options that the command can do without, but that the job is all about."""
    several: Collection[str] = ()
    """Asked options that take a list, and so more than one pick."""
    among: Mapping[str, Callable[[Scope], list[str]]] = field(default_factory=dict)
    """Asked options whose menu is narrower than their suggestions, each with its names."""
    sort: str = ""
    """Tells it from the screen's other jobs that differ only in `among`."""
    when: When = always
    """Whether to offer it. The command still decides who may do it."""
    menu: bool = False
    """Put the menu of its first option on the card, in place of a button. It takes a whole row."""
    quiet: bool = False
    """The screen shows all that its answer would say."""
    style: int = SECONDARY

    @property
    def id(self) -> int:
        """The same in any release, whatever its label or its place."""
        parts = self.command, [*self.asks][:1], sorted(self.given.items())
        return crc32(f"{parts}{self.sort}".encode())

    async def inputs(self, request: Request) -> list[Input]:
        """Its form, without the menus that would be empty."""
        return [made for name in self.asks if (made := await self.input(request, name))]

    async def is_offered(self, request: Request) -> bool:
        """Not if its first option, or one that it cannot do without, has nothing to pick."""
        if not await request.run(lambda scope: scope.game.meets(game_of(self.command))):
            return False
        vital = [name for n, name in enumerate(self.asks) if not n or self._is_needed(name)]
        return bool(await request.run(self.when)) and all(
            [await self.input(request, name) for name in vital]
        )

    async def input(self, request: Request, name: str) -> Input | None:
        asked, needed = self._option(name), self._is_needed(name)
        common: dict[str, Any] = {"key": name, "label": self.asks[name], "required": needed}
        common["about"] = asked.description
        if asked.type in _PICKERS:
            return Input(**common, picker=_PICKERS[asked.type], limit=1)
        if asked.type is Type.integer:
            return Input(**common, limit=12)
        pairs, is_whole = await self._choices(request, asked)
        if not is_whole:
            hint = f"Such as {', '.join(value for _, value in pairs[:3])}"[:100] if pairs else ""
            return Input(**common, hint=hint, limit=int(asked.max_value or INPUT_LIMIT))
        if not (asked.choices or asked.type is Type.boolean):
            common["about"] = ""  # it tells what can be typed
        sole = needed and len(pairs) == 1
        choices = [option(label, value, picked=sole) for label, value in pairs]
        most = MOST_OPTIONS if name in self.several else 1
        return Input(**common, choices=choices, limit=most) if choices else None

    async def run(self, request: Request, answers: Mapping[str, list[str]]) -> Answer:
        """As if the command had been typed with these options."""
        if not request.hosted.meets(game_of(self.command)):
            raise Stale("This bot's host no longer offers that game.")
        command, values = BY_NAME[self.command], dict(self.given)
        for name in self.asks:
            if text := ", ".join(answers.get(name, ())).strip():
                values[name] = self._read(name, text)
            elif self._is_needed(name):
                raise UserError(f"Fill in “{self.asks[name]}”.")
        sent = [
            {"name": name, "type": self._option(name).type.value, "value": value}
            for name, value in values.items()
        ]
        options = await command._transform_arguments(request.interaction, request.namespace(sent))
        return await resume.handle(self.command, options, request)

    def _is_needed(self, name: str) -> bool:
        return name in self.needs or self._option(name).required

    def _option(self, name: str) -> Parameter:
        found = BY_NAME[self.command].get_parameter(name)
        assert found, f"/{self.command} has no option {name}"
        return found

    async def _choices(
        self, request: Request, asked: Parameter
    ) -> tuple[list[tuple[str, str]], bool]:
        """Labels and values, and whether they are all that the option can be."""
        if asked.name in self.among:
            names = await request.run(self.among[asked.name])
            return [(each, each) for each in names], len(names) <= MOST_OPTIONS
        if asked.type is Type.boolean:
            return [(word.title(), word) for word in _YES_OR_NO], True
        if asked.choices:
            return [(each.name.capitalize(), str(each.value)) for each in asked.choices], True
        lookup = BY_NAME[self.command]._params[asked.name]._annotation
        if not isinstance(lookup, Lookup):
            return [], False
        found = await lookup.suggest(request, "", self.given)
        pairs = [*{value[:100]: (label, value[:100]) for label, value in found}.values()]
        is_open = asked.name in self.typed or lookup.max_value >= limits.NOTE  # a list, or dice
        # Nobody can type the id of a roll or a change, so the newest have to do.
        are_ids = all(value.startswith("#") for _, value in pairs)
        return pairs, not is_open and (are_ids or len(found) < MOST_OPTIONS)

    def _read(self, name: str, text: str) -> str | int | bool:
        """Discord checks a command's options, but a form sends any text."""
        asked = self._option(name)
        if asked.type is Type.integer:
            low, high = int(asked.min_value or 0), int(asked.max_value or 0)
            return in_range(read_int(text), low, high, f"“{self.asks[name]}”")
        known = _YES_OR_NO if asked.type is Type.boolean else [c.value for c in asked.choices]
        if known and text not in known:
            raise Stale(OUTDATED)
        return _YES_OR_NO[text] if asked.type is Type.boolean else text
