"""Forgiving name matching: any case, accent or quote, or an unambiguous start. Never a guess."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.errors import NotFound
from bot.formats.aliases import AnyForm, Lookalike, stem
from bot.formats.text import plain_emoji, quote

T = TypeVar("T")

LABEL_SEPARATOR = " · "
MAX_CHOICES = 25
LONGEST_NAME = 200
"""No name or label is this long. Cutting text here keeps a huge upload out of the caches."""

# Only on Latin and Greek letters: in other scripts a mark makes a different letter.
_ACCENTS = re.compile("(?<=[a-zα-ω])[\u0300-\u036f]+")
# Variation selectors and joiners change how a character is drawn, not which one it is.
_STYLING = re.compile("[\u034f\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef´]")
_DICE = re.compile(r"[\d (+]{0,9}(?:d|д|(?<=\d)w) ?(?:\d|%|f\b)", re.IGNORECASE)
_SPELLINGS = str.maketrans(
    dict.fromkeys("'’‘`´ʼ.\"“”", "")
    | dict.fromkeys("-‐‑–—−_,:()[]/", " ")
    | {"&": " and ", "ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i", "ё": "е"}
)


def fold(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    return _fold(name[:LONGEST_NAME])


@lru_cache(maxsize=16_384)
def _fold(name: str) -> str:
    plain = unicodedata.normalize("NFKD", _STYLING.sub("", plain_emoji(name))).casefold()
    plain = unicodedata.normalize("NFC", _ACCENTS.sub("", plain))
    return " ".join(plain.translate(_SPELLINGS).split()) or name.strip()


def looks_like_dice(typed: str) -> bool:
    return bool(_DICE.match(fold(typed)))


def refuse_dice(typed: str) -> None:
    """For text that names nothing: if it looks like dice, say where those go."""
    if looks_like_dice(typed):
        raise NotFound(f"{quote(typed)} looks like dice. Roll those with /dice.")


def either(names: Sequence[str]) -> str:
    """`A, B or C`."""
    return " or ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def numbered(things: Iterable[tuple[str, T]]) -> Iterator[tuple[str, T]]:
    """Labels that fit a list and differ, for things whose names may be long or repeat."""
    seen: Counter[str] = Counter()
    for name, thing in things:
        label = name[:92].strip()
        seen[fold(label)] += 1
        yield (label if seen[fold(label)] == 1 else f"{label} #{seen[fold(label)]}"), thing


class Names(Generic[T]):
    """Things known by name. An alias is another word for one or more of the names."""

    def __init__(
        self,
        what: str,
        things: Iterable[tuple[str, T]],
        aliases: Iterable[tuple[str, str]] = (),
    ) -> None:
        self._what = what
        self._things = dict(things)
        self._keys = {name: fold(name) for name in self._things}
        self._spelled: dict[str, list[str]] = {}
        for name, key in self._keys.items():
            self._spelled.setdefault(key, []).append(name)
        self._aliases: dict[str, list[str]] = {}
        self._stems: dict[str, list[str]] = {}
        self._lookalikes: dict[str, str] = {}
        for alias in aliases:
            word, name = fold(alias[0]), alias[1]
            if name not in self._things:
                continue
            if isinstance(alias, Lookalike):
                self._lookalikes[word] = name
            else:
                self._aliases.setdefault(word, []).append(name)
            if isinstance(alias, AnyForm):
                self._stems.setdefault(stem(word), []).append(name)

    def __getitem__(self, name: str) -> T:
        return self._things[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._things)

    def exact(self, typed: str) -> T | None:
        """The thing with this very name, give or take its spelling."""
        names = self._spelled.get(fold(typed))
        return self._things[names[0]] if names else None

    def matches(self, typed: str) -> list[T]:
        """Everything that the text could mean."""
        return [self._things[name] for name in self._candidates(typed)]

    def named(self, typed: str) -> list[T]:
        """Everything that has the text as its whole name, or as an alias."""
        return [self._things[name] for name in self._candidates(typed, whole=True)]

    def starting(self, typed: str) -> list[str]:
        """The names that begin with the text, or have an alias that does."""
        key = fold(typed)
        found = [name for name, other in self._keys.items() if other.startswith(key)]
        return found + [n for a, names in self._aliases.items() if a.startswith(key) for n in names]

    def find(self, typed: str, *, whole: bool = False) -> T:
        """The one thing meant. Whatever destroys passes `whole`, which asks about a prefix."""
        names = self._candidates(typed)
        if whole and names and not self.named(typed):
            raise NotFound(
                f"{quote(typed)} is only the start of a name. Did you mean {either(names[:8])}? "
                "Give the whole name."
            )
        if len(names) == 1:
            return self._things[names[0]]
        if names:
            raise NotFound(f"{quote(typed)} could mean {either(names[:8])}. Pick one of them.")
        refuse_dice(typed)
        if nearest := self._lookalikes.get(fold(typed)):
            raise NotFound(
                f"This sheet has no attribute named {quote(typed)}. The nearest is {nearest}."
            )
        raise NotFound(f"No {self._what} matches {quote(typed)}. {self.hint(typed)}".strip())

    def hint(self, typed: str) -> str:
        if near := self.suggest(typed)[:3]:
            return f"Did you mean {either(near)}?"
        if len(self._things) > 10:
            return "Pick one from the list that a command shows as you type."
        return f"Try {either(list(self._things))}." if self._things else ""

    def suggest(self, typed: str) -> list[str]:
        """Names for an autocomplete list, best first."""
        found: dict[str, None] = {}
        for name in self._ranked(fold(typed.partition(LABEL_SEPARATOR)[0])):
            found[name] = None
            if len(found) == MAX_CHOICES:
                break
        return list(found)

    def _candidates(self, typed: str, *, whole: bool = False) -> list[str]:
        # Discord sometimes sends a choice's label, such as "Firearms · +3", for its value.
        for text in (typed, typed.partition(LABEL_SEPARATOR)[0]):
            key = fold(text)
            names = self._spelled.get(key) or self._aliases.get(key)
            if key and not names and not whole:
                names = [name for name, other in self._keys.items() if other.startswith(key)]
            if names := names or self._by_form(key):
                return list(dict.fromkeys(names))
        return []

    def _ranked(self, key: str) -> Iterator[str]:
        found = [name for name, other in self._keys.items() if other.startswith(key)]
        found += self._aliases.get(key) or self._by_form(key)
        found += [self._lookalikes[key]] if key in self._lookalikes else []
        found += [name for name, other in self._keys.items() if f" {key}" in other]
        for alias, names in self._aliases.items():
            if alias.startswith(key):
                found += names
        yield from found or [name for name, other in self._keys.items() if key in other]
        if not found:
            yield from self._misspelt(key)

    def _by_form(self, key: str) -> list[str]:
        return self._stems.get(stem(key), []) if self._stems else []

    def _misspelt(self, key: str) -> list[str]:
        """The names that are about one slip in four letters away."""
        words = [*self._keys.items()]
        if len(key) > 4:  # a shorter word is one slip from too many others: luck, lock
            words += [(name, alias) for alias, names in self._aliases.items() for name in names]
        slips = (len(key) + 1) // 4
        near = process.extract(key, [w for _, w in words], scorer=OSA.distance, score_cutoff=slips)
        return [words[index][0] for _, _, index in near]


def plain_names(what: str, names: Iterable[str]) -> Names[str]:
    """A look-up of names that stand for nothing but themselves."""
    return Names(what, ((name, name) for name in names))
