"""A reset that staff could have made themselves opens no card that was not shown."""

import re

import pytest

from poker.history.formats.read_download import read_download
from poker.live.channels.table import Trouble
from poker.rules.actions import Verb
from poker.table.commands import Leave, ShowCards
from poker.table.reasons import Reason
from poker.text.refusal import Refusal
from tests.history.records import SEED, all_records
from tests.site import PASSWORD
from tests.sizes import sized
from tests.web.accounts.people import NEW, issue_reset, path_in, staff
from tests.web.accounts.test_mail import ask, with_address
from tests.web.client import submit, words
from tests.web.hands.past import download, share, with_hands
from tests.web.hands.test_hand_secrets import KINDS, cards_in, due_in, visible

RECORDS = all_records()[:: sized(50, quick=200)]


def reset(site, link, password=NEW):
    client = site.app.test_client()
    assert submit(client, link, password=password).status_code == 303
    return client


def main_of(page):
    return page.text[page.text.index("<h1>") : page.text.index("</main>")]


def seat_two(site, ada):
    site.sit(ada, 1)
    site.sit(site.sign_up("Bob"), 2)
    site.wait_for_turn()
    return set(site.table.play.hand.player(1).hole)


def test_every_page_file_and_link_has_only_what_the_table_saw(site):
    ada, sam = with_hands(site, RECORDS), staff(site)
    old_links = [share(ada, number + 1, with_cards=True) for number in range(len(RECORDS))]
    results, link = main_of(ada.get("/hands/results")), issue_reset(sam)
    assert "will be hidden for good" in words(sam.get(link))
    taker = reset(site, link)

    texts = download(taker, "/hands.txt").split("\n\n\n\n")
    phhs = download(taker, "/hands.phhs").split("\n\n")
    rows = taker.get("/hands").text.split("<li>")[:0:-1]
    assert any(visible(each, True) != visible(each, False) for each in RECORDS)
    for index, record in enumerate(RECORDS):
        at, public = f"/hands/{index + 1}", visible(record, with_own=False)
        (table,) = site.sql(f"SELECT table_id FROM hands WHERE number = {index + 1}")[0]
        submit(taker, f"{at}/share", at, with_cards="y")
        links = set(re.findall(r"/shared/\w+", taker.get(at).text)) | {old_links[index]}
        paths = [start + kind for start in (at, *links) for kind in KINDS]
        paths.append(f"/hands/last/{table}?before={index + 2}")
        for text in (*(download(taker, path) for path in paths), texts[index], phhs[index]):
            assert cards_in(text) == due_in(text, record, with_own=False)
            assert "luck" not in text
        assert cards_in(rows[index]) <= public
        assert "luck" not in taker.get(f"/fairness?hand={index + 1}").text
        hand = read_download(taker.get(f"{at}.json").data).hand
        assert hand.viewer is None or hand.has_shown(hand.viewer)

    seed_hash = site.sql(f"SELECT hash FROM table_seeds WHERE secret = '{SEED}'")[0][0]
    assert taker.get(f"/fairness/deals?hash={seed_hash}&from=0").json["deals"] == []
    for path in ("/hands", "/hands/1", "/fairness?hand=1"):
        assert "by a link that staff could have used" in words(taker.get(path))
    assert results == main_of(taker.get("/hands/results"))

    site.sql("UPDATE users SET role = 'staff' WHERE id = 1")
    for number, record in enumerate(RECORDS, 1):
        assert cards_in(taker.get(f"/staff/hands/{number}").text) == visible(record, False)


def test_a_hand_in_play_stays_masked_when_it_ends_and_the_next_is_not(site):
    ada = site.sign_up("Ada")
    hole, taker = seat_two(site, ada), reset(site, issue_reset(staff(site)))
    assert not cards_in(taker.get("/tables/nl10").text) & hole
    site.wait(20)
    assert not cards_in(download(taker, "/hands/1.txt")) & hole

    site.sit(ada, 1)
    site.wait_for_turn()
    hole = set(site.table.play.hand.player(1).hole)
    site.act(Verb.FOLD)
    assert cards_in(download(taker, "/hands/2.txt")) == hole


def test_cards_cannot_be_shown_at_a_table_that_the_player_had_left(site):
    ada = site.sign_up("Ada")
    seat_two(site, ada)
    site.act(Verb.FOLD)
    site.runner.ask(Leave(ada.id, Reason.LEFT))
    site.wait(10)
    assert site.table.seat_of(ada.id) is None
    reset(site, issue_reset(staff(site)))
    with pytest.raises(Refusal, match="not dealt that hand"):
        site.runner.ask(ShowCards(ada.id, 1))


def test_a_table_that_cannot_hear_of_it_shows_no_card_either(site):
    ada = site.sign_up("Ada")
    hole, link, client = seat_two(site, ada), issue_reset(staff(site)), site.app.test_client()
    site.runner.trouble = Trouble.HALTED
    assert "at a table that has stopped" in words(submit(client, link, password=NEW))

    site.runner.trouble = None
    site.live.stop_play()  # as if it crashed just after the reset was stored
    submit(client, link, password=NEW)
    site.restart()
    client.application = site.app
    page = client.get("/tables/nl10")
    assert (page.status_code, cards_in(page.text) & hole) == (200, set())


def test_a_mailed_reset_masks_only_if_staff_could_have_chosen_the_address(mail):
    site, _ = mail.site, with_address(mail)
    sam = staff(site)

    def masked_by_mail():
        site.sql("UPDATE users SET masked_through = -1")
        mail.take()
        ask(site, "Ada")
        reset(site, path_in(mail.take()[0].get_content(), "reset"), PASSWORD)
        return site.sql("SELECT masked_through FROM users WHERE id = 1") != [(-1,)]

    assert not masked_by_mail()
    reset(site, issue_reset(sam))
    assert not masked_by_mail()

    taker = reset(site, issue_reset(sam))
    mail.take()
    submit(taker, "/account/email", email="sam@example.test", current=NEW)
    submit(taker, path_in(mail.take()[0].get_content(), "confirm-email"))
    assert masked_by_mail()


def test_a_share_link_is_built_from_the_public_address(mail):
    ada = with_hands(mail.site, RECORDS[:1])
    path = share(ada, 1)
    assert f'value="https://poker.test{path}" readonly data-exact' in ada.get("/hands/1").text
