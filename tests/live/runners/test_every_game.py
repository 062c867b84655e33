"""Each game and option at a real table: across a restart, and into its hand's downloads."""

import re
from dataclasses import replace

import gevent
import pytest

from poker.history.formats.read_download import read_download
from poker.history.verification.verify import Verdict, verify
from poker.live.channels.channel import Viewer
from poker.live.channels.table import TableChannel
from poker.rules.actions import Verb
from poker.rules.games import GAMES, Stakes
from poker.table.commands import RunTwice, SitOut, Straddle
from poker.table.settings import Extras, Kind, house_table
from poker.table.state import Phase
from tests.site import Screen
from tests.table.felt import Felt
from tests.web.client import words
from tests.web.hands.past import download, signed_in

STRADDLES = Extras(straddles=True, run_twice=True)
BOMB_POTS = Extras(run_twice=True, bomb_ante=30, bomb_every=1)
DOUBLE_BOARDS = replace(BOMB_POTS, double_board=True)


def open_table(site, game, extras, stack):
    settings = house_table("mixed", "Mixed", 6, (5, 10), 20)
    stakes = settings.stakes._replace(game=GAMES[game], ante=2)
    site.add_table(replace(settings, stakes=stakes, extras=extras, least_buy_in=10))
    site.table_id = "mixed"
    people = [site.sign_up(name) for name in ("Ada", "Bob", "Cyd", "Dee")]
    for seat, person in enumerate(people, 1):
        site.sit(person, seat, stack + 7 * seat)
        site.runner.ask(Straddle(person.id, extras.straddles))
        site.runner.ask(RunTwice(person.id, True))
    return people


def raise_or_call(site):
    turn = site.wait_for_turn()
    site.act(Verb.RAISE, turn.raise_to.most) if turn.raise_to else site.act(turn.call_verb)


@pytest.mark.parametrize(
    ("game", "extras"),
    [
        *((game, STRADDLES) for game in ("NT", "PO", "PO5/8", "NS")),
        *((game, BOMB_POTS) for game in ("PT", "FT", "FO/8")),
        *((game, DOUBLE_BOARDS) for game in ("PO/8", "PO5", "NS")),
    ],
)
def test_a_hand_survives_restarts_and_its_download_verifies(site, game, extras):
    people = open_table(site, game, extras, stack=80)
    raise_or_call(site)
    before = site.table.play
    site.restart()
    assert site.table.play == before
    while not site.table.play.hand.turned_up:
        raise_or_call(site)
    site.wait(2)
    site.restart()
    screens = [site.watch(person) for person in people]
    for person in people:
        site.runner.ask(SitOut(person.id))
    site.wait(2)
    assert site.table.phase is Phase.RESULTS
    assert re.search("(?s)First board.* wins .*Second board.* wins", screens[0].text)

    ada = signed_in(site, "Ada")
    hand, proof, pots = read_download(download(ada, "/hands/1.json").encode())
    assert verify(hand, proof, pots) == (Verdict.VERIFIED, ())
    assert (hand.stakes.game.code, len(hand.boards[1])) == (game, 5)
    assert (bool(hand.placement.straddle), hand.stakes.is_bomb_pot) == (
        extras.straddles,
        not extras.straddles,
    )
    assert "Second river:" in words(ada.get("/hands/1"))
    assert site.faults() == []


def test_the_odds_of_the_second_board_leave_out_the_first_boards_cards(site):
    open_table(site, "PO", STRADDLES, stack=80)
    while not site.table.play or not site.table.play.hand.is_run_twice:
        raise_or_call(site)
    while len(site.table.play.hand.boards[1]) < 4:
        site.wait(1.8)
    with gevent.Timeout(20):
        while site.runner.channel.public["odds-1"].share is None:
            gevent.sleep(0.002)
    odds = [site.runner.channel.public[f"odds-{seat}"] for seat in (1, 2, 3, 4)]
    # 27 cards can come, and a tie shares one among up to four players.
    twelfths = [each.share * 27 * 12 for each in odds]
    assert twelfths == pytest.approx([round(each) for each in twelfths])
    assert {(each.run, each.is_estimate) for each in odds} == {(2, False)}


def test_a_tournaments_table_counts_chips_and_new_blinds_need_no_reload(site):
    felt, screen = Felt(1000, 1000), Screen()
    settings = replace(felt.table.settings, kind=Kind.TOURNAMENT, stakes=Stakes(25, 50, 5))
    felt.table = replace(felt.table, settings=settings)
    live = site.live
    broadcast = TableChannel(
        felt.table, live.render, live.lobby, live.online, live.company, live.of_faces
    )
    broadcast.channel.join(Viewer(screen, person_id=1))
    broadcast.show(felt.until(Phase.DECISION).table, None)
    assert 'data-big-blind="50" data-unit="chips"' in screen.text
    assert "Raise to <b>100</b>" in screen.text
    broadcast.show(felt.act(Verb.RAISE, 995).table, None)
    broadcast.show(felt.act(Verb.FOLD).table, None)
    assert "Player1 raises to 995, all-in" in screen.text
    assert '<data value="1055">1,055</data>' in screen.text
    assert not re.search(r"[$¢]", re.sub('data-edition="[^"]*"', "", screen.text))

    higher = replace(settings, stakes=Stakes(500, 1000))
    broadcast.show(replace(felt.until(Phase.BEFORE_HAND).table, settings=higher), None)
    assert ">500/1,000 " in screen.messages[-1]
    assert "edition" not in screen.messages[-1]
    broadcast.stop()
