"""Each day's totals by table and by player, for reports."""

import sqlalchemy as sa
from alembic import op

revision = "0041"
down_revision = "0040"

# In these, the braces stand for a row of hands or of results.
_DAY = "substr({0}.ended_at, 1, 10)"
_IS_THE_SITES = """(
    {0}.kind = 'house' OR {0}.kind = 'tournament' AND EXISTS (
        SELECT 1 FROM tournament_tables JOIN tournaments ON id = tournament_id
        WHERE tournament_tables.table_id = {0}.table_id AND game_id IS NULL
    )
)"""
_OF_A_RESULT = {
    "cash_hands": "({0}.kind = 'house')",
    "tournament_hands": "({0}.kind = 'tournament')",
    "rake": "{0}.rake",
    "cash_net": "iif({0}.kind = 'house', {0}.change, 0)",
}


def upgrade() -> None:
    _create("table_days", sa.Column("table_id", sa.String(), primary_key=True), "hands", "rake")
    _create("player_days", sa.Column("user_id", sa.Integer(), primary_key=True), *_OF_A_RESULT)
    _fill()
    _follow_hands()
    _follow_results()
    _follow_voids()


def _create(table: str, key: sa.Column[str] | sa.Column[int], *figures: str) -> None:
    op.create_table(
        table,
        sa.Column("day", sa.String(), primary_key=True),
        key,
        *(sa.Column(name, sa.Integer(), nullable=False) for name in figures),
        sqlite_with_rowid=False,
    )


def _fill() -> None:
    day = _DAY.format("hands")
    counted = "hands WHERE rake IS NOT NULL AND number NOT IN (SELECT hand_number FROM voids)"
    op.execute(
        f"INSERT INTO table_days SELECT {day}, table_id, count(*), sum(rake) FROM {counted}"
        " AND ended_at IS NOT NULL GROUP BY 1, 2"
    )
    sums = ", ".join(f"sum({each.format('results')})" for each in _OF_A_RESULT.values())
    op.execute(
        f"WITH ended AS MATERIALIZED (SELECT number, {day} AS day FROM {counted})"
        f" INSERT INTO player_days SELECT day, user_id, {sums}"
        " FROM results JOIN ended ON number = hand_number"
        f" WHERE day IS NOT NULL AND {_IS_THE_SITES.format('results')} GROUP BY 1, 2"
    )


def _follow_hands() -> None:
    for name, event, was_in_play in (
        ("hands_add_to_table_days", "INSERT", "1"),
        ("hands_end_in_table_days", "UPDATE OF rake", "OLD.rake IS NULL"),
    ):
        op.execute(f"""
            CREATE TRIGGER {name} AFTER {event} ON hands
            WHEN {was_in_play} AND NEW.rake IS NOT NULL AND NEW.ended_at IS NOT NULL BEGIN
                INSERT INTO table_days VALUES ({_DAY.format("NEW")}, NEW.table_id, 1, NEW.rake)
                ON CONFLICT (day, table_id)
                DO UPDATE SET hands = hands + 1, rake = rake + excluded.rake;
            END
        """)


def _follow_results() -> None:
    """Only seven-deuce changes a stored result, and only home games have it."""
    figures = ", ".join(_OF_A_RESULT.values()).format("NEW")
    added = ", ".join(f"{name} = {name} + excluded.{name}" for name in _OF_A_RESULT)
    op.execute(f"""
        CREATE TRIGGER results_add_to_player_days AFTER INSERT ON results
        WHEN {_IS_THE_SITES.format("NEW")} BEGIN
            INSERT INTO player_days SELECT {_DAY.format("hands")}, NEW.user_id, {figures}
            FROM hands WHERE number = NEW.hand_number AND ended_at IS NOT NULL
            ON CONFLICT (day, user_id) DO UPDATE SET {added};
        END
    """)


def _follow_voids() -> None:
    """Results have no index by hand, so the record says whose to look for."""
    its_day = f"day = (SELECT {_DAY.format('hands')} FROM hands WHERE number = NEW.hand_number)"
    its_table = "table_id = (SELECT table_id FROM hands WHERE number = NEW.hand_number)"
    its_players = """user_id IN (
        SELECT json_extract(value, '$.id')
        FROM hands, json_each(iif(json_valid(record), record, '{}'), '$.players')
        WHERE number = NEW.hand_number
    )"""
    less = ", ".join(
        f"{name} = player_days.{name} - {each.format('undone')}"
        for name, each in _OF_A_RESULT.items()
    )
    op.execute(f"""
        CREATE TRIGGER voids_leave_daily_totals AFTER INSERT ON voids
        WHEN (SELECT rake FROM hands WHERE number = NEW.hand_number) IS NOT NULL BEGIN
            UPDATE table_days SET hands = hands - 1,
                rake = rake - (SELECT rake FROM hands WHERE number = NEW.hand_number)
            WHERE {its_day} AND {its_table};
            DELETE FROM table_days WHERE {its_day} AND {its_table} AND hands = 0;
            UPDATE player_days SET {less} FROM results AS undone
            WHERE {its_day} AND player_days.{its_players} AND {_IS_THE_SITES.format("undone")}
                AND undone.user_id = player_days.user_id AND hand_number = NEW.hand_number;
            DELETE FROM player_days
            WHERE {its_day} AND {its_players} AND cash_hands + tournament_hands = 0;
        END
    """)
