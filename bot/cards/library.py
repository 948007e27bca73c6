"""Every page of `/help` and `/rules` for one table. Either command finds any of them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from bot.cards.card import CONTENT_LIMIT, Card
from bot.cards.help import GUIDES, Usage, command_card, guide_card, indexes
from bot.cards.rules import Entry, entries_card, find_rule, rule_topics
from bot.cards.search import Search
from bot.errors import NotFound
from bot.formats.names import MAX_CHOICES, Names, plain_names
from bot.models.game import Game

Page = str | Usage | tuple[Entry, ...]
"""A guide's title, a command, or the meanings of a word."""

_OTHERS = 4


class Library:
    def __init__(
        self, game: Game, tree: Sequence[Usage], labels: Iterable[tuple[str, str]]
    ) -> None:
        """`labels` are further names for commands."""
        self._game, self._tree = game, tree
        every = [(each.name, each) for top in tree for each in (top, *top.commands)]
        self._commands = Names("command", [*every, *indexes(tree).items()])
        self._guides = plain_names("help topic", GUIDES[game])
        self._topics = plain_names("help topic", [*self._guides, *self._commands])
        self._rules = rule_topics(game)
        self._search: Search[Page] = Search(self._texts(dict(every), [*labels]))

    def help(self, typed: str) -> Card:
        return self._open(typed, self._help_page, self._rules.exact(typed))

    def rules(self, typed: str) -> Card:
        named = self._guides.exact(typed) or self._commands.exact(typed)
        return self._open(typed, lambda typed: find_rule(typed, self._game), named)

    def suggest_help(self, typed: str) -> list[str]:
        if typed.startswith("/"):
            return self._commands.suggest(typed.lstrip("/"))
        return self._topics.suggest(typed) or self._found(typed) or self._rules.suggest(typed)

    def suggest_rules(self, typed: str) -> list[str]:
        return self._rules.suggest(typed) or self._found(typed) or self._topics.suggest(typed)

    def _found(self, typed: str) -> list[str]:
        return [*dict.fromkeys(map(_title, self._search.find(typed)))][:MAX_CHOICES]

    def _help_page(self, typed: str) -> Page:
        """A whole name wins, and then a guide."""
        if not self._guides.exact(typed) and (command := self._commands.exact(typed)):
            return command
        name = (self._guides if self._guides.matches(typed) else self._topics).find(typed)
        return name if name in GUIDES[self._game] else self._commands[name]

    def _open(self, typed: str, own: Callable[[str], Page], other: Page | None) -> Card:
        """The asked command's own page, or the other's of that name, or the best that says it."""
        if typed.startswith("/"):
            return self._card(self._commands.find(typed))
        try:
            page = own(typed)
        except NotFound:
            if other:
                return self._card(other)
            if not (found := self._search.find(typed)):
                raise
            return _with_others(self._card(found[0]), found)
        return self._card(page)

    def _card(self, page: Page) -> Card:
        if isinstance(page, str):
            return guide_card(page, self._tree, self._game)
        if isinstance(page, Usage):
            return command_card(page, self._tree, self._game)
        return entries_card(page, self._game)

    def _texts(
        self, commands: dict[str, Usage], labels: list[tuple[str, str]]
    ) -> Iterator[tuple[Page, list[str], str]]:
        for title, text in GUIDES[self._game].items():
            yield title, [title], text
        words: dict[Entry, list[str]] = {}
        for word in self._rules:
            for entry in self._rules[word]:
                words.setdefault(entry, []).append(word)
        yield from (((entry,), names, entry.text) for entry, names in words.items())
        for name, usage in commands.items():
            names = [name, name.split()[-1], *(label for label, of in labels if of == name)]
            options = (f"{each.name} {each.about}" for each in usage.options)
            yield usage, names, " ".join([usage.about, *options])


def _title(page: Page) -> str:
    if isinstance(page, str):
        return page
    return page.name if isinstance(page, Usage) else page[0].title


def _with_others(card: Card, found: list[Page]) -> Card:
    others = [*dict.fromkeys(map(_title, found))][1 : 1 + _OTHERS]
    text = f"{card.text}\n-# Also in: {', '.join(others)}"
    return replace(card, text=text) if others and len(text) <= CONTENT_LIMIT else card
