"""Any form that is refused can be opened again, with what was typed.

Discord cannot answer a form with a form, so the refusal has a button. A submission holds no labels
or choices, so those are remembered from when it opened.
"""

import json
from contextlib import suppress
from dataclasses import asdict, replace

from bot.cards.card import Form, Input, Picker
from bot.dispatch.request import Request
from bot.errors import NotSaved
from bot.services import refused

_REMEMBERED = 2000


class OpenForms:
    """Forgetting one, here or in a restart, is safe: its refusal still quotes what was typed."""

    def __init__(self) -> None:
        self._blanks: dict[tuple[int, int, str], Form] = {}

    def note(self, request: Request, form: Form) -> None:
        key = _key(request, form.action)
        self._blanks.pop(key, None)
        self._blanks[key] = _filled(form, {})
        if len(self._blanks) > _REMEMBERED:
            del self._blanks[next(iter(self._blanks))]

    async def keep(self, request: Request) -> int:
        """Store the form that was sent, if one was. Returns the id that reopens it, or 0."""
        blank = self._blanks.get(_key(request, request.action))
        if blank and request.as_typed:
            with suppress(NotSaved):
                return await put_by(request, _filled(blank, request.as_typed))
        return 0


async def put_by(request: Request, form: Form) -> int:
    """Store a form for its sender. Returns the id that opens it."""
    return await request.run(refused.keep, json.dumps(asdict(replace(form, instead=None))))


async def reopened(request: Request, form_id: int) -> Form:
    kept = json.loads(await request.run(refused.find, form_id))
    return Form(kept["title"], kept["action"], [Input(**each) for each in kept["inputs"]])


def _key(request: Request, action: str) -> tuple[int, int, str]:
    return request.guild_id, request.interaction.user.id, action


def _filled(form: Form, answers: dict[str, list[str]]) -> Form:
    def filled(part: Input) -> Input:
        given = answers.get(part.key, [])
        choices = [each | {"default": each["value"] in given} for each in part.choices]
        text = "" if choices or part.picker else "".join(given)[: part.limit]
        kept = part.picker not in (None, Picker.FILE)  # Discord cannot put a file back
        return replace(part, value=text, choices=choices, picked=[*filter(None, given)] * kept)

    return Form(form.title, form.action, [filled(part) for part in form.inputs])
