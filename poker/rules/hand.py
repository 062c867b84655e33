"""One hand, from the blinds to the last action.

A hand holds no deck. It says when cards are due and is handed them, so a table and a
replay drive it in the same way.
"""

from collections.abc import Sequence
from typing import NamedTuple

from poker.rules.actions import Action, Forced, Post, Verb
from poker.rules.betting import Options, next_turn
from poker.rules.cards import DECK, UNKNOWN, Cards
from poker.rules.games import Game, Stakes
from poker.rules.limits import Round
from poker.rules.money import Chips
from poker.rules.player import Player, Players
from poker.rules.pots import Share, uncalled_bet
from poker.rules.street import Street
from poker.text.refusal import Refusal


class Hand(NamedTuple):
    stakes: Stakes
    players: Players
    posts: tuple[Post, ...]  # as paid: a short stack posts what it has
    betting: Round
    street: Street = Street.PREFLOP
    boards: tuple[Cards, ...] = ((),)  # a second run starts with the cards that both share
    actions: tuple[Action, ...] = ()
    turn: Options | None = None  # None when cards are due or the hand is over
    returned: Share | None = None
    turned_up: bool = False  # no more betting is possible, so all hands still in are face up
    shared: int = 0  # how many cards were out when it was run twice

    @classmethod
    def start(cls, stakes: Stakes, players: Sequence[Player], blinds: Sequence[Post]) -> "Hand":
        """Post the antes and the blinds. `players` run clockwise from the left of the button."""
        most = stakes.game.most_players(Street.RIVER * stakes.boards)
        if not 2 <= len(players) <= most:
            raise Refusal("players_in_a_hand", most=most, count=len(players))
        if any(player.stack <= 0 for player in players):
            raise Refusal("dealt_in_without_chips")
        _check_cards(stakes.game, tuple(card for player in players for card in player.hole))

        owed = _with_antes(stakes, players, blinds)
        seated, posts = _post({player.seat: player for player in players}, owed)
        price = max((blind.amount for blind in blinds), default=0)
        betting = stakes.game.limit.open_round(Street.PREFLOP, stakes.big_blind, price)
        hand = cls(stakes, seated, posts, betting, boards=((),) * stakes.boards)
        if stakes.is_bomb_pot:
            return hand._end_round()
        openers = [blind.seat for blind in blinds if blind.kind is not Forced.ENTRY]
        return hand._pass_turn(after=hand._index(openers[-1]) if openers else -1)

    @property
    def still_in(self) -> Players:
        return tuple([player for player in self.players if not player.folded])

    @property
    def pot(self) -> Chips:
        """Everything put in, this round's bets included."""
        return sum([player.total for player in self.players])

    @property
    def board(self) -> Cards:
        """The first, or the only one."""
        return self.boards[0]

    @property
    def is_run_twice(self) -> bool:
        return len(self.boards) > self.stakes.boards

    @property
    def board_due(self) -> int:
        """Which is dealt to next: two side by side take turns, and a second run waits."""
        if len(self.boards) == 1:
            return 0
        if self.is_run_twice:
            return int(len(self.board) == Street.RIVER)
        return int(len(self.boards[-1]) < len(self.board))

    @property
    def cards_due(self) -> int:
        """How many cards that board must get before anything else can happen."""
        if self.turn or len(self.still_in) < 2:
            return 0
        out = len(self.boards[self.board_due])
        return 0 if out == Street.RIVER else 1 if out else 3

    @property
    def board_cards(self) -> Cards:
        """Of all boards, each card once."""
        return sum([board[self.shared :] for board in self.boards[1:]], self.boards[0])

    @property
    def could_run_twice(self) -> bool:
        """If the deck has the cards."""
        return self.turned_up and self.street is not Street.RIVER and len(self.boards) == 1

    @property
    def may_run_twice(self) -> bool:
        needed = 2 * Street.RIVER - self.street
        return self.could_run_twice and len(self.players) <= self.stakes.game.most_players(needed)

    @property
    def is_over(self) -> bool:
        return self.turn is None and not self.cards_due

    def player(self, seat: int) -> Player:
        for player in self.players:
            if player.seat == seat:
                return player
        raise ValueError(f"seat {seat} is not in the hand")

    def act(self, seat: int, verb: Verb, to: Chips = 0) -> "Hand":
        """Take one decision. `to` is what a bet or raise goes to; either word serves for both."""
        turn = self.turn
        if turn is None or turn.seat != seat:
            raise Refusal("not_seats_turn", seat=seat)
        turn.check(verb, to)

        index = self._index(seat)
        player, betting, amount = self.players[index], self.betting, 0
        if verb is Verb.FOLD:
            player = player._replace(folded=True)
        elif verb is turn.call_verb:
            amount = turn.call
            player = player.betting(amount, acted_at=betting.price)
        else:
            verb, amount = turn.raise_verb, to
            player = player.betting(to - player.bet, acted_at=to)
            betting = self.stakes.game.limit.raised_to(betting, to)

        actions = (*self.actions, Action(seat, self.street, verb, amount, not player.stack))
        players = self._with(index, player)
        turn = next_turn(players, betting, self.stakes.game.limit, after=index)
        # Every action comes this way, and `_replace` takes three times as long.
        stakes, _, posts, _, street, boards, _, _, returned, turned_up, shared = self
        hand = Hand(
            stakes,
            players,
            posts,
            betting,
            street,
            boards,
            actions,
            turn,
            returned,
            turned_up,
            shared,
        )
        return hand if turn else hand._end_round()

    def deal_board(self, cards: Cards) -> "Hand":
        due = self.cards_due
        if not due:
            raise Refusal("no_cards_due")
        index, boards = self.board_due, list(self.boards)
        street = Street(len(boards[index]) + due)
        if len(cards) != due:
            raise Refusal("street_size", street=street.text, given=len(cards), count=due)
        boards[index] += cards
        _check_cards(self.stakes.game, self._cards_dealt + cards)
        if index != self.stakes.boards - 1:  # the street is not complete, or it is a second run's
            return self._replace(boards=tuple(boards))
        limit = self.stakes.game.limit
        betting = limit.open_round(street, self.stakes.big_blind)
        turn = next_turn(self.players, betting, limit, after=-1)
        hand = self._replace(boards=tuple(boards), street=street, betting=betting, turn=turn)
        return hand if turn else hand._end_round()

    def run_twice(self) -> "Hand":
        """Deal the cards to come twice: all of the first board, and then the second."""
        if not self.may_run_twice:
            raise Refusal("cannot_run_twice")
        return self._replace(boards=self.boards * 2, shared=len(self.board))

    def knowing(self, seat: int, cards: Cards) -> "Hand":
        """Learn hole cards that were dealt as unknown."""
        index, size = self._index(seat), self.stakes.game.hole_cards
        if len(cards) > size:
            raise Refusal("hole_cards_size", size=size, count=len(cards))
        player = self.players[index]
        known = [card for card in player.hole if card != UNKNOWN]
        known += [card for card in cards if card != UNKNOWN and card not in known]
        if len(known) > size:
            raise Refusal("other_hole_cards")
        hole = (*known, *[UNKNOWN] * (size - len(known)))
        players = self._with(index, player._replace(hole=hole))
        hand = self._replace(players=players)
        _check_cards(self.stakes.game, hand._cards_dealt)
        return hand

    def _pass_turn(self, after: int) -> "Hand":
        turn = next_turn(self.players, self.betting, self.stakes.game.limit, after)
        return self._replace(turn=turn) if turn else self._end_round()

    def _end_round(self) -> "Hand":
        still_in = self.still_in
        turned_up = len(still_in) > 1 and len([each for each in still_in if each.stack]) <= 1
        returned = uncalled_bet(self.players)
        players = []
        for seat, stack, hole, _, total, folded, _, dead in self.players:
            back = returned.amount if returned and returned.seat == seat else 0
            players.append(Player(seat, stack + back, hole, 0, total - back, folded, None, dead))
        return self._replace(
            players=tuple(players),
            turn=None,
            returned=returned or self.returned,
            turned_up=turned_up,
        )

    def _index(self, seat: int) -> int:
        for index, player in enumerate(self.players):
            if player.seat == seat:
                return index
        raise ValueError(f"seat {seat} is not in the hand")

    def _with(self, index: int, player: Player) -> Players:
        return (*self.players[:index], player, *self.players[index + 1 :])

    @property
    def _cards_dealt(self) -> Cards:
        return sum([player.hole for player in self.players], self.board_cards)


def _with_antes(stakes: Stakes, players: Sequence[Player], blinds: Sequence[Post]) -> list[Post]:
    """In the order of paying, which decides what a short stack leaves unpaid."""
    if stakes.big_blind_ante:
        payers = (blind.seat for blind in blinds if blind.kind is Forced.BIG_BLIND)
        return [*blinds, *(Post(seat, Forced.BIG_BLIND_ANTE, stakes.ante) for seat in payers)]
    antes = [Post(player.seat, Forced.ANTE, stakes.ante) for player in players if stakes.ante]
    return [*antes, *blinds]


def _post(players: dict[int, Player], owed: Sequence[Post]) -> tuple[Players, tuple[Post, ...]]:
    posts = []
    for post in owed:
        player = players[post.seat]
        if amount := min(post.amount, player.stack):
            paid = player.betting(amount, acted_at=None)
            if post.kind.is_ante:
                dead = amount if post.kind is Forced.BIG_BLIND_ANTE else 0
                paid = paid._replace(bet=player.bet, dead=dead)
            players[post.seat] = paid
            posts.append(post._replace(amount=amount))
    return tuple(players.values()), tuple(posts)


def _check_cards(game: Game, cards: Cards) -> None:
    if game.deck is not DECK and (lowest := min(cards, default=UNKNOWN)) < game.deck[0]:
        raise Refusal("card_not_in_deck", card=str(lowest), game=game.name)
    if len(set(cards)) < len(cards):
        for card in cards:
            if card != UNKNOWN and cards.count(card) > 1:
                raise Refusal("card_dealt_twice", card=str(card))


def board_turns(board: int, shared: int) -> list[int]:
    """Where a board's five cards lie below the hole cards. The second's follow all of the first."""
    return [turn if turn < shared else turn + board * (5 - shared) for turn in range(5)]
