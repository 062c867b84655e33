"""A salt leaves the server only with a card that its viewer may see, and a secret never does."""

import logging
from base64 import b64encode, urlsafe_b64encode
from dataclasses import replace

import pytest

from poker.home_game import orders
from poker.live.runners.runner import RETRY_WRITE_AFTER
from poker.rules.cards import DECK
from poker.rules.sealed_deck import SealedDeck
from poker.table.commands import Leave, RunTwice, SitDown, TopUp, VoidHand
from poker.table.settings import house_table
from tests.live.runners.test_tournaments import register
from tests.simulation.evening import WILD, Evening
from tests.simulation.needles import SECRET, Needles
from tests.sizes import sized
from tests.table.felt import with_options
from tests.tournament.hall import TURBO
from tests.web.accounts.people import issue_reset
from tests.web.accounts.test_masked_cards import reset
from tests.web.client import submit
from tests.web.guests.party import Party
from tests.web.guests.test_claims import asking, pending

EVERY_KIND = {"folded to one", "mucked", "all-in", "run twice", "shown by choice"}
EVERY_KIND |= {"partly shown", "rabbit"}


@pytest.fixture
def evening(site, monkeypatch, caplog, capfd):
    caplog.set_level(logging.INFO, "markdown_it")  # which would log each line of the guide
    caplog.set_level(logging.DEBUG)
    yield (made := Evening(site, monkeypatch, seed=1))
    logged = "\n".join(map(caplog.handler.format, caplog.get_records("call")))
    assert made.search(logged + "".join(capfd.readouterr())) == set()


def check_everything(evening, *readers):
    """`readers` fetch all that they can. The others, for speed, fetch only the last hand."""
    readers = sized(readers, quick=readers[:1])
    last = [evening.finished[-1].deal.commitment.hash]
    for visitor in evening.visitors:
        evening.check_pages(visitor, None if visitor in readers else last)
    evening.check_links(next(each for each in evening.visitors if each.person is None))
    evening.check_sockets()
    assert min(evening.met[f"salts by {way}"] for way in ("socket", "page", "link")) > 10
    assert evening.met["cards"] > 100
    assert evening.site.faults() == []


def play(evening, hands, players=()):
    """To the first decision of the hand after these. `players` keep their seats filled."""

    def keep_seated():
        table = evening.site.runner
        for number, visitor in enumerate(players, 1):
            request = evening.chance.randbytes(12).hex()
            if (seat := table.table.seat_of(visitor.id)) is None:
                table.ask(SitDown(visitor.person, number, 4_00, request, is_staff=visitor.is_staff))
            elif not seat.stack + seat.top_up:
                table.ask(TopUp(visitor.id, 4_00, request))
            elif table.table.settings.extras.run_twice and not table.table.play:
                table.ask(RunTwice(visitor.id, evening.chance.random() < 0.9))

    wanted = len(evening.finished) + hands
    evening.until(
        lambda: len(evening.finished) >= wanted and any(each.table.turn for each in evening.tables),
        keep_seated,
    )


def test_at_a_house_table(site, evening, caplog):
    settings = house_table("mixed", "Mixed", 6, (5, 10), 20)
    site.add_table(with_options(settings, "PO", run_twice=True, rabbit_hunt=True))
    evening.table_ids.append("mixed")
    site.table_id = "mixed"
    ada, bob, cy = map(evening.arrive, ("Ada", "Bob", "Cyd"))
    sam, reviewer = (evening.arrive(name, is_staff=True) for name in ("Sam", "Rev"))
    _, stranger = evening.arrive("Watcher"), evening.arrive()
    play(evening, 3, (ada, bob, sam, cy))
    evening.share(ada), evening.share(bob)
    evening.restart()
    site.runner.ask(Leave(cy.id))
    play(evening, 2, (ada, bob, sam))

    site.runner.ask(VoidHand(evening.last_number, "A misdeal", reviewer.id))
    site.fail_writes("hands")
    site.wait(5)
    site.mend_writes()
    site.wait(RETRY_WRITE_AFTER)
    assert "cannot save" in caplog.text
    play(evening, 1, (ada, bob, sam))
    at = "/staff/hands/1/void"
    assert submit(reviewer.client, at, reason="Collusion", shortfall="0").status_code == 303

    ada.masked_through = evening.last_number
    taker = reset(site, issue_reset(reviewer.client, ada.id))
    ada = evening.hand_over(ada, taker, masked_through=ada.masked_through)
    play(evening, 1)
    evening.share(ada)
    play(evening, 2, (ada, bob, sam))
    check_everything(evening, ada, cy, sam, reviewer, stranger)
    assert evening.kinds_of_hand() == EVERY_KIND
    assert evening.history_of(sam)  # staff can be barred from a seat, which would test nothing


def test_in_a_home_game_where_a_guests_name_is_reclaimed(site, evening):
    party = Party(site)
    evening.table_ids.append(party.id)
    ada = evening.arrive(client=party.browser)
    sam, gus, _ = (evening.arrive(client=party.guest(name)) for name in ("Sam", "Gus", "Rail"))
    evening.arrive("Staff", is_staff=True), evening.arrive()
    for number, visitor in enumerate((ada, sam, gus), 1):
        site.sit(visitor.person, number)
    party.order(orders.Play())
    play(evening, 3, (ada, sam, gus))
    evening.share(gus)

    browser = asking(party)
    (claim,) = pending(party)
    party.order(orders.ApproveClaim(claim.person, claim.id))
    submit(browser, "/claim")
    sam = evening.hand_over(sam, browser, masked_through=evening.last_number)
    evening.restart()
    play(evening, 2, (ada, sam, gus))
    party.order(orders.Remove(gus.person))
    play(evening, 2, (ada, sam))
    evening.share(sam)
    check_everything(evening, ada, sam, gus)
    assert evening.kinds_of_hand() >= {"folded to one", "mucked", "shown by choice"}


def test_in_a_tournament_whose_players_move_and_are_knocked_out(site, evening):
    runner = site.open_tournament(replace(TURBO, name="Four", most_entrants=4, seats=2))
    players = [evening.arrive(name) for name in ("Ada", "Bob", "Cyd", "Dee")]
    evening.arrive("Watcher"), evening.arrive()
    register(runner, *(each.person for each in players))
    evening.table_ids += runner.tables
    evening.restart()
    site.clock.elapsed += 10
    play(evening, 2)
    evening.restart()
    runner = site.live.tournaments.find(runner.tournament.id)
    evening.moods = (WILD,)
    evening.until(lambda: not any(each.table.seats for each in evening.tables))
    for visitor in players[:2]:
        evening.share(visitor)
    check_everything(evening, *players[:2])
    tables_of = [
        {p.deal.table_id for p in evening.finished if p.deal.seat_of(v.id)} for v in players
    ]
    assert (max(map(len, tables_of)), "all-in" in evening.kinds_of_hand()) == (2, True)


@pytest.mark.parametrize(
    "written",
    [
        bytes,
        lambda raw: raw.hex().encode(),
        lambda raw: raw.hex().upper().encode(),
        b64encode,
        urlsafe_b64encode,
        lambda raw: b64encode(raw.hex().encode()),
        lambda raw: repr(raw).encode(),
    ],
    ids=["raw", "hex", "HEX", "base64", "base64 for addresses", "base64 of hex", "escaped"],
)
def test_the_search_finds_a_salt_or_a_secret_however_it_is_written(written):
    needles = Needles()
    deck = SealedDeck.of(needles.add("0123456789abcdef5eedfacade0ddba1" * 2))
    hidden = {card: bytes.fromhex(salt) for _, card, salt in deck.open(DECK)}
    for shift, (what, raw) in enumerate((hidden | {SECRET: bytes.fromhex(deck.secret)}).items()):
        page = b"a" * (shift % 5) + written(b"?" * (shift % 9) + raw) + b"</p>" * 2
        assert needles.found_in(page) == {(deck.commitment.hash, what)}
