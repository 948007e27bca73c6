"""Commands that can be tapped. A card names one as code, and it gains its id on the way out.

Users' text never looks like that, since `escape` puts a backslash before each backtick.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from traceback import walk_tb

from bot.cards.card import CONTENT_LIMIT, Card, Embed, fits
from bot.cards.text import escape

Ids = Mapping[str, int]
"""Discord's id for each command, by its whole name, such as "tn set"."""

_OURS = "\u2060/"
"""Starts a command in an error, which is plain text. `clean` takes the mark from users' text."""

_PIECES = re.compile(
    r"\\.|```.*?(?:```|\Z)|`(?:/(?P<code>[a-z][^`\n]*)|[^`]*)`"
    rf"|{_OURS}(?P<plain>[a-z]+(?: [a-z]+)?)",
    re.DOTALL,
)
_COMMAND = re.compile(r"(?<![^ (])/(?=[a-z]{2})")


def tappable(card: Card, ids: Ids) -> Card:
    """A text or an embed that the ids would make too long stays as it is."""
    text = _mention(card.text, ids)
    if text is not card.text:
        card = replace(card, text=text if len(text) <= CONTENT_LIMIT else _mention(card.text, {}))
    if card.embed and any("`/" in each for each in _texts(card.embed)):
        embed = _mention_in(card.embed, ids)
        return replace(card, embed=embed) if fits(embed) else card
    return card


def error_text(error: Exception) -> str:
    """Escaped, with our own commands marked.

    A message mixes our words with names, and a name may be "/roll". Ours are the literals of the
    function that raised it.
    """
    text = "\n".join(map(escape, str(error).splitlines()))
    if "/" in text and (frames := [*walk_tb(error.__traceback__)]):
        for literal in frames[-1][0].f_code.co_consts:
            if isinstance(literal, str) and _COMMAND.search(literal):
                text = text.replace(escape(literal), _COMMAND.sub(_OURS, escape(literal)))
    return text


def _texts(embed: Embed) -> list[str]:
    return [embed.get("description", ""), *(each["value"] for each in embed.get("fields", ()))]


def _mention_in(embed: Embed, ids: Ids) -> Embed:
    fields = [each | {"value": _mention(each["value"], ids)} for each in embed.get("fields", ())]
    description = _mention(embed.get("description", ""), ids)
    return embed | {"fields": fields} | ({"description": description} if description else {})


def _mention(text: str, ids: Ids) -> str:
    def piece(found: re.Match[str]) -> str:
        words = (found["code"] or found["plain"] or "").split(" ")
        for count in (2, 1):
            name, rest = " ".join(words[:count]), " ".join(words[count:])
            if name in ids:
                after = f" `{rest}`" if found["code"] else f" {rest}"
                return f"</{name}:{ids[name]}>{after if rest else ''}"
        return found[0].replace(_OURS, "/")

    return _PIECES.sub(piece, text) if "`/" in text or _OURS in text else text
