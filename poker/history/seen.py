"""A finished hand as one viewer may know it: the only place where history hides a card.

It is read from the stored record without the engine, so it stays the same when the rules change.
"""

from types import MappingProxyType
from typing import NamedTuple

from poker.history.record import FORMAT, Record, read_commitment, read_stakes, read_unit
from poker.history.written_payout import read_payout, read_shares
from poker.rules.actions import Action, Forced, Post, Verb
from poker.rules.button import Placement, clockwise
from poker.rules.cards import Cards, parse_cards
from poker.rules.dealing import Commitment
from poker.rules.games import Stakes
from poker.rules.money import Cents
from poker.rules.pots import Payout, Share
from poker.rules.sealed_deck import Seal
from poker.rules.shuffle import ClientSeeds
from poker.rules.street import Street
from poker.rules.units import DOLLARS, Unit
from poker.table.dealing.deal import SevenDeuce, Showing, Shown
from poker.table.settings import Event
from poker.text.refusal import Refusal

STREETS = {street.name.lower(): street for street in Street}


class SeenTable(NamedTuple):
    id: str
    name: str
    seats: int


class SeenPlayer(NamedTuple):
    seat: int
    name: str
    stack: Cents  # at the deal
    finishing_stack: Cents
    cards: Cards  # empty if the viewer did not see them


class SeenShuffle(NamedTuple):
    commitment: Commitment
    client_seeds: ClientSeeds | None

    @property
    def is_sealed(self) -> bool:
        return isinstance(self.commitment, Seal)

    def for_outsiders(self) -> "SeenShuffle":
        """With an open seed, the client seeds give every card away. With a seal, none."""
        return self if self.is_sealed else self._replace(client_seeds=None)


class SeenHand(NamedTuple):
    number: int
    table: SeenTable
    stakes: Stakes
    placement: Placement
    viewer: int | None  # the seat whose cards are known without being shown
    players: tuple[SeenPlayer, ...]  # clockwise from the left of the button
    posts: tuple[Post, ...]
    actions: tuple[Action, ...]
    boards: tuple[Cards, ...]  # a second run has all five, with those that both share
    returned: Share | None
    payout: Payout
    shown: tuple[int, ...]  # at the showdown, in order
    shown_by_choice: tuple[int, ...]
    shuffle: SeenShuffle
    is_void: bool = False  # since it finished, which its record does not say
    unit: Unit = DOLLARS
    event: Event | None = None
    shown_singly: tuple[Showing, ...] = ()  # a player's `cards` are all or none
    rabbit: Showing | None = None
    seven_deuce: SevenDeuce | None = None  # paid after the finishing stacks

    @property
    def board(self) -> Cards:
        """The first, or the only one."""
        return self.boards[0]

    @property
    def is_run_twice(self) -> bool:
        return len(self.boards) > self.stakes.boards

    @property
    def shared(self) -> int:
        """How many cards were out when it was run twice."""
        return self.last_betting if self.is_run_twice else 0

    @property
    def cards(self) -> Cards:
        """All that the viewer may know."""
        holes = (self.known_of(player.seat) for player in self.players)
        return sum(holes, sum(self.boards, ()) + self.rabbit_cards)

    @property
    def rabbit_cards(self) -> Cards:
        return self.rabbit.cards if self.rabbit else ()

    @property
    def showings(self) -> list[Showing]:
        """All that was turned up by choice. The record keeps the order only within each kind."""
        hands = (
            Showing(Shown.HAND, seat, self.player(seat).cards) for seat in self.shown_by_choice
        )
        return [*self.shown_singly, *hands, *([self.rabbit] if self.rabbit else [])]

    @property
    def pot(self) -> Cents:
        return self.payout.total

    @property
    def rake(self) -> Cents:
        return self.payout.rake

    @property
    def showdown(self) -> tuple[int, ...]:
        """The seats that showed or mucked, in turn. Empty if all but one folded."""
        if not self.shown:
            return ()
        # Everyone who did not fold can win the main pot.
        return tuple(clockwise(self.payout.pots[0].seats, after=self.shown[0] - 1))

    @property
    def last_betting(self) -> Street:
        return self.actions[-1].street if self.actions else Street.PREFLOP

    def player(self, seat: int) -> SeenPlayer:
        return self.players[self.placement.dealt_in.index(seat)]

    def singly_shown_by(self, seat: int) -> Cards:
        return tuple(each.cards[0] for each in self.shown_singly if each.seat == seat)

    def known_of(self, seat: int) -> Cards:
        """As many of this seat's cards as the viewer saw."""
        return self.player(seat).cards or self.singly_shown_by(seat)

    def has_shown(self, seat: int) -> bool:
        return seat in self.shown or seat in self.shown_by_choice

    def won_by(self, seat: int) -> Cents:
        return self.payout.won_by(seat)

    def change_of(self, seat: int) -> Cents:
        """What the hand did to this stack, seven-deuce included."""
        player, after = self.player(seat), self.seven_deuce.changes if self.seven_deuce else {}
        return player.finishing_stack - player.stack + after.get(seat, 0)


def seen_by_player(record: Record, user_id: int) -> SeenHand:
    """Raises `Refusal` for someone who was not dealt in."""
    return _seen(record, seat_of(record, user_id))


def seen_by_staff(record: Record, staff_id: int) -> SeenHand:
    """Every player's cards, unless they were dealt in: then only what they saw."""
    if was_dealt_in(record, staff_id):
        return seen_by_player(record, staff_id)
    seen = _seen(record, None)
    return seen._replace(players=tuple(_player(each, True) for each in record["players"]))


def seen_by_public(record: Record, with_cards_of: int | None = None) -> SeenHand:
    """What the table saw, and the cards of the sharer whose user id is `with_cards_of`."""
    viewer = None if with_cards_of is None else seat_of(record, with_cards_of)
    seen = _seen(record, viewer)
    return seen._replace(shuffle=seen.shuffle.for_outsiders())


def was_dealt_in(record: Record, user_id: int) -> bool:
    return any(each["id"] == user_id for each in record["players"])


def seat_of(record: Record, user_id: int) -> int:
    for each in record["players"]:
        if each["id"] == user_id:
            return int(each["seat"])
    raise Refusal("not_in_that_hand")


def check_finished(record: Record) -> None:
    if record["format"] != FORMAT:
        raise ValueError(f"hand record format {record['format']} is not known to this version")
    if "pots" not in record:
        raise Refusal("hand_not_finished")


def read_placement(seats: Record, players: list[Record]) -> Placement:
    dealt_in = tuple(each["seat"] for each in players)
    blinds = seats["small_blind"], seats["big_blind"]
    entry_posts = tuple(seats["entry_posts"])
    return Placement(seats["button"], *blinds, entry_posts, dealt_in, seats.get("straddle"))


def read_showing(what: Shown, seat: int, cards: str) -> Showing:
    return Showing(what, seat, parse_cards(cards))


def read_seven_deuce(hand: Record) -> SevenDeuce | None:
    taken = hand.get("seven_deuce")
    return SevenDeuce(taken["seat"], read_shares(taken["paid"])) if taken else None


def _seen(record: Record, viewer: int | None) -> SeenHand:
    check_finished(record)
    table = record["table"]
    shown_by_choice = tuple(record.get("shown_by_choice", ()))
    visible = {viewer, *record["shown"], *shown_by_choice}
    return SeenHand(
        number=record["number"],
        table=SeenTable(table["id"], table["name"], table["seats"]),
        stakes=read_stakes(record["stakes"], record.get("bomb_pot", False)),
        placement=read_placement(record, record["players"]),
        viewer=viewer,
        players=tuple(_player(each, each["seat"] in visible) for each in record["players"]),
        posts=tuple(Post(seat, Forced(kind), amount) for seat, kind, amount in record["posts"]),
        actions=tuple(
            Action(seat, STREETS[street], Verb(verb), amount, all_in)
            for seat, street, verb, amount, all_in in record["actions"]
        ),
        boards=tuple(
            parse_cards(record[key]) for key in ("board", "second_board") if key in record
        ),
        returned=Share(*record["returned"]) if record["returned"] else None,
        payout=read_payout(record),
        shown=tuple(record["shown"]),
        shown_by_choice=shown_by_choice,
        shuffle=SeenShuffle(read_commitment(record), _client_seeds(record)),
        unit=read_unit(record),
        event=Event(**record["tournament"]) if "tournament" in record else None,
        shown_singly=tuple(
            read_showing(Shown.ONE_CARD, *each) for each in record.get("shown_singly", ())
        ),
        rabbit=read_showing(Shown.RABBIT, *record["rabbit"]) if "rabbit" in record else None,
        seven_deuce=read_seven_deuce(record),
    )


def _client_seeds(record: Record) -> ClientSeeds:
    return MappingProxyType({each["seat"]: each["client_seed"] for each in record["players"]})


def _player(player: Record, is_visible: bool) -> SeenPlayer:
    cards = parse_cards(player["cards"]) if is_visible else ()
    stacks = player["stack"], player["finishing_stack"]
    return SeenPlayer(player["seat"], player["name"], *stacks, cards)
