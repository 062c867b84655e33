"""Working on a database's files while no site is running on them."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection

from poker.store.engine import open_engine
from poker.store.instance import OWNER_ONLY, sync


def copy_files(database: Path, target: Path) -> None:
    """With any log beside it. As bytes, so that even a damaged database is kept as it was."""
    for suffix in ("", "-wal"):
        if (source := Path(f"{database}{suffix}")).exists():
            (copy := Path(f"{target}{suffix}")).touch(mode=OWNER_ONLY)
            shutil.copyfile(source, copy)
            sync(copy)


@contextmanager
def transaction(database: Path, keep: bool = True) -> Iterator[Connection]:
    engine = open_engine(database, writable=True)
    try:
        with engine.begin() if keep else engine.connect() as connection:
            yield connection
    finally:
        engine.dispose()
