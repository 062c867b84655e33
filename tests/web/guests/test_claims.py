from poker.live.outbox import CloseCode
from poker.rules.actions import Verb
from poker.services import claims
from poker.table import orders
from tests.web.client import submit, without_tokens, words
from tests.web.guests.party import token_of


def pending(party):
    with party.site.live.database.read() as connection:
        return claims.pending(connection, party.id, party.site.clock.now())


def asking(party):
    browser = party.site.app.test_client()
    assert "That’s me: ask the host" in party.answer(browser, "sam").text
    assert party.answer(browser, "sam", claim="y").location == "/claim"
    return browser


def test_the_new_browser_gets_the_seat_and_only_what_is_dealt_afterwards(site, party):
    old = party.guest()
    party.deal()
    screen = site.watch(party.person("Sam"), token_of(old))
    site.act(Verb.FOLD)
    submit(old, "/hands/1/share", "/hands/1", with_cards="y")
    submit(old, "/report", player="Ada", topic="abuse", text="She peeks")
    site.wait_for_turn()

    new = asking(party)
    assert new.get(party.link).location == submit(new, "/claim").location == "/claim"
    assert new.get(party.page).status_code == 302
    (claim,) = pending(party)
    party.order(orders.ApproveClaim(claim.person, claim.id))
    assert screen.closed_with is CloseCode.SIGNED_OUT
    assert "gave your name to another" in words(old.get(party.page, follow_redirects=True))
    assert new.get("/claim/state").json == {"state": "approved"}
    assert submit(new, "/claim").location == party.page
    assert " of spades" not in new.get(party.page).text.replace(" of hearts", " of spades")

    site.act(Verb.FOLD)
    site.act(Verb.FOLD)
    party.order(orders.End())
    site.wait(400)
    for number, status in (1, 404), (2, 404), (3, 200):
        hand = f"/hands/{number}"
        paths = hand, f"{hand}.json", f"{hand}.phh", f"{hand}.txt", f"/report?hand={number}"
        assert {new.get(path).status_code for path in paths} == {status}
        assert (f'href="{hand}"' in new.get("/hands").text) == (status == 200)
        proof, none = (without_tokens(new.get(f"/fairness?hand={each}")) for each in (number, 9))
        assert (proof != none) == (status == 200)
    assert submit(new, "/hands/2/share", "/account").status_code == 404
    assert site.sql("SELECT * FROM shares") == []
    assert "/hands/2" not in new.get("/hands/last/game-1?before=3").text
    seals = site.sql("SELECT seal FROM hands ORDER BY number")
    proved = ["proof" in new.get(f"/fairness/seals/{seal}").json for (seal,) in seals]
    assert proved == [False, False, True]
    with new.get("/hands.txt") as text, new.get("/account/data.json") as data:
        assert text.text.count("Dealt to") == 1
        assert [each["hand_number"] for each in data.json["hand_results"]] == [3]
        assert data.json["reports_made"] == []
    assert "Your reports" not in new.get("/report").text


def test_a_claim_that_is_declined_withdrawn_or_left_changes_nothing(site, party):
    old = party.guest()
    declined, withdrawn = asking(party), asking(party)
    assert "requests to answer" in words(party.answer(site.app.test_client(), "Sam", claim="y"))
    assert "No guest" in words(party.answer(site.app.test_client(), "Ada", claim="y"))
    first = pending(party)[0]
    site.live.database.write(lambda db: claims.decline(db, party.id, first.id))
    assert submit(withdrawn, "/claim/withdraw", "/claim").location == party.link
    assert pending(party) == []
    left = asking(party)
    site.clock.elapsed += claims.LASTS.total_seconds()
    assert site.live.database.write(lambda db: claims.sweep(db, site.clock.now())) == {party.id}
    for browser, answer in (declined, "The host said no"), (left, "has lapsed"):
        assert submit(browser, "/claim").location == "/claim"
        assert answer in browser.get("/claim").text
    assert old.get(party.page).status_code == 200
