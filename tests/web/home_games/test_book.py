import csv

from poker.home_game import orders
from poker.home_game.commands import AsHost
from poker.rules.actions import Verb
from poker.table.commands import Leave, TopUp
from tests.web.client import HANDSHAKE, signed_up, submit, words


def finish(site, night):
    night.order(orders.End())
    site.wait(10)
    assert site.game.is_over


def sheet(night, number=1):
    return list(
        csv.reader(night.browser.get(f"{night.book}/nights/{number}.csv").text.splitlines())
    )


def test_the_ledger_sums_to_zero_in_mid_hand_and_follows_the_game(site, night):
    sam = night.guest()
    night.deal()
    screen = night.screen(night.person("Sam"), at_table=False)
    site.act(Verb.RAISE, 1_37)
    site.runner.ask(TopUp(night.host.id, 5_00, "more"))
    assert "Ada $15.00 $0.00 $15.00 $0.00 Sam $10.00 $0.00 $10.00 $0.00" in words(screen)
    assert "Total $25.00 $0.00 $25.00 $0.00" in words(sam.get(night.book))
    site.act(Verb.FOLD)
    assert "Ada $15.00 $0.00 $15.50 +$0.50 Sam $10.00 $0.00 $9.50 −$0.50" in words(screen)
    assert "Friday, night 1, so far Sam pays Ada $0.50" in words(screen)
    assert "/invite/" not in screen.text


def test_the_csv_has_a_row_in_cents_for_each_sitting_and_names_stay_text(site, night):
    night.guest(name := '=1+1,"<b>')
    night.deal(name)
    site.act(Verb.FOLD)
    site.runner.ask(Leave(night.person(name).id))
    site.sit(night.person(name), 2, 7_00)
    start, end = "2030-01-01T00:00:00.000Z", "2030-01-01T00:00:03.300Z"
    headings = "player_nickname,player_id,session_start_at,session_end_at,buy_in,buy_out,stack,net"
    assert sheet(night) == [
        headings.split(","),
        ["Ada", "1", start, "", "1000", "0", "975", "-25"],
        [f"'{name}", "2", start, end, "1000", "1025", "0", "25"],
        [f"'{name}", "2", end, "", "700", "0", "700", "0"],
    ]
    for path in night.book, night.page:
        assert name not in (page := night.browser.get(path)).text
        assert name in words(page)


def test_the_sheet_for_excel_keeps_accents_and_the_csv_keeps_its_shape(site, night):
    night.guest("=Zoë")
    night.deal("=Zoë")
    site.act(Verb.FOLD)
    path = f"{night.book}/nights/1.csv"
    assert f'href="{path}?for=excel"' in night.browser.get(night.book).text
    assert (
        night.browser.get(f"{path}?for=excel").data
        == b"\xef\xbb\xbf"
        + (
            "Player,Player id,Start (UTC),End (UTC),Bought in,Cashed out,Stack,Net ($)\r\n"
            "Ada,1,2030-01-01 00:00:00,,10.00,0.00,9.75,-0.25\r\n"
            "'=Zoë,2,2030-01-01 00:00:00,,10.00,0.00,10.25,0.25\r\n"
        ).encode()
    )
    assert night.browser.get(path).data.startswith(b"player_nickname,")


def test_a_reopened_game_has_a_new_ledger_and_the_same_people(site, night):
    sam = night.guest()
    night.deal()
    site.act(Verb.FOLD)
    finish(site, night)
    site.live.home_games.drop_ended()
    assert sam.get(night.page).location == night.book
    assert "Ada pays Sam $0.25" in words(sam.get(night.book))
    assert "Reopen" not in sam.get(night.book).text

    for _ in range(2):
        assert submit(night.browser, f"{night.book}/reopen", night.book).status_code == 303
    assert "Nobody has bought in yet" in words(sam.get(night.page))
    assert night.guest("Cy")
    night.deal()
    site.act(Verb.RAISE, 3_00)
    site.act(Verb.RAISE, 6_00)
    site.act(Verb.FOLD)
    finish(site, night)
    page = words(sam.get(night.book))
    assert "Friday, night 2 Ada pays Sam $3.00" in page
    assert "Friday, night 1 Ada pays Sam $0.25" in words(sam.get(f"{night.book}/nights/1"))
    assert [row[-1] for row in sheet(night, 2)[1:]] == ["-300", "300"]
    assert {sam.get(f"{night.book}/nights/{n}").status_code for n in (0, 3, "3.csv")} == {404}
    assert (site.balance(night.host), site.faults()) == (1000_00, [])


def test_whoever_opened_a_game_can_reopen_it_after_hosting_passed_on(site, night):
    night.guest()
    bob = signed_up(site, "Bob")
    submit(bob, night.link)
    night.order(orders.HandOver(night.person("Sam")))
    site.game_runner.ask(AsHost(night.person("Sam").id, orders.End()))
    submit(bob, f"{night.book}/reopen", night.book)
    assert "Only the host can reopen" in words(bob.get(night.book))
    submit(night.browser, f"{night.book}/reopen", night.book)
    assert site.game.host == night.host


def test_the_book_is_closed_to_strangers_and_to_the_removed(site, night):
    sam, stranger = night.guest(), signed_up(site, "Bob")
    screen = night.screen(night.person("Sam"), at_table=False)
    night.order(orders.Remove(night.person("Sam")))
    site.sit(night.host, 1, 12_34)
    assert screen.closed_with
    assert "12.34" not in screen.text
    for browser in sam, stranger:
        assert "Friday" not in browser.get("/games").text
        for path in "", "/nights/1", "/nights/1.csv", "/settings":
            assert browser.get(night.book + path).status_code == 404
        assert browser.get(f"{night.book}/ws", headers=HANDSHAKE).status_code == 404
