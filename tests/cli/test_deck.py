import pytest

from poker.cli.main import main
from poker.rules.cards import format_cards
from poker.rules.open_seed import OpenSeed
from tests.history.records import more_game_records
from tests.worked import CASES, read_lines

SEED = "5eed" * 16


def deck(*clients, table="nl10", seed=SEED, nonce="0"):
    options = ["--table", table, "--seed", seed, "--nonce", nonce]
    return main(["deck", *options, *(word for each in clients for word in ("--client", each))])


def test_worked_shuffles(capsys):
    for case in read_lines(CASES / "shuffles.jsonl"):
        clients = [f"{seat}:{seed}" for seat, seed in reversed(case["client_seeds"].items())]
        nonce = str(case["nonce"])
        assert deck(*clients, table=case["table"], seed=case["table_seed"], nonce=nonce) == 0
        assert capsys.readouterr().out == case["deck"] + "\n"


def test_worked_seals(capsys):
    cases = read_lines(CASES / "sealed-decks.jsonl")
    for case in cases:
        clients = [f"{seat}:{seed}" for seat, seed in reversed(case["client_seeds"].items())]
        options = ["--seal", f" {case['seal'].upper()}\n", "--client", *clients]
        assert main(["deck", *options, *["--short-deck"] * (len(case["places"]) == 36)]) == 0
    printed = capsys.readouterr().out.splitlines()
    assert [list(map(int, line.split())) for line in printed] == [each["places"] for each in cases]
    assert {len(each["places"]) for each in cases} == {36, 52}


def test_an_open_seed_deals_a_short_deck_as_the_table_did(capsys):
    record = next(each for each in more_game_records(False) if each["stakes"]["game"] == "NS")
    clients = [f"{each['seat']}:{each['client_seed']}" for each in record["players"]]
    options = ["--table", "nl10", "--seed", SEED, "--nonce", str(record["shuffle"]["nonce"])]
    assert main(["deck", *options, "--short-deck", "--client", *clients]) == 0
    cards = capsys.readouterr().out.split()
    assert sorted(cards) == sorted(rank + suit for rank in "6789TJQKA" for suit in "cdhs")
    assert cards[:: len(clients)][:2] == record["players"][0]["cards"].split()


def test_a_client_seed_is_taken_exactly_and_a_pasted_table_seed_is_tidied(capsys):
    assert deck("1: a:b c ", "2::", seed=f" {SEED.upper()}\n") == 0
    expected = OpenSeed("nl10", SEED, 0).deck({1: " a:b c ", 2: ":"})
    assert capsys.readouterr().out == format_cards(expected) + "\n"


@pytest.mark.parametrize(
    ("clients", "options", "cause"),
    [
        (["1:a"], {"seed": SEED[1:]}, "64 hex digits"),
        (["1:a"], {"nonce": "-1"}, "whole number"),
        (["1:a"], {"nonce": "²"}, "whole number"),
        (["1:a"], {"table": "é"}, "table's id"),
        (["words"], {}, "SEAT:TEXT"),
        (["0:a"], {}, "from 1 to 10"),
        (["1:"], {}, "1 to 64 printable"),
        (["1:a\n2:b"], {}, "1 to 64 printable"),
        (["1:a", "1:b"], {}, "two client seeds"),
    ],
)
def test_a_wrong_argument_is_named(capsys, clients, options, cause):
    assert deck(*clients, **options) == 2
    printed = capsys.readouterr()
    assert (printed.out, cause in printed.err) == ("", True)


@pytest.mark.parametrize(
    ("options", "client", "cause"),
    [
        (["--seal", SEED[1:]], "1:a", "--seal must be 64 hex digits"),
        (["--seal", ""], "1:a", "(0 characters)"),
        (["--seal", "é" * 64], "1:a", "--seal must be 64 hex digits"),
        (["--seal", SEED], "11:a", "from 1 to 10"),
        (["--seal", SEED], "1:é", "1 to 64 printable"),
        (["--seal", SEED, "--nonce", "0"], "1:a", "either --seal, or all of"),
        (["--seed", SEED], "1:a", "either --seal, or all of"),
        ([], "1:a", "either --seal, or all of"),
    ],
)
def test_a_wrong_seal_or_a_mix_of_the_two_shuffles_is_named(capsys, options, client, cause):
    assert main(["deck", *options, "--client", client]) == 2
    printed = capsys.readouterr()
    assert (printed.out, cause in printed.err) == ("", True)
