"""A tournament's tables: opening them, changing them, and what they are set to."""

from poker.rules.games import Stakes
from poker.rules.sealed_deck import SealedDeck
from poker.rules.values import replace
from poker.table import commands
from poker.table.facts import Announced
from poker.table.handle import handle
from poker.table.settings import Event, Extras, Kind, Seconds, Settings, State
from poker.table.state import Table
from poker.text.message import Message
from poker.tournament import schedule
from poker.tournament.facts import TableOpened
from poker.tournament.state import Fresh, Tournament


def number_of(table_id: str) -> int:
    return int(table_id.rpartition("-")[2])


def settings_at(tournament: Tournament, number: int, level: int) -> Settings:
    structure = tournament.structure
    small_blind, big_blind, ante, _ = schedule.level(structure, level)
    game, is_for_the_table = structure.game_at(level), structure.big_blind_ante and ante > 0
    has_one_table = structure.most_entrants <= structure.seats
    price = map(structure.currency.worth, (structure.buy_in, structure.fee))  # records give money
    return Settings(
        f"tourney-{tournament.id}-{number}",
        structure.name if has_one_table else f"{structure.name} · {number}",
        structure.seats,
        Stakes(small_blind, big_blind, ante, game=game, big_blind_ante=is_for_the_table),
        structure.starting_chips,
        structure.starting_chips,
        structure.timing,
        extras=Extras(entry_post=False),
        kind=Kind.TOURNAMENT,
        event=Event(tournament.id, structure.name, level, *price),
        currency=structure.currency,
    )


def open_one(tournament: Tournament, fresh: Fresh) -> Tournament:
    number = tournament.tables_opened + 1
    settings = settings_at(tournament, number, tournament.period.number)
    table = Table(settings, SealedDeck.of(fresh()), site_deals=False)
    return put(replace(tournament, tables_opened=number), table).noting(TableOpened(table))


def get(tournament: Tournament, table_id: str) -> Table:
    """With the facts of this command only."""
    table = tournament.tables[table_id]
    return table if table_id in tournament.touched else replace(table, facts=())


def put(tournament: Tournament, table: Table) -> Tournament:
    """One that came from `get`."""
    id = table.settings.id
    return replace(
        tournament, tables={**tournament.tables, id: table}, touched=tournament.touched | {id}
    )


def tell(
    tournament: Tournament, table_id: str, command: commands.Command, now: Seconds
) -> Tournament:
    before = get(tournament, table_id)
    after = handle(before, command, now)
    return put(
        tournament, replace(after, facts=before.facts + after.facts) if before.facts else after
    )


def announce(tournament: Tournament, text: Message) -> Tournament:
    for table in tournament.open_tables:
        tournament = put(tournament, get(tournament, table.settings.id).noting(Announced(text)))
    return tournament


def close(tournament: Tournament, table_id: str) -> Tournament:
    table = get(tournament, table_id)
    closed = replace(table.coming or table.settings, state=State.CLOSED)
    return put(tournament, replace(table, seats={}, coming=closed))
