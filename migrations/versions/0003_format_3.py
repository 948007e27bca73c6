"""No table changes. An older release meets a revision that it does not know, and stops."""

revision = "0003"
down_revision = "0002"
FORMAT = 3


def upgrade() -> None:
    pass
