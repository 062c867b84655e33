"""What release 218293a stored reads as it did, and what it left in play can be finished."""

import re
from contextlib import closing

import pytest

from poker.rules.actions import Verb
from poker.services.home_games import recap
from tests.live.runners.test_tournaments import play_out
from tests.store.first_release.club import Club, plain, recorded
from tests.web.client import submit, words

IDS = recorded("play")["ids"]
ZOE, LI = "Zoë O'Neil", '李 "{0}": Jr.'
STREET_POT = r'<small class="street-pot">.*?</small>'  # which that release did not give
CHANGED_ON_PURPOSE = {
    # A host's correction now changes the buy-in.
    "O'Neil €12.50 €11.13": "O'Neil €12.50 was €10.00 €11.13",
    "Total €32.50 €32.50": "Total €32.50 was €30.00 €32.50",
    "Bob €20.00 €17.00": "Bob €19.00 was €20.00 €16.00",
    "Total €40.00 €40.00": "Total €39.00 was €40.00 €39.00",
    ",2000,1700,0,-300": ",1900,1600,0,-300",
    # These came before the change of symbol.
    "+€12.50 €1,012.50": "+$12.50 $1,012.50",
    "1 Jan 2030, 00:00 UTC +€1,000.00 €1,000.00": "1 Jan 2030, 00:00 UTC +$1,000.00 $1,000.00",
    # It was paid before the restore.
    "50.00 Withheld": "50.00 Do not pay",
}
# The standings have a page of their own now.
MOVED = {"Ada 2 €20.00 +€7.37", "Rude 1 €10.00 €0.00", "Bob 1 €20.00 −€3.00"}
MOVED |= {"Zoë O'Neil 2 €22.50 −€4.37"}

both_clubs = pytest.mark.parametrize("club", ["play", "real"], indirect=True)


@pytest.fixture
def club(tmp_path, request):
    with closing(Club(tmp_path, getattr(request, "param", "play"))) as opened:
        yield opened


def as_now(lines):
    for then, now in CHANGED_ON_PURPOSE.items():
        lines = [line.replace(then, now) for line in lines]
    lines = [line for line in lines if line not in MOVED]
    # A row's own time has lost the nought before its day. One inside a message has not.
    return [re.sub(r"(?<!until )\b0(\d [A-Z][a-z]{2} 20)", r"\1", line) for line in lines]


def test_nights_that_ended_before_payments_were_kept_are_owed_by_nobody(club):
    assert "To settle" not in club.browser("Ada").get("/games").text


def test_an_old_nights_recap_has_each_of_its_hands_and_no_others(club):
    told = 0
    with club.live.database.read() as connection:
        for game_id, number in club.sql("SELECT game_id, number FROM nights"):
            found = recap.of_night(connection, game_id, number)
            told += found.hands
            if [each.tournament for each in found.chapters] == [None]:
                nets = {person.id: net for person, net in found.results.nets.items()}
                assert dict.fromkeys(nets, 0) | found.chapters[0].moments[-1].stacks == nets
    private = "SELECT table_id FROM tournament_tables JOIN tournaments ON id = tournament_id"
    played = f"kind = 'home' OR table_id IN ({private} WHERE game_id IS NOT NULL)"
    assert club.sql(f"SELECT count(DISTINCT hand_number) FROM results WHERE {played}") == [(told,)]


@both_clubs
def test_notices_read_as_they_did(club):
    then = club.then["notices"]
    assert {name: club.notices(name) for name in then} == then


@both_clubs
def test_the_staff_log_statements_ledgers_and_hands_read_as_they_did(club):
    for name, pages in club.then["pages"].items():
        for path, rows in pages.items():
            text = plain(re.sub(STREET_POT, "", club.pages(name, path)))
            assert [row for row in as_now(rows) if f" {row} " not in text] == [], path
    for name, downloads in club.then["downloads"].items():
        for path, lines in downloads.items():
            assert club.browser(name).get(path).text.splitlines() == as_now(lines)
    assert club.faults() == []


def test_guests_come_back_to_their_hand_and_the_night_is_settled(club):
    club.table_id = game = IDS["open"]
    cards = r'aria-label="(\w+ of (?:spades|hearts|diamonds|clubs))"'
    seen = [re.findall(cards, club.pages(guest, f"/tables/{game}")) for guest in (ZOE, LI)]
    assert seen == [["Eight of hearts", "King of spades"], ["Eight of spades", "Ten of spades"]]
    assert "Bob asks to sit with €7" in plain(club.pages("Ada", f"/tables/{game}"))

    for verb in Verb.CALL, Verb.FOLD, *[Verb.CHECK] * 6:
        club.act(verb)
    submit(club.browser("Ada"), f"/games/{game}/end")
    club.wait(20)
    settled = f"Tonight, night 1 Ada pays {ZOE} €1.50 {LI} pays {ZOE} €0.50"
    assert settled in plain(club.pages(LI, f"/games/{game}"))
    assert club.faults() == []


def test_the_houses_tournament_is_played_to_its_prizes(club):
    club.table_id = f"tourney-{IDS['house']}-1"
    entrants = [seat.person for seat in club.table.seats.values()]
    play_out(club)
    assert "You won! €21.00 went to your balance." in "".join(
        plain(club.pages(each.name, f"/tournaments/{IDS['house']}")) for each in entrants
    )
    assert sum(club.balance(each) - 989_00 for each in entrants) == 30_00
    assert club.faults() == []


def test_a_private_tournament_is_played_into_its_games_ledger(club):
    club.table_id = f"tourney-{IDS['private']}-1"
    play_out(club)
    ledger = plain(club.pages("Åsa", f"/games/{IDS['private_game']}"))
    assert re.search("(Ivy pays Åsa|Åsa pays Ivy) €10.00", ledger)
    assert club.faults() == []


@pytest.mark.parametrize("club", ["real"], indirect=True)
def test_waiting_cash_requests_can_be_settled(club):
    staff = club.browser("Olive")
    for number in 12, 13:
        at = f"/staff/cashier/{number}"
        assert submit(staff, f"{at}/reject", at, reason="Too late").status_code == 303
    at = "/staff/cashier/9"
    assert submit(staff, f"{at}/confirm", at, reference="BANK-9").status_code == 303
    assert "CHF 1,199.00" in words(club.browser("Cy.d").get("/terms"))
    assert "CHF 1,195.00" in words(club.browser("Ada").get("/terms"))
    assert club.faults() == []
