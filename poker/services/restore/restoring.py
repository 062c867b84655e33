"""Making an old copy of the database safe to run."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection

from poker.services import events
from poker.services.api import answers, tokens
from poker.services.clock import Instant
from poker.services.members import importing, waiting
from poker.services.money import choosing_money
from poker.services.restore import (
    accounts,
    cashier_work,
    home_games,
    log,
    movements,
    numbers,
    play,
    restores,
    revocations,
    winding_up,
)
from poker.services.restore.movements import Movement
from poker.services.restore.numbers import Numbers
from poker.services.restore.replaced import Replaced
from poker.services.restore.restores import Restore
from poker.services.staff import site_settings, staff_log
from poker.services.webhooks import hooks


class Outcome(NamedTuple):
    copied_at: datetime
    gaps: list[Restore]  # this restore, and any since the copy, that could not find everything out
    ended: winding_up.Ended
    lost_hands: range  # at most these, if there are gaps
    waiting: int  # movements of money
    games_set_back: int


def make_safe(connection: Connection, replaced: Replaced | None, now: datetime) -> Outcome:
    copy, own = numbers.numbers_in(connection), restores.every(connection).values()
    in_the_copy = {each.restored_at for each in own}
    since = [
        each
        for each in (replaced.restores if replaced else ())
        if each.restored_at not in in_the_copy
    ]
    is_later = replaced is not None and _has_seen_all_of(connection, copy, replaced, since)
    if replaced and not is_later:
        replaced = replaced._replace(play=None)  # or it would undo play that is in the copy

    restore = _describe(copy, replaced, now)
    used = replaced.numbers if replaced else copy
    last_hand = numbers.skip(connection, used if restore.knows_accounts else used.beyond(now))
    if site_settings.load(connection).is_open:
        restores.finish_all(connection)
    for earlier in since:
        restores.add(connection, earlier)
    restore_id = restores.add(connection, restore)

    ended = winding_up.end_play(connection, now)
    games = 0
    if replaced:
        ids = _carry(connection, replaced, is_later, restore_id, now)
        if is_later and replaced.nights:
            games = home_games.tell_hosts(connection, replaced.nights, ids, now)
    gaps = [each for each in (*since, restore) if not each.knows_all]
    if not all(each.knows_cashier for each in gaps):
        cashier_work.lock_withdrawals(connection)
    winding_up.sign_everyone_out(connection)
    if not all(each.knows_accounts for each in gaps):  # any may have been revoked since
        tokens.revoke_all(connection, now)
    answers.forget_all(connection)  # since entries and the like have been undone
    hooks.turn_all_off(connection)
    importing.forget_all(connection)
    site_settings.change(connection, is_open=False)
    staff_log.record(connection, staff_log.COMMAND_LINE, log.RESTORED, now)
    events.forget_all(connection)  # the site starts afresh, and a copy's mail has gone out already
    waiting.stop_mail(connection)
    lost = range(copy.last_hand + 1, last_hand + 1)
    return Outcome(
        copy.last_entry_at, gaps, ended, lost, movements.count_waiting(connection), games
    )


def _has_seen_all_of(
    connection: Connection, copy: Numbers, replaced: Replaced, since: list[Restore]
) -> bool:
    """Not so if an older copy was restored first, without all that came after it."""
    if site_settings.load(connection).is_real_money and not replaced.settings.is_real_money:
        return False
    return copy.last_hand <= replaced.numbers.last_hand and all(
        copy.last_entry_at <= each.known_until and copy.last_hand <= each.known_hand
        for each in since
        if not each.knows_play
    )


def _describe(copy: Numbers, replaced: Replaced | None, now: datetime) -> Restore:
    known = replaced.numbers if replaced and replaced.play else copy
    last_word = replaced if replaced and replaced.is_last_word else None
    return Restore(
        now,
        copy.last_entry_at,
        known.last_entry_at,
        known.last_hand,
        knows_accounts=last_word is not None,
        knows_cashier=last_word is not None and last_word.has_all_cashier_work,
        knows_play=last_word is not None and last_word.play is not None,
    )


def _carry(
    connection: Connection, replaced: Replaced, is_later: bool, restore_id: int, now: datetime
) -> accounts.Ids:
    if replaced.settings.is_real_money:  # the copy may be from before the operator chose
        choosing_money.choose(connection, "real", Instant(now, 0))
    if replaced.settings.staff_need_totp:
        site_settings.change(connection, staff_need_totp=True)
    if replaced.play:
        winding_up.refund_entries(connection, replaced.play.entries, now)
    ids = accounts.carry(connection, replaced.accounts, is_later, now)
    revocations.carry(connection, replaced.doors or revocations.UNKNOWN, ids, now)
    log.carry(connection, replaced.log or [], ids)

    work: Iterable[Movement] = replaced.cashier_work.values()
    if not replaced.is_last_word:
        work = map(cashier_work.as_perhaps_paid, work)
    if not is_later:
        work = map(cashier_work.as_perhaps_in_the_copy, work)
    cashier_work.list_missing(connection, work, ids, restore_id, now)
    if replaced.play:
        at = replaced.numbers.last_entry_at
        play.list_difference(connection, replaced.play, ids, restore_id, at)
    return ids
