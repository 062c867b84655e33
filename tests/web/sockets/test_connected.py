"""No seat without a socket."""

import gevent
import pytest

from poker.services.staff.site_settings import SiteSettings
from poker.web.sockets import connected
from tests.web.client import hidden_fields, signed_up, submit, words
from tests.web.guests.party import Party, person_of

SEAT = "/tables/nl10/seats/1"


@pytest.fixture
def ada(site, monkeypatch):
    monkeypatch.setattr(connected, "LOOK_AGAIN_AFTER", 0.001)
    browser = signed_up(site)
    browser.has_socket = False
    return browser


def test_a_buy_in_with_no_socket_pays_nothing_and_its_form_works_once_there_is_one(site, ada):
    page = submit(ada, SEAT, amount="10")
    assert (page.status_code, site.table.seats) == (422, {})
    assert "not connected to the table" in words(page)
    assert site.balance(person_of(site, ada)) == SiteSettings.starting_balance

    site.watch(person_of(site, ada))
    assert ada.post(SEAT, data=hidden_fields(page) | {"amount": "10"}).text == ""
    assert site.table.seats[1].stack == 10_00


def test_a_socket_at_another_table_does_not_count(site, ada):
    site.watch(person_of(site, ada))
    assert "not connected" in words(submit(ada, "/tables/nl50/seats/1", amount="50"))
    assert site.sql("SELECT * FROM seats") == []


def test_a_socket_that_is_just_behind_the_form_counts(site, ada):
    form = hidden_fields(ada.get(SEAT))
    gevent.spawn(site.watch, person_of(site, ada))  # runs only once the request waits
    assert ada.post(SEAT, data=form | {"amount": "10"}).text == ""


def test_a_guest_with_no_socket_is_not_seated(site, monkeypatch):
    monkeypatch.setattr(connected, "LOOK_AGAIN_AFTER", 0.001)
    sam = (party := Party(site)).guest()
    sam.has_socket = False
    assert "not connected" in words(submit(sam, f"{party.page}/seats/2", amount="20"))
    assert site.sql("SELECT * FROM seats") == []


@pytest.mark.parametrize(("closed_ago", "is_in"), [(None, False), (10, False), (9, True)])
def test_registering_needs_a_socket_or_one_that_has_just_closed(site, ada, closed_ago, is_in):
    person = person_of(site, ada)
    if closed_ago:
        site.app.extensions["closed_sockets"].put(person.id, True, site.clock.seconds())
        site.clock.elapsed += closed_ago
    submit(ada, "/tournaments/1/register", "/tournaments/1")
    assert ("you were not registered" in words(ada.get("/tournaments/1"))) != is_in
    assert (site.balance(person) < SiteSettings.starting_balance) == is_in
