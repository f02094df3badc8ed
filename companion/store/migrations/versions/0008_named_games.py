"""The games that a group has saved under names of its own."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    column = sa.Column("named_games", sa.JSON(), server_default="{}", nullable=False)
    op.add_column("groups", column)
