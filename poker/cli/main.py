"""The command line.

Each command is imported only when it runs: `serve` must not load the site before gevent has
patched the standard library, and `replay` has no use for it.
"""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from poker.rules.games import GAMES, MOST_PLAYERS
from poker.store.sqlite_version import check_sqlite
from poker.text.refusal import Refusal
from poker.text.words import words

CANNOT_RUN = 2
LISTENING_AT = "listening_at"  # a file in the site's folder, for the links that `user` prints
SEAT_COUNTS = range(2, MOST_PLAYERS + 1)
GAME_WORDS = {game.word: code for code, game in GAMES.items()}


def main(argv: Sequence[str] | None = None) -> int:
    options = vars(_parser().parse_args(argv))
    command = options.pop("command")
    if isinstance(sys.stdout, io.TextIOWrapper):  # a locale may have only ASCII
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        if "instance" in options or command == "demo":
            check_sqlite()
        status: int = import_module(f"poker.cli.{command}").run(**options)
        sys.stdout.flush()
    except Refusal as refusal:
        print(f"fairfelt {command}: {words(refusal.message)}", file=sys.stderr)
        return CANNOT_RUN
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Spare it a second error at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return CANNOT_RUN
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="fairfelt", description="A poker site that you can host.")
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, purpose: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=purpose, description=purpose)

    serve = command("serve", "Run the site.")
    serve.add_argument("--host", help="address to listen on (127.0.0.1; with --share, 0.0.0.0)")
    online = serve.add_mutually_exclusive_group()
    online.add_argument(
        "--share", action="store_true", help="let friends in through a Cloudflare tunnel"
    )
    online.add_argument("--domain", metavar="NAME", help="serve HTTPS at this name, with Caddy")
    online.add_argument(
        "--behind-proxy", action="store_true", help="believe the proxy of a platform or container"
    )
    demo = command("demo", "Play both sides of a table, on a site that is then thrown away.")
    demo.add_argument("--seats", type=int, choices=SEAT_COUNTS, default=6, help="(%(default)s)")
    for server in (serve, demo):
        server.add_argument(
            "--port", type=_port, default=8000, help="0 takes a free one (%(default)s)"
        )

    table = command("table", "Add a house table. Safe beside a running site.")
    table.add_argument("action", choices=["add"])
    table.add_argument("table_id", metavar="ID", help="for its address, /tables/ID")
    table.add_argument("--name", required=True)
    table.add_argument("--seats", type=int, choices=SEAT_COUNTS, default=6, help="(%(default)s)")
    table.add_argument("--blinds", required=True, metavar="SMALL/BIG", help="such as 0.25/0.50")
    table.add_argument("--rake-cap", metavar="AMOUNT", help="(two big blinds)")
    game = table.add_mutually_exclusive_group()
    game.add_argument("--game", choices=GAME_WORDS, metavar="GAME", help="%(choices)s (no-limit)")
    game.add_argument(
        "--rotation", metavar="GAMES", help="games that take turns, such as no-limit,omaha; or all"
    )
    game.add_argument("--dealers-choice", metavar="GAMES", help="games to pick from; or all")
    table.add_argument("--hands-per-game", type=int, metavar="HANDS", help="(a round of the table)")
    table.add_argument("--ante", metavar="AMOUNT", help="(none)")
    table.add_argument(
        "--big-blind-ante",
        action="store_true",
        help="the big blind alone pays the ante (one big blind, without --ante)",
    )
    table.add_argument("--straddles", action="store_true", help="let players straddle")
    table.add_argument("--run-twice", action="store_true", help="let players run it twice")
    table.add_argument("--rabbit-hunt", action="store_true", help="let players hunt the rabbit")
    table.add_argument("--bomb-pots", metavar="ANTE/HANDS", help="such as 1/10: 1 every 10 hands")
    table.add_argument("--group", metavar="NAME", help="keep it for that group's members")
    table.add_argument("--two-boards", action="store_true", help="in bomb pots")
    table.add_argument("--bomb-game", choices=GAME_WORDS, metavar="GAME", help="(the table's)")
    table.add_argument(
        "--open-seed", action="store_true", help="deal so that folded cards can be worked out later"
    )

    audit = command("audit", "Check that the books balance. Safe beside a running site.")
    user = command(
        "user", "List users, grant staff or reset a password. Safe beside a running site."
    )
    token = command("token", "Make, list or revoke the API's tokens. Safe beside a running site.")
    backup = command("backup", "Copy the database. Safe beside a running site.")
    backup.add_argument("file", type=Path, metavar="FILE", help="where to write the copy")
    restore = command("restore", "Put a copy in the database's place, while the site is stopped.")
    restore.add_argument("file", type=Path, metavar="FILE", help="the copy")
    for site_command in (
        serve,
        audit,
        table,
        backup,
        restore,
        *_user_actions(user),
        *_token_actions(token),
    ):
        site_command.add_argument(
            "--instance",
            type=Path,
            default=Path("instance"),
            metavar="DIR",
            help="the site's folder (./%(default)s)",
        )

    replay = command("replay", "Play the hands of a PHH file through the rules engine.")
    replay.add_argument("file", type=Path, metavar="FILE", help="a .phh or .phhs file")
    replay.add_argument("--json", action="store_true", dest="as_json", help="one JSON line a hand")

    deck = command("deck", "Print the places that a seal deals, or the deck of an open seed.")
    deck.add_argument("--seal", metavar="HEX", help="the seal that was shown before the hand")
    deck.add_argument("--short-deck", action="store_true", help="for the 36 cards from six to ace")
    open_seed = deck.add_argument_group("for an open seed, in place of --seal")
    open_seed.add_argument("--table", metavar="ID", help="the table's id, such as nl10")
    open_seed.add_argument("--seed", metavar="HEX", help="the revealed table seed")
    open_seed.add_argument("--nonce", metavar="N", help="0 for a seed's first hand")
    deck.add_argument(
        "--client",
        required=True,
        action="extend",
        nargs="+",
        metavar="SEAT:TEXT",
        dest="clients",
        help="the client seed of each player who was dealt in",
    )

    verify = command("verify", "Check a downloaded hand against its seal or its revealed seed.")
    verify.add_argument("file", type=Path, metavar="FILE", help="a hand's .json download")
    return parser


def _user_actions(user: argparse.ArgumentParser) -> list[argparse.ArgumentParser]:
    actions = user.add_subparsers(dest="action", required=True)
    listing, grant, revoke, reset = (
        actions.add_parser(name, help=purpose, description=purpose)
        for name, purpose in (
            ("list", "Show every account, with its role."),
            ("grant", "Make a player staff, or give them another role."),
            ("revoke", "Make staff, or an operator, a player again."),
            ("reset", "Print a link that sets a new password."),
        )
    )
    for action in (grant, revoke, reset):
        action.add_argument("name", metavar="NAME", help="their username")
    which = grant.add_mutually_exclusive_group()
    which.add_argument(
        "--role",
        choices=("cashier", "director", "moderator", "staff", "operator"),
        help="the role to give (staff)",
    )
    which.add_argument("--operator", action="store_true", help="make them an operator")
    reset.add_argument("--clear-totp", action="store_true", help="turn two-step sign-in off too")
    return [listing, grant, revoke, reset]


def _token_actions(token: argparse.ArgumentParser) -> list[argparse.ArgumentParser]:
    actions = token.add_subparsers(dest="action", required=True)
    create, listing, revoke = (
        actions.add_parser(name, help=purpose, description=purpose)
        for name, purpose in (
            ("create", "Make a token. It is the last word printed, and is shown only once."),
            ("list", "Show the tokens that work."),
            ("revoke", "Stop a token for good."),
        )
    )
    for action in (create, revoke):
        action.add_argument("name", metavar="NAME", help="of the program that uses it")
    create.add_argument(
        "--scope",
        required=True,
        action="append",
        dest="scopes",
        metavar="SCOPE",
        help="read, players, money, tables, tournaments, webhooks or sign-in; commas join them",
    )
    return [create, listing, revoke]


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)
