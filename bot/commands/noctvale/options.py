"""The kinds of option that Noctvale's commands share."""

from typing import Annotated

from bot.commands.options import Lookup
from bot.formats.noctvale import words
from bot.services.noctvale import fighters

Who = Annotated[str, Lookup(fighters.suggest)]
AttributeName = Annotated[str, Lookup(words.ATTRIBUTES)]
DomainName = Annotated[str, Lookup(words.DOMAINS)]
