"""The real server, with brisk home games, and with decks sealed by secrets that a test knows.

Run as `python -m tests.browser.home_games.known_secrets --port P --instance DIR`.
"""

import sys
from functools import partial
from pathlib import Path
from types import SimpleNamespace

from poker.cli.serve import listen, serve
from poker.live.reach import Reach

SECRETS = [f"{number:064x}" for number in range(1, 60)]
PAUSES = {"after_deal": 0.1, "after_street": 0.1, "results_after_showdown": 1, "before_hand": 0.1}


def amend(app):
    from poker.home_game import tables  # in the worker, like the rest of the site
    from poker.services.tables import seeds

    unused = iter(SECRETS)
    seeds.secrets = SimpleNamespace(token_hex=lambda size: next(unused))
    tables.Timing = partial(tables.Timing, to_read_a_new_game=0.5, **PAUSES)


if __name__ == "__main__":
    _, _, port, _, instance = sys.argv
    sys.exit(serve([listen("127.0.0.1", int(port))], Path(instance), Reach(), amend=amend))
