"""Which SQLite the site needs."""

import sqlite3
from contextlib import closing

from poker.rules.refusal import Refusal

OLDEST_SQLITE = (3, 35)  # for RETURNING


def check_sqlite() -> None:
    """It is the library that Python was built with, which pip cannot ask for."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        needed = ".".join(map(str, OLDEST_SQLITE))
        raise Refusal(
            f"this Python has SQLite {sqlite3.sqlite_version}, and Fairfelt needs {needed} or "
            "newer. Install Fairfelt with a Python that has a newer one."
        )
    with closing(sqlite3.connect(":memory:")) as connection:
        try:
            connection.execute("SELECT json('1')")  # optional before 3.38
        except sqlite3.OperationalError:
            raise Refusal(
                f"this Python's SQLite {sqlite3.sqlite_version} lacks the JSON functions that "
                "Fairfelt needs. Install Fairfelt with a Python that has SQLite 3.38 or newer."
            ) from None
