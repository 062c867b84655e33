"""What the host of a home game can do. The game checks that `by` hosts it as it obeys."""

from poker.home_game import orders
from poker.home_game.commands import AsHost
from poker.live.site import Site
from poker.rules.money import Cents
from poker.services.home_games import games, members
from poker.services.tables.seeds import fresh_secret
from poker.table.settings import Settings


def play(site: Site, game_id: str, by: int) -> None:
    """Start the game, or go on after a pause."""
    _give(site, game_id, by, orders.Play())


def pause(site: Site, game_id: str, by: int) -> None:
    _give(site, game_id, by, orders.Pause())


def end(site: Site, game_id: str, by: int) -> None:
    _give(site, game_id, by, orders.End())


def change_settings(site: Site, game_id: str, by: int, table: Settings, is_settled: bool) -> None:
    _give(site, game_id, by, orders.Change(table, is_settled))


def require_approval(site: Site, game_id: str, by: int, is_required: bool) -> None:
    _give(site, game_id, by, orders.RequireApproval(is_required))


def answer_request(site: Site, game_id: str, by: int, key: str, is_approved: bool) -> None:
    _give(site, game_id, by, orders.Answer(key, is_approved))


def call_bomb_pot(site: Site, game_id: str, by: int, is_called: bool) -> None:
    _give(site, game_id, by, orders.CallBombPot(is_called))


def replace_invite(site: Site, game_id: str, by: int) -> None:
    _give(site, game_id, by, orders.ReplaceInvite(games.fresh_invite()))


def correct_stack(
    site: Site, game_id: str, by: int, person_id: int, amount: Cents, seen: tuple[str, int]
) -> None:
    """`seen` is the seat's sitting and its count of corrections, by which a repeat is known."""
    _give(site, game_id, by, orders.Correct(person_id, amount, *seen))


def sit_player_out(site: Site, game_id: str, by: int, person_id: int) -> None:
    _give(site, game_id, by, orders.SitPlayerOut(person_id))


def free_seat(site: Site, game_id: str, by: int, person_id: int, sitting: str) -> None:
    _give(site, game_id, by, orders.FreeSeat(person_id, sitting))


def move_player(site: Site, game_id: str, by: int, person_id: int, table: int) -> None:
    _give(site, game_id, by, orders.MovePlayer(person_id, table))


def balance(site: Site, game_id: str, by: int) -> None:
    _give(site, game_id, by, orders.Balance())


def merge(site: Site, game_id: str, by: int, table: int) -> None:
    _give(site, game_id, by, orders.Merge(table))


def draw_seats(site: Site, game_id: str, by: int, is_called: bool = True) -> None:
    _give(site, game_id, by, orders.DrawSeats(fresh_secret() if is_called else None))


def end_time(site: Site, game_id: str, by: int, hand: int, turn: int) -> None:
    _give(site, game_id, by, orders.EndTime(hand, turn))


def remove(site: Site, game_id: str, by: int, person_id: int) -> None:
    with site.database.read() as connection:
        person = members.current(connection, game_id, person_id)
    _give(site, game_id, by, orders.Remove(person))


def readmit(site: Site, game_id: str, by: int, person_id: int) -> None:
    with site.database.read() as connection:
        person = members.to_readmit(connection, game_id, person_id)
    _give(site, game_id, by, orders.Readmit(person))


def hand_over(site: Site, game_id: str, by: int, person_id: int) -> None:
    with site.database.read() as connection:
        person = members.current(connection, game_id, person_id)
    _give(site, game_id, by, orders.HandOver(person))


def set_co_host(site: Site, game_id: str, by: int, person_id: int, is_co_host: bool) -> None:
    with site.database.read() as connection:
        person = members.current(connection, game_id, person_id)
    _give(site, game_id, by, orders.SetCoHost(person, is_co_host))


def _give(site: Site, game_id: str, by: int, order: orders.Order) -> None:
    site.home_games.runner_of(game_id).ask(AsHost(by, order))
