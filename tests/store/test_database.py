import sqlite3
from contextlib import closing

import gevent
import pytest
from sqlalchemy.exc import OperationalError

from poker.store.database import Database, WriteFailed


@pytest.fixture
def database(tmp_path):
    database = Database(tmp_path / "test.sqlite3")
    database.write(lambda db: db.exec_driver_sql("CREATE TABLE notes (text)").close())
    yield database
    database.close()


def note(text, then=None):
    def job(connection):
        connection.exec_driver_sql("INSERT INTO notes VALUES (?)", (text,))
        if then:
            raise then
        return connection.get_transaction()

    return job


def together(database, *jobs):
    def attempt(job):
        try:
            return database.write(job)
        except Exception as error:
            return error

    return [each.get() for each in [gevent.spawn(attempt, job) for job in jobs]]


def notes(database):
    with database.read() as connection:
        return connection.exec_driver_sql("SELECT text FROM notes").scalars().all()


def test_jobs_share_a_commit_and_one_failure_spares_the_rest(database):
    first, failed, last = together(database, note("a"), note("b", then=KeyError()), note("c"))
    assert first is last
    assert isinstance(failed, KeyError)
    assert notes(database) == ["a", "c"]


def test_a_full_disk_stores_nothing_of_the_group_and_writes_work_afterwards(database):
    def limit_pages(pages):
        database.write(lambda db: db.exec_driver_sql(f"PRAGMA max_page_count = {pages}").close())

    limit_pages(3)
    results = together(database, note("a"), note("b" * 100_000))
    assert [type(result) for result in results] == [WriteFailed, WriteFailed]
    assert notes(database) == []
    limit_pages(1000)
    database.write(note("c"))
    assert notes(database) == ["c"]


def test_commits_are_fully_durable(database):
    def pragma(name):
        return database.write(lambda db: db.exec_driver_sql(f"PRAGMA {name}").scalar())

    assert list(map(pragma, ("journal_mode", "synchronous", "foreign_keys"))) == ["wal", 2, 1]


def test_every_connection_syncs_as_far_as_the_drive_on_macos(database):
    def settings(db):
        names = "fullfsync", "checkpoint_fullfsync", "synchronous"
        return [db.exec_driver_sql(f"PRAGMA {name}").scalar() for name in names]

    with database.read() as reader:
        assert settings(reader) == database.write(settings) == [1, 1, 2]


def test_a_read_is_one_snapshot_and_cannot_write(database):
    with database.read() as connection:
        count = "SELECT count(*) FROM notes"
        assert connection.exec_driver_sql(count).scalar() == 0
        database.write(note("a"))
        assert connection.exec_driver_sql(count).scalar() == 0
        with pytest.raises(OperationalError, match="readonly"):
            connection.exec_driver_sql("DELETE FROM notes")


def test_a_write_waits_for_another_process_without_stopping_this_one(database, tmp_path):
    with closing(sqlite3.connect(tmp_path / "test.sqlite3")) as other:
        other.execute("BEGIN IMMEDIATE")
        gevent.spawn_later(0.05, other.rollback)
        database.write(note("a"))
    assert notes(database) == ["a"]


def test_a_commit_that_fails_stores_nothing_and_writes_work_afterwards(database):
    def orphan(db):
        db.exec_driver_sql("CREATE TABLE kin (id PRIMARY KEY, of REFERENCES kin)")
        db.exec_driver_sql("PRAGMA defer_foreign_keys = true")  # so it is the commit that fails
        db.exec_driver_sql("INSERT INTO kin VALUES (1, 2)")

    results = together(database, note("a"), orphan)
    assert [type(result) for result in results] == [sqlite3.IntegrityError] * 2
    database.write(note("b"))
    assert notes(database) == ["b"]
