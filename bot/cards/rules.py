"""`/rules`: each game's short pages, and the words on its cards."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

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
    for title, words, meaning in effect_terms.terms():
        for word in words:
            skills = [] if _CORE_TOPICS.exact(word) else _GLORIA_TOPICS.named(word)
            yield from ((word, entry) for found in skills for entry in found)
            yield word, Entry("Noctvale", title, meaning, noctvale.CREDIT)


_GLORIA = [*_entries("Gloria Nocturna", gloria.RULES, gloria_terms.TERMS)]
_CORE = [*_GLORIA, *_entries("Noctvale", _NOCTVALE, _NOCTVALE_TERMS, noctvale.CREDIT)]
_GLORIA_TOPICS, _CORE_TOPICS = _index(_GLORIA), _index(_CORE)
RULE_TOPICS = _index([*_CORE, *_effects()])


def _find(typed: str) -> tuple[Entry, ...]:
    """A start or another form of a word means a core rule before it means a feat."""
    if entries := RULE_TOPICS.exact(typed):
        return entries
    for topics in (_CORE_TOPICS, RULE_TOPICS):
        # Several words that start alike are no doubt, if they lead to the same page.
        if len(found := set(topics.matches(typed))) == 1:
            first = next(iter(found))
            whole = RULE_TOPICS.exact(first[0].title) or ()
            return whole if {e.title for e in whole} == {e.title for e in first} else first
    return RULE_TOPICS.find(typed)


def rules_card(typed: str) -> Card:
    entries = _find(typed)
    headed: dict[str, list[str]] = {}
    # A word's own line goes before the page that also tells of it.
    for each in sorted(entries, key=lambda each: each.title in _NOCTVALE):
        headed.setdefault(f"**{each.game}: {each.title}**", []).append(each.text)
    text = "\n\n".join("\n".join([heading, *texts]) for heading, texts in headed.items())
    text += "".join({f"\n-# {each.credit}" for each in entries if each.credit})
    picks = [option(title, title) for title in RULES]
    if entries[0].title in ("Skills and PRISMs", *Skill):
        picks = [*(option(skill, skill) for skill in Skill), option("Other rules", "Tests")]
    return Card(text, rows=[menu("More rules…", picks, Verb.RULES_TOPIC)], private=True)
