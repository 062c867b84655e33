"""An account that staff make, and the link by which its owner gets in."""

import pytest

from poker.operations.staff import members
from poker.operations.tournaments import playing
from poker.services.accounts import age, sign_ins
from poker.services.accounts.passwords import NO_PASSWORD
from poker.table.seat import Person
from poker.text.refusal import Refusal
from poker.tournament.presets import HOUSE_SIT_AND_GO
from tests.site import PASSWORD
from tests.web.accounts.people import is_in, issue_reset, log, path_in, signing_in, staff
from tests.web.client import submit, words


def arrive(site, path, **fields):
    client = site.app.test_client()
    return client, submit(client, path, **{"password": PASSWORD, "adult": "y"} | fields)


def test_the_link_takes_a_password_and_their_age_and_works_once(site):
    staff(site)
    ada = members.add_member(site.live, 1, "Ada", "ada@example.org")
    path = f"/welcome/{ada.token}"
    assert log(site) == [(1, "made an account for", ada.id)]
    assert signing_in(site, password=NO_PASSWORD)[1].status_code == 422
    assert "You must be 18 or older" in words(arrive(site, path, adult="")[1])

    site.clock.elapsed += 27 * 24 * 3600
    client, _ = arrive(site, path)
    assert is_in(client)
    assert is_in(signing_in(site)[0])
    assert "hidden" not in words(client.get("/hands"))
    assert site.sql("SELECT count(*) FROM notices") == [(0,)]
    assert site.sql("SELECT confirmed_at, follows_issued_reset FROM emails") == [(None, 1)]
    assert site.app.test_client().get(path).status_code == 410
    assert site.balance(ada) == 1000_00


@pytest.mark.parametrize(("name", "address"), [("sam", ""), ("A", ""), ("Ada", "ada@")])
def test_a_refused_member_leaves_nothing(site, name, address):
    staff(site)
    with pytest.raises(Refusal):
        members.add_member(site.live, 1, name, address)
    assert site.sql("SELECT name FROM users") == [("Sam",)]


def test_a_fresh_link_replaces_the_last_until_there_is_a_password(site):
    sam, ada = staff(site), members.add_member(site.live, None, "Ada")
    renew = f"/staff/players/{ada.id}/keys/welcome"
    assert renew in sam.get(f"/staff/players/{ada.id}").text
    fresh = path_in(submit(sam, renew).text, "welcome")
    assert site.app.test_client().get(f"/welcome/{ada.token}").status_code == 410
    assert is_in(arrive(site, fresh)[0])
    assert renew not in sam.get(f"/staff/players/{ada.id}").text
    assert "has a password now" in words(submit(sam, renew))


def test_a_reset_link_asks_their_age_too(site):
    sam, ada = staff(site), members.add_member(site.live, None, "Ada")
    path = issue_reset(sam, ada.id)
    assert "hidden for good" not in words(sam.get(path))  # she has played no hand
    assert "You must be 18 or older" in words(arrive(site, path, adult="")[1])
    assert is_in(arrive(site, path)[0])


def test_nobody_is_signed_in_before_they_confirm_their_age(site):
    ada = members.add_member(site.live, None, "Ada")
    with pytest.raises(Refusal, match="18 or older"):
        site.write(lambda db: sign_ins.start(db, ada.id, site.clock.now()))


def test_they_can_be_entered_beforehand_only_for_play_money(site):
    ada, bob = (Person(members.add_member(site.live, None, x).id, x) for x in ("Ada", "Bob"))
    id = site.open_tournament(HOUSE_SIT_AND_GO).tournament.id
    playing.register(site.live, id, ada, "first")
    site.sql("""INSERT OR REPLACE INTO site_settings VALUES ('money', '"real"')""")
    site.reload_settings()
    with pytest.raises(Refusal, match="18 or older"):
        playing.register(site.live, id, bob, "second")


def test_the_link_hides_the_cards_of_someone_who_has_played_without_a_password(site):
    ada = members.add_member(site.live, None, "Ada")
    site.write(lambda db: age.confirm(db, ada.id))
    earlier = site.write(lambda db: sign_ins.start(db, ada.id, site.clock.now()))
    site.sit(Person(ada.id, "Ada"), 1), site.sit(site.sign_up("Bob"), 2)
    site.play_raked_hand()
    assert "hidden for good" in words(site.app.test_client().get(f"/welcome/{ada.token}"))
    arrive(site, f"/welcome/{ada.token}")
    assert site.signed_in_with(earlier) is None
    assert site.sql(f"SELECT masked_through FROM users WHERE id = {ada.id}") == [(1,)]
    assert any("hidden" in text for (text,) in site.sql("SELECT words(text) FROM notices"))
