"""What follows from any command: knock-outs, places, moves, and which tables may deal."""

from poker.rules.values import replace
from poker.table.commands import SiteDeals
from poker.table.facts import Dealt
from poker.table.settings import Seconds
from poker.table.state import Table
from poker.tournament import ending, house_money, last_call, places, rebuys, seating, tables
from poker.tournament.deals import bargaining
from poker.tournament.state import Fresh, Stage, Tournament


def direct(tournament: Tournament, now: Seconds, fresh: Fresh) -> Tournament:
    """Until nothing more follows, since letting a table go on can end a hand."""
    while True:
        if tournament.is_under_way:
            tournament = _between_hands(_after_hands(tournament, now), fresh)
            tournament = bargaining.mind(tournament, now, fresh)
        in_play = _hands_in_play(tournament)
        tournament = _let_tables_go_on(tournament, now)
        if _hands_in_play(tournament) == in_play:
            return tournament


def _hands_in_play(tournament: Tournament) -> int:
    return sum(table.running is not None for table in tournament.tables.values())


def _after_hands(tournament: Tournament, now: Seconds) -> Tournament:
    tournament = places.remove_disqualified(rebuys.hand_out_chips(tournament))
    tournament = _mind_round(places.knock_out(tournament, now))
    tournament = house_money.mind(last_call.mind(tournament, now))
    if tournament.players_left == 1 and tournament.last_call_ends is None:
        return ending.finish(tournament)
    is_open = tournament.pool_can_grow or tournament.yet_to_deal is not None
    if not is_open and any(each.exit and not each.place for each in tournament.entries.values()):
        return places.give_places(tournament)
    return tournament


def _mind_round(tournament: Tournament) -> Tournament:
    """A round of hand for hand lasts until each table has dealt its hand and finished it."""
    if tournament.yet_to_deal is None:
        return tournament
    yet_to_deal = frozenset(
        id
        for id in tournament.yet_to_deal
        if not _has_dealt(tournament, id) and len(tournament.tables[id].seats) > 1
    )
    is_on = yet_to_deal or any(table.running for table in tournament.open_tables)
    return replace(tournament, yet_to_deal=yet_to_deal if is_on else None)


def _has_dealt(tournament: Tournament, table_id: str) -> bool:
    return any(isinstance(fact, Dealt) for fact in tables.get(tournament, table_id).facts)


def _between_hands(tournament: Tournament, fresh: Fresh) -> Tournament:
    if tournament.is_over or tournament.yet_to_deal is not None:
        return tournament
    tournament = seating.balance(tournament, fresh)
    if not tournament.is_hand_for_hand:
        return tournament
    in_use = tournament.open_tables
    if any(table.running for table in in_use):  # as it begins, those hands are its first round
        return replace(tournament, round=tournament.round + 1, yet_to_deal=frozenset())
    if any(table.play for table in in_use) or tournament.busts or not _is_play_time(tournament):
        return tournament
    dealing = frozenset(table.settings.id for table in in_use if len(table.seats) > 1)
    return replace(tournament, round=tournament.round + 1, yet_to_deal=dealing)


def _is_play_time(tournament: Tournament) -> bool:
    is_running = tournament.stage is Stage.RUNNING and tournament.site_deals
    is_waiting = tournament.last_call_ends is not None or tournament.talks is not None
    return is_running and not tournament.period.is_break and not is_waiting


def _let_tables_go_on(tournament: Tournament, now: Seconds) -> Tournament:
    is_time, is_held = _is_play_time(tournament), tournament.is_hand_for_hand
    for id, table in tournament.tables.items():
        may_deal = is_time and (not is_held or id in (tournament.yet_to_deal or ()))
        may_deal = may_deal and not tournament.awaits_a_rebuy(table)
        if id in tournament.touched or may_deal != table.site_deals:
            table = _with_attendance(tables.get(tournament, id), tournament.elsewhere)
            table = _with_bounties(table, tournament) if tournament.structure.bounty else table
            tournament = tables.tell(tables.put(tournament, table), id, SiteDeals(may_deal), now)
    return tournament


def _with_attendance(table: Table, elsewhere: frozenset[int]) -> Table:
    for seat in table.seats.values():
        is_elsewhere = seat.person.id in elsewhere
        is_awaited = seat.is_awaited and seat.person.id not in table.present
        if (is_elsewhere, is_awaited) != (seat.is_elsewhere, seat.is_awaited):
            table = table.with_seat(replace(seat, is_elsewhere=is_elsewhere, is_awaited=is_awaited))
    return table


def _with_bounties(table: Table, tournament: Tournament) -> Table:
    for seat in table.seats.values():
        if seat.bounty != (head := tournament.entries[seat.sitting].head):
            table = table.with_seat(replace(seat, bounty=head))
    return table
