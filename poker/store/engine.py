"""SQLite connections, set up the way that money needs."""

import json
import sqlite3
from functools import partial
from pathlib import Path

from sqlalchemy import Connection, Engine, QueuePool, create_engine, event

compact_json = partial(json.dumps, separators=(",", ":"))


def open_engine(
    path: Path, *, writable: bool, foreign_keys: bool = True, begins: bool = True
) -> Engine:
    """Unless it `begins` transactions, the caller has to."""

    def connect() -> sqlite3.Connection:
        # The driver's own transactions skip reads, so they are off and BEGIN is sent below.
        connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        # On macOS a plain sync stops short of the drive. A reader needs these too, since the last
        # connection to close makes a checkpoint.
        connection.execute("PRAGMA fullfsync = true")
        connection.execute("PRAGMA checkpoint_fullfsync = true")
        connection.execute("PRAGMA synchronous = FULL")
        if writable:
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute(f"PRAGMA foreign_keys = {foreign_keys}")
        else:
            connection.execute("PRAGMA query_only = true")
        return connection

    engine = create_engine(
        "sqlite://",
        creator=connect,
        poolclass=QueuePool,
        json_serializer=compact_json,
        hide_parameters=True,  # they hold cards, seeds and password hashes, and errors are logged
    )

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        if begins:
            connection.exec_driver_sql("BEGIN IMMEDIATE" if writable else "BEGIN")

    return engine
