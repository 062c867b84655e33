"""What the operator has set for the whole site, from the console."""

import json
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, Literal

from sqlalchemy import Connection, exists, insert, select, update

from poker.rules.money import Cents
from poker.rules.units import DOLLARS, Unit
from poker.services import events
from poker.services.staff.roles import Role
from poker.store.models import CashRequestRow, SiteSettingRow, StaffLogRow, UserRow
from poker.store.models.tournaments import TournamentRow
from poker.store.prepared import Prepared
from poker.text.message import Message, Text
from poker.text.refusal import Refusal

_CURRENCY = Prepared(select(SiteSettingRow.value).filter_by(name="currency"))


@dataclass(frozen=True)
class SiteSettings:
    name: str = "Fairfelt"
    address: str = ""  # unless the server is given one
    checked_address: str = ""  # the last that the operator's browser got through
    purpose: Literal["club", "friends"] = "club"
    shows_checklist: bool = False  # of a new club's first steps
    currency: str = DOLLARS.symbol
    money: Literal["play", "real"] = "play"
    play_money_until: str = ""  # the ISO time at which it changed to real, if it did
    # Of play money. A refill brings whoever has less than one amount up to the other.
    starting_balance: Cents = 1000_00
    has_refills: bool = True
    refill_below: Cents = 100_00
    refill_to: Cents = 1000_00
    refill_hours: int = 0  # the least between two
    sign_up: Literal["open", "approval", "invitation", "closed"] = "open"
    staff_need_totp: bool = False
    announcement: str = ""
    is_dealing: bool = True  # if not, hands in play finish and no more are dealt
    is_open: bool = True  # if not, only staff get in
    hands_before: int = 0  # numbers up to this may have been dealt before a restore
    # None for the usual: on with play money, and off with real.
    home_games: bool | None = None
    guests: bool | None = None
    games_per_host: int = 3  # open at once
    allows_uploads: bool = True  # of pictures; if not, those already uploaded are not shown
    # Empty for the wording that comes with the software.
    terms: str = ""
    safer_play: str = ""
    cashier_instructions: str = ""
    # The club's own. Each is empty for none.
    logo: str = ""  # the digest of its images
    logo_shape: float = 1.0  # its width over its height
    accent: str = ""  # as #rrggbb
    welcome: str = ""  # Markdown
    links: list[list[str]] = field(default_factory=list)  # a label and an address each

    @cached_property
    def unit(self) -> Unit:
        return Unit(self.currency)

    @property
    def is_real_money(self) -> bool:
        return self.money == "real"

    @property
    def allows_home_games(self) -> bool:
        return not self.is_real_money if self.home_games is None else self.home_games

    @property
    def allows_guests(self) -> bool:
        return self.allows_home_games and self.guests is not False and not self.is_real_money

    @property
    def needs_no_invitation(self) -> bool:
        """To reach the sign-up form, whether it makes an account or an application."""
        return self.sign_up in ("open", "approval")

    @property
    def takes_anyone(self) -> bool:
        return self.is_open and self.needs_no_invitation

    @property
    def takes_new_players(self) -> bool:
        return self.is_open and self.sign_up != "closed"


def load(connection: Connection) -> SiteSettings:
    rows = connection.execute(select(SiteSettingRow.name, SiteSettingRow.value))
    return SiteSettings(**dict(rows.all()))


def money_counts_from(connection: Connection) -> datetime:
    """What was played before a change to real money counts toward no limit or total."""
    changed = connection.scalar(select(SiteSettingRow.value).filter_by(name="play_money_until"))
    return datetime.fromisoformat(changed) if changed else datetime.min.replace(tzinfo=UTC)


def currency(connection: Connection) -> Unit:
    """Of balances, and of whatever begins now."""
    stored = _CURRENCY.run(connection).fetchall()
    return Unit(json.loads(stored[0][0])) if stored else DOLLARS


def change(connection: Connection, **changes: Any) -> dict[str, tuple[Any, Any]]:
    """Returns what each setting that differs was, and is."""
    before = asdict(load(connection))
    changed = {name: (before[name], new) for name, new in changes.items() if before[name] != new}
    if "money" in changed and has_accounts(connection):  # `choosing_money` sees to their balances
        kind = Message(f"kind_of_money.{before['money']}")
        raise Refusal("money_has_accounts", money=kind)
    for name, (_, value) in changed.items():
        store(connection, name, value)
    return changed


def store(connection: Connection, name: str, value: object) -> None:
    replace = insert(SiteSettingRow).prefix_with("OR REPLACE")
    connection.execute(replace, {"name": name, "value": value})
    if name == "currency":
        _relabel_what_is_open(connection)
    events.add(connection, events.SettingsChanged())


def _relabel_what_is_open(connection: Connection) -> None:
    """What has ended keeps the symbol that it had, and a home game has its own."""
    for open_ones in (
        update(TournamentRow).filter_by(ended_at=None, game_id=None),
        update(CashRequestRow).filter_by(settled_at=None),
    ):
        connection.execute(open_ones.values(currency=currency(connection)))


def log_entry(name: str, old: object, new: object) -> tuple[Message, Text]:
    """The action and the detail that the staff log gives for a change."""
    if isinstance(new, bool):
        return Message(f"log_turned_on.{name}") if new else Message(f"log_turned_off.{name}"), ""
    return Message(f"log_setting.{name}"), Message("old_to_new", old=_shown(old), new=_shown(new))


def _shown(value: object) -> Text:
    match value:
        case None:
            return Message("the_usual")
        case bool():
            return Message("on") if value else Message("off")
        case str():
            return Message("quoted", text=value) if value else Message("nothing")
    return str(value)


def money_is_fixed(connection: Connection) -> bool:
    """Once the operator has chosen, or staff have begun to run the site as it is."""
    is_chosen = exists().where(SiteSettingRow.name == "money")
    is_in_use = exists().where(StaffLogRow.staff_id.is_not(None))
    return has_accounts(connection) and bool(connection.scalar(select(is_chosen | is_in_use)))


def has_accounts(connection: Connection) -> bool:
    return (
        connection.scalar(select(UserRow.id).where(UserRow.role != Role.TOKEN).limit(1)) is not None
    )
