"""The checking code's rules, run in Chromium on made-up scenes. The files come from the disk."""

from base64 import b64encode

import pytest

from poker.history.verification.proof import openings_json
from poker.rules.cards import SHORT_DECK, parse_cards
from poker.rules.open_seed import OpenSeed
from poker.rules.sealed_deck import Opening, SealedDeck, leaves_of
from poker.rules.shuffle import deal_out, sha256
from tests.server import ROOT
from tests.worked import CASES, read_lines

SEED = "5eed" * 16
A, B, C = sha256(SEED), "b" * 64, "c" * 64
DECK = SealedDeck.of(SEED)
SEAL = DECK.commitment.hash
MODULES = ("shuffle", "open-seed", "sealed-deck", "draws", "notes", "pocket", "promises", "verdict")
PAGE = '<template id="notebook" data-name="Ada"></template>'
BLANK = {"notes": [], "earlier": {}, "evidence": []}


@pytest.fixture(scope="module")
def run(browser):
    """Evaluates a function of one argument, with the modules' exports as globals.

    The browser has drawn the seed "own" for the deals that are `drawn`, and no other.
    """
    with browser.new_context() as context:
        page = context.new_page()
        page.route("**/*", lambda route: route.fulfill(content_type="text/html", body=PAGE))
        page.route(
            "**/static/**",
            lambda route: route.fulfill(path=ROOT / route.request.url.split("/", 3)[3]),
        )
        page.goto("http://127.0.0.1/")
        for name in MODULES:
            load = f"import('/static/js/fairness/{name}.js')"
            page.evaluate(f"{load}.then((module) => void Object.assign(window, module))")

        def evaluate(function, argument, drawn=()):
            draws = [{"seed": "own", "deals": drawn}] if drawn else []
            page.evaluate("(draws) => { localStorage.clear(); write('draws', draws); }", draws)
            return page.evaluate(function, argument)

        yield evaluate


def scene(coming, dealt=None, seats=(2, 1), **others):
    """`dealt` is the last hand's number and id."""
    deal = dealt and {"number": dealt[0], "id": dealt[1], "seats": seats, "dueIn": 60}
    usual = {"held": "own", "seat": 1, "hole": [], "faceUp": {"1": [], "2": []}, "button": 1}
    return usual | {"table": "t", "coming": coming, "deal": deal} | others


def open_scene(current=A, next=B, nonce=0, dealt=None):
    dealt = dealt and (dealt[0], f"t:{dealt[1]}:{dealt[2]}")
    return scene(f"t:{current}:{nonce}", dealt, nextSeed=next)


def test_the_browser_deals_every_worked_open_seed(run):
    cases = read_lines(CASES / "shuffles.jsonl")
    results = run(
        """(cases) => cases.map(({ table, table_seed, nonce, client_seeds }) => {
            const hash = hashOf(table_seed);
            const work = openSeed(table_seed, `${table}:${hash}:${nonce}`, client_seeds);
            return [hash, work.handKey, work.order.join(" ")];
        })""",
        cases,
    )
    assert results == [[case["seed_hash"], case["hand_key"], case["deck"]] for case in cases]


def test_the_browser_proves_every_card_of_every_worked_sealed_deck(run):
    cases = read_lines(CASES / "sealed-decks.jsonl")
    for case in cases:
        cards = parse_cards(case["secret_order"])
        openings = list(map(Opening, range(len(cards)), cards, case["salts"]))
        case |= {"leaves": leaves_of(openings), "openings": openings_json(openings)}
    results = run(
        """(cases) => cases.map(({ seal, client_seeds, leaves, openings, deck }) => {
            const [cards, size] = [deck.split(" "), openings.length];
            const work = sealedDeck(seal, client_seeds, leaves, openings, size);
            const faults = cards.map(work.faultOf).join("");
            return [fitsSeal(leaves, seal, size), work.handKey, work.order, faults];
        })""",
        cases,
    )
    assert {len(case["salts"]) for case in cases} == {36, 52}
    assert results == [[True, case["hand_key"], case["places"], ""] for case in cases]


@pytest.mark.parametrize(
    ("before", "after", "codes"),
    [
        (scene(A), scene(A), []),
        (scene(A), scene(B, (9, A)), []),
        (scene(A), scene(B), ["seal-changed"]),
        (scene(A), scene(C, (9, B)), ["seal-changed"]),
        (scene(A, held=None), scene(B), []),  # only watching
        (scene(A), scene(B, (9, A), seat=2), ["wrong-players"]),
        (scene(A), scene(B, (9, A), seats=(2, 5, 1)), ["wrong-players"]),
        (scene(A), scene(B, (9, A), seats=(1, 2)), ["wrong-players"]),
        (open_scene(), scene(A), []),  # the operator changed the shuffle
        (scene(C), open_scene(nonce=1, dealt=(9, A, 0)), ["seal-changed"]),
        (open_scene(), scene(B, (9, C)), ["next-seed-swapped"]),
        (open_scene(nonce=3), open_scene(nonce=4, dealt=(9, A, 3)), []),
        (open_scene(nonce=3), open_scene(B, C), []),
        (open_scene(nonce=3), open_scene(next=C, nonce=3), ["next-seed-swapped"]),
        (open_scene(nonce=3), open_scene(C, B), ["next-seed-swapped"]),
        (open_scene(nonce=3), open_scene(nonce=2), ["wrong-nonce"]),
        (open_scene(nonce=3), open_scene(nonce=3, dealt=(9, A, 3)), ["wrong-nonce"]),
        (open_scene(nonce=3), open_scene(nonce=4, dealt=(9, A, 2)), ["not-announced"]),
    ],
)
def test_a_table_keeps_to_what_it_announced(run, before, after, codes):
    faults = run(
        "([one, two]) => [...brokenPromises(one, two), ...(two.deal ? wrongPlayers(two) : [])]",
        [before, after],
    )
    assert [fault["code"] for fault in faults] == codes


def of_deck(size, scene, dealt=52):
    return scene | {"deck": size, "deal": scene["deal"] and scene["deal"] | {"deck": dealt}}


def short(scene, dealt=52):
    return of_deck(36, scene, dealt)


def full(scene, dealt=52):
    return of_deck(52, scene, dealt)


@pytest.mark.parametrize(
    ("scenes", "codes"),
    [
        ([full(scene(A)), short(scene(B)), short(scene(C, (9, B)), 36)], []),
        ([full(scene(A)), short(scene(B))] * 3, []),
        ([full(scene(A)), short(scene(B, (9, A))), full(scene(C, (9, A)))], []),
        ([full(scene(A)), full(open_scene()), short(open_scene()), short(scene(B))], []),
        ([full(open_scene()), short(open_scene())] * 2, []),
        ([short(scene(A)), short(scene(B))], ["seal-changed"]),
        ([full(scene(A)), of_deck(51, scene(B)), of_deck(53, scene(C))], ["seal-changed"] * 2),
        ([full(scene(A)), short(scene(B)), full(scene(C))], ["seal-changed"]),
        ([full(scene(A)), short(scene(B)), full(scene(A)), short(scene(C))], ["seal-changed"]),
        ([full(scene(A)), full(open_scene()), short(scene(B)), full(scene(C))], ["seal-changed"]),
        ([full(scene(A)), short(scene(B)), full(scene(C, (9, A)))], ["deck-changed"]),
        ([full(scene(A)), full(scene(C, (9, A)), 36)], ["deck-changed"]),
        ([full(open_scene()), full(open_scene(nonce=1, dealt=(9, A, 0)), 36)], ["deck-changed"]),
    ],
)
def test_a_deal_has_one_seal_for_each_deck_and_uses_the_last_announced(run, scenes, codes):
    faults = run(
        """(scenes) => {
            let last;
            return scenes.flatMap((scene) => {
                const before = last;
                last = withSeals(before, scene);
                return before ? brokenPromises(before, last) : [];
            });
        }""",
        scenes,
    )
    assert [fault["code"] for fault in faults] == codes


@pytest.mark.parametrize(
    ("hole", "board", "codes"),
    [
        (["As", "6c"], ["Kd"], []),
        ([], [], []),
        (["As", "5s"], [], ["not-in-deck"]),
        (["As", "6c"], ["Kd", "2c"], ["not-in-deck"]),
        (["As", "6c", "6d", "6h"], [], ["wrong-hole-cards"]),
    ],
)
def test_the_cards_must_be_those_of_the_game(run, hole, board, codes):
    seen = {"deal": {"deck": 36, "holeCards": 2}, "hole": hole, "faceUp": {"board": board}}
    assert [fault["code"] for fault in run("(scene) => wrongGame(scene)", seen)] == codes


def test_a_table_cannot_make_up_a_third_deck(run):
    leaves = ["a"] * 96
    given = [leaves, sha256("\n".join(leaves))]
    assert not run("([leaves, seal]) => fitsSeal(leaves, seal, 48)", given)


def dealt_by(shuffle, client_seeds, hole_cards=2):
    """Seat 1's cards, seat 2's, and the rest."""
    (theirs, own), stub = deal_out(tuple(map(str, shuffle.deck(client_seeds))), 2, hole_cards)
    return own, theirs, stub


def proof_of(cards, client_seeds, deck=DECK):
    openings = openings_json(deck.open(parse_cards("".join(cards))))
    leaves = b64encode(deck.leaves).decode()
    return {"leaves": leaves, "client_seeds": client_seeds, "openings": openings}


JUDGE = """({ book, scenes, held, proof, isWhole }) => {
    const note = scenes.map((scene) => noteHand(book, scene, held && { held })).at(-1);
    (proof.deals ? judgeOpen : judgeSealed)(book, note, proof, isWhole);
    return note.isOpen ? "open" : (book.alarm?.fault.code ?? note.status);
}"""


def judged(run, shuffle, held="own", used="own", others=(), drawn=True, sees=None, **changes):
    """The status of a hand whose board was seen, or the code of its fault."""
    id, is_sealed = str(shuffle.commitment), shuffle is DECK
    own, _, stub = dealt_by(shuffle, {1: used, 2: "theirs"})
    client_seeds = {"1": used, "2": "theirs"} | dict(others)
    proof = {"seed": SEED, "deals": [{"nonce": 0, "client_seeds": client_seeds}]}
    proof = proof_of(own + stub[:5], client_seeds) if is_sealed else proof
    sightings = (sees(stub) if sees else []) + [{"board": stub[:5]}]
    scenes = [scene(C, (1, id), hole=own, faceUp=cards) for cards in sightings]
    is_whole = changes.pop("is_whole", True)
    given = {"held": held, "proof": proof | changes, "isWhole": is_whole}
    return run(JUDGE, {"book": BLANK, "scenes": scenes} | given, drawn=[id if drawn else B])


@pytest.mark.parametrize("shuffle", [DECK, OpenSeed("t", SEED, 0)], ids=["sealed", "open"])
@pytest.mark.parametrize(
    ("how", "outcome"),
    [
        ({}, "verified"),
        ({"held": None}, "verified"),  # the connection broke
        ({"held": None, "used": "a tablet's"}, "elsewhere"),
        ({"held": "none", "used": "none"}, "late"),
        ({"held": None, "drawn": False}, "late"),  # it was drawn before the table committed
        ({"used": "none"}, "seed-dropped"),
        ({"others": {"5": "chosen"}}, "wrong-client-seeds"),
        ({"others": {"2": "theirs\n5:chosen"}}, "wrong-client-seeds"),
        ({"sees": lambda stub: [{"board": (*stub[:5], stub[5])}]}, "one-too-many"),
        ({"sees": lambda stub: [{"7": stub[:1]}]}, "one-too-many"),
    ],
)
def test_what_a_hand_counts_as(run, shuffle, how, outcome):
    assert judged(run, shuffle, **how) == outcome


def test_a_card_that_changes_on_the_felt_is_caught_though_the_last_one_is_right(run):
    def sees(stub):
        return [{"board": (stub[1], stub[0], stub[2])}]

    assert judged(run, DECK, sees=sees) == "wrong-place"
    assert judged(run, OpenSeed("t", SEED, 0), sees=sees) == "not-dealt"


@pytest.mark.parametrize(
    ("damage", "code"),
    [
        ({"leaves": "not base64!"}, "wrong-leaves"),
        ({"leaves": None}, "wrong-leaves"),
        ({"leaves": b64encode(DECK.leaves[:-32]).decode()}, "wrong-leaves"),
        ({"client_seeds": None}, "wrong-client-seeds"),
        ({"openings": None}, "no-salt"),
        ({"openings": [None, 7, {"card": "As"}]}, "no-salt"),
    ],
)
def test_a_proof_that_makes_no_sense_is_a_fault_and_no_way_out(run, damage, code):
    assert judged(run, DECK, **damage) == code


def test_a_salt_that_a_sent_proof_lacks_is_asked_for_before_anyone_is_accused(run):
    assert judged(run, DECK, openings=[], is_whole=False) == "open"


def test_a_salt_that_may_yet_come_is_not_named_beside_a_certain_fault(run):
    def sees(stub):
        return [{"2": stub[20:22], "board": (stub[1], stub[0], stub[2])}]

    assert judged(run, DECK, sees=sees, is_whole=False) == "wrong-place"


def test_a_revealed_seed_must_have_its_hash(run):
    assert judged(run, OpenSeed("t", SEED, 0), seed="0" * 64) == "wrong-seed"


def test_a_second_board_must_be_the_next_cards_of_the_deck(run):
    own, _, stub = dealt_by(DECK, {1: "none", 2: "none"}, hole_cards=4)
    honest = [stub[5:10], stub[:3] + stub[5:7], stub[:4] + stub[5:6]]
    crooked = [stub[6:11], stub[:3] + stub[6:8], stub[:2] + stub[5:8], stub[:5]]
    proof = proof_of(own + stub[:11], {"1": "none", "2": "none"})
    scenes = (scene(C, (1, SEAL), hole=own, faceUp={"secondBoard": it}) for it in honest + crooked)
    outcomes = [run(JUDGE, {"book": BLANK, "scenes": [it], "proof": proof}) for it in scenes]
    assert outcomes == ["late"] * 3 + ["wrong-place"] * 4


def test_a_double_board_shares_no_card_however_far_it_got(run):
    own, _, stub = dealt_by(DECK, {1: "none", 2: "none"}, hole_cards=5)
    proof, outcomes = proof_of(own + stub[:11], {"1": "none", "2": "none"}), []
    for second in (stub[5:8], stub[5:9], stub[5:10], stub[3:6], stub[:3], stub[:4] + stub[5:6]):
        dealt = scene(C, (1, SEAL), hole=own, faceUp={"board": stub[:3], "secondBoard": second})
        dealt["deal"]["isDoubleBoard"] = True
        outcomes.append(run(JUDGE, {"book": BLANK, "scenes": [dealt], "proof": proof}))
    assert outcomes == ["late"] * 3 + ["wrong-place"] * 3


@pytest.mark.parametrize(
    ("announced", "named", "outcome"),
    [(36, 36, "verified"), (52, 36, "late"), (52, 52, "wrong-leaves")],
)
def test_a_short_deck_gets_a_tick_only_if_announced_before_the_seed(run, announced, named, outcome):
    """The connection broke, so the deal itself could not be compared with the announcement."""
    deck, seeds = SealedDeck.of(SEED, SHORT_DECK), {"1": "own", "2": "theirs"}
    own, seal = dealt_by(deck, seeds)[0], deck.commitment.hash
    dealt = full(scene(C, (1, seal), hole=own), named)
    given = {"book": BLANK, "scenes": [dealt], "proof": proof_of(own, seeds, deck)}
    draw = {"seed": "own", "deals": [seal], "deck": announced}
    judge = f"([draw, given]) => (write('draws', [draw]), ({JUDGE})(given))"
    assert run(judge, [draw, given]) == outcome


@pytest.mark.parametrize(
    ("last_words", "alarm"),
    [
        ([{"held": "none", "hadTime": True}] * 3, "seed-ignored"),
        ([{"held": "none", "hadTime": False}] * 3, None),
        ([{}] * 3, "seed-ignored"),  # the table never said what it held
        ([{"held": "a tablet's", "isUnanswered": True, "hadTime": True}] * 3, "seed-ignored"),
        ([{"held": "the table's choice", "hadTime": True}] * 3, "seed-ignored"),
        ([{"held": it, "hadTime": True} for it in ("none", "none", "own", "none")], None),
        ([None] * 5, None),  # a phone that wakes in each hand
    ],
)
def test_three_hands_in_a_row_without_this_browsers_seed_raise_a_doubt(run, last_words, alarm):
    scenes = [scene(C, (n, sha256(str(n))), hole=["As", "Kd"]) for n in range(len(last_words))]
    found = run(
        """([book, scenes, lastWords]) => {
            scenes.forEach((scene, index) => noteHand(book, scene, lastWords[index]));
            return book.alarm?.fault.code;
        }""",
        [BLANK, scenes, last_words],
        drawn=[it["deal"]["id"] for it in scenes],
    )
    assert found == alarm


def offer(seal, last_hand=1, **others):
    return scene(sha256(seal), (last_hand, sha256(f"hand {last_hand}")), **others)


def played(seal, last_hand, dealt_by):
    return scene(sha256(seal), (last_hand, sha256(dealt_by)), hole=["As", "Kd"])


@pytest.mark.parametrize(
    ("steps", "is_another_try"),
    [
        ([offer("a")], False),
        ([offer("a"), "new words", offer("a")], False),
        ([offer("a"), offer("b", 2)], False),  # a hand that this player sat out
        ([offer("a"), offer("b", table="another")], False),
        ([offer("a"), 61, offer("b")], False),
        ([offer("1"), *(played(str(n), n, str(n - 1)) for n in range(2, 9))], False),
        ([offer("a"), offer("b"), played("c", 2, "b")], False),
        ([offer("a"), 6, offer("b", 2), 6, offer("c", 3), 6, offer("d", 4)], False),
        ([offer("a"), short(offer("b"))], False),
        ([offer("a"), short(offer("b")), offer("a"), "new words", offer("a")], False),
        ([open_scene(), short(open_scene())], False),
        ([offer("a"), short(offer("b")), offer("c")], True),
        ([short(offer("a")), offer("b"), offer("a")], True),  # it was never a short deck
        ([offer("a"), offer("b")], True),
        ([offer("a"), scene(B)], True),  # a restart clears the felt
        ([offer("a"), offer("b"), "new words", offer("b")], True),
        ([offer("a"), open_scene(), offer("b")], True),
        ([offer("a"), "unseated", offer("a")], True),
        ([offer("a"), offer("b", 2), offer("c", 3), offer("d", 4)], True),  # feigned hands
        ([step for n in range(1, 5) for step in ("unseated", offer("a", n))], True),
    ],
)
def test_a_table_that_has_dropped_a_deck_gets_no_tick_for_the_next(run, steps, is_another_try):
    """A number is that many seconds passing."""
    draw = run(
        """(steps) => {
            const older = (seconds) => (draw) => ({ ...draw, at: draw.at - 1000 * seconds });
            for (const step of steps) {
                if (step === "unseated") leaveSeat();
                else if (step === "new words") write("words", "luck");
                else if (step > 0) write("draws", read("draws").map(older(step)));
                else {
                    if (step.hole.length) notePlayed(step.deal.id);
                    seedToGive(step);
                }
            }
            return read("draws").at(-1);
        }""",
        steps,
    )
    assert draw["isAnotherTry"] is is_another_try


def test_a_card_that_is_seen_after_the_proof_takes_the_tick_away(run):
    own, _, stub = dealt_by(DECK, {1: "own", 2: "theirs"})
    statuses = run(
        """([book, dealt, forged, proof]) => {
            const note = noteHand(book, dealt);
            judgeSealed(book, note, proof, false);
            return [note.status, noteHand(book, forged).status];
        }""",
        [
            BLANK,
            scene(C, (1, SEAL), hole=own),
            scene(C, (1, SEAL), hole=own, faceUp={"board": stub[5:8]}),
            proof_of(own, {"1": "own", "2": "theirs"}),
        ],
        drawn=[SEAL],
    )
    assert statuses == ["verified", "waiting"]


def test_a_seed_is_drawn_once_for_a_deal_and_never_for_one_that_is_past(run):
    first, again, second, lagging, open_seeds = run(
        """({ before, dealt, open, next }) => {
            const seeds = [seedToGive(before), seedToGive(before)];
            notePlayed(dealt.deal.id);
            seeds.push(seedToGive(dealt), seedToGive(before));
            return [...seeds, [seedToGive(open), drawFor(next).seed]];
        }""",
        {
            "before": scene(A),
            "dealt": scene(B, (1, A), hole=["As", "Kd"]),
            "open": open_scene(nonce=41),
            "next": f"t:{B}:0",  # if the seed retires first
        },
    )
    assert first == again != second
    assert lagging is None
    assert open_seeds[0] == open_seeds[1] is not None


def test_tabs_that_draw_at_one_instant_agree_but_no_seed_ever_comes_again(run):
    one, other, offered_again, elsewhere, *unstored = run(
        """(scene) => {
            const afresh = () => (write("draws", []), seedToGive(scene));
            const seeds = [afresh(), afresh(), (leaveSeat(), seedToGive(scene))];
            localStorage.clear();
            seeds.push(afresh());
            const { setItem } = Storage.prototype;
            Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); };
            seeds.push(afresh(), afresh());
            Storage.prototype.setItem = setItem;
            return seeds;
        }""",
        scene(A),
    )
    assert one == other
    assert len({one, offered_again, elsewhere, *unstored}) == 5


def test_a_seed_of_many_deals_ago_is_not_taken_for_another_devices(run):
    why = run(
        """(scenes) => whyNotChecked(scenes.map((it) => seedToGive(it))[0])""",
        [scene(sha256(str(number))) for number in range(50)],
    )
    assert why == "late"


@pytest.mark.parametrize(
    ("id", "again", "code"), [("#", 1, "seal-reused"), (f"t:{A}:#", 1000, "nonce-reused")]
)
def test_notes_are_bounded_and_nothing_deals_twice(run, id, again, code):
    book = run(
        """({ book, scene, id, again }) => {
            const deal = (number, nonce) => {
                const named = id.replace("#", id === "#" ? hashOf(String(nonce)) : nonce);
                return noteHand(book, { ...scene, deal: { ...scene.deal, number, id: named } });
            };
            for (let number = 1; number <= 1000; number++) {
                const note = deal(number, number);
                if (number <= 300) Object.assign(note, { status: "verified", isOpen: false });
            }
            deal(1001, again);
            return { ...book, counts: tally(book) };
        }""",
        {"book": BLANK, "scene": scene(B, (1, A), hole=["As", "Kd"]), "id": id, "again": again},
    )
    assert len(book["notes"]) <= 600
    assert len(book.get("seals", [])) <= 1000
    assert book["counts"] == {"verified": 300, "lapsed": 200, "waiting": 500, "mismatch": 1}
    assert book["alarm"]["fault"] == {"code": code, "hand": again}
