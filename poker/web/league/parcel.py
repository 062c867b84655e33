"""The files that were read travel in the preview's form, so a preview stores nothing."""

from datetime import datetime

from flask import current_app
from itsdangerous import BadData, URLSafeSerializer

from poker.rules.units import Unit
from poker.services.league.ledger_files.ledger_file import FileUnit
from poker.services.league.uploads import Line, Upload
from poker.text.refusal import Refusal

MOST_BYTES = 3_000_000  # several times that of the largest import


def pack(game_id: str, uploads: list[Upload]) -> str:
    plain = [each._asdict() | {"began_at": each.began_at.isoformat()} for each in uploads]
    return _serializer(game_id).dumps(plain)


def unpack(game_id: str, parcel: str) -> list[Upload]:
    try:
        return [_typed(Upload(**each)) for each in _serializer(game_id).loads(parcel)]
    except BadData:
        raise Refusal("import_preview_lost") from None


def _typed(plain: Upload) -> Upload:
    """JSON gives back only text and lists."""
    return plain._replace(
        began_at=datetime.fromisoformat(str(plain.began_at)),
        shown_unit=plain.shown_unit and FileUnit(plain.shown_unit),
        shown_currency=plain.shown_currency and Unit._make(plain.shown_currency),
        lines=list(map(Line._make, plain.lines)),
    )


def _serializer(game_id: str) -> URLSafeSerializer:
    """Signed, since only the reader has checked that each night balances."""
    return URLSafeSerializer(current_app.config["SECRET_KEY"], salt=f"import:{game_id}")
