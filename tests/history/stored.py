"""Any number of simulated hands, put straight into a site's database."""

import json
import sqlite3
from contextlib import closing
from copy import deepcopy
from datetime import timedelta
from itertools import cycle, islice

from poker.history.seen import seat_of, seen_by_public
from poker.history.statistics import facts_by_seat
from poker.rules.pots import split
from poker.rules.shuffle import sha256
from tests.history.records import DEALT_AT, SEED, viewer_of

TABLES = {10: ("nl10", "Violet"), 50: ("nl50", "Amethyst"), 200: ("nl200", "Royal")}
# After results are changed by hand, so that the triggers add them up again.
RECOUNT = (
    "CREATE TEMP TABLE kept AS SELECT * FROM results",
    *(f"DELETE FROM {table}" for table in ("results", "totals", "days", "player_days")),
    "INSERT INTO results SELECT * FROM kept",
)


def store_hands(path, user_id, records, count=None, start=DEALT_AT, apart=timedelta(minutes=1)):
    """The records over and over, numbered from 1, with the user in the place of `viewer_of`.

    Only that user gets results and no money moves, so the site will not pass an audit.
    """
    models = [_model(record, user_id) for record in records]
    with closing(sqlite3.connect(path)) as db, db:
        seed = sha256(SEED), SEED, _stored(start)
        db.execute(
            "INSERT INTO table_seeds (hash, table_id, serial, secret, created_at, revealed_at)"
            " VALUES (?1, 'nl10', -1, ?2, ?3, ?3)",
            seed,
        )
        for number, (record, result) in enumerate(islice(cycle(models), count or len(models)), 1):
            at = _stored(start + (number - 1) * apart)
            both = {"table_id": record["table"]["id"], "dealt_at": at, "pot": result["pot"]}
            text = json.dumps(record | {"number": number}, separators=(",", ":"))
            hand = {"number": number, "seed_hash": seed[0], "nonce": number, "record": text}
            lobby = {"players": len(record["players"]), "saw_flop": 0, "seconds": 60}
            _insert(db, "hands", both | hand | lobby | {"ended_at": at, "rake": 0})
            _insert(db, "results", both | result | {"hand_number": number})


def _model(original, user_id):
    record = deepcopy(original)
    (own,) = (each for each in record["players"] if each["id"] == viewer_of(record))
    own["id"], big_blind = user_id, record["stakes"]["big_blind"]
    record["table"]["id"], record["table"]["name"] = TABLES[big_blind]
    rakes = (split(pot["rake"], [seat for seat, _ in pot["paid"]]) for pot in record["pots"])
    return record, {
        "user_id": user_id,
        "seat": own["seat"],
        "change": seen_by_public(record).change_of(own["seat"]),
        "rake": sum(dict(shares).get(own["seat"], 0) for shares in rakes),
        "big_blind": big_blind,
        "pot": sum(pot["amount"] for pot in record["pots"]),
        "currency": record.get("currency", "$"),
        **player_facts(record, user_id)._asdict(),
    }


def _stored(moment):
    return moment.strftime("%Y-%m-%d %H:%M:%S.%f")


def _insert(db, table, row):
    marks = ", ".join("?" * len(row))
    db.execute(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({marks})", list(row.values()))


def player_facts(record, user_id):
    return facts_by_seat(record)[seat_of(record, user_id)]
