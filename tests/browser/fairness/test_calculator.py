"""The calculator on /fairness: by a Verify button, by a file, and typed."""

import json
import re
from copy import deepcopy

import pytest
from playwright.sync_api import expect

from poker.history.formats.download import hand_download
from poker.history.formats.read_download import read_download
from poker.history.seen import seen_by_player
from poker.history.verification.proof import SeedProof
from poker.rules.actions import Verb
from poker.rules.cards import DECK, parse_cards
from poker.rules.games import POT_LIMIT_OMAHA
from poker.rules.sealed_deck import Opening, Seal, leaves_of
from poker.rules.shuffle import sha256
from poker.table.commands import SitOut
from poker.table.settings import Extras
from tests.browser.core.test_accessibility import faults
from tests.browser.scenes import TO_THE_END
from tests.browser.visitor import HOME_NETWORK
from tests.history.records import (
    DEALT_AT,
    SEED,
    double_board_records,
    house_records,
    more_game_records,
    option_records,
    proof_of,
    viewer_of,
)
from tests.web.hands.past import share, signed_in, with_hands
from tests.worked import CASES, read_lines

# Typing into a dozen fields for each of many cases would take seconds.
CALCULATE = """(texts) => {
    const form = document.getElementById("calculator-form");
    for (const field of form.querySelectorAll("[data-field]")) {
        field.value = texts[field.dataset.field] ?? "";
    }
    form.elements.shuffle.value = texts.seal === undefined ? "open" : "sealed";
    form.requestSubmit();
}"""
ANSWER = """() => {
    const error = document.querySelector("#calculator .error");
    const outcome = document.querySelector("#calc-result:not([hidden]) .outcome");
    if (error) return `mistake: ${error.textContent}`;
    return `${outcome.classList[1]}: ${outcome.textContent}`;
}"""
# Folded away or not.
EVERY_WORD = """() => [
    document.querySelector("main").outerHTML,
    ...[...document.querySelectorAll("[data-field]")].map((field) => field.value),
].join(" ")"""
SYMBOLS = dict(zip("cdhs", "♣♦♥♠", strict=True))


def cards_in(page):
    text = page.evaluate(EVERY_WORD)
    words = set(re.findall(r"\w+[♣♦♥♠]?", text))
    spellings = {
        card: {str(card), str(card)[0].replace("T", "10") + SYMBOLS[str(card)[1]]} for card in DECK
    }
    return {card for card in DECK if str(card.name) in text or spellings[card] & words}


def calculate(page, texts, **changes):
    page.evaluate(CALCULATE, texts | changes)
    return page.evaluate(ANSWER)


def step(page, name):
    return page.locator(f'[data-step="{name}"]').text_content()


def ticks(page):
    return page.get_by_role("img", name="Checked", exact=True).count()


def open_file(page, content):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    chooser = page.get_by_label("Open a hand’s file")
    chooser.set_input_files({"name": "hand.json", "mimeType": "application/json", "buffer": data})
    page.wait_for_function("() => !document.getElementById('calc-file').value")
    return page.evaluate(ANSWER)


def lines(by_seat):
    return "\n".join(f"{seat}:{text}" for seat, text in by_seat.items())


def first_seat_and_board(case):
    """The form's texts for what the player on the left of the button sees."""
    seats, deck = sorted(map(int, case["client_seeds"])), case["deck"].split()
    count = len(seats)
    return {
        "clients": lines(case["client_seeds"]),
        "button": str(seats[-1]),
        "hole": "2",
        "deck": str(len(deck)),
        "cards": f"{seats[0]}:{deck[0]} {deck[count]}",
        "board": " ".join(deck[2 * count : 2 * count + 5]),
    }


def sealed_texts(case):
    order, texts = parse_cards(case["secret_order"]), first_seat_and_board(case)
    seen = parse_cards(f"{texts['cards'].partition(':')[2]} {texts['board']}")
    openings = [Opening(place, card, case["salts"][place]) for place, card in enumerate(order)]
    salts = (":".join(map(str, openings[order.index(card)])) for card in seen)
    proof = {"salts": "\n".join(salts), "leaves": "\n".join(leaves_of(openings))}
    return texts | proof | {"seal": case["seal"]}


def download_of(record, seed=SEED):
    return hand_download(seen_by_player(record, viewer_of(record)), DEALT_AT, SeedProof(seed))


def with_a_muck():
    def has_one(record):
        seen = seen_by_player(record, viewer_of(record))
        return any(not seen.player(seat).cards for seat in seen.showdown)

    return next(filter(has_one, house_records()))


@pytest.fixture
def visitor(server, visit):
    """Signed out, at the calculator, on plain HTTP."""
    server.start()
    made = visit("Visitor", url=f"http://{HOME_NETWORK}:{server.port}")
    made.page.goto("/fairness")
    assert not made.page.evaluate("isSecureContext")
    return made


def test_the_examples_and_worked_cases_check_out_and_nothing_is_sent(visitor):
    page, requests = visitor.page, []
    page.on("request", lambda request: "/static/" in request.url or requests.append(request.url))
    visitor.button("Example").click()
    expect(page.locator(".outcome.right")).to_contain_text("the one sealed at the place")
    assert ticks(page) == 5
    page.get_by_label("Board", exact=True).fill("")
    expect(page.locator(".outcome.unchecked")).to_contain_text("The values have changed")
    assert ticks(page) == 0

    page.get_by_label("Open seed", exact=True).check()
    visitor.button("Example").click()
    expect(page.locator(".outcome.right")).to_contain_text("The seed has the hash")
    for label in ("Table seed", "Hash shown before (optional)", "Table id", "Nonce"):
        expect(page.get_by_label(label, exact=True)).to_be_visible()
    expect(page.get_by_label("Seal", exact=True)).to_be_hidden()

    cases = read_lines(CASES / "sealed-decks.jsonl")
    assert any("10" in case["client_seeds"] for case in cases)
    for case in cases:
        alone = {"seal": case["seal"].upper(), "clients": lines(case["client_seeds"]), "hole": "2"}
        assert calculate(page, alone, deck=str(len(case["places"]))).startswith("unchecked")
        assert step(page, "places").split() == list(map(str, case["places"]))
        assert step(page, "key") == case["hand_key"]
        assert calculate(page, sealed_texts(case)).startswith("right")
    for case in read_lines(CASES / "shuffles.jsonl")[:8]:
        seed = {"seed": case["table_seed"], "hash": case["seed_hash"], "table": case["table"]}
        texts = first_seat_and_board(case) | seed | {"nonce": str(case["nonce"])}
        assert calculate(page, texts).startswith("right")
        assert step(page, "key") == case["hand_key"]
    assert requests == []


def test_each_fault_of_a_sealed_hand_is_named_and_nothing_missing_passes(visitor):
    case = read_lines(CASES / "sealed-decks.jsonl")[0]
    page, texts = visitor.page, sealed_texts(case)
    salts, leaves, board = (texts[name].split() for name in ("salts", "leaves", "board"))
    spare = case["deck"].split()[-1]
    swapped = {"board": " ".join([*board[:4], spare])}
    swapped["salts"] = texts["salts"].replace(f":{board[4]}:", f":{spare}:")
    for changes, answer in [
        ({"seal": "0" * 64}, "wrong: .* not the 104 leaves"),
        ({"leaves": "\n".join(leaves[1:])}, "wrong: .* not the 104 leaves"),
        ({"salts": "\n".join(salts[:-1])}, "wrong: .* not among the cards that this proof opens"),
        ({"salts": ""}, "wrong: .* not among the cards that this proof opens"),
        ({"clients": texts["clients"] + " "}, "wrong: .* not from the place"),
        ({"board": " ".join(board[::-1])}, "wrong: .* not from the place"),
        (swapped, "wrong: .* not the card that was sealed"),
        ({"leaves": ""}, "unchecked: .* without the leaves"),
        ({"cards": "", "board": ""}, "unchecked: .* no face-up card"),
        ({"board": " ".join(board[:3])}, "unchecked: .* salt left over"),
        ({"button": ""}, "mistake: Give the button’s seat"),
        ({"hole": "4"}, "mistake: Give all 4 cards of seat 1"),
        ({"cards": "3:2c 2d"}, "mistake: Seat 3 has no client seed"),
        ({"cards": "1:2c 2x"}, "mistake: Write each card"),
        ({"board": board[0]}, "mistake: A board has"),
        ({"second": " ".join(board[:3])}, "mistake: When a hand is run twice"),
        ({"clients": "1:none\n11:none"}, "mistake: Line 2 should be"),
        ({"clients": "1:none\n1:none"}, "mistake: Seat 1 has two"),
        ({"salts": f"{salts[0]}\n52:2c:{'0' * 32}"}, "mistake: Salt 2 should be"),
        ({"leaves": "x"}, "mistake: Leaf 1 should be"),
        ({"seal": "abc"}, "mistake: A seal is 64"),
    ]:
        assert re.match(answer, calculate(page, texts, **changes)), changes

    # Every place's leaf is sound, but no card's leaf names that place.
    leaves[len(DECK) :] = [sha256(leaf) for leaf in leaves[len(DECK) :]]
    seal = Seal.over(leaves)
    places = seal.places({int(seat): seed for seat, seed in case["client_seeds"].items()})
    deck = " ".join(case["secret_order"].split()[place] for place in places)
    crooked = sealed_texts(case | {"deck": deck, "seal": seal.hash})
    assert re.match("wrong: .* another place", calculate(page, crooked, leaves="\n".join(leaves)))


def test_verify_answers_first_for_a_player_and_for_a_shared_link(stage, visit):
    players = {"Ada": 10_00, "Bob": 10_00, "Cy": 10_00}
    twice = Extras(run_twice=True)
    stage.deal("omaha", players, (200, 400), TO_THE_END, extras=twice, game=POT_LIMIT_OMAHA)
    name, dealt = stage.table.seats[stage.table.turn.seat].person.name, stage.table.play.hand
    own = set(dealt.player(stage.table.turn.seat).hole)
    for seat in stage.table.seats.values():
        stage.runner.ask(SitOut(seat.person.id))
    for action in (Verb.FOLD,), (Verb.RAISE, 10_00), (Verb.CALL,):
        stage.act(*action)
    stage.wait(5)
    hand = stage.table.play.hand
    seen = {*sum(hand.boards, ()), *(card for p in dealt.players for card in p.hole)}
    client = signed_in(stage, name)
    link, file = share(client, 1), client.get("/hands/1.json").data
    stage.open()

    player = visit(name).sign_in(then="/hands/1")
    page = player.page
    page.get_by_role("link", name="Verify").click()
    expect(page.locator(".outcome.right")).to_be_in_viewport()
    assert page.evaluate(ANSWER).startswith("right: Hand 1 checks out.")
    assert page.locator(".dealt dt").first.text_content().startswith("You, seat")
    assert (ticks(page), cards_in(page)) == (22, seen)
    expect(player.button("Calculate")).to_be_hidden()
    assert faults(player) == []

    player.context.clear_cookies()
    page.goto(link)
    page.get_by_role("link", name="Verify").click()
    expect(page.locator(".outcome.right")).to_be_in_viewport()
    assert (ticks(page), cards_in(page)) == (18, seen - own)
    assert page.get_by_role("img", name="Face-down card", exact=True).count() == 4

    page.get_by_text("See the values").click()
    assert open_file(page, file).startswith("right: Hand 1 checks out.")
    assert ticks(page) == 22
    expect(page.locator("#calc-source")).to_have_count(0)


def test_an_open_seed_never_puts_an_unseen_card_in_the_page(stage, visit):
    record = with_a_muck()
    with_hands(stage, [record])
    stage.open()
    hand = seen_by_player(record, viewer_of(record))
    ada = visit("Ada").sign_in(then="/fairness?hand=1#calculator")
    page, seen = ada.page, set(hand.cards)
    expect(page.locator(".outcome.right")).to_contain_text("it deals every card that was seen")
    assert (ticks(page), cards_in(page)) == (len(seen), seen)

    page.get_by_text("See the values").click()
    page.get_by_label("Nonce").fill("999")
    expect(page.locator("#calc-source")).to_be_hidden()  # with its tick for the hand as it was
    ada.button("Calculate").click()
    assert page.evaluate(ANSWER).startswith(
        "wrong: It fails the check. These values give another deck than that of hand 1"
    )
    assert cards_in(page) == seen

    seed = {"seed": SEED, "hash": sha256(SEED), "table": "nl10", "hole": "2"}
    texts = seed | {"clients": lines(hand.shuffle.client_seeds), "board": record["board"]}
    texts |= {"nonce": str(hand.shuffle.commitment.nonce), "button": str(record["button"])}
    assert calculate(page, texts).startswith("right")
    assert re.match("unchecked: .* without the hash", calculate(page, texts, hash=""))
    assert re.match("unchecked: .* no face-up card", calculate(page, texts, board=""))
    assert re.match("wrong: .* does not have the hash", calculate(page, texts, hash="0" * 64))
    assert ticks(page) == 0

    # A guess that is half right is told no more than one that is all wrong.
    mucker = next(each for each in record["players"] if not hand.player(each["seat"]).cards)
    guess = f"{mucker['cards'].split()[0]} {hand.board[0]}"
    assert calculate(page, texts, cards=f"{mucker['seat']}:{guess}").startswith("wrong")
    assert ticks(page) == len(hand.board)
    assert cards_in(page) == seen | set(parse_cards(guess))

    # The page's own copy of the hand goes with the page.
    page.goto("/fairness")
    calculate(page, texts, board="")
    assert cards_in(page) == set()


def in_format(hand, number):
    """As earlier releases wrote it."""
    old = deepcopy(hand) | {"format": number}
    if number < 3:
        del old["second_board"], old["pots_by_board"], old["tournament"]
        del old["stakes"]["bomb_pot"], old["placement"]["straddle"]
    if number < 2:
        del old["void"]
    return old


def test_a_file_of_any_format_opens_and_a_bad_one_loses_nothing(visitor):
    page, hand = visitor.page, download_of(with_a_muck())
    twice = next(each for each in option_records() if each.get("second_board"))
    text = json.dumps(hand, indent=2).replace("\n", "\r\n")
    files = [json.dumps(in_format(hand, number)).encode() for number in (1, 2)]
    files.append(json.dumps(in_format(download_of(twice), 3)).encode())
    files += [text.encode(codec) for codec in ("utf-8-sig", "utf-16", "utf-16-be", "utf-16-le")]
    for file in files:
        seen = read_download(file).hand
        assert open_file(page, file).startswith(f"right: Hand {seen.number} checks out.")
        assert cards_in(page) == set(seen.cards)

    def shuffle(**changes):
        return hand | {"shuffle": hand["shuffle"] | changes}

    seeds, typed = hand["shuffle"]["client_seeds"], page.get_by_label("Table id")
    hidden = [each | {"cards": None} for each in hand["players"]]
    typed.fill("typed")
    for file, says in [
        (b" " * 1_000_001, "over 1 MB"),
        (b"", "not a hand’s JSON"),
        (b"\x89PNG\xff", "not a hand’s JSON"),
        (b"null", "not a hand’s JSON"),
        (hand | {"format": 5}, "does not know"),
        ({"format": 4}, "damaged"),
        (hand | {"players": hidden}, "damaged"),
        (hand | {"players": [None]}, "damaged"),
        (hand | {"board": ["1x", "2c", "3c"]}, "damaged"),
        (shuffle(client_seeds=dict(list(seeds.items())[1:])), "damaged"),
        (shuffle(client_seeds=dict.fromkeys(seeds, "a\n10:b")), "damaged"),
    ]:
        assert says in open_file(page, file)
        assert (typed.input_value(), page.locator(".outcome.right").count()) == ("typed", 0)

    assert "has no table seed" in open_file(page, shuffle(seed=None))
    assert "has no client seeds" in open_file(page, shuffle(client_seeds=None))
    expect(page.locator(".outcome")).to_be_hidden()
    assert open_file(page, hand | {"board": hand["board"][::-1]}).startswith("wrong: Hand")


def test_a_file_of_every_game_opens_with_two_boards_and_their_rabbit(visitor):
    page, files = visitor.page, {}
    for record in (
        more_game_records()[:9] + more_game_records(False)[:9] + double_board_records()[-8:]
    ):
        seen = seen_by_player(record, viewer_of(record))
        kind = (
            seen.stakes.game.code if seen.stakes.boards == 1 else (len(seen.board), not seen.rabbit)
        )
        files[kind, seen.shuffle.is_sealed] = seen, hand_download(seen, DEALT_AT, proof_of(seen))
    assert {((3, False), True), ((4, False), True), ("NS", False)} <= files.keys()
    for seen, file in files.values():
        assert open_file(page, file).startswith(f"right: Hand {seen.number} checks out.")
        assert cards_in(page) == set(seen.cards)

    def as_game(file, code):
        return file | {"stakes": file["stakes"] | {"game": code}}

    short, full, double = (files[kind, True][1] for kind in ("NS", "NT", (5, True)))
    assert "not the 104 leaves" in open_file(page, as_game(short, "NT"))
    assert "not the 72 leaves" in open_file(page, as_game(full, "NS"))
    assert "2♣ is not in a short deck" in open_file(
        page, short | {"board": ["2c", "3c", "4c"], "second_board": [], "rabbit": None}
    )
    shared = double["board"][:3] + double["second_board"][:2]
    assert "damaged" in open_file(page, double | {"second_board": shared})
