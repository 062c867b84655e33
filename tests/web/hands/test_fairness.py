import json
import re
from html import unescape

import pytest
from sqlalchemy import event

from poker.history.formats.read_download import read_download
from poker.history.verification.verify import Verdict, verify
from poker.rules.actions import Verb
from poker.rules.sealed_deck import Seal
from poker.rules.shuffle import sha256
from poker.services.hands import masks, revealed_seeds
from poker.table.commands import ComeBack, GiveClientSeed, SitOut
from tests.history.records import SEED, house_records
from tests.web.client import signed_up, words
from tests.web.hands.past import share, signed_in, with_hands
from tests.worked import open_seed

BOBS_SEED = "</form>' & his words "
WITHHELD = "Withheld, since it would give away cards"


def seat(site, *names):
    return [site.sit(site.sign_up(name), number) for number, name in enumerate(names, 1)]


def deal(site, *people, **client_seeds):
    """One hand for these people alone, whose client seeds go by their names."""
    everyone = [each.person for each in site.table.seats.values()]
    for person in everyone:
        site.runner.ask((ComeBack if person in people else SitOut)(person.id))
        if person.name in client_seeds:
            site.runner.ask(GiveClientSeed(person.id, client_seeds[person.name]))
    site.wait_for_turn()
    assert {each.person for each in site.table.play.deal.entrants.values()} == set(people)
    for person in people:
        site.runner.ask(SitOut(person.id))


def play(site, *people, **client_seeds):
    deal(site, *people, **client_seeds)
    while site.table.turn:
        site.act(Verb.FOLD)


def put_mask_on(site, person):
    site.live.database.write(lambda db: masks.put_on(db, person.id, site.clock.now()))


def filled_in(page):
    (hand,) = re.findall(r"data-hand='([^']*)'", page.text) or ["null"]
    return json.loads(hand)


def source(page):
    note = re.search(r'<p id="calc-source".*?>(.*?)</p>', page.text, re.DOTALL)[1]
    return " ".join(unescape(re.sub("<[^>]*>", "", note)).split())


def everything(client, *hashes, links=()):
    paths = ["/fairness", "/tables/nl10"]
    for number in (1, 2):
        paths += [f"/fairness?hand={number}", f"/hands/{number}", f"/hands/{number}.json"]
    for each in hashes:
        paths += [f"/fairness?before={each}", f"/fairness/deals?hash={each}&from=0"]
    for link in links:
        paths += [link, f"{link}.json", calculator_for(link)]
    return unescape("".join(client.get(path).text for path in paths))


def calculator_for(link):
    return link.replace("/shared/", "/fairness?shared=")


@pytest.fixture
def seed(site):
    """The secret that the table now deals from."""
    site.sql(open_seed())
    site.restart()
    return site.table.seeds.current


def test_the_page_has_five_sentences_a_picture_and_no_empty_list(site):
    page = site.app.test_client().get("/fairness")
    stages = re.search(r'<ol class="stages">(.*?)</ol>', page.text, re.DOTALL)[1]
    assert len(re.findall(r"[.!?](?=\s|<)", stages)) == stages.count("<li>") == 5
    assert re.search(r'class="picture" role="img"\s+aria-label="A row', page.text)
    assert "The operator can see the deck." in words(page)
    assert "after 100 hands, 60 minutes after its first, 5 minutes after its last" in words(page)
    assert "Revealed seeds" not in page.text
    assert "X-Robots-Tag" not in page.headers


def test_a_sealed_hand_is_filled_in_for_its_players_with_their_own_cards(site):
    ada, bob = seat(site, "Ada", "Bob")
    deal(site, ada, bob, Bob=BOBS_SEED)
    hole, client = site.table.play.hand.player(1).hole, signed_in(site, "Ada")
    assert "not a finished hand of yours" in source(client.get("/fairness?hand=1"))
    site.act(Verb.FOLD)

    page = client.get("/fairness?hand=1")
    hand = filled_in(page)
    assert verify(*read_download(json.dumps(hand).encode())).verdict is Verdict.VERIFIED
    assert hand["shuffle"]["client_seeds"] == {"1": "none", "2": BOBS_SEED}
    assert [each["card"] for each in hand["shuffle"]["openings"]] == list(map(str, hole))
    assert page.text.index('id="calc-result"') < page.text.index('<form id="calculator-form')
    assert page.text.index('id="calculator"') < page.text.index("How it works")

    for other, says in (signed_up(site, "Cy"), "of yours"), (site.app.test_client(), "Sign in"):
        page = other.get("/fairness?hand=1")
        assert says in source(page)
        assert filled_in(page) is None

    put_mask_on(site, ada)
    page = client.get("/fairness?hand=1")
    assert "only the cards that the whole table saw" in source(page)
    assert (filled_in(page)["viewer"], filled_in(page)["shuffle"]["openings"]) == (None, [])


def test_a_share_link_fills_it_in_for_anybody_until_it_is_turned_off(site):
    play(site, *seat(site, "Ada", "Bob"))
    ada, visitor = signed_in(site, "Ada"), site.app.test_client()
    for with_cards, salts in (False, 0), (True, 2):
        link = share(ada, 1, with_cards)
        page = visitor.get(calculator_for(link))
        assert len(filled_in(page)["shuffle"]["openings"]) == salts
        assert page.headers["X-Robots-Tag"] == "noindex"
        assert f'href="{link}"' in page.text
        assert "data-own" not in page.text

    site.sql("DELETE FROM shares")
    for path in (calculator_for(link), "/fairness?shared=", "/fairness?shared=%00&hand=1"):
        page = ada.get(path)
        assert (page.status_code, page.headers["X-Robots-Tag"]) == (404, "noindex")
        assert source(page).startswith("This link shows no hand.")
        assert filled_in(page) is None


def test_a_seal_gives_its_proof_only_to_the_hands_players_and_only_after_it(site):
    people = seat(site, "Ada", "Bob")
    deal(site, *people)
    path, hand = f"/fairness/seals/{site.table.play.deal.commitment}", site.table.play.hand
    assert isinstance(site.table.play.deal.commitment, Seal)
    ada, bob, cy = signed_in(site, "Ada"), signed_in(site, "Bob"), signed_up(site, "Cy")
    assert ada.get(path).json["why_not"] == "in_play"
    site.act(Verb.FOLD)

    for number, client in enumerate((ada, bob), 1):
        opened = [each["card"] for each in client.get(path).json["proof"]["openings"]]
        assert opened == list(map(str, hand.player(number).hole))
    assert cy.get(path).json["why_not"] == "unknown"
    assert ada.get(f"/fairness/seals/{site.table.sealed.commitment}").json["why_not"] == "unknown"
    assert site.app.test_client().get(path).location.startswith("/login")
    put_mask_on(site, people[0])
    assert ada.get(path).json["proof"]["openings"] == []


def test_no_seed_is_given_out_before_its_time(site, seed):
    people = seat(site, "Ada", "Bob")
    deal(site, *people, Bob=BOBS_SEED)
    ada, screen, hashes = signed_in(site, "Ada"), site.watch(people[0]), site.table.seeds.hashes

    def given():
        text = everything(ada, *hashes) + screen.text
        return [each for (each,) in site.sql("SELECT secret FROM table_seeds") if each in text]

    assert "his words" not in everything(ada, *hashes)
    site.act(Verb.FOLD)
    site.wait(299)
    assert given() == []
    page = ada.get("/fairness?hand=1")
    assert "is not revealed yet. It is due by 1 Jan 2030, 00:05 UTC" in source(page)
    site.wait(2)
    assert given() == [seed]


def test_only_its_players_get_an_open_hands_client_seeds(site, seed):
    people = seat(site, "Ada", "Bob")
    play(site, *people, Bob=BOBS_SEED)
    site.wait(301)
    ada, deals = signed_in(site, "Ada"), f"/fairness/deals?hash={sha256(seed)}"
    answer, seeds = ada.get(f"{deals}&from=0").json, {"1": "none", "2": BOBS_SEED}
    assert answer["seed"] == seed
    assert answer["deals"] == [{"number": 1, "nonce": 0, "client_seeds": seeds}]
    assert ada.get(f"{deals}&from=1").json["deals"] == []
    assert filled_in(ada.get("/fairness?hand=1"))["shuffle"]["client_seeds"] == seeds

    link = share(ada, 1, with_cards=True)
    assert "only its players get them" in source(ada.get(calculator_for(link)))
    put_mask_on(site, people[0])
    assert "so they stay hidden" in source(ada.get("/fairness?hand=1"))
    for stranger in (signed_up(site, "Cy"), site.app.test_client(), ada):
        text = everything(stranger, sha256(seed), links=[link])
        assert seed in text
        assert "his words" not in text


def test_a_hand_with_no_client_seed_keeps_its_table_seed_for_its_own_players(site, seed):
    ada, bob, cy = seat(site, "Ada", "Bob", "Cy")
    play(site, ada, bob)
    play(site, ada, cy, Cy="fresh")
    site.wait(301)
    clients = {name: signed_in(site, name) for name in ("Ada", "Bob", "Cy")}
    links = [share(clients["Ada"], number, with_cards=True) for number in (1, 2)]
    for name in ("Ada", "Bob"):
        assert filled_in(clients[name].get("/fairness?hand=1"))["shuffle"]["seed"] == seed
        assert seed in words(clients[name].get("/fairness"))
    assert "withheld from you" in source(clients["Cy"].get("/fairness?hand=2"))
    assert clients["Cy"].get(f"/fairness/deals?hash={sha256(seed)}&from=0").json["withheld"]

    put_mask_on(site, bob)
    for outsider in (site.app.test_client(), signed_up(site, "Dee"), clients["Cy"], clients["Bob"]):
        assert seed not in everything(outsider, sha256(seed), links=links)
        assert WITHHELD in words(outsider.get("/fairness"))


@pytest.mark.parametrize(("second", "is_withheld"), [("first", True), ("second", False)])
def test_a_client_seed_that_was_not_renewed_covers_nothing(site, seed, second, is_withheld):
    ada, bob, cy = seat(site, "Ada", "Bob", "Cy")
    play(site, ada, bob, Ada="first")
    play(site, ada, cy, Ada=second)
    site.wait(301)
    assert seed in everything(signed_in(site, "Ada"))
    for other in (signed_in(site, "Bob"), signed_in(site, "Cy"), site.app.test_client()):
        assert (seed not in everything(other, sha256(seed))) == is_withheld


def test_a_client_seed_that_goes_on_into_the_next_table_seed_withholds_both(site, seed):
    people = seat(site, "Ada", "Bob")
    visitor, next_seed = site.app.test_client(), site.table.seeds.next
    play(site, *people, Ada="only")
    site.wait(301)
    assert seed in visitor.get("/fairness").text
    play(site, *people, Ada="only")
    site.wait(301)
    page = visitor.get("/fairness").text
    assert (seed in page, next_seed in page, page.count(WITHHELD)) == (False, False, 2)


def test_a_listed_seeds_records_are_read_once(site):
    with_hands(site, house_records()[:3])
    statements = []
    with site.live.database.read() as connection:
        event.listen(connection, "before_cursor_execute", lambda *call: statements.append(call[2]))
        for _ in range(3):
            assert revealed_seeds.given_to(connection, sha256(SEED), None).seed == SEED
    assert sum("record" in each for each in statements) == 1


def test_bad_arguments_are_refused_or_ignored(site):
    client = signed_up(site)
    for query in ("", "hash=x&from=0", f"hash={'a' * 64}&from=-1"):
        assert client.get(f"/fairness/deals?{query}").status_code == 400
    assert client.get(f"/fairness/deals?hash={'a' * 64}&from=0").json["known"] is False
    for query in ("hand=0", "hand=x", f"hand={'9' * 40}", "hand=²", "before=%00"):
        assert client.get(f"/fairness?{query}").status_code == 200


def test_pages_list_each_seed_that_dealt_once_even_if_revealed_together(site):
    at, secrets = "'2030-01-01 00:00:00.000000'", [f"{n:064}" for n in range(21)]
    for serial, secret in enumerate(secrets, 2):
        site.sql(
            "INSERT INTO table_seeds (hash, table_id, serial, secret, created_at, revealed_at)"
            f" VALUES ('{sha256(secret)}', 'nl10', {serial}, '{secret}', {at}, {at})"
        )
    for secret in secrets[1:]:
        site.sql(
            "INSERT INTO hands (table_id, seed_hash, nonce, dealt_at, ended_at, record)"
            f" VALUES ('nl10', '{sha256(secret)}', 0, {at}, {at}, '{{}}')"
        )
    client, pages, path = site.app.test_client(), [], "/fairness"
    while path:
        page = client.get(path).text
        pages.append(re.findall(r"Seed</dt><dd><code>(\w+)", page))
        path = "".join(re.findall(r'href="([^"#]+)#revealed">Older', page))
    assert list(map(len, pages)) == [revealed_seeds.SEEDS_A_PAGE] * 2
    assert sorted(pages[0] + pages[1]) == secrets[1:]
