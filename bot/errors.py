"""One family of errors for people. Each message is plain text that names the cause and the fix."""

from collections.abc import Sequence


class UserError(Exception):
    """A request that cannot be met. Nothing was changed."""


class NotAllowed(UserError):
    """The caller lacks the right."""


class NotFound(UserError):
    """A typed name matches nothing, or too much."""


class NoSheet(UserError):
    """The caller has no character or fighter to act with. Some may wait to be claimed."""

    def __init__(self, kind: str, unclaimed: Sequence[tuple[str, int]] = ()) -> None:
        super().__init__(f"You have no {kind} here yet. It takes one short form to make one.")
        self.kind = kind
        self.unclaimed = unclaimed


class Stale(UserError):
    """A button or form refers to a state that has since moved on."""


class Outdated(Stale):
    """A card was pressed whose record has moved on. The refusal shows it as it is now."""

    def __init__(self, message: str, record: object) -> None:
        super().__init__(message)
        self.record = record


class InTheWay(Stale):
    """An undo is refused. `later` is the summary of the change that built on it, if it is known."""

    def __init__(self, message: str, later: object = None) -> None:
        super().__init__(message)
        self.later = later


class NotSaved(UserError):
    """The database could not be read or written."""


class Restarting(UserError):
    """The bot was told to stop."""

    def __init__(self) -> None:
        super().__init__("Nocturne is restarting, so nothing was saved. Try again in a moment.")


class SetupError(Exception):
    """A problem that the host must fix before the bot can run."""
