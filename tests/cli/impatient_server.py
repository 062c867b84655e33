"""The real server, with short waits and low limits. It takes `--port P --instance DIR`."""

import sys
from pathlib import Path

from poker.cli.serve import listen, serve


def hurry(app):
    # In the worker, like the rest of the site.
    from poker.cli import connections
    from poker.web import sockets

    sockets.PING_AFTER = 3
    connections.BODY_PATIENCE = connections.SEND_PATIENCE = 1
    connections.MOST_FROM_AN_ADDRESS = 8


if __name__ == "__main__":
    _, _, port, _, instance = sys.argv
    sys.exit(serve([listen("127.0.0.1", int(port))], Path(instance), hurry))
