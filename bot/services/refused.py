"""Keeping a refused form for its sender, and nobody else."""

from bot.errors import Stale
from bot.models.refused import RefusedForm
from bot.services.scope import Scope


def keep(scope: Scope, form: str) -> int:
    """Returns the id that brings it back."""
    kept = scope.put(RefusedForm(id=scope.new_id(), owner_id=scope.user_id, form=form))
    scope.work.acted = False  # nothing was done, so `/undo` has no more cause to ask first
    return kept.id


async def find(scope: Scope, form_id: int) -> str:
    """The form as its sender left it."""
    kept = await scope.fetch(RefusedForm, form_id)
    if kept is None or kept.owner_id != scope.user_id:
        raise Stale("That form is no longer kept. Open a new one, and copy in what you typed.")
    return kept.form
