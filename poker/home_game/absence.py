"""A home game goes on without its host, and closes once everyone has gone."""

from poker.home_game import approval, ending
from poker.home_game.facts import HostingPassed
from poker.home_game.state import Commitment, HomeGame, Stage
from poker.rules.values import replace
from poker.table import managing
from poker.table.commands import VoidHand
from poker.table.reasons import Reason
from poker.table.seat import Person
from poker.table.settings import Seconds
from poker.text.message import Message
from poker.text.refusal import Refusal

HOSTING_PASSES_AFTER = 300
ABANDONED_AFTER = 6 * 3600
ABANDONED_BEFORE_START = 7 * 24 * 3600


def mind(game: HomeGame, now: Seconds) -> HomeGame:
    if game.stage is Stage.ENDED:
        return game
    present = game.present
    return _mind_emptiness(_mind_host(game, present, now), present, now)


def take_hosting_back(game: HomeGame, person: Person) -> HomeGame:
    if game.stands_in_for != person.id:
        raise Refusal("only_host_hands_over")
    game = approval.release(replace(game, host=person, stands_in_for=None, passes_on_at=None))
    return game.announcing(Message("host_is_back", name=person.name))


def _mind_host(game: HomeGame, present: frozenset[int], now: Seconds) -> HomeGame:
    """The wait runs only while somebody is there to take over."""
    if (heir := _heir(game, present)) is None:
        return game if game.passes_on_at is None else replace(game, passes_on_at=None)
    if game.passes_on_at is None:
        return replace(game, passes_on_at=now + HOSTING_PASSES_AFTER)
    if now < game.passes_on_at:
        return game
    host = game.host
    first = game.stands_in_for or host.id
    game = replace(
        game, host=heir, stands_in_for=None if first == heir.id else first, passes_on_at=None
    )
    game = approval.release(game).noting(HostingPassed(host))
    return game.announcing(Message("host_is_away", host=host.name, heir=heir.name))


def _heir(game: HomeGame, present: frozenset[int]) -> Person | None:
    """Nobody while a host or a co-host is there."""
    if any(each.id in present or each.id in game.at_tournaments for each in game.hosts):
        return None
    here = [seat for _, seat in game.seats if seat.person.id in present]
    staying = [seat for seat in here if seat.leave_reason is not Reason.REMOVED]
    if not here:
        return game.stand_in
    return max(staying or here, key=lambda seat: (seat.hands_dealt, -seat.number)).person


def _mind_emptiness(game: HomeGame, present: frozenset[int], now: Seconds) -> HomeGame:
    if present or game.commitment >= Commitment.SCHEDULED:
        return game if game.abandoned_at is None else replace(game, abandoned_at=None)
    if game.abandoned_at is None:
        wait = ABANDONED_BEFORE_START if game.stage is Stage.NOT_STARTED else ABANDONED_AFTER
        return replace(game, abandoned_at=now + wait)
    if now < game.abandoned_at:
        return game
    for table in game.tables.values():
        if play := table.running:
            void = VoidHand(play.deal.number, Message("game_abandoned"), None)
            game = game.with_tables(managing.void_hand(table, void, now))
    return replace(ending.close_tables(game), abandoned_at=None)
