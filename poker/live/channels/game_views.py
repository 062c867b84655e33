"""The parts of a home game's pages, from the running game and from what is stored of it."""

from collections.abc import Set
from datetime import datetime
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from sqlalchemy import Connection

from poker.home_game import views
from poker.home_game.people import Claim, Member
from poker.home_game.state import HomeGame
from poker.home_game.state import Stage as GameStage
from poker.live.channels.channel import Parts
from poker.live.reach import Address, Source
from poker.services.home_games import claims, game_book, games, members
from poker.services.tournaments import summaries
from poker.services.tournaments.summaries import Summary
from poker.table.seat import Person
from poker.table.state import Table
from poker.tournament.state import Stage


class Stored(NamedTuple):
    """What the running game does not hold."""

    game: games.Game
    totals: tuple[game_book.Total, ...]
    members: tuple[Member, ...]
    claims: tuple[Claim, ...]
    tournaments: tuple[Summary, ...]  # of this night
    removed: tuple[Member, ...]

    @classmethod
    def load(cls, connection: Connection, game_id: str, now: datetime) -> "Stored":
        if (game := games.find(connection, game_id)) is None:
            raise LookupError(f"{game_id} is no home game")
        everyone = members.of_game(connection, game_id)
        return cls(
            game,
            game_book.totals(game_book.rows(connection, game_id, game.night)),
            tuple(each for each in everyone if not each.is_removed),
            tuple(claims.pending(connection, game_id, now)),
            tuple(summaries.of_night(connection, game_id, game.night)),
            tuple(each for each in everyone if each.is_removed and not each.is_closed),
        )

    def answerers(self, guest_id: int, present: Set[int]) -> list[Person]:
        """Who may answer a request for this guest's name.

        The host's own goes to whoever opened the game too and, while the host is away, to the
        member who came first of those who are there, so that nobody can choose to be the one.
        After the end, any member can be the only one there, so that is a last resort.
        """
        game = self.game
        if guest_id != game.host.id:
            return [game.host]
        others = [each.person for each in self.members if each.person.id != guest_id]
        there = [] if guest_id in present else [each for each in others if each.id in present]
        owner = [each for each in others if each.id == game.owner_id]
        witness = there[:1] if game.is_open or not owner else []
        return list(dict.fromkeys([*witness, *owner, game.host]))

    def asked_about(self, name: str, present: Set[int]) -> list[Person]:
        """Whose answer a claim waits for. Not the host's for their own name, if anyone is there."""
        host = self.game.host
        found = self.answerers(host.id, present) if host.name == name else [host]
        return found[:-1] or found

    def claims_for(self, person_id: int, present: Set[int]) -> tuple[Claim, ...]:
        """Those that this person, who has a page of the game open, may answer."""
        return tuple(
            claim
            for claim in self.claims
            if any(
                each.id == person_id
                for each in self.answerers(claim.person.id, {*present, person_id})
            )
        )


class LedgerView(NamedTuple):
    totals: tuple[game_book.Total, ...]
    is_final: bool = False


class GameTournamentsView(NamedTuple):
    tournaments: tuple[Summary, ...]
    adds_to: str | None = None  # the game's id, for its host


class InviteView(NamedTuple):
    game_id: str
    link: str
    can_replace: bool
    is_cut_off: bool = False

    @property
    def is_loopback(self) -> bool:
        host = urlsplit(self.link).hostname or ""
        try:
            return ip_address(host).is_loopback
        except ValueError:
            return host.rpartition(".")[2] == "localhost"


class NewLinkView(NamedTuple):
    """For the host, whose browser offers it if it has seen another address."""

    game_id: str
    link: str  # empty unless the address is a quick tunnel's
    offers_pause: bool = False  # while friends are cut off


def table_parts(
    game: HomeGame,
    table: Table,
    stored: Stored,
    address: Address,
    person_id: int,
    present: Set[int],
) -> Parts:
    is_host, asked = views.is_hosting(game, person_id), stored.claims_for(person_id, present)
    link = f"{address.url}/invite/{stored.game.invite}"
    is_passing = address.source is Source.QUICK_TUNNEL
    should_pause = is_host and address.is_cut_off and game.stage is GameStage.PLAYING
    open_ones = (
        views.OpenTournament(each.id, each.name, each.stage is Stage.REGISTERING)
        for each in stored.tournaments
        if each.ended_at is None
    )
    return {
        "game-bar": views.bar_view(game, table, person_id, asked, next(open_ones, None)),
        "game-tournaments": GameTournamentsView(stored.tournaments, game.id if is_host else None),
        "host": views.host_view(game, table, person_id, asked),
        "invite": InviteView(game.id, link, is_host, address.is_cut_off),
        "new-link": NewLinkView(game.id, link if is_host and is_passing else "", should_pause),
        "ledger-title": views.LedgerTitleView(game.id, game.is_settled),
        "ledger": LedgerView(stored.totals),
        "members": views.members_view(game, person_id, stored.members, stored.removed),
        "game-settings": views.settings_view(game, table),
    }
