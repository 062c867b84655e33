"""What a member sees of a home game, from one of its tables."""

from enum import StrEnum, auto
from typing import NamedTuple

from poker.home_game import seating_plan, table_views
from poker.home_game.people import Claim, Member
from poker.home_game.state import HomeGame, Request, Stage
from poker.table.changes import terms
from poker.table.seat import Person
from poker.table.settings import Seconds
from poker.table.state import Table
from poker.text.message import Text

Asks = tuple[Request | Claim, ...]  # for the host to answer


class OpenTournament(NamedTuple):
    id: int
    name: str
    is_registering: bool


class LedgerTitleView(NamedTuple):
    game_id: str
    is_settled: bool


class GameSettingsView(NamedTuple):
    terms: dict[str, Text]
    is_settled: bool


class Whereabouts(StrEnum):
    SEATED = auto()
    SITTING_OUT = auto()
    OFFLINE = auto()
    WATCHING = auto()
    AWAY = auto()


class MembersView(NamedTuple):
    game_id: str
    host_id: int
    members: tuple[tuple[Member, Whereabouts], ...]
    can_manage: bool
    removed: tuple[Person, ...] = ()  # for the host
    co_host_ids: tuple[int, ...] = ()
    tables: tuple[tuple[int, int], ...] = ()  # each player's id and table, if there are several


class HostView(NamedTuple):
    """The host's buttons. Empty for anyone else."""

    game_id: str = ""
    stage: Stage | None = None
    needs_approval: bool = False
    bomb_pot_is_called: bool | None = None  # None where the game has none
    asks: Asks = ()
    approved: tuple[Request, ...] = ()  # seats that their askers have yet to take
    needs_tables: bool = False  # or else the button for them is folded away


class SlowTurn(NamedTuple):
    name: str
    hand: int
    turn: int
    callable_at: Seconds


class OfflineTurn(NamedTuple):
    name: str
    hand: int
    turn: int


class GameBarView(NamedTuple):
    """What one member should notice with the sheet shut."""

    game_id: str
    stage: Stage
    host: str
    is_host: bool
    is_ending: bool
    asks: Asks
    own_request: Request | None
    can_take_back: bool
    slow_turn: SlowTurn | None
    offline_turn: OfflineTurn | None  # for the host
    has_players: bool
    tournament: OpenTournament | None  # an open one, for someone with no seat here
    must_ask: bool
    is_settled: bool
    own_move: table_views.OwnMove | None
    other_table: table_views.OtherTable | None
    lone_player: table_views.LonePlayer | None  # for the host
    is_alone: bool  # while others sit at another table
    arrived_at: int | None  # the table's number, until they are dealt in there
    is_drawing: bool

    @property
    def counts_down(self) -> bool:
        return self.slow_turn is not None


def is_hosting(game: HomeGame, person_id: int) -> bool:
    """Whether they get the host's buttons."""
    return game.is_hosted_by(person_id) and not game.is_ending


def bar_view(
    game: HomeGame,
    table: Table,
    person_id: int,
    claims: tuple[Claim, ...],
    tournament: OpenTournament | None,
) -> GameBarView:
    """`claims` are those that this person may answer."""
    is_host = is_hosting(game, person_id)
    hosted = (table, *game.tables.values()) if game.is_hosted_by(person_id) else ()
    offline_turn = next(filter(None, map(_offline_turn, hosted)), None)
    return GameBarView(
        game.id,
        game.stage,
        game.host.name,
        is_host,
        game.is_ending,
        _asks(game, claims) if is_host else claims,
        game.request_of(person_id),
        can_take_back=game.stands_in_for == person_id,
        slow_turn=None if hosted and _offline_turn(table) else _slow_turn(table, person_id),
        offline_turn=offline_turn,
        has_players=any(game.seats),
        tournament=None if table.seat_of(person_id) else tournament,
        must_ask=game.must_ask(person_id),
        is_settled=game.is_settled,
        own_move=table_views.own_move(game, person_id),
        other_table=table_views.other_table(game, table, person_id),
        lone_player=table_views.lone_player(game) if is_host else None,
        is_alone=table_views.is_alone(game, table, person_id),
        arrived_at=table_views.arrived_at(game, table, person_id),
        is_drawing=game.draw is not None,
    )


def host_view(game: HomeGame, table: Table, person_id: int, claims: tuple[Claim, ...]) -> HostView:
    if not is_hosting(game, person_id):
        return HostView()
    has_bomb_pots = (table.coming or table.settings).extras.bomb_ante
    return HostView(
        game.id,
        game.stage,
        game.needs_approval,
        table.bomb_pot_is_called if has_bomb_pots else None,
        _asks(game, claims),
        approved=tuple(each for each in game.requests if each.is_approved),
        needs_tables=bool(game.open_tables[1:] or game.draw) or seating_plan.is_full(game),
    )


def members_view(
    game: HomeGame, person_id: int, members: tuple[Member, ...], removed: tuple[Member, ...]
) -> MembersView:
    where = dict.fromkeys(game.present, Whereabouts.WATCHING)
    for table, seat in game.seats:
        seated = Whereabouts.SITTING_OUT if seat.sitting_out else Whereabouts.SEATED
        where[seat.person.id] = Whereabouts.OFFLINE if table.is_offline(seat) else seated
    here = tuple((each, where.get(each.person.id, Whereabouts.AWAY)) for each in members)
    is_host = is_hosting(game, person_id)
    out = tuple(each.person for each in removed) if is_host else ()
    seats = game.seats if len(game.open_tables) > 1 else ()
    tables = tuple((seat.person.id, game.number_of(table)) for table, seat in seats)
    co_host_ids = tuple(each.id for each in game.co_hosts)
    return MembersView(game.id, game.host.id, here, is_host, out, co_host_ids, tables)


def settings_view(game: HomeGame, table: Table) -> GameSettingsView:
    return GameSettingsView(terms(table.coming or table.settings), game.is_settled)


def _asks(game: HomeGame, claims: tuple[Claim, ...]) -> Asks:
    return (*(each for each in game.requests if each.is_approved is None), *claims)


def _offline_turn(table: Table) -> OfflineTurn | None:
    play, turn = table.running, table.turn
    if not (play and turn and table.has_gone(seat := table.seats[turn.seat])) or table.is_frozen:
        return None
    return OfflineTurn(seat.person.name, play.deal.number, len(play.hand.actions))


def _slow_turn(table: Table, person_id: int) -> SlowTurn | None:
    play, turn, since = table.running, table.turn, table.unclocked_since
    seat = table.seat_of(person_id)
    if not (play and turn and seat) or since is None or turn.seat == seat.number:
        return None
    name, wait = table.seats[turn.seat].person.name, table.settings.timing.clock_callable_after
    return SlowTurn(name, play.deal.number, len(play.hand.actions), since + wait)
