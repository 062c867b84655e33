"""The level clock, which runs only while the tournament can be played."""

from poker.rules.values import replace
from poker.table.settings import Seconds
from poker.text.message import Message
from poker.tournament import schedule, tables
from poker.tournament.state import Stage, Tournament


def keep_time(tournament: Tournament, now: Seconds) -> Tournament:
    since, due_at = tournament.ticking_since, tournament.due_at
    is_in_talks = tournament.talks is not None and tournament.talks.proposal is not None
    should_tick = tournament.stage is Stage.RUNNING and tournament.site_deals and not is_in_talks
    if since is None or due_at is None:
        return replace(tournament, ticking_since=now) if should_tick else tournament
    if should_tick and now < due_at:
        return tournament
    # To the microsecond, or rounding could leave it a hair short of a level's end for ever.
    played = round(tournament.played + now - since, 6)
    tournament = replace(tournament, played=played, ticking_since=now if should_tick else None)
    period = schedule.period_at(tournament.structure, played)
    return tournament if period == tournament.period else _begin(replace(tournament, period=period))


def turn_back(tournament: Tournament, now: Seconds) -> Tournament:
    """To what is stored, as a crash would: while nothing can be saved, nobody can play."""
    if tournament.ticking_since is None:
        return tournament
    return replace(tournament, ticking_since=now)


def _begin(tournament: Tournament) -> Tournament:
    number, structure = tournament.period.number, tournament.structure
    for each in tournament.open_tables:
        table = tables.get(tournament, each.settings.id)
        settings = tables.settings_at(tournament, tables.number_of(table.settings.id), number)
        tournament = tables.put(tournament, replace(table, coming=settings))
    if tournament.period.is_break:
        minutes = schedule.break_after(structure, number - 1)
        if tournament.is_add_on_break:
            return tables.announce(tournament, Message("add_on_break_begins", minutes=minutes))
        return tables.announce(tournament, Message("break_begins", minutes=minutes))
    small, big, ante = map(structure.currency.chips.amount, schedule.level(structure, number)[:3])
    if not ante.value:
        text = Message("level_begins", number=number, small=small, big=big)
    elif structure.big_blind_ante:
        text = Message("level_with_bb_ante_begins", number=number, small=small, big=big, ante=ante)
    else:
        text = Message("level_with_ante_begins", number=number, small=small, big=big, ante=ante)
    if structure.other_games:
        text = Message("level_has_new_game", level=text, game=structure.game_at(number).name)
    return tables.announce(tournament, text)
