"""What importing a file would do on this site."""

from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, select

from poker.rules.money import Cents
from poker.services.accounts import emails
from poker.services.members.member_file import Fault, Member, MemberFile
from poker.services.members.slices import in_slices
from poker.store.database import Database
from poker.store.models import UserRow
from poker.store.models.club.members import ImportedMemberRow
from poker.text.message import Message

_ACCOUNTS = select(
    *(UserRow.name, UserRow.folded_name, UserRow.skeleton),
    *(ImportedMemberRow.user_id, ImportedMemberRow.digest, ImportedMemberRow.opening_balance),
).outerjoin(ImportedMemberRow, ImportedMemberRow.user_id == UserRow.id)


class Preview(NamedTuple):
    new: list[Member]
    earlier: list[Member]  # imported before, and left as they are
    changed: list[Member]  # those of them whose row now has another balance
    faults: list[Fault]  # with any, nobody is imported

    @property
    def total(self) -> Cents:
        return sum(each.opening_balance or 0 for each in self.new)

    @property
    def without_balance(self) -> int:
        return sum(each.opening_balance is None for each in self.new)

    @property
    def with_address(self) -> int:
        return sum(each.address is not None for each in self.new)


def make(database: Database, file: MemberFile, now: datetime) -> Preview:
    preview = Preview([], [], [], list(file.faults))
    for members in in_slices(file.members):
        with database.read() as connection:
            _sort(connection, members, preview, now)
    preview.faults.sort(key=lambda each: each.row)
    return preview


def _sort(connection: Connection, members: list[Member], into: Preview, now: datetime) -> None:
    has_name = UserRow.folded_name.in_([each.folded_name for each in members])
    has_look = UserRow.skeleton.in_([each.skeleton for each in members])
    accounts = connection.execute(_ACCOUNTS.where(has_name | has_look)).all()
    by_name = {each.folded_name: each for each in accounts}
    by_look = {each.skeleton: each for each in accounts}
    barred = set(connection.scalars(emails.barred_digests(now)))
    for member in members:
        row, name, account = member.row, member.name, by_name.get(member.folded_name)
        if account and _came_from(account, member):
            into.earlier.append(member)
            if account.opening_balance != member.opening_balance:
                into.changed.append(member)
        elif account:
            into.faults.append(Fault(row, Message("member_name_taken", row=row, name=name)))
        elif other := by_look.get(member.skeleton):
            text = Message("member_like_a_player", row=row, name=name, other=other.name)
            into.faults.append(Fault(row, text))
        elif member.digest in barred:
            why = Message("address_barred")
            text = Message("member_bad_cell", row=row, value=member.address, why=why)
            into.faults.append(Fault(row, text))
        else:
            into.new.append(member)


def _came_from(account: Any, member: Member) -> bool:
    """By the address that it was imported with, whatever its owner has made of that since."""
    return account.user_id is not None and account.digest == member.digest
