import json

import pytest

from poker.cli.main import main
from tests.history.records import SEED, scripted
from tests.history.test_verify import A_CARD, changed, download
from tests.rules.hands import CALL, FOLD
from tests.server import ROOT

HAND = download(scripted([100] * 3, FOLD, 100, CALL))
TEXT = json.dumps(HAND, indent=1)


@pytest.fixture
def verify(tmp_path, capsys):
    def run(content):
        file = tmp_path / "1.json"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        status = main(["verify", str(file)])
        return status, "".join(capsys.readouterr()).replace(str(file), "FILE")

    return run


@pytest.mark.parametrize(
    ("key", "value", "status", "words"),
    [
        ("seed", SEED, 0, "Verified: hand 1."),
        ("seed", "0" * 64, 1, "Wrong: hand 1 does not check out.\n- the seed's SHA-256 is 60e05b"),
        ("nonce", 1, 1, "Wrong: hand 1 does not check out.\n- card 1 of seat 1 is not the"),
        ("seed", None, 3, "Not yet revealed: hand 1"),
        ("client_seeds", None, 3, "Not revealed in this copy: hand 1"),
    ],
)
def test_words_and_status_tell_the_verdicts_apart(verify, key, value, status, words):
    got, printed = verify(json.dumps(changed(HAND, ("shuffle", key), value)))
    assert (got, printed[: len(words)]) == (status, words)
    assert not A_CARD.search(printed)


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n"),
        TEXT.replace(": 100,", ": 100.0,"),
        json.dumps(HAND, sort_keys=True),
    ],
    ids=["BOM", "UTF-16", "CRLF", "100.0", "sorted"],
)
def test_it_does_not_matter_how_the_file_was_saved(verify, saved):
    assert verify(saved)[0] == 0


UNREADABLE = {
    "it is not JSON": "<!doctype html>",
    "line 1 column 1": "",
    "not UTF-8": b'{"caf\xe9": 1}',
    "not a hand's download": "[]",
    "nested more than 32": "[" * 100_000,
    "the limit is 100 digits": "9" * 900_000,
    "rake must be a whole number": TEXT.replace('"rake": 6', '"rake": 1e' + "9" * 900_000),
    "too large": " " * 1_000_001,
    "number is missing": '{"format": 1}',
    "format is 5": '{"format": 5}',
    "void is missing": json.dumps({key: HAND[key] for key in HAND.keys() - {"void"}}),
    "shuffle.version is 3": TEXT.replace('"version": 1', '"version": 3'),
    "'rake' is given twice": TEXT.replace('"rake": 6', '"rake": 0, "rake": 6'),
    "pots[0].rake must be a whole number": TEXT.replace('"rake": 6', '"rake": NaN'),
    "'winner' is not a key": json.dumps(HAND | {"winner": 3}),
}


@pytest.mark.parametrize("cause", UNREADABLE)
def test_an_unreadable_file_is_named_with_the_cause(verify, cause):
    status, printed = verify(UNREADABLE[cause])
    assert status == 2
    assert printed.startswith("fairfelt verify: FILE: ")
    assert cause in printed


def test_a_folder_or_a_missing_file_is_unreadable(tmp_path):
    assert main(["verify", str(tmp_path)]) == main(["verify", str(tmp_path / "no.json")]) == 2


def test_the_manuals_example_is_what_we_write_and_it_verifies(verify):
    example = (ROOT / "docs" / "verify.md").read_text().split("```json")[1].split("```")[0]
    written = download(scripted([100, 100], 30, CALL, 20, FOLD, is_sealed=True))
    first, *others = written["shuffle"]["leaves"]
    cut_short = changed(written, ("shuffle", "leaves"), [first, f"and {len(others)} more"])
    assert json.loads(example) == cut_short
    assert verify(json.dumps(written))[0] == 0
