"""Hostile values in every form, query, socket message and file: no fault, and no money moved.

EXAMPLES=3000 in the environment makes it a long search.
"""

import json
import os
import re
from contextlib import suppress
from urllib.parse import quote

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from poker.history.formats.download import hand_download
from poker.history.formats.phh import read_hand
from poker.history.formats.phh_file import split_hands
from poker.history.formats.read_download import read_download
from poker.history.formats.replay_phh import replay
from poker.history.formats.write_phh import hand_phh
from poker.history.seen import seen_by_player
from poker.history.verification.verify import verify
from poker.operations.messages import say
from poker.rules.units import DOLLARS
from poker.text.refusal import Refusal
from poker.web.sockets import messages
from poker.web.tables.counting import plain_counting
from tests.sizes import sized
from tests.web.routes import Furnished

EXAMPLES = int(os.environ.get("EXAMPLES", sized(150, quick=25)))
fuzz = settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck))

ODD = [
    *("", " ", "-1", "0", "1e9", "9" * 19, "9" * 5000, "NaN", "inf", "²", "٣x", "\x00", "\r\nX: y"),
    *("0000-00-00", "0001-01-01", "9999-12-31", "2030-02-30", "1.001", "'; --", "%", "{{7*7}}"),
    *("<b>", "../..", "=1+1", "\u202e", "💥" * 300, "y", "confirm", "remove"),
]


def is_no_amount(text):
    with suppress(Refusal):
        return not 0 < DOLLARS.parse(text) <= 10**9
    return True


TEXT = (st.sampled_from(ODD) | st.text(max_size=12)).filter(is_no_amount)
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=4,
)
# What the source reads from a query, as well as what the forms themselves offer.
ARGUMENTS = [
    "before",
    "after",
    "before_hand",
    "from",
    "to",
    "q",
    "hand",
    "hash",
    "player",
    "number",
]
SIGNS_OUT = re.compile(r"/logout|sign-out|/close$")


def money(site):
    return site.sql("SELECT count(*), (SELECT total(stack) FROM seats) FROM transfers")


def fields_of(page):
    return dict(
        re.findall(
            r'<(?:input|select|textarea|button)(?=[^>]*? name="(\w+)")(?:[^>]*? value="([^"]*)")?',
            page,
        )
    )


@pytest.mark.parametrize("who", ["visitor", "player", "operator"])
def test_forms_and_queries(site, who):
    world = Furnished(site)
    client, token = world.browser(who)
    targets, every_field = [], {}
    for rule, method, path in world.routes():
        # A measure needs only a reason too, and cashes a seat out, so it goes to one without.
        path = re.sub(r"players/1/(?=role|impose)", "players/3/", path)
        is_theirs = path.startswith("/staff") == (who == "operator")
        # Voiding and closing need only a reason, and leaving nothing at all. They do move money.
        moves_money = path.endswith(("void", "/nl10/leave"))
        if is_theirs and not (rule.websocket or SIGNS_OUT.search(path) or moves_money):
            with client.get(path) as page:
                if not (page.location or "").startswith("/login?"):
                    every_field |= (own := fields_of(page.text))
                    targets.append((method, path, own if page.status_code == 200 else every_field))
    before, statuses = money(site), set()

    # Drawn more often, or a visitor's few forms could be missed among the routes that refuse them.
    forms = [each for each in targets if each[0] == "POST" and each[2] is not every_field]

    @fuzz
    @given(st.sampled_from(targets) | st.sampled_from(forms), st.data())
    def send(target, data):
        method, path, offered = target
        names = st.sampled_from(sorted({*offered, *(ARGUMENTS if method == "GET" else ["x"])}))
        odd = data.draw(st.dictionaries(names, TEXT, min_size=1, max_size=4))
        if method == "GET":
            path = re.sub(r"(?<=/)1\b", quote(data.draw(st.just("1") | TEXT), safe=""), path)
            sent = client.get(path, query_string=odd)
        else:
            # With these as offered, a buy-in or an entry would be in order, and be paid.
            spoilt = {"request" if path.endswith("/register") else "amount": data.draw(TEXT)}
            sent = client.post(path, data=offered | spoilt | odd | token)
        with sent as page:
            assert (page.status_code < 500, page.text is not None) == (True, True)
            statuses.add(page.status_code)

    send()
    assert {200, 422} <= statuses
    assert (money(site), site.faults()) == (before, [])


def test_socket_messages(site):
    ada, _ = site.deal_heads_up()
    before = money(site)
    keys = ["hand", "turn", "amount", "street", "decision", "choice", "seed", "sent"]

    @fuzz
    @given(
        st.sampled_from(["raise", "bet", "advance", "show", "client-seed", "stay", "join-list"])
        | ANY_JSON,
        st.dictionaries(st.sampled_from(keys), TEXT | ANY_JSON, max_size=2),
        TEXT,
    )
    def send(word, odd, text):
        whole = dict.fromkeys(keys, "0") | {"do": word, "hand": "1", "amount": text, "choice": ""}
        with suppress(Refusal):
            message = messages.Received(json.dumps(whole | odd))
            site.runner.ask(messages.read_command(message, ada, plain_counting(site.table)))
        with suppress(Refusal):
            site.clock.elapsed += 0.001
            say(site.live, "nl10", ada, text)

    send()
    assert (site.runner.trouble, site.table.play.hand.actions, money(site)) == (None, (), before)


@fuzz
@given(st.text(alphabet="0123456789.,$¢c -'’eE²٣", max_size=30) | st.text())
def test_amounts(typed):
    with suppress(Refusal):
        assert 0 <= DOLLARS.parse(typed) < 10**26


@pytest.mark.parametrize("kind", ["phh", "json"])
def test_files(site, kind):
    site.deal_heads_up()
    site.play_raked_hand()
    ((record,),) = site.sql("SELECT record FROM hands")
    seen, at = seen_by_player(json.loads(record), 1), site.clock.now()
    download = json.dumps(hand_download(seen, at, site.table.play.shuffle.proof_of(seen.cards)))
    pieces = re.findall(
        r'"[^"]*"|\w+|.', hand_phh(seen, at) if kind == "phh" else download, re.DOTALL
    )
    places = st.sampled_from(
        [index for index, each in enumerate(pieces) if each[-1].isalnum() or len(each) > 1]
    )
    read = []

    @settings(fuzz, max_examples=2 * EXAMPLES)
    @given(
        st.dictionaries(
            places, ANY_JSON.map(json.dumps) | TEXT | st.sampled_from(pieces), max_size=2
        )
    )
    def damaged(changes):
        data = "".join(changes.get(index, each) for index, each in enumerate(pieces)).encode()
        with suppress(Refusal):
            if kind == "phh":
                read.extend(replay(read_hand(each)) for each in split_hands(data).values())
            else:
                read.append(verify(*read_download(data)))

    damaged()
    assert read


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("a" + ".a" * 100_000 + " = 1", "nested more than 32"),
        ("a = " + "[" * 33 + "]" * 33, "nested more than 32"),
        (
            "variant = 'NT'\nstarting_stacks = [1, 1]\nactions = [" + "''," * 5001 + "]",
            "5,000 actions",
        ),
    ],
    ids=["dotted key", "lists", "actions"],
)
def test_a_file_past_a_limit_is_told_the_limit(text, reason):
    with pytest.raises(Refusal, match=reason):
        read_hand(split_hands(text.encode())["1"])
