"""Finding a page by the words in it, for what is no page's name."""

import re
from collections import Counter
from collections.abc import Iterable
from math import log
from typing import Generic, TypeVar

from bot.formats.aliases import stem
from bot.formats.names import fold

T = TypeVar("T")

_FILLERS = frozenset(re.findall(r"\w+", "a an and the to of for in is it i my do how what or with"))
_MARKED = re.compile(r"\*\*(.+?)\*\*|`(.+?)`")


def _words(text: str) -> list[str]:
    every = [word for each in re.findall(r"[^\W_]+", text) for word in fold(each).split()]
    return [stem(word) for word in every if word not in _FILLERS and not word.isdecimal()]


def _phrase(text: str) -> str:
    return " ".join(_words(text))


class _Page:
    def __init__(self, names: Iterable[str], text: str) -> None:
        self.names = set(map(_phrase, names))
        self.marked = {_phrase(bold or code) for bold, code in _MARKED.findall(text)}
        self.text = f" {' | '.join(self.names)} | {_phrase(text)} "
        self.counts = Counter(self.text.split())

    def rank(self, words: list[str]) -> tuple[float, ...]:
        """A name beats bold or code, which beats the phrase, which beats scattered words."""
        phrase = " ".join(words)
        often = sum(log(1 + self.counts[word]) for word in words) / log(20 + len(self.counts))
        return phrase in self.names, phrase in self.marked, f" {phrase} " in self.text, often


class Search(Generic[T]):
    def __init__(self, pages: Iterable[tuple[T, Iterable[str], str]]) -> None:
        """Each page is given with its names and its text."""
        self._pages = [(page, _Page(names, text)) for page, names, text in pages]

    def find(self, typed: str) -> list[T]:
        """The pages that have the most of the words, and at least half of them. Best first."""
        words = _words(typed)
        held = [sum(word in page.counts for word in words) for _, page in self._pages]
        enough = max(*held, 1, len(words) / 2)
        found = [each for each, count in zip(self._pages, held, strict=True) if count >= enough]
        found.sort(key=lambda each: each[1].rank(words), reverse=True)
        return [page for page, _ in found]
