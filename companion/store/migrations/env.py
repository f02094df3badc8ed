"""Alembic's entry point. `companion.store.migrate` hands it an open connection."""

from alembic import context

from companion.store.models import Group

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Group.metadata,
    render_as_batch=True,
)
with context.begin_transaction():
    context.run_migrations()
