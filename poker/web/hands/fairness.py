"""How the shuffle can be checked, and what a browser asks for to check it."""

import re
from datetime import datetime, timedelta
from functools import cache
from string import Formatter

from flask import abort, render_template, request
from flask.typing import ResponseReturnValue
from flask_login import current_user

from poker.history.formats.download import hand_download, shuffle_json
from poker.history.masking import without_a_blind_viewer
from poker.history.verification.proof import SeedProof, packed
from poker.rules.cards import DECK
from poker.rules.games import GAMES
from poker.services.hands import history, proof, revealed_seeds, shares
from poker.table.settings import Timing
from poker.text.language import Language
from poker.text.words import written
from poker.web.core.access import Area, Who, open_to
from poker.web.core.current import signed_in, site
from poker.web.core.language import _

blueprint = Area("fairness", Who.ANYONE, "/fairness")

# What the calculator must know of the game that a file names.
_GAMES = {
    code: {"deck": len(game.deck), "holeCards": game.hole_cards} for code, game in GAMES.items()
}


@blueprint.app_template_global()
def notebook_name() -> str:
    with site().database.read() as connection:
        return proof.notebook_name(connection, signed_in().person.id)


@blueprint.app_template_global()
@cache
def card_wording(language: Language) -> dict[str, object]:
    """For static/js/fairness/cards.js. In parts, so that a page names no card that is unseen."""
    wording: dict[str, object] = {}
    pattern = ""
    for literal, part, style, _conversion in Formatter().parse(language.template("card")):
        pattern += literal
        if part:
            pattern += f"{{{part}}}"
            each = (written(card.name.values[part], style or "", language) for card in DECK)
            wording[part] = list(dict.fromkeys(each))
    return wording | {"card": pattern}


@blueprint.app_template_global()
@cache
def plural_samples(language: Language) -> dict[str, int]:
    """A count of each plural category, to word a sentence whose count only the browser knows."""
    samples = {language.locale.plural_form(count): count for count in range(100, 0, -1)}
    return samples | {"nought": 0}  # on which a catalogue and the browser can differ


@blueprint.get("")
def page() -> ResponseReturnValue:
    number, token = _count("hand"), request.args.get("shared")
    user_id = signed_in().person.id if current_user.is_authenticated else None
    past = download = None
    with site().database.read() as connection:
        revealed = revealed_seeds.page(connection, user_id, request.args.get("before"))
        if token is not None:
            past = shares.open_link(connection, token)
        elif number is not None and user_id:
            past = history.open_hand(connection, number, user_id)
    if past:
        download = hand_download(without_a_blind_viewer(past.seen), past.dealt_at, past.proof)
    html = render_template(
        "fairness/page.html",
        revealed=revealed,
        past=past,
        download=download,
        token=token,
        due_at=_due_at(past.seen.table.id) if past and past.proof == SeedProof(None) else None,
        timing=Timing(),
        games=_GAMES,
    )
    if token is None:
        return html
    return html, 200 if past else 404, {"X-Robots-Tag": "noindex"}


@blueprint.get("/seals/<seal>")
@open_to(Who.GUESTS)
def sealed_hand(seal: str) -> ResponseReturnValue:
    """For a browser that has notes of a sealed hand, and missed the proof at its end."""
    with site().database.read() as connection:
        found = proof.sealed_hand(connection, signed_in().person.id, seal)
    if isinstance(found, proof.Unproved):
        return {"notebook": notebook_name(), "why_not": found}
    whole = shuffle_json(found.seen.shuffle, found.proof)
    whole["leaves"] = packed(bytes.fromhex("".join(whole["leaves"])))
    return {"notebook": notebook_name(), "proof": whole}


@blueprint.get("/deals")
@open_to(Who.GUESTS)
def deals() -> ResponseReturnValue:
    """What a browser needs to check its notes of one open seed's hands."""
    seed_hash, first_nonce = request.args.get("hash", ""), _count("from")
    if not re.fullmatch(r"[0-9a-f]{64}", seed_hash) or first_nonce is None:
        abort(400, _("This needs a seed’s hash as “hash”, and the first nonce as “from”."))
    with site().database.read() as connection:
        batch = proof.batch(connection, signed_in().person.id, seed_hash, first_nonce)
    given, own_deals = batch or (SeedProof(None), [])
    return {
        "notebook": notebook_name(),
        "known": batch is not None,
        "seed": given.seed,
        "withheld": given.is_withheld,
        "deals": [deal._asdict() for deal in own_deals],
    }


def _count(argument: str) -> int | None:
    text = request.args.get(argument, "")
    return int(text) if re.fullmatch(r"[0-9]{1,18}", text) else None


def _due_at(table_id: str) -> datetime | None:
    """The latest that its open seed is revealed, unless a hand is in play just then."""
    runner, clock = site().tables.get(table_id), site().clock
    if runner is None or (seeds := runner.table.seeds) is None or seeds.first_dealt_at is None:
        return None
    settings = runner.table.settings
    due = seeds.first_dealt_at + settings.timing.seed_after_first_hand
    if len(runner.table.ready) < 2 or not settings.extras.open_seed:
        due = seeds.retires_at(settings) or due
    return clock.now() + timedelta(seconds=due - clock.seconds())
