import sqlite3
import stat

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from poker.store import schema
from poker.store.instance import Instance
from poker.store.models import Base
from poker.text.refusal import Refusal


def test_the_migrations_build_what_the_models_describe(site):
    with site.live.database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def test_the_first_start_makes_the_house_tables_and_a_key_that_stays(site):
    key = site.live.secret_key
    site.restart()
    assert (site.live.secret_key, len(key)) == (key, 64)
    columns = "id, name, seat_count, small_blind, big_blind, least_buy_in, most_buy_in, rake_cap"
    assert site.sql(f"SELECT {columns} FROM tables") == [
        ("nl10", "Violet", 6, 5, 10, 400, 1000, 20),
        ("nl50", "Amethyst", 6, 25, 50, 2000, 5000, 100),
        ("hu50", "Duel", 2, 25, 50, 2000, 5000, 30),
        ("nl200", "Royal", 6, 100, 200, 8000, 20000, 250),
    ]


def test_only_the_owner_can_read_the_database_and_the_key(site):
    secret = [path for path in site.instance.folder.iterdir() if path.suffix != ".lock"]
    assert len(secret) == 8
    assert {stat.S_IMODE(path.stat().st_mode) for path in secret} == {0o600}


TRANSFER = (
    "INSERT INTO transfers (key, kind, source_id, target_id, amount, source_balance,"
    " target_balance, created_at) VALUES ('{}', 'rake', 1, {}, {}, 0, 0, '2030-01-01')"
)
COPY = "CREATE TEMP TABLE copy AS SELECT * FROM {} LIMIT 1"


@pytest.mark.parametrize(
    ("statements", "reason"),
    [
        (["UPDATE transfers SET amount = 1"], "append-only"),
        (["DELETE FROM transfers"], "append-only"),
        (["UPDATE accounts SET balance = -1 WHERE kind = 'player'"], "not_overdrawn"),
        ([TRANSFER.format("new", 2, 0.5)], "whole_cents"),
        ([TRANSFER.format("new", 2, -5)], "whole_cents"),
        ([TRANSFER.format("starting-balance:1", 2, 5)], "transfers.key"),
        (
            [
                "INSERT INTO accounts VALUES (99, 'home', 'player', '1', 0)",
                TRANSFER.format("new", 99, 5),
            ],
            "cannot cross books",
        ),
        (
            [
                COPY.format("seats"),
                "UPDATE copy SET table_id = 'nl50'",
                "INSERT INTO seats SELECT * FROM copy",
            ],
            "seats.user_id",
        ),
        (
            [
                COPY.format("hands"),
                "UPDATE copy SET number = 2, ended_at = dealt_at",
                "INSERT INTO hands SELECT * FROM copy",
            ],
            "hands.seal",
        ),
        (
            [
                "UPDATE hands SET seal = NULL, nonce = 0,"
                " seed_hash = (SELECT hash FROM table_seeds)",
                COPY.format("hands"),
                "UPDATE copy SET number = 2, ended_at = dealt_at",
                "INSERT INTO hands SELECT * FROM copy",
            ],
            "hands.seed_hash, hands.nonce",
        ),
    ],
)
def test_the_database_itself_refuses(site, statements, reason):
    site.deal_heads_up()
    with pytest.raises(sqlite3.IntegrityError, match=reason):
        site.sql(*statements)


def test_a_database_from_a_newer_version_is_refused(site):
    site.sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(Refusal, match="newer version"):
        schema.upgrade(site.instance.database)


def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    path = tmp_path / "fairfelt.sqlite3"
    path.write_text("my notes\n" * 100)
    with pytest.raises(Refusal, match="not a database"):
        schema.upgrade(path)
    assert path.read_text() == "my notes\n" * 100


def test_only_one_holder_gets_the_lock(tmp_path):
    instance = Instance(tmp_path)
    with instance.lock(patience=0), pytest.raises(Refusal, match="another Fairfelt server"):
        instance.lock(patience=0)
    with instance.lock(patience=0) as again:
        assert not again.closed


def test_the_files_names_give_the_revisions_in_alembics_order():
    scripts = ScriptDirectory.from_config(schema.alembic_config(None))
    assert schema._revisions() == [each.revision for each in scripts.walk_revisions()]
