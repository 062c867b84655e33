"""`fairfelt user`"""

from pathlib import Path
from typing import Any

from sqlalchemy import Connection
from sqlalchemy.exc import DatabaseError

from poker.cli import control
from poker.live.site import Site
from poker.operations.staff import players
from poker.services.accounts import recovery
from poker.services.staff.roles import Role
from poker.services.staff.staff_log import COMMAND_LINE
from poker.store import schema
from poker.store.engine import open_engine
from poker.store.instance import Instance
from poker.text.refusal import Refusal
from poker.text.words import isolated

_IN_WORDS = {
    Role.PLAYER: "a player",
    Role.CASHIER: "a cashier",
    Role.DIRECTOR: "a tournament director",
    Role.MODERATOR: "a moderator",
    Role.STAFF: "staff",
    Role.OPERATOR: "an operator",
}


def run(action: str, instance: Path, **options: Any) -> int:
    site = Instance(instance)
    if not site.database.is_file():
        raise Refusal("no_site", folder=instance)
    engine = open_engine(site.database, writable=False)
    try:
        with engine.connect() as connection:
            if not schema.is_current(connection):
                raise Refusal("migrate_first", database=site.database)
            lines = _listing(recovery.everyone(connection)) if action == "list" else None
    except DatabaseError as error:
        raise Refusal(
            "cannot_use_database", database=site.database, error=str(error.orig)
        ) from None
    finally:
        engine.dispose()
    print(*lines or control.ask(site, "user", action=action, **options), sep="\n")
    return 0


def carry_out(
    site: Site,
    action: str,
    name: str,
    role: str | None = None,
    operator: bool = False,
    clear_totp: bool = False,
) -> list[str]:
    with site.database.read() as connection:
        user = _named(connection, name)
    if action == "reset":
        return _reset(site, user, clear_totp)
    if action == "revoke":
        return _set_role(site, user, Role.PLAYER)
    return _set_role(site, user, Role.OPERATOR if operator else Role(role or Role.STAFF))


def _named(connection: Connection, name: str) -> recovery.User:
    if (user := recovery.find(connection, name)) is None:
        raise Refusal("no_such_username", name=name)
    if user.closed_at:
        raise Refusal("user_is_closed", name=user.name)
    return user


def _listing(users: list[recovery.User]) -> list[str]:
    rows = [("NAME", "ROLE", "JOINED", "TOTP", "STATE")]
    for user in users:
        totp, state = (
            "on" if user.has_second_factor else "off",
            "closed" if user.closed_at else "open",
        )
        rows.append((isolated(user.name), user.role, f"{user.created_at:%Y-%m-%d}", totp, state))
    return ["{:<20}  {:<9}  {:<10}  {:<4}  {}".format(*row) for row in rows]


def _set_role(site: Site, user: recovery.User, role: Role) -> list[str]:
    has_changed = players.set_role(site, COMMAND_LINE, user.id, role)
    lines = [f"{user.name} is {'now' if has_changed else 'already'} {_IN_WORDS[role]}."]
    with site.database.read() as connection:
        has_operator = bool(recovery.operators(connection))
    if user.role == Role.OPERATOR and not has_operator:
        lines.append("The site has no operator. Its next start prints a link that creates one.")
    return lines


def _reset(site: Site, user: recovery.User, clear_totp: bool) -> list[str]:
    token = players.issue_reset_link(site, COMMAND_LINE, user.id)
    lines = [
        f"This link sets a new password for {user.name}, once, within 24 hours:",
        f"{site.address}/reset/{token}",
        "Once it is used, their earlier unshown cards are hidden for good.",
    ]
    if clear_totp and players.clear_second_factor(site, COMMAND_LINE, user.id):
        lines.append("Their two-step sign-in is now off.")
    elif user.has_second_factor:
        lines.append("It also asks for their two-step code. If that is lost, add --clear-totp.")
    return lines
