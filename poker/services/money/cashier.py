"""What a player may ask of the cashier. Each function is one job for `Database.write`."""

import secrets
from datetime import datetime, timedelta

from sqlalchemy import Connection, func, insert, select, update

from poker.rules.money import Cents
from poker.services import notes
from poker.services.messages import inbox
from poker.services.money import cash_requests, debts, ledger, statement
from poker.services.money.cash_requests import OPEN, CashRequest, Kind, State
from poker.services.play_money import seasons
from poker.services.protection import admission
from poker.services.staff import site_settings
from poker.services.webhooks import news
from poker.store.models import CashRequestRow, SeatRow, TableRow, UserRow
from poker.store.models.tournaments import EntryRow, TournamentRow
from poker.text.message import Message, sentences
from poker.text.refusal import Refusal

# Any withdrawal will do, so that a balance can be emptied.
SMALLEST = {Kind.DEPOSIT: 1_00, Kind.WITHDRAWAL: 1}
LARGEST = 100_000_00
# Both are of each kind, so that deposits never stand in the way of a withdrawal.
MOST_PENDING, MOST_A_DAY = 3, 20


class NoSuchRequest(LookupError):
    pass


class RefillWithheld(Refusal):
    """By the site's terms, however little they have."""


class AlreadySettled(Refusal):
    def __init__(self, request: CashRequest) -> None:
        if request.state == State.PAYING:
            super().__init__(Message("request_being_paid", request=request.text))
        else:
            state = Message(f"request_state.{request.state}")
            super().__init__(Message("request_settled", request=request.text, state=state))


def check_may_ask(connection: Connection, user_id: int, kind: Kind, now: datetime) -> None:
    """Whether any amount at all could be asked for."""
    is_real = site_settings.load(connection).is_real_money
    if is_real and kind is Kind.REFILL:
        raise Refusal("no_refills")
    if not is_real and kind is not Kind.REFILL:
        raise Refusal("only_play_money")
    if connection.scalar(select(UserRow.closed_at).filter_by(id=user_id)):
        raise Refusal("account_closed")
    if kind is not Kind.WITHDRAWAL:
        admission.check_deposit(connection, user_id, SMALLEST.get(kind, 1), now)
    own = select(func.count()).select_from(CashRequestRow).filter_by(user_id=user_id, kind=kind)
    if connection.execute(own.where(CashRequestRow.state.in_(OPEN))).scalar_one() >= MOST_PENDING:
        raise Refusal(f"too_many_waiting.{kind}", most=MOST_PENDING)
    today = own.where(CashRequestRow.asked_at > now - timedelta(hours=24))
    if connection.execute(today).scalar_one() >= MOST_A_DAY:
        raise Refusal(f"too_many_today.{kind}", most=MOST_A_DAY)


def ask(
    connection: Connection,
    user_id: int,
    kind: Kind,
    amount: Cents,
    note: str,
    form_key: str,
    now: datetime,
) -> CashRequest:
    """For a deposit or a withdrawal. The same form again gives the request that it first made."""
    if earlier := _made_by(connection, user_id, form_key):
        if (earlier.kind, earlier.amount) != (kind, amount):
            raise Refusal("request_repeated", request=earlier.text)
        return earlier
    check_may_ask(connection, user_id, kind, now)
    if not SMALLEST[kind] <= amount <= LARGEST:
        least, most = map(site_settings.currency(connection).amount, (SMALLEST[kind], LARGEST))
        raise Refusal(f"request_range.{kind}", least=least, most=most)
    if kind is Kind.DEPOSIT:
        admission.check_deposit(connection, user_id, amount, now)
    elif amount > (balance := statement.balance(connection, user_id)):
        has = site_settings.currency(connection).amount(balance)
        raise Refusal("more_than_balance", balance=has)
    else:
        ledger.open_if_new(connection, ledger.held_account(user_id))
    return _open(connection, user_id, kind, amount, notes.tidy(note), form_key, now)


def cancel(connection: Connection, user_id: int, request_id: int, now: datetime) -> CashRequest:
    """Allowed on a break too: the money is the player's own, and cannot be played meanwhile."""
    if reload(connection, request_id).user_id != user_id:
        raise NoSuchRequest
    return settle(connection, request_id, State.CANCELLED, now)


def settle(
    connection: Connection,
    request_id: int,
    state: State,
    now: datetime,
    staff_id: int | None = None,
    note: str | None = None,
) -> CashRequest:
    """The one way that a request ends. Of several who try, the first succeeds."""
    before = reload(connection, request_id)
    if before.state not in (OPEN if state is State.CONFIRMED else (State.PENDING,)):
        raise AlreadySettled(before)
    values = {"state": state, "settled_at": now, "settled_by": staff_id, "staff_note": note}
    connection.execute(update(CashRequestRow).filter_by(id=request_id), values)
    request = reload(connection, request_id)
    if transfers := request.transfers:
        ledger.make(connection, transfers[-1], now)
    news.cash_request(connection, news.Topic.CASH_SETTLED, request.id, now)
    return request


def recall_for_debts(connection: Connection, user_id: int, now: datetime) -> None:
    """Take what they owe from withdrawals that nobody has begun to pay. The rest waits anew."""
    money = site_settings.currency(connection).amount
    for request in reversed(recallable(connection, user_id)):
        if not (taken := min(request.amount, debts.owed_by(connection, user_id))):
            return
        settle(connection, request.id, State.RECALLED, now)
        text = Message("withdrawal_recalled", amount=money(taken), request=request.text)
        if rest := request.amount - taken:
            note, key = request.player_note, secrets.token_hex(12)
            _open(connection, user_id, Kind.WITHDRAWAL, rest, note, key, now)
            text = sentences(text, Message("rest_still_waiting", amount=money(rest)))
        inbox.tell(connection, user_id, text, now)


def recallable(connection: Connection, user_id: int) -> list[CashRequest]:
    waiting = cash_requests.pending_of(connection, user_id)
    return [each for each in waiting if (each.kind, each.state) == (Kind.WITHDRAWAL, State.PENDING)]


def reload(connection: Connection, request_id: int) -> CashRequest:
    if (request := cash_requests.find(connection, request_id)) is None:
        raise NoSuchRequest
    return request


def chips_at_table(connection: Connection, user_id: int) -> Cents:
    """As at the deal, so that a player who is all-in does not count as broke."""
    chips = select(SeatRow.stack + SeatRow.top_up).filter_by(user_id=user_id)
    return connection.scalar(chips.join(TableRow).where(TableRow.kind == "house")) or 0


def _refundable(connection: Connection, user_id: int) -> Cents:
    """The entries that unregistering would give back."""
    cost = select(func.sum(EntryRow.cost)).filter_by(user_id=user_id, ended_at=None)
    cost = cost.join(TournamentRow)
    return connection.scalar(cost.filter_by(game_id=None, started_at=None)) or 0


def refill_due(connection: Connection, user_id: int, now: datetime) -> Cents:
    """Up to the site's amount, or as far as a deposit limit allows. Else a `Refusal`."""
    settings = site_settings.load(connection)
    has = statement.balance(connection, user_id) + chips_at_table(connection, user_id)
    has += (entered := _refundable(connection, user_id))
    if settings.has_refills and has >= settings.refill_below:
        below, held = map(settings.unit.amount, (settings.refill_below, has))
        if entered:
            raise Refusal("no_refill_with_entry", below=below, held=held)
        raise Refusal("no_refill_yet", below=below, held=held)
    check_may_ask(connection, user_id, Kind.REFILL, now)
    if not settings.has_refills:
        raise RefillWithheld("refills_off_ask_staff")
    last = _last_refill(connection, user_id) if settings.refill_hours else None
    if last and now < (due_at := last + timedelta(hours=settings.refill_hours)):
        raise RefillWithheld("refill_not_until", at=due_at)
    room = admission.tightest_on_deposits(connection, user_id, now)
    return min(settings.refill_to - has, room.left if room else settings.refill_to)


def _last_refill(connection: Connection, user_id: int) -> datetime | None:
    """In this season, since a new one has taken back what came before."""
    last = select(func.max(CashRequestRow.asked_at)).filter_by(user_id=user_id, kind=Kind.REFILL)
    if began_at := seasons.began_at(connection):
        last = last.where(CashRequestRow.asked_at >= began_at)
    return connection.scalar(last)


def refill(connection: Connection, user_id: int, form_key: str, now: datetime) -> CashRequest:
    if earlier := _made_by(connection, user_id, form_key):
        return earlier
    amount = refill_due(connection, user_id, now)
    request = _open(connection, user_id, Kind.REFILL, amount, "", form_key, now)
    return settle(connection, request.id, State.CONFIRMED, now)


def _made_by(connection: Connection, user_id: int, form_key: str) -> CashRequest | None:
    id = connection.scalar(select(CashRequestRow.id).filter_by(key=f"{user_id}:{form_key}"))
    return None if id is None else reload(connection, id)


def _open(
    connection: Connection,
    user_id: int,
    kind: Kind,
    amount: Cents,
    note: str,
    form_key: str,
    now: datetime,
) -> CashRequest:
    row = {"key": f"{user_id}:{form_key}", "user_id": user_id, "kind": kind, "amount": amount}
    row |= {"state": State.PENDING, "player_note": note, "asked_at": now}
    row["currency"] = site_settings.currency(connection)
    added = connection.execute(insert(CashRequestRow).returning(CashRequestRow.id), row)
    request = reload(connection, added.scalar_one())
    for transfer in request.transfers:
        ledger.make(connection, transfer, now)
    news.cash_request(connection, news.Topic.CASH_ASKED, request.id, now)
    return request
