"""Bringing a database to this version's schema, through Alembic.

Alembic takes 11 MB for as long as the site runs, so it is loaded only if there is work for it.
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, inspect, text
from sqlalchemy.exc import DatabaseError

from poker.store.engine import open_engine
from poker.store.instance import OWNER_ONLY, Instance
from poker.text.refusal import Refusal

if TYPE_CHECKING:
    from alembic.config import Config


def alembic_config(connection: Connection | None, instance: Instance | None = None) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection, "instance": instance})
    config.set_main_option("script_location", "poker.store:migrations")
    return config


@cache
def _revisions() -> list[str]:
    """The newest first. Each file's name starts with its revision."""
    files = Path(__file__).with_name("migrations").glob("versions/[0-9]*.py")
    return sorted((file.name[:4] for file in files), reverse=True)


def is_current(connection: Connection) -> bool:
    """Whether the schema is this version's. Refuses one that this version has never heard of."""
    revision = revision_of(connection)
    if revision and revision not in _revisions():
        raise Refusal("schema_too_new", revision=revision)
    return revision == _revisions()[0]


def revision_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


def _needs_migrating(path: Path) -> bool:
    """It only reads, so that a database which is refused is left untouched."""
    engine = open_engine(path, writable=False)
    try:
        with engine.connect() as connection:
            return revision_of(connection) is not None and not is_current(connection)
    except DatabaseError as error:
        raise Refusal("cannot_open", path=path, error=str(error.orig)) from error
    finally:
        engine.dispose()


def upgrade(
    path: Path,
    before_migrating: Callable[[], None] = lambda: None,
    instance: Instance | None = None,
) -> None:
    """Create or migrate the database, in one transaction. `instance` is by default its folder."""
    instance = instance or Instance(path.parent)
    if not path.exists():
        path.touch(mode=OWNER_ONLY)
    elif _needs_migrating(path):
        before_migrating()
    # SQLite alters a table by copying and dropping it, which foreign keys would forbid.
    engine = open_engine(path, writable=True, foreign_keys=False)
    try:
        with engine.begin() as connection:
            if not is_current(connection):
                from alembic import command

                command.upgrade(alembic_config(connection, instance), "head")
    except DatabaseError as error:
        raise Refusal("cannot_open", path=path, error=str(error.orig)) from error
    finally:
        engine.dispose()
