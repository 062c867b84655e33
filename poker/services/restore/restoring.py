"""Making an old copy of the database safe to run."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection

from poker.services import choosing_money, site_settings, staff_log
from poker.services.clock import Instant
from poker.services.restore import (
    accounts,
    cashier_work,
    doors,
    log,
    movements,
    numbers,
    play,
    restores,
    winding_up,
)
from poker.services.restore.numbers import Numbers
from poker.services.restore.replaced import Replaced
from poker.services.restore.restores import Restore


class Outcome(NamedTuple):
    copied_at: datetime
    gaps: list[Restore]  # this restore, and any since the copy, that could not find everything out
    ended: winding_up.Ended
    lost_hands: range  # at most these, if there are gaps
    waiting: int  # movements of money


def make_safe(connection: Connection, replaced: Replaced | None, now: datetime) -> Outcome:
    copy, own = numbers.numbers_in(connection), restores.every(connection).values()
    since = [each for each in replaced.restores if each not in own] if replaced else []
    if replaced and not _has_seen_all_of(connection, copy, replaced, since):
        replaced = replaced._replace(play=None)

    restore = _describe(copy, replaced, now)
    used = replaced.numbers if replaced else copy
    last_hand = numbers.skip(connection, used if restore.knows_accounts else used.beyond(now))
    for earlier in since:
        restores.add(connection, earlier)
    restore_id = restores.add(connection, restore)

    ended = winding_up.end_play(connection, now)
    if replaced:
        _carry(connection, replaced, restore_id, now)
    gaps = [each for each in (*since, restore) if not each.knows_all]
    if not all(each.knows_cashier for each in gaps):
        cashier_work.lock_withdrawals(connection)
    winding_up.sign_everyone_out(connection)
    site_settings.change(connection, is_open=False)
    staff_log.record(connection, staff_log.COMMAND_LINE, log.RESTORED, now)
    lost = range(copy.last_hand + 1, last_hand + 1)
    return Outcome(copy.last_entry_at, gaps, ended, lost, movements.count_waiting(connection))


def _has_seen_all_of(
    connection: Connection, copy: Numbers, replaced: Replaced, since: list[Restore]
) -> bool:
    """If not, the difference between their balances would undo play that is in the copy."""
    if site_settings.load(connection).is_real_money and not replaced.settings.is_real_money:
        return False
    return copy.last_hand <= replaced.numbers.last_hand and all(
        copy.last_entry_at <= each.known_until and copy.last_hand <= each.known_hand
        for each in since
        if not each.knows_play
    )


def _describe(copy: Numbers, replaced: Replaced | None, now: datetime) -> Restore:
    if replaced is None:
        return Restore(now, copy.last_entry_at, copy.last_entry_at, copy.last_hand, *[False] * 3)
    knows_cashier, is_last_word = replaced.cashier_work is not None, not replaced.is_a_backup
    knows_play = knows_cashier and replaced.play is not None
    known = replaced.numbers if knows_play else copy
    knows = (is_last_word and each for each in (True, knows_cashier, knows_play))
    return Restore(now, copy.last_entry_at, known.last_entry_at, known.last_hand, *knows)


def _carry(connection: Connection, replaced: Replaced, restore_id: int, now: datetime) -> None:
    if replaced.settings.is_real_money:  # the copy may be from before the operator chose
        choosing_money.choose(connection, "real", Instant(now, 0))
    if replaced.play:
        winding_up.refund_entries(connection, replaced.play.entries, now)
    if replaced.settings.staff_need_totp:
        site_settings.change(connection, staff_need_totp=True)
    ids = accounts.carry(connection, replaced.accounts, now)
    doors.carry(connection, replaced.doors, ids)
    log.carry(connection, replaced.log or [], ids)
    if replaced.cashier_work is not None:
        cashier_work.list_missing(connection, replaced.cashier_work, ids, restore_id, now)
        if replaced.play:
            at = replaced.numbers.last_entry_at
            play.list_difference(connection, replaced.play, ids, restore_id, at)
