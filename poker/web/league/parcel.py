"""The files that were read travel in the preview's form, so a preview stores nothing."""

from datetime import datetime

from flask import current_app
from itsdangerous import BadData, URLSafeSerializer

from poker.services.league.ledger_files.ledger_file import Unit
from poker.services.league.uploads import Line, Upload
from poker.text.refusal import Refusal

MOST_BYTES = 3_000_000  # several times that of the largest import


def pack(game_id: str, uploads: list[Upload]) -> str:
    plain = [(each.name, each.began_at.isoformat(), *each[2:]) for each in uploads]
    return _serializer(game_id).dumps(plain)


def unpack(game_id: str, parcel: str) -> list[Upload]:
    try:
        plain = _serializer(game_id).loads(parcel)
    except BadData:
        raise Refusal("import_preview_lost") from None
    return [
        Upload._make(
            (
                name,
                datetime.fromisoformat(at),
                unit and Unit(unit),
                *rest,
                [*map(Line._make, lines)],
            )
        )
        for name, at, unit, *rest, lines in plain
    ]


def _serializer(game_id: str) -> URLSafeSerializer:
    """Signed, since only the reader has checked that each night balances."""
    return URLSafeSerializer(current_app.config["SECRET_KEY"], salt=f"import:{game_id}")
