"""`fairfelt restore`"""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from poker.operations import signing_in
from poker.operations.staff import whole_site
from poker.rules.actions import Verb
from poker.services.protection import restrictions
from poker.text.refusal import Refusal
from tests.live.runners.test_tournaments import begin, play_out
from tests.services.restore.club import PAGE, restored, write
from tests.site import PASSWORD
from tests.web.client import words
from tests.web.hands.past import signed_in
from tests.web.money.cashier import post


def test_a_restore_voids_the_hand_replaces_the_seeds_signs_out_and_stays_closed(site, command):
    site.use_open_seed()
    ada, bob = site.deal_heads_up()
    token = signing_in.sign_in(site.live, "Ada", PASSWORD)
    site.act(Verb.RAISE, 100)
    seeds = {site.table.seeds.current, site.table.seeds.next}
    assert command("backup")[0] == 0
    [(dealt_at,)] = site.sql("SELECT strftime('%Y-%m-%d %H:%M', dealt_at) FROM hands")
    for _ in range(3):
        site.act(Verb.FOLD)

    said = restored(site, command)
    assert "Hand 1 was in play in the copy, and is now void." in said
    assert "Hands 2 to 3 were dealt after the copy, and are lost." in said
    assert f"last entry is from {dealt_at} UTC" in said
    assert (site.balance(ada), site.balance(bob), site.faults()) == (1000_00, 1000_00, [])
    assert seeds <= set(site.revealed)
    assert site.signed_in_with(token) is None
    assert site.app.test_client().get("/").status_code == 503

    site.sit(ada, 1), site.sit(bob, 2)
    site.wait(60)
    assert site.table.play is None
    site.change_settings(is_open=True)
    site.settle()
    site.wait_for_turn()
    assert (site.table.play.deal.number, site.table.play.shuffle.secret in seeds) == (4, False)
    (kept,) = site.instance.folder.glob("replaced-*/fairfelt.sqlite3")
    assert sqlite3.connect(kept).execute("SELECT count(*) FROM hands").fetchone() == (3,)


def test_no_seal_that_was_shown_or_dealt_before_a_restore_deals_after_it(site, command):
    ada, bob = site.deal_heads_up()
    command("backup")
    for _ in range(2):
        site.act(Verb.FOLD)
    earlier = {seal for (seal,) in site.sql("SELECT seal FROM hands")}
    earlier.add(site.table.sealed.commitment.hash)
    in_the_copy = site.sql("SELECT seal FROM hands WHERE number = 1")[0][0]

    restored(site, command)
    site.change_settings(is_open=True)
    site.sit(ada, 1), site.sit(bob, 2)
    site.wait_for_turn()
    assert len(earlier | {site.table.play.deal.commitment.hash}) == 4
    answer = signed_in(site, "Ada").get(f"/fairness/seals/{in_the_copy}").json
    assert (answer["why_not"], "proof" in answer) == ("called_off", False)


def test_a_restore_carries_exclusions_over_even_of_players_who_joined_since(site, command):
    people = [site.sign_up("Ada")]
    command("backup")
    people.append(site.sign_up("Bob"))
    for person in people:
        write(site, restrictions.impose, person.id, restrictions.Kind.SELF_EXCLUSION, None)
    for _ in range(2):
        assert "restrictions and closures are up to date" in restored(site, command)
    for name in ("Ada", "Bob"):
        person = site.signed_in_with(signing_in.sign_in(site.live, name, PASSWORD))
        with pytest.raises(Refusal, match="excluded yourself"):
            site.sit(person, 1)
    assert (site.sql("SELECT count(*) FROM restrictions"), site.faults()) == ([(2,)], [])


def test_a_restore_reopens_no_closed_account_and_brings_back_no_dismissed_staff(site, command):
    site.sign_up("Ada"), site.make_staff(site.sign_up("Sam"))
    command("backup")
    site.sql("UPDATE users SET role = 'player', closed_at = iif(id = 1, created_at, NULL)")
    restored(site, command)
    assert site.sql("SELECT role, closed_at IS NOT NULL FROM users") == [
        ("player", 1),
        ("player", 0),
    ]


def test_a_restore_gives_back_no_duty_that_was_lost_and_keeps_none_that_was_gained(site, command):
    moves = [
        ("staff", "moderator", "moderator"),
        ("director", "staff", "director"),
        ("cashier", "moderator", "player"),
        ("moderator", "cashier", "player"),
        ("cashier", "cashier", "cashier"),
    ]
    people = [site.make_staff(site.sign_up(f"P{n}"), move[0]) for n, move in enumerate(moves)]
    command("backup")
    for person, (_, since, _) in zip(people, moves, strict=True):
        site.make_staff(person, since)
    restored(site, command)
    assert site.sql("SELECT role FROM users ORDER BY id") == [move[2:] for move in moves]


@pytest.mark.parametrize("loss", ["gone", "damaged", "another site"])
def test_with_the_old_database_lost_hand_numbers_jump_past_any_it_could_have_used(
    site, command, loss
):
    site.deal_heads_up()
    command("backup")
    site.close()
    site.instance.database.unlink()
    if loss == "damaged":
        site.instance.database.write_bytes(b"ruined" * 1000)
    elif loss == "another site":
        shutil.rmtree(site.instance.folder)
        site.restart()
    said = restored(site, command)
    assert ("next hand is number 1,000,001" in said, "are not known" in said) == (True, True)
    assert site.sql("SELECT seq FROM sqlite_sequence WHERE name = 'cash_requests'") == [(10**6,)]


def damage(path, how):
    if how == "cut short":
        path.write_bytes(path.read_bytes()[:50_000])
    elif how == "empty":
        path.write_bytes(b"")
    else:
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute(how)


@pytest.mark.parametrize(
    ("how", "reason"),
    [
        ("cut short", "malformed"),
        ("empty", "not a Fairfelt database"),
        ("UPDATE alembic_version SET version_num = '9999'", "newer version"),
        ("UPDATE accounts SET balance = 1 WHERE kind = 'house'", "books do not balance"),
    ],
)
def test_a_bad_copy_is_refused_and_nothing_is_touched(site, command, tmp_path, how, reason):
    command("backup")
    site.close()
    damage(copy := tmp_path / "copy.sqlite3", how)
    files = [copy, *site.instance.folder.iterdir()]
    before = [path.read_bytes() for path in files]
    status, said = command("restore")
    assert (status, reason in said) == (2, True), said
    assert [path.read_bytes() for path in (copy, *site.instance.folder.iterdir())] == before


def test_a_running_site_is_not_restored_over(command):
    command("backup")
    status, said = command("restore")
    assert (status, "Stop the site, restore, and then start it" in said) == (2, True)


def test_a_restore_keeps_each_later_entry_of_the_staff_log_once(site, command):
    boss = site.make_staff(site.sign_up("Boss"), "operator")
    whole_site.change_settings(site.live, boss.id, name="Den")
    command("backup")
    whole_site.set_dealing(site.live, site.make_staff(site.sign_up("Sam")).id, False)
    for _ in range(2):
        restored(site, command)
    log = words(signed_in(site, "Boss").get("/staff/log"))
    actions = (
        "Boss changed the site name",
        "Sam stopped the dealing Carried over",
        "restored a backup",
    )
    assert [log.count(action) for action in (*actions, "Carried over", "is_dealing")] == [
        1,
        1,
        2,
        1,
        0,
    ]


def test_a_restore_cancels_the_tournament_that_was_under_way_and_says_so(site, command):
    _, ada, bob = begin(site)
    site.act(Verb.FOLD)
    site.wait_for_turn()
    assert command("backup")[0] == 0
    play_out(site)
    site.table_id = "nl10"

    said = restored(site, command)
    assert "Tournament 2, Duel, was under way in the copy. It is cancelled" in said
    assert "Six-Player" not in said
    assert sorted(map(site.balance, (ada, bob))) == [989_00 + 9_93, 989_00 + 10_07]
    assert site.sql("SELECT stage FROM tournaments ORDER BY id") == [
        ("registering",),
        ("cancelled",),
    ]
    assert site.faults() == []


def test_a_copy_from_before_the_operator_chose_real_money_brings_no_play_money_back(site, command):
    site.deal_heads_up()
    site.play_raked_hand()
    command("backup")
    site.play_raked_hand(), site.play_raked_hand()
    (site.instance.folder / "config.toml").write_text('money = "real"')
    site.restart()
    (site.instance.folder / "config.toml").unlink()
    assert "to apply again: none" in restored(site, command)
    assert (site.live.settings.money, site.faults()) == ("real", [])
    assert site.sql("SELECT max(balance) FROM accounts") == [(0,)]


def test_play_money_that_was_given_out_and_won_since_is_one_movement(site, command):
    site.make_staff(site.sign_up("Boss"), "operator")
    command("backup")
    people = site.deal_heads_up()
    site.play_raked_hand()
    assert "to apply again: 1." in restored(site, command)
    boss = signed_in(site, "Boss")
    assert "The restore is not finished" in words(post(boss, "/staff/open"))
    post(boss, f"{PAGE}/apply")
    assert (list(map(site.balance, people)), site.faults()) == ([1000_94, 999_00], [])


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give files away")
def test_a_restore_by_root_leaves_the_files_to_the_sites_own_user(site, command):
    command("backup")
    site.close()
    (site.instance.folder / "two_step_key").unlink()
    for path in (site.instance.folder, *site.instance.folder.iterdir()):
        os.chown(path, 1234, 1234)
    assert command("restore")[0] == 0
    assert {path.stat().st_uid for path in site.instance.folder.rglob("*")} == {1234}
