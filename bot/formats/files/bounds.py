"""Reading stored values out of a file, which may have been edited, within the bounds of typing.

The rules trust their numbers and the cards trust their text. A model states its own bounds where
it can. Whatever states none gets one here, so a new field cannot be left without.
"""

from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import SchemaValidator, core_schema

from bot.errors import UserError
from bot.formats.dice import MAX_REPEATS
from bot.formats.text import clean, quote
from bot.models import limits, versions
from bot.models.change import Change
from bot.models.kinds import AnyRecord
from bot.models.record import adapter
from bot.models.roll import Roll

_SHAPES = {"record": AnyRecord, "roll": Roll, "change": Change}

_USUAL: dict[str, dict[str, int]] = {
    "int": {"ge": -1000, "le": 1000},
    "str": {"max_length": limits.SUMMARY},
    "tuple": {"max_length": 1000},
    "dict": {"max_length": 100},
}
_NAME = {"min_length": 1, "max_length": limits.NAME}
_D6 = {"ge": 1, "le": 6}
_UP_TO_A_MILLION = {"ge": 0, "le": 10**6}
# By class and field. The rules know only the standard library, so their values cannot say it.
_STATED: dict[str, dict[str, int]] = {
    "step": _UP_TO_A_MILLION,
    "attempt": _UP_TO_A_MILLION,
    "round": _UP_TO_A_MILLION,
    "Change.edits": {"max_length": 200_000},
    "Modifier.name": _NAME,
    "Modifier.amount": {"ge": -limits.MODIFIER_SIZE, "le": limits.MODIFIER_SIZE},
    "Initiative.seat": {"ge": 0, "le": 2**63 - 1},
    "Outcome.faces": {"ge": 1, "le": 12},
    "Outcome.tn": {"ge": -3000, "le": 3000},
    "Term.count": _UP_TO_A_MILLION,
    "Term.label": {"max_length": limits.NAME},
    "Sum.shape": {"max_length": limits.NOTE},
    "Sum.repeats": {"ge": 1, "le": MAX_REPEATS},
    "Weapon.name": _NAME,
    "Weapon.primer": {"ge": 2, "le": 30},
    "Spell.name": _NAME,
    "Spell.range": {"max_length": limits.NAME},
    "Spell.difficulty": {"ge": 2, "le": 30},
    "Strike.amount": {"ge": 0, "le": 15},
    "Health.wounds": {"ge": 0, "le": 1000},
    "Pool.red": {"ge": 0, "le": 100},
    "Pool.blue": {"ge": 0, "le": 100},
    "Die.face": _D6,
    "Gate.faces": _D6,
    "Throw.faces": _D6,
}


def read_entry(what: str, body: object, version: int) -> Any:  # noqa: ANN401
    """A `record`, `roll` or `change` of any released version, or an error that names the field."""
    try:
        if isinstance(body, dict) and version < versions.VERSION:
            body = versions.upgrade(what, body, version)
        return _validator(adapter(_SHAPES[what])).validate_python(body, extra="forbid")
    except ValidationError as error:
        problem = error.errors(include_input=False)[0]
        field = quote(clean(".".join(map(str, problem["loc"]))[:200]))
        raise UserError(
            f"{field} holds an impossible value: {clean(problem['msg'][:200])}."
        ) from None
    except (TypeError, LookupError, AttributeError):
        raise UserError("It is damaged.") from None


@cache
def _validator(shape: TypeAdapter[Any]) -> SchemaValidator:
    return SchemaValidator(_bounded(shape.core_schema, "", {}))


def _bounded(node: Any, owner: str, stated: dict[str, int]) -> Any:  # noqa: ANN401
    """A copy of a pydantic schema in which everything has a bound."""
    if isinstance(node, list):
        return [_bounded(each, owner, stated) for each in node]
    if not isinstance(node, dict):
        return node
    kind = node.get("type")
    if kind == "dataclass":
        owner = node["cls"].__name__
    elif kind == "dataclass-field":
        stated = _STATED.get(f"{owner}.{node['name']}") or _STATED.get(node["name"], {})
    made = {
        k: v if k in ("metadata", "default") else _bounded(v, owner, stated)
        for k, v in node.items()
    }
    usual = _USUAL.get(kind, {}) if isinstance(kind, str) else {}
    if usual and not made.keys() & {"le", "lt", "max_length"}:
        made |= stated if stated.keys() & usual.keys() else usual
    return core_schema.no_info_after_validator_function(_as_typed, made) if kind == "str" else made


def _as_typed(text: str) -> str:
    if not (text.isprintable() or all(clean(line) == line for line in text.split("\n"))):
        raise ValueError("it has characters that cannot be typed")
    return text
