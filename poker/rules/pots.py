"""Pots, built from each player's stake, and the parts that they are paid in."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from operator import attrgetter
from typing import NamedTuple

from poker.rules.money import Chips
from poker.rules.player import Players
from poker.text.message import Message

_stake_of = attrgetter("stake")


BOARD_NAMES = (Message("first_board"), Message("second_board"))


class Rake(NamedTuple):
    basis_points: int = 0  # hundredths of a percent
    cap: Chips | None = None

    def on(self, amount: Chips) -> Chips:
        uncapped = amount * self.basis_points // 10_000
        return uncapped if self.cap is None else min(uncapped, self.cap)


NO_RAKE = Rake()


class Share(NamedTuple):
    seat: int
    amount: Chips


class Pot(NamedTuple):
    amount: Chips  # before rake
    rake: Chips
    seats: tuple[int, ...]  # who can win it, clockwise from the left of the button


class Half(StrEnum):
    WHOLE = auto()  # for the best high hand, in a game or a pot that has no low
    HIGH = auto()
    LOW = auto()


class Award(NamedTuple):
    """One part of a pot, and who won it."""

    pot: int  # 0 for the main pot
    board: int  # 0 for the first
    half: Half
    amount: Chips  # before rake
    rake: Chips
    paid: tuple[Share, ...]

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple([share.seat for share in self.paid])


class Payout(NamedTuple):
    pots: tuple[Pot, ...]  # the main pot first
    awards: tuple[Award, ...]  # by board, then by pot, and high before low

    @property
    def total(self) -> Chips:
        """Before rake."""
        return sum([pot.amount for pot in self.pots])

    @property
    def rake(self) -> Chips:
        return sum([pot.rake for pot in self.pots])

    @property
    def boards(self) -> int:
        """How many were paid on."""
        return self.awards[-1].board + 1

    def of(self, pot: int | None = None, board: int | None = None) -> list[Award]:
        """The awards of one pot, of one board, or of both."""
        return [
            each for each in self.awards if pot in (None, each.pot) and board in (None, each.board)
        ]

    def paid_from(self, pot: int, board: int | None = None) -> tuple[Share, ...]:
        """Each winner's parts of it added up, clockwise from the left of the button."""
        won = won_by_seat(self.of(pot, board))
        return tuple(Share(seat, won[seat]) for seat in self.pots[pot].seats if seat in won)

    def won_by(self, seat: int) -> Chips:
        shares = (share for award in self.awards for share in award.paid)
        return sum(share.amount for share in shares if share.seat == seat)

    def rake_from(self, seat: int) -> Chips:
        """This seat's part of the rake on what it won."""
        shares = (share for award in self.awards for share in split(award.rake, award.winners))
        return sum(share.amount for share in shares if share.seat == seat)

    def name_of(self, award: Award) -> Message:
        """`pot`, or as much as `second board, side pot, low half`."""
        name = pot_name(award.pot, len(self.pots))
        if award.half is not Half.WHOLE:
            name = Message(f"half_of_pot.{award.half}", pot=name)
        if self.boards > 1:
            name = Message("pot_on_board", board=BOARD_NAMES[award.board], pot=name)
        return name


def pot_name(index: int, pots: int) -> Message:
    """`pot`, `main pot`, `side pot` or `side pot 2`."""
    if index == 0:
        return Message("main_pot") if pots > 1 else Message("pot")
    return Message("numbered_side_pot", number=index) if pots > 2 else Message("side_pot")


def won_by_seat(awards: Iterable[Award]) -> Counter[int]:
    won: Counter[int] = Counter()
    for award in awards:
        for seat, amount in award.paid:
            won[seat] += amount
    return won


def uncalled_bet(players: Players) -> Share | None:
    """What the largest contributor put in beyond the second largest."""
    second, first = sorted(players, key=_stake_of)[-2:]
    return Share(first.seat, first.stake - second.stake) if first.stake > second.stake else None


def build_pots(players: Players, rake: Rake) -> tuple[Pot, ...]:
    """The main pot and then the side pots. Any uncalled bet has already gone back."""
    still_in = [player for player in players if not player.folded]
    levels = sorted({player.stake for player in still_in})
    dead = sum([player.dead for player in players])  # all of it is in the main pot
    pots = []
    potted = 0
    for level in levels:
        # The last pot also takes folded chips above its level.
        is_last = level == levels[-1]
        so_far = dead + sum(each.stake if is_last else min(each.stake, level) for each in players)
        seats = tuple(player.seat for player in still_in if player.stake >= level)
        pots.append(Pot(so_far - potted, rake.on(so_far) - rake.on(potted), seats))
        potted = so_far
    return tuple(pots)


def halved(pot: Pot) -> tuple[Pot, Pot]:
    """After rake. The first half takes a spare chip."""
    won, rake = (pot.amount - pot.rake) // 2, pot.rake // 2
    second = Pot(won + rake, rake, pot.seats)
    return Pot(pot.amount - second.amount, pot.rake - rake, pot.seats), second


def split(amount: Chips, seats: Sequence[int]) -> tuple[Share, ...]:
    """Equal shares, with the spare chips going one each to the first seats."""
    each, spare = divmod(amount, len(seats))
    return tuple(Share(seat, each + (place < spare)) for place, seat in enumerate(seats))
