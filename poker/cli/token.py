"""`fairfelt token`"""

from pathlib import Path
from typing import Any

from poker.cli import control
from poker.live.site import Site
from poker.operations import api
from poker.services.api import tokens
from poker.services.staff.roles import Scope
from poker.services.staff.staff_log import COMMAND_LINE
from poker.store.instance import Instance
from poker.text.refusal import Refusal


def run(action: str, instance: Path, **options: Any) -> int:
    site = Instance(instance)
    if action == "create":
        _scopes(options["scopes"])  # so that a mistake makes no site
    elif not site.database.is_file():
        raise Refusal("no_site", folder=instance)
    print(*control.ask(site, "token", action=action, **options), sep="\n")
    return 0


def carry_out(
    site: Site, action: str, name: str = "", scopes: list[str] | None = None
) -> list[str]:
    if action == "create":
        secret = tokens.fresh_secret()
        made = api.make_token(site, COMMAND_LINE, name, _scopes(scopes or []), secret)
        return [f"The token for {made.name} ({', '.join(made.scopes)}) is shown only now:", secret]
    with site.database.read() as connection:
        every, named = tokens.every(connection), tokens.named(connection, name)
    if action == "list":
        return _listing(every)
    if named is None:
        raise Refusal("no_such_token", name=name)
    api.revoke_token(site, COMMAND_LINE, named.id)
    return [f"The token for {named.name} is revoked."]


def _scopes(typed: list[str]) -> list[Scope]:
    named = ",".join(typed).replace(",", " ").split()
    if not named or not set(named) <= set(Scope):
        raise Refusal("scopes_option", scopes=tuple(map(str, Scope)))
    return list(map(Scope, named))


def _listing(every: list[tokens.Token]) -> list[str]:
    rows = [("NAME", "MADE", "USED", "SCOPES")]
    for each in every:
        used = f"{each.used_at:%Y-%m-%d}" if each.used_at else "never"
        rows.append((each.name, f"{each.created_at:%Y-%m-%d}", used, ",".join(each.scopes)))
    return ["{:<24}  {:<10}  {:<10}  {}".format(*row) for row in rows]
