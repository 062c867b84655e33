"""The parts of a night's page: its ledger, its payments, and what is unpaid from before it."""

from typing import NamedTuple

from sqlalchemy import Connection

from poker.live.channels.channel import Parts
from poker.live.channels.game_views import GameTournamentsView, LedgerView
from poker.rules.money import Cents
from poker.rules.units import Unit
from poker.services.home_games import game_book, members, nights, pay_notes, payments, results
from poker.services.home_games.games import Game
from poker.services.home_games.nights import Night
from poker.services.home_games.payments import Payment, SettleUp, Unpaid
from poker.services.home_games.results import Results
from poker.services.tournaments import summaries
from poker.table.seat import Person


class NightView(NamedTuple):
    """What a ledger's page is built around. When it changes, the page loads itself again."""

    name: str
    number: int
    is_open: bool
    is_settled: bool
    currency: Unit
    latest: int
    claims: tuple[int, ...] = ()  # for its reader to answer


class Reader(NamedTuple):
    id: int
    runs_game: bool
    notes: dict[Person, str]  # on how to pay; none for someone who is out of the game


class SettleUpView(NamedTuple):
    name: str
    night: Night
    results: Results
    in_pool: Cents
    settle_up: SettleUp
    reader: Reader


class UnpaidView(NamedTuple):
    night: Night
    unpaid: Unpaid
    counted_tonight: tuple[Payment, ...]  # of those, so that nobody pays one twice
    can_take_in: bool
    reader: Reader


class PayNotesView(NamedTuple):
    """Only of those who are in the game, or someone removed could go on writing to them all."""

    notes: tuple[tuple[Person, str], ...]


def night_view(game: Game, night: Night, claims: tuple[int, ...]) -> NightView:
    is_open = night.ended_at is None
    return NightView(
        game.name, night.number, is_open, night.is_settled, night.currency, game.night, claims
    )


class Book(NamedTuple):
    """One night, as one person may read it."""

    night: Night
    parts: Parts

    @classmethod
    def load(cls, connection: Connection, game: Game, number: int, reader_id: int) -> "Book":
        night = nights.one(connection, game.id, number)
        totals = game_book.totals(game_book.rows(connection, game.id, number))
        found, in_pool = results.of_totals(totals, night.currency), sum(x.in_pool for x in totals)
        settle_up = payments.of_night(connection, game.id, night, found)
        reader, unpaid, tournaments = Reader(reader_id, False, {}), Unpaid(), []
        current = {x.person.id for x in members.of_game(connection, game.id) if not x.is_removed}
        if reader_id in current:
            notes = pay_notes.of_game(connection, game.id)
            reader = Reader(reader_id, game.is_run_by(reader_id), notes)
            unpaid = payments.unpaid_before(connection, game.id, number, reader_id)
            tournaments = summaries.of_night(connection, game.id, number)
        can_take_in = reader.runs_game and payments.can_take_in(connection, game.id, night)
        counted = tuple(each for each in unpaid.listed if each in settle_up.carried_in)
        parts = {
            "game-tournaments": GameTournamentsView(tuple(tournaments)),
            "ledger": LedgerView(totals, is_final=night.ended_at is not None),
            "settle-up": SettleUpView(game.name, night, found, in_pool, settle_up, reader),
            "unpaid": UnpaidView(night, unpaid, counted, can_take_in, reader),
            "pay-notes": PayNotesView(tuple(x for x in reader.notes.items() if x[0].id in current)),
        }
        return cls(night, parts)
