import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

from poker.store import schema

RELEASED = Path(__file__).parent / "first_release" / "play.sql.gz"


def test_a_released_mute_holds_under_each_name_that_the_muter_could_meet(tmp_path):
    path = tmp_path / "old.sqlite3"
    with closing(sqlite3.connect(path)) as db, db:
        db.executescript(gzip.decompress(RELEASED.read_bytes()).decode())
        db.execute(
            "INSERT INTO mutes SELECT DISTINCT a.user_id, b.user_id FROM members a, members b"
            " WHERE a.table_id = b.table_id AND a.user_id != b.user_id"
        )
        before = set(db.execute("SELECT * FROM mutes"))
    schema.upgrade(path)
    with closing(sqlite3.connect(path)) as db:
        after = set(db.execute("SELECT * FROM mutes"))
        names = set(db.execute("SELECT user_id, name FROM members"))
    assert len(before) > 2
    assert {row[:2] for row in after} == before
    assert {row[1:] for row in after} == {name for name in names if name[0] in dict(before)}
