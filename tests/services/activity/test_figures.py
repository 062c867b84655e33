"""Reports, against a plain count of hands that were really played."""

from collections import Counter
from datetime import date
from importlib import import_module

import pytest
from alembic.operations import Operations
from alembic.runtime.migration import MigrationContext

from poker.services.activity.day_range import DayRange, Step
from poker.services.activity.lists import Wanted, by_event, by_player, by_table
from poker.services.activity.periods import by_day, summary
from poker.services.money import choosing_money
from poker.services.staff.figures import figures
from poker.text.refusal import Refusal
from tests.services.activity.season import play_event, play_season, reckon

JANUARY = DayRange(date(2030, 1, 1), date(2030, 1, 31))
RECKONED = {
    "day": "hands cash_hands tournament_hands home_hands rake active_players entries fees overlay",
    "player": "hands cash_hands tournament_hands rake days_played entries fees",
    "table": "hands rake",
    "event": "hands entries buy_ins rebuys fees overlay",
}
TOTALS = ("table_days", "player_days")


def read(site, report, *arguments):
    return site.live.database.read_long(lambda db: report(db, *arguments), 0)


def reported(site, days):
    lines = {("day", str(each.first)): each for each in read(site, by_day, days)}
    for kind, report in (("player", by_player), ("table", by_table), ("event", by_event)):
        lines |= {(kind, each.id): each for each in read(site, report, days)}
    found = {
        key: +Counter({name: getattr(line, name) for name in RECKONED[key[0]].split()})
        for key, line in lines.items()
    }
    return {key: each for key, each in found.items() if each or key[0] != "day"}


def check_against_the_overview(site):
    overview = read(site, figures, site.clock.now(), None)
    days = read(site, by_day, DayRange(overview.days[0].day, overview.days[-1].day))
    assert [(x.first, x.hands, x.rake, x.fees, x.overlay) for x in days] == overview.days


def check_the_migration(site):
    """Run again on what was played, it gives what the triggers did."""
    kept = [site.sql(f"SELECT * FROM {table}") for table in TOTALS]
    its_own = "SELECT type, name FROM sqlite_master WHERE instr(sql, '{}')"
    for table in TOTALS:
        site.sql(*(f"DROP {kind} {name}" for kind, name in site.sql(its_own.format(table))))

    def migrate(db):
        with Operations.context(MigrationContext.configure(db)):
            import_module("poker.store.migrations.versions.0041_activity").upgrade()

    site.write(migrate)
    assert [site.sql(f"SELECT * FROM {table}") for table in TOTALS] == kept


def test_every_figure_agrees_with_the_records_the_ledger_and_the_overview(site):
    play_season(site)
    assert site.sql("SELECT count(*) FROM hands WHERE date(dealt_at) < date(ended_at)") == [(1,)]
    for first, last in ((1, 31), (1, 1), (2, 2), (2, 3), (4, 4), (5, 9)):
        days = DayRange(date(2030, 1, first), date(2030, 1, last))
        assert reported(site, days) == reckon(site, str(days.first), str(days.last))
    check_against_the_overview(site)

    whole, players = read(site, summary, JANUARY), read(site, by_player, JANUARY)
    assert (whole.active_players, whole.new_players, whole.cash_hands) == (3, 6, 5)
    assert (whole.entries, whole.fees, whole.overlay) == (3, 2_50, 80_00)
    assert whole.home_hands >= 2
    [(house,)] = site.sql("SELECT balance FROM accounts WHERE kind = 'house'")
    assert whole.income - whole.overlay == house
    assert whole.rake == sum(x.rake for x in players) == -sum(x.cash_net for x in players) > 0
    # Ada and Sam played only at home. Eve's one hand is void, but she has entered a tournament.
    assert [(x.name, x.is_closed) for x in players] == [
        *(("Bob", False), ("cy", False), ("Di", True), ("Eve", False))
    ]
    weeks = read(site, by_day, JANUARY, Step.WEEK)
    assert weeks[0] == whole._replace(last=date(2030, 1, 6))
    assert read(site, by_day, JANUARY, Step.MONTH) == [whole]

    def names(**wanted):
        return [each.name for each in read(site, by_player, JANUARY, Wanted(**wanted))]

    assert names(sort="name", is_descending=True) == ["Eve", "Di", "cy", "Bob"]
    assert names(sort="fees", is_descending=True, skip=1, most=2) == ["cy", "Eve"]
    assert names(after=players[1].id, most=1) == ["Di"]
    with pytest.raises(Refusal, match="no column called"):
        names(sort="password_hash")

    assert site.faults() == []
    check_the_migration(site)


def test_play_money_is_in_no_figure_once_money_is_real(site):
    people = site.deal_heads_up()
    site.play_raked_hand()
    play_event(site, people, guarantee=50_00)
    before = read(site, summary, JANUARY)
    assert (before.rake, before.fees, before.overlay) == (6, 2_00, 30_00)
    site.write(lambda db: choosing_money.choose(db, "real", site.clock.instant()))

    after = read(site, summary, JANUARY)
    assert (after.cash_hands, after.rake, after.entries, after.fees, after.overlay) == (0,) * 5
    assert {(x.rake, x.cash_net, x.fees) for x in read(site, by_player, JANUARY)} == {(0, 0, 0)}
    assert read(site, by_table, JANUARY) == []
    assert [(x.buy_ins, x.fees, x.overlay) for x in read(site, by_event, JANUARY)] == [(0, 0, 0)]
    check_against_the_overview(site)
    assert site.faults() == []


@pytest.mark.parametrize(
    ("damage", "whose"),
    [
        ("UPDATE table_days SET rake = 5", "table"),
        ("DELETE FROM player_days WHERE user_id = 2", "player"),
        ("UPDATE player_days SET rake = 6 - rake", "player"),
    ],
)
def test_the_audit_finds_a_wrong_total(site, damage, whose):
    site.deal_heads_up()
    site.play_raked_hand()
    site.sql(damage)
    assert site.faults() == [
        f"Reports by {whose} differ from the hands that were played. "
        "Days that are wrong: 1, from 2030-01-01."
    ]
