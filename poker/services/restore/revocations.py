"""Across a restore, every way in that has been shut since the copy stays shut."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, select, update

from poker.services.applications import queue
from poker.services.groups import restoring as groups
from poker.services.leaderboards import opt_outs
from poker.services.reminders import restoring as reminders
from poker.services.restore.accounts import Ids
from poker.services.series import restoring as series
from poker.store.models import ShareRow, UserRow
from poker.store.models.accounts import InvitationRow
from poker.store.models.games import GameRow, MemberRow
from poker.store.models.people import PictureRow


class Doors(NamedTuple):
    invites: dict[str, str]  # by game
    removals: list[tuple[str, int, datetime | None, bool]]  # game, user, when, and if unconfirmed
    invitations: list[tuple[str, int, datetime | None]]  # the token, its uses, and when revoked
    shares: set[str]  # tokens
    pictures: dict[int, str | None]  # by user, the key of the upload that they have
    no_co_hosts: list[tuple[str, int]]  # game and user
    opt_outs: dict[int, datetime]
    reminders: reminders.Rows | None
    called_off: series.CalledOff
    applications: dict[str, str]
    groups: groups.Shut


# It ends every share link, since any may have been ended.
UNKNOWN = Doors({}, [], [], set(), {}, [], {}, None, series.NOTHING, {}, groups.NOTHING)


def read(connection: Connection) -> Doors:
    row = MemberRow
    removed = select(row.game_id, row.user_id, row.removed_at, row.is_unconfirmed)
    invitations = select(InvitationRow.token, InvitationRow.used, InvitationRow.revoked_at)
    return Doors(
        dict(connection.execute(select(GameRow.id, GameRow.invite)).all()),
        list(connection.execute(removed.where(MemberRow.removed_at.is_not(None)))),
        list(connection.execute(invitations)),
        set(connection.scalars(select(ShareRow.token))),
        dict(connection.execute(select(UserRow.id, PictureRow.key).outerjoin(PictureRow)).all()),
        list(connection.execute(select(row.game_id, row.user_id).where(~row.is_co_host))),
        opt_outs.everyone(connection),
        reminders.read(connection),
        series.read(connection),
        queue.states(connection),
        groups.read(connection),
    )


def carry(connection: Connection, doors: Doors, ids: Ids, now: datetime) -> None:
    queue.carry(connection, doors.applications, now)
    groups.carry(connection, doors.groups, ids)
    opt_outs.carry(connection, doors.opt_outs, ids)
    series.carry(connection, doors.called_off)
    reminders.carry(connection, doors.reminders, ids)
    for game_id, invite in doors.invites.items():
        connection.execute(update(GameRow).filter_by(id=game_id).values(invite=invite))
    for game_id, user_id, at, is_unconfirmed in doors.removals:
        # The copy's host stays, or the game would have none.
        hosted = select(GameRow.id).filter_by(host_id=ids.get(user_id))
        member = update(MemberRow).filter_by(game_id=game_id, user_id=ids.get(user_id))
        member = member.where(MemberRow.game_id.not_in(hosted))
        connection.execute(member.values(removed_at=at, is_unconfirmed=is_unconfirmed))
    gone = {(game_id, ids.get(user_id)) for game_id, user_id in doors.no_co_hosts}
    co_hosts = select(MemberRow.game_id, MemberRow.user_id).where(MemberRow.is_co_host)
    for game_id, user_id in connection.execute(co_hosts).all():
        if (game_id, user_id) in gone:
            member = update(MemberRow).filter_by(game_id=game_id, user_id=user_id)
            connection.execute(member.values(is_co_host=False))
    for token, used, revoked_at in doors.invitations:
        invitation = update(InvitationRow).filter_by(token=token)
        connection.execute(invitation.values(used=func.max(InvitationRow.used, used)))
        connection.execute(invitation.filter_by(revoked_at=None).values(revoked_at=revoked_at))
    for token in set(connection.scalars(select(ShareRow.token))) - doors.shares:
        connection.execute(delete(ShareRow).filter_by(token=token))
    keys = {ids.get(user_id): key for user_id, key in doors.pictures.items()}
    for user_id, key in connection.execute(select(PictureRow.user_id, PictureRow.key)).all():
        if keys.get(user_id, key) != key:  # staff may have removed it
            connection.execute(delete(PictureRow).filter_by(user_id=user_id))
