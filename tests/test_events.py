"""Events and their templates fit each other. The `table` fixture also words each that is made."""

import ast
import inspect
import re
from functools import cache
from pathlib import Path
from string import Formatter

import pytest

import bot
from bot.cards.events import THROWS, WORDS, told
from bot.rules.events import Named, event
from tests.support.wording import require_words

CODE = re.compile(r"[a-z-]+\.[a-z.-]*")


@cache
def nodes():
    sources = (p for p in Path(bot.__file__).parent.rglob("*.py") if "words" not in str(p)[-25:])
    return [node for path in sources for node in ast.walk(ast.parse(path.read_text()))]


def texts(among):
    return {n.value for n in among if isinstance(n, ast.Constant) and isinstance(n.value, str)}


def literals(code):
    if isinstance(code, ast.IfExp):
        return literals(code.body) | literals(code.orelse)
    return texts([code])


def made():
    """Each code that the source spells out, with the names of its values where it gives them."""
    for call in nodes():
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "event":
            yield from ((code, {k.arg for k in call.keywords}) for code in literals(call.args[0]))


def test_every_code_has_a_template_that_takes_its_values():
    assert {"xp.awarded", "change.undid"} <= dict(made()).keys()
    assert {code for code, _ in made()} - {*WORDS, *THROWS} == set()
    for code, given in made():
        for template in THROWS.get(code) or [WORDS[code]] if None not in given else ():
            if isinstance(template, str):
                wanted = {name for _, name, _, _ in Formatter().parse(template) if name}
                assert wanted <= given, code
            else:
                inspect.signature(template).bind(**dict.fromkeys(given))


def test_every_template_has_a_code():
    spelt = texts(nodes())
    starts = texts(node.values[0] for node in nodes() if isinstance(node, ast.JoinedStr))
    built = tuple(filter(CODE.fullmatch, starts))
    assert [code for code in {*WORDS, *THROWS} - spelt if not code.startswith(built)] == []


@pytest.mark.parametrize("broken", [event("no.such"), event("xp.spent", who=Named(1, "Marcus"))])
def test_an_event_that_cannot_be_worded_fails_a_test_but_not_a_card(broken):
    with pytest.raises(KeyError):
        require_words(broken)
    assert told(broken) == broken.code
