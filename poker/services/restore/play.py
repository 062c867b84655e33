"""What was won and lost after a copy was taken. The hands are gone, but their sum is known."""

from collections import Counter
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, select

from poker.rules.money import Cents
from poker.services.hands import voids
from poker.services.money import ledger
from poker.services.money.ledger import Holder
from poker.services.play_money import restoring as seasons
from poker.services.restore import movements
from poker.services.restore.accounts import Ids
from poker.services.restore.movements import HOUSE_ID, Kind, Movement, State
from poker.store.models import AccountRow, HandRow, ResultRow, TransferRow, UserRow
from poker.store.models.restores import MovementRow
from poker.store.models.tournaments import EntryRow, TournamentRow

# These are listed one by one, or follow from those that are. Gifts of play money count as play.
_NOT_PLAY = (
    *(ledger.Kind.DEPOSIT, ledger.Kind.WITHDRAWAL, ledger.Kind.WITHDRAWAL_RETURNED),
    *(ledger.Kind.ADJUSTMENT, ledger.Kind.VOID, ledger.Kind.ADVANCE, ledger.Kind.DEBT_REPAID),
    ledger.Kind.VOID_REPAID,
)


class Play(NamedTuple):
    nets: Counter[int]  # over all time, by user id
    entries: set[str]  # the keys of those for tournaments that have yet to start
    ended_seasons: list[seasons.Ended]  # whose transfers are in the nets


def read(connection: Connection) -> Play:
    """Every seat must have been cashed out. What is waiting to be applied counts as applied."""
    nets: Counter[int] = Counter()
    holders = AccountRow.kind.in_((Holder.PLAYER, Holder.HOUSE))
    for side, sign in ((TransferRow.target_id, 1), (TransferRow.source_id, -1)):
        sums = select(AccountRow.owner, func.sum(TransferRow.amount)).join(
            TransferRow, AccountRow.id == side
        )
        sums = sums.where(holders, TransferRow.kind.not_in(_NOT_PLAY)).group_by(AccountRow.id)
        for owner, amount in connection.execute(sums):
            nets[int(owner or HOUSE_ID)] += sign * amount
    if strangers := nets.keys() - {HOUSE_ID, *connection.scalars(select(UserRow.id))}:
        raise ValueError(f"money is held for user {min(strangers)}, who is not there")

    waiting = movements.waiting(connection)
    void = {each.hand for each in waiting if each.hand}
    void |= set(connection.scalars(voids.that_moved_money()))
    for hand in void:
        nets.update(undoing(connection, hand))
    for each in waiting:
        if each.kind == Kind.PLAY:
            nets.update(each.changes)

    entries = select(
        EntryRow.key, EntryRow.user_id, EntryRow.cost, EntryRow.fee, TournamentRow.game_id
    )
    refundable = connection.execute(
        entries.join(TournamentRow).where(EntryRow.ended_at.is_(None))
    ).all()
    for entry in refundable:
        if entry.game_id is None:
            nets.update({entry.user_id: entry.cost, HOUSE_ID: -entry.fee})
    return Play(nets, {entry.key for entry in refundable}, seasons.read(connection))


def list_difference(
    connection: Connection, replaced: Play, ids: Ids, restore_id: int, at: datetime
) -> None:
    """List the voids first, or they would be counted in here too."""
    connection.execute(delete(MovementRow).filter_by(kind=Kind.PLAY, state=State.WAITING))
    since = Counter({ids.get(id, id): net for id, net in replaced.nets.items()})
    since.subtract(read(connection).nets)
    key = f"play:{restore_id}"
    if changes := {id: change for id, change in since.items() if change}:
        movement = Movement(key, Kind.PLAY, at, changes, State.WAITING, restore_id=restore_id)
        movements.store(connection, movement)
    seasons.carry(connection, replaced.ended_seasons, ids, key if changes else None)


def undoing(connection: Connection, hand: int) -> dict[int, Cents]:
    """What voiding it is due to move. Empty unless it was played out in this database."""
    row = connection.execute(select(HandRow.rake, HandRow.record).filter_by(number=hand)).first()
    if row is None or row.rake is None:
        return {}
    ids = [player["id"] for player in row.record["players"]]
    results = select(ResultRow.user_id, -ResultRow.change).filter_by(hand_number=hand)
    dues = connection.execute(results.where(ResultRow.user_id.in_(ids)))
    return {**dict(dues.all()), HOUSE_ID: -row.rake}
