"""What the commands do to the database of a site that is running, and which SQLite they take."""

import sqlite3

import pytest

from poker.store import write_turn, writer
from poker.store.database import WriteFailed
from tests.cli.remote import Remote
from tests.server import fairfelt

WRITERS = ["grant", "revoke", "reset"]


@pytest.fixture
def user(site, monkeypatch):
    monkeypatch.setattr(write_turn, "TRIES", 3)
    site.sign_up("Ada")
    site.settle()
    return lambda *words: fairfelt("user", *words, "--instance", site.instance.folder)


@pytest.mark.parametrize("action", WRITERS)
def test_no_command_writes_between_the_sites_commit_and_its_checkpoint(
    site, user, monkeypatch, action
):
    commit, runs = writer._commit, []

    def commit_and_linger(driver):
        commit(driver)  # SQLite's own lock is free from here on
        runs.extend([user(action, "Ada"), user("list")])

    with monkeypatch.context() as patch:
        patch.setattr(writer, "_commit", commit_and_linger)
        site.live.database.write(lambda db: None)
    assert [run.returncode for run in runs[:2]] == [2, 0]
    assert "another process is writing" in runs[0].stderr
    assert user(action, "Ada").returncode == 0


def test_nor_does_the_site_write_between_a_commands(site, user, monkeypatch):
    class Lingering(sqlite3.Connection):
        def commit(self):
            super().commit()
            with pytest.raises(WriteFailed, match="another process is writing"):
                site.live.database.write(lambda db: None)
            lingered.append(self)

    lingered, connect = [], sqlite3.connect
    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", lambda *a, **k: connect(*a, **k, factory=Lingering))
        assert user("grant", "Ada").stderr == ""
    assert lingered
    site.live.database.write(lambda db: None)


def test_the_commands_that_read_make_no_checkpoint_and_those_that_write_work(server, tmp_path):
    def files():
        return database.read_bytes(), database.with_name(f"{database.name}-wal").stat().st_ino

    ada, database = Remote(server.start(), "Ada"), server.instance.database
    before, place = files(), ("--instance", server.instance.folder)
    for command in ("audit",), ("user", "list"), ("backup", tmp_path / "copy.sqlite3"):
        assert fairfelt(*command, *place).returncode == 0
        assert files() == before, command
    assert fairfelt("user", "grant", "Ada", *place).returncode == 0
    assert 'href="/staff"' in ada.get("/")


@pytest.mark.parametrize("command", [["audit"], ["user", "list"], ["restore", "copy"]])
def test_an_old_sqlite_is_refused_before_anything_is_touched(tmp_path, monkeypatch, command):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    run = fairfelt(*command, "--instance", tmp_path / "site")
    assert (run.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "has SQLite 3.34.1, and Fairfelt needs 3.35 or newer" in run.stderr
