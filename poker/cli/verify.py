"""`fairfelt verify`"""

from pathlib import Path

from poker.cli.files import printable, read_at_most
from poker.history.betting_report import betting_report
from poker.history.formats.read_download import Download, read_download
from poker.history.verification.verify import Verdict, verify
from poker.rules.sealed_deck import Seal
from poker.text.refusal import Refusal
from poker.text.words import words

MOST_MEGABYTES = 1
_ADDS_UP = "The betting and the payouts follow the rules, for the cards in the file."
_VOID = "The file says that staff voided this hand afterwards, so its payouts did not stand."
_SEALED = "The leaves match the seal, each card is the one sealed at the place that the seeds deal"
_OPEN = "The seed matches its hash, the cards are those that the seeds deal"
_REPORTS = {
    Verdict.VERIFIED: (
        0,
        "Verified: hand {number}.\n"
        "{cards_are_right}, and the betting and the payouts follow the rules.\n"
        "{betting}"
        "The file is not signed, so compare that betting with what you saw, "
        "and this with the hash that the table showed before the deal:\n{shown}",
    ),
    Verdict.WRONG: (1, "Wrong: hand {number} does not check out."),
    Verdict.NOT_YET_REVEALED: (
        3,
        "Not yet revealed: hand {number} has no seed, so its deck cannot be checked.\n"
        f"{_ADDS_UP}\n{{betting}}Download the hand again once the table has revealed its seed.",
    ),
    Verdict.NO_CLIENT_SEEDS: (
        3,
        "Not revealed in this copy: hand {number} has no client seeds, "
        "so its deck cannot be checked.\n"
        f"{_ADDS_UP}\n{{betting}}Only a player of the hand can download it with them.",
    ),
}


def run(file: Path) -> int:
    hand, proof, pots = _read(file)
    verdict, faults = verify(hand, proof, pots)
    status, report = _REPORTS[verdict]
    commitment = hand.shuffle.commitment
    if isinstance(commitment, Seal):
        checked, shown = _SEALED, commitment.hash
    else:
        checked, shown = _OPEN, commitment.seed_hash
    # What does not add up cannot be told as a hand.
    lines = () if verdict is Verdict.WRONG else map(printable, betting_report(hand))
    betting = "\n".join(("", *lines, "\n"))
    print(report.format(number=hand.number, cards_are_right=checked, shown=shown, betting=betting))
    for fault in faults:
        print(f"- {words(fault)}")
    if hand.is_void:
        print(_VOID)
    return status


def _read(file: Path) -> Download:
    try:
        return read_download(read_at_most(file, MOST_MEGABYTES))
    except Refusal as refusal:
        raise Refusal("file_refused", file=file, why=refusal.message) from None
