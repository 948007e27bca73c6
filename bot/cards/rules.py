"""`/rules`: each game's short pages, and the words on its cards."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from bot.cards.actions import Verb, menu, option
from bot.cards.card import Card
from bot.cards.gloria import guide as gloria
from bot.cards.gloria import terms as gloria_terms
from bot.cards.noctvale import catalogue, effect_terms, league_guide
from bot.cards.noctvale import guide as noctvale
from bot.cards.noctvale import terms as noctvale_terms
from bot.formats.aliases import AnyForm
from bot.formats.gloria.activities import ACTIVITIES
from bot.formats.names import Names, fold
from bot.models.game import Game
from bot.rules.gloria.skills import Skill

_NOCTVALE = noctvale.RULES | league_guide.RULES
_NOCTVALE_TERMS = catalogue.TERMS | noctvale_terms.TERMS | league_guide.TERMS
RULES = gloria.RULES | _NOCTVALE


@dataclass(frozen=True, slots=True)
class Entry:
    game: str
    title: str
    text: str
    credit: str = ""


def _entries(
    game: str, pages: Mapping[str, str], terms: Mapping[str, str], credit: str = ""
) -> Iterator[tuple[str, Entry]]:
    """Each word that leads to an entry. Either half of a page's title does."""
    halves = {title.replace(" and ", ", "): title for title in pages}
    for words, meaning in ({title: title for title in pages} | halves | dict(terms)).items():
        title = meaning if meaning in pages else words.split(", ")[0]
        entry = Entry(game, title, pages.get(meaning, meaning), credit)
        yield from ((word[0].upper() + word[1:], entry) for word in words.split(", "))


def _index(entries: Iterable[tuple[str, Entry]]) -> Names[tuple[Entry, ...]]:
    """A word that both games use leads to both of its meanings."""
    spellings: dict[str, str] = {}
    meanings: dict[str, tuple[Entry, ...]] = {}
    for word, entry in entries:
        name = spellings.setdefault(fold(word), word)
        meanings[name] = tuple(dict.fromkeys((*meanings.get(name, ()), entry)))
    forms = (AnyForm(name, name) for name in meanings if len(name) > 2)
    activities = (each for each in ACTIVITIES if isinstance(each, AnyForm))
    return Names("rules topic", meanings.items(), [*forms, *activities])


def _effects() -> Iterator[tuple[str, Entry]]:
    """The book's rows. One such as Climb is also something that a Gloria skill covers."""
    core, gloria_core = (rule_topics(each, core=True) for each in (Game.BOTH, Game.GLORIA))
    for title, words, meaning in effect_terms.terms():
        for word in words:
            skills = [] if core.exact(word) else gloria_core.named(word)
            yield from ((word, entry) for found in skills for entry in found)
            yield word, Entry("Noctvale", title, meaning, noctvale.CREDIT)


_CORE = [
    *_entries("Gloria Nocturna", gloria.RULES, gloria_terms.TERMS),
    *_entries("Noctvale", _NOCTVALE, _NOCTVALE_TERMS, noctvale.CREDIT),
]
_TITLES = {Game.GLORIA: "Gloria Nocturna", Game.NOCTVALE: "Noctvale"}
_PAGES = {Game.GLORIA: gloria.RULES, Game.NOCTVALE: _NOCTVALE, Game.BOTH: RULES}


@cache
def rule_topics(game: Game, *, core: bool = False) -> Names[tuple[Entry, ...]]:
    entries = _CORE if core else [*_CORE, *_effects()]
    return _index(each for each in entries if game is Game.BOTH or each[1].game == _TITLES[game])


def find_rule(typed: str, game: Game) -> tuple[Entry, ...]:
    """A start or another form of a word means a core rule before it means a feat."""
    every = rule_topics(game)
    if entries := every.exact(typed):
        return entries
    for topics in (rule_topics(game, core=True), every):
        # Several words that start alike are no doubt, if they lead to the same page.
        if len(found := set(topics.matches(typed))) == 1:
            first = next(iter(found))
            whole = every.exact(first[0].title) or ()
            return whole if {e.title for e in whole} == {e.title for e in first} else first
    return every.find(typed)


def entries_card(entries: Sequence[Entry], game: Game) -> Card:
    headed: dict[str, list[str]] = {}
    # A word's own line goes before the page that also tells of it.
    for each in sorted(entries, key=lambda each: each.title in _NOCTVALE):
        headed.setdefault(f"**{each.game}: {each.title}**", []).append(each.text)
    text = "\n\n".join("\n".join([heading, *texts]) for heading, texts in headed.items())
    text += "".join({f"\n-# {each.credit}" for each in entries if each.credit})
    picks = [option(title, title) for title in _PAGES[game]]
    if entries[0].title in ("Skills and PRISMs", *Skill):
        picks = [*(option(skill, skill) for skill in Skill), option("Other rules", "Tests")]
    return Card(text, rows=[menu("More rules…", picks, Verb.RULES_TOPIC)], private=True)
