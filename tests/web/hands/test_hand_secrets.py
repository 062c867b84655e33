"""Who may open a hand, and that nothing they did not see is in it."""

import re

from poker.rules.cards import DECK, parse_cards
from tests.history.records import SEED, all_records, turned_up, viewer_of
from tests.sizes import sized
from tests.web.client import signed_up, submit, words
from tests.web.hands.past import download, share, signed_in, with_hands

KINDS = ("", ".json", ".phh", ".txt")
RECORDS = all_records()[:: sized(25, quick=100)]


def cards_in(text):
    if "<" in text:
        # No page writes a card but as an image; a token may spell one by chance.
        assert not re.search(r"\b[2-9TJQKA][cdhs] ?[2-9TJQKA][cdhs]\b", text)
        return {card for card in DECK if str(card.name) in text}
    return set(parse_cards("".join(re.findall(r"\b(?:[2-9TJQKA][cdhs])+\b", text))))


def visible(record, with_own):
    shown = {*record["shown"], *record.get("shown_by_choice", ())}
    holes = (
        each["cards"]
        for each in record["players"]
        if each["seat"] in shown or (with_own and each["id"] == viewer_of(record))
    )
    return set(parse_cards(record["board"] + turned_up(record) + "".join(holes)))


def due_in(text, record, with_own):
    """The format that trackers read has no way to give a rabbit."""
    if text.lstrip("\ufeff\n").startswith("PokerStars"):
        record = {key: value for key, value in record.items() if key != "rabbit"}
    return visible(record, with_own)


def test_a_player_gets_exactly_the_cards_that_they_saw(site):
    ada = with_hands(site, RECORDS)
    texts = download(ada, "/hands.txt").split("\n\n\n\n")
    phhs = download(ada, "/hands.phhs").split("\n\n")
    rows = ada.get("/hands").text.split("<li>")[:0:-1]
    for index, record in enumerate(RECORDS):
        (table,) = site.sql(f"SELECT table_id FROM hands WHERE number = {index + 1}")[0]
        paths = [f"/hands/{index + 1}{kind}" for kind in KINDS]
        paths.append(f"/hands/last/{table}?before={index + 2}")
        for text in (*(download(ada, path) for path in paths), texts[index], phhs[index]):
            assert cards_in(text) == due_in(text, record, with_own=True)
        assert set() < cards_in(rows[index]) <= visible(record, with_own=True)


def test_a_link_shows_what_the_table_saw_and_never_a_client_seed(site):
    ada, visitor = with_hands(site, RECORDS[::3]), site.app.test_client()
    for number, record in enumerate(RECORDS[::3], 1):
        assert "luck: of" in download(ada, f"/hands/{number}.json")
        # Both are made first: the second must not change the first.
        links = {with_cards: share(ada, number, with_cards) for with_cards in (False, True)}
        for with_cards, link in links.items():
            for reader, kind in [(ada, ""), *((visitor, kind) for kind in KINDS)]:
                page = reader.get(link + kind)
                assert cards_in(page.text) == visible(record, with_cards)
                assert "luck" not in page.text
                assert page.headers["X-Robots-Tag"] == "noindex"


def test_the_seed_is_given_only_once_it_is_revealed(site):
    ada = with_hands(site, RECORDS[:1])
    link = share(ada, 1, with_cards=True)
    for path in ("/hands/1", link):
        assert ada.get(f"{path}.json").json["shuffle"]["seed"] == SEED
    site.sql("UPDATE table_seeds SET revealed_at = NULL")
    paths = [path + kind for path in ("/hands/1", link) for kind in KINDS]
    for path in (*paths, "/hands", "/hands.txt", "/hands.phhs", "/hands/last/nl10"):
        assert SEED not in download(ada, path)


def test_a_hand_in_play_or_of_others_is_the_same_as_none(site):
    site.deal_heads_up()
    site.play_raked_hand()
    site.wait_for_turn()
    ada, cy = signed_in(site, "Ada"), signed_up(site, "Cy")
    assert ada.get("/hands/1").status_code == 200
    for client, number in ((ada, 2), (cy, 1), (cy, 2), (ada, 10**30)):
        for kind in KINDS:
            page, nothing = (client.get(f"/hands/{each}{kind}") for each in (number, 99))
            assert (page.status_code, words(page)) == (404, words(nothing))
        assert submit(client, f"/hands/{number}/share", "/hands").status_code == 404
    assert site.sql("SELECT * FROM shares") == []
    assert "Hand 1 " in words(ada.get("/hands/last/nl10?after=1"))
    assert "not finished a hand" in words(cy.get("/hands/last/nl10?before=2"))
    assert download(cy, "/hands.txt") == ""
    assert "Hand #2" not in download(ada, "/hands.txt")


def test_only_its_maker_sees_or_revokes_a_link_and_it_never_comes_back(site):
    site.deal_heads_up()
    site.play_raked_hand()
    ada, bob, visitor = signed_in(site, "Ada"), signed_in(site, "Bob"), site.app.test_client()
    link = share(ada, 1)
    token = link.rpartition("/")[2]
    assert (share(ada, 1), len(token)) == (link, 32)
    assert token not in bob.get("/hands/1").text
    question = f"/hands/1/unshare?token={token}"
    assert "stops working for good" in words(ada.get(question))
    assert bob.get(question).status_code == 303
    for client, status in ((bob, 200), (ada, 404)):
        submit(client, "/hands/1/unshare", "/hands/1", token=token)
        assert {visitor.get(link + kind).status_code for kind in KINDS} == {status}
    assert share(ada, 1) != link
    assert "This link shows no hand" in words(visitor.get(link))
