"""Run by `claimbook publish`, and by `alembic -x url=URL ...` for whoever changes catalog/publishing/schema.py."""

from alembic import context
from alembic.util import CommandError
from sqlalchemy import Connection

from catalog.publishing.revisions import is_ours, refuse_working_database
from catalog.publishing.schema import metadata
from catalog.publishing.target import NotPublished, Target


def run(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=metadata, include_object=is_ours)
    with context.begin_transaction():
        context.run_migrations()


if given := context.config.attributes.get("connection"):
    run(given)
elif url := context.get_x_argument(as_dictionary=True).get("url"):
    try:
        with Target(url).transaction() as opened:
            refuse_working_database(opened)
            run(opened)
    except NotPublished as error:
        raise CommandError(str(error)) from None
else:
    raise CommandError("Name the analysis database, as in: alembic -x url=sqlite:///analysis.db check")
