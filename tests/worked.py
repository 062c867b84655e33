"""Worked results, and deals that are known beforehand."""

import json
from pathlib import Path

from poker.rules.shuffle import sha256

CASES = Path(__file__).parent / "cases"
# Heads-up with no client seeds, it deals seat 1 Qh 7s, seat 2 9d As, and a board of 2h 4d Kd 2d 4c.
SEAT_2_WINS = f"{23163:064x}"
# Three-handed, it deals 9h Js, 4h 3d and Ad 2d, and a board that begins 5s 8d Jh Jc.
SEAT_1_HAS_TRIPS = f"{12:064x}"
# Four-handed, it gives seat 1 the best hand and seat 2 the next, and seats 3 and 4 tie.
SEATS_RANK_IN_ORDER = f"{1:064x}"


def read_lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def fixed_seed(secret, serial=0):
    """SQL that makes this the 5¢/10¢ table's first seed, or a later one."""
    values = f"secret = '{secret}', hash = '{sha256(secret)}'"
    return f"UPDATE table_seeds SET {values} WHERE table_id = 'nl10' AND serial = {serial}"


def open_seed(table="nl10"):
    """SQL that sets a table to the open seed, from the site's next start."""
    extras = "json_set(extras, '$.open_seed', json('true'))"
    return f"UPDATE tables SET extras = {extras} WHERE id = '{table}'"
