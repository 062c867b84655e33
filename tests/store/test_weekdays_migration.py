from alembic import command

from poker.store import schema
from poker.store.engine import open_engine


def test_a_weekly_cash_night_keeps_its_weekday(tmp_path):
    engine = open_engine(tmp_path / "old.sqlite3", writable=True)
    with engine.begin() as db:
        command.upgrade(schema.alembic_config(db), "0032")
        for day, is_weekly in ("2030-01-06", 1), ("2030-01-07", 1), ("2030-01-07", 0):
            db.exec_driver_sql(
                "INSERT INTO cash_nights VALUES (NULL, '', '', ?, '', '', ?, NULL, 1, 2, 0, '', 0)",
                (day, is_weekly),
            )
        command.upgrade(schema.alembic_config(db), "0033")
        found = db.exec_driver_sql("SELECT weekdays FROM cash_nights").scalars().all()
    engine.dispose()
    assert found == ["6", "0", ""]
