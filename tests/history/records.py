"""Finished records: played at random from a seed, or move by move."""

import random
from datetime import UTC, datetime
from functools import cache
from itertools import count, product
from math import gcd

from poker.history.record import finished_record, read_play, with_cards_shown, with_seven_deuce
from poker.history.verification.proof import SeedProof
from poker.rules.actions import Verb
from poker.rules.button import place_button
from poker.rules.cards import DECK, parse_cards
from poker.rules.games import FIXED_LIMIT_HOLDEM, GAMES, NO_LIMIT_HOLDEM, POT_LIMIT_OMAHA, Stakes
from poker.rules.open_seed import OpenSeed
from poker.rules.pots import Rake, Share
from poker.rules.sealed_deck import SealedDeck
from poker.rules.showdown import settle
from poker.rules.shuffle import sha256
from poker.table.dealing.deal import Deal, Entrant, Play, SevenDeuce, Showing, Shown
from poker.table.dealing.seven_deuce import is_seven_deuce
from poker.table.seat import Person
from poker.table.settings import Event, Kind, Settings, Timing

SEED = "5eed" * 16
DEALT_AT = datetime(2030, 7, 4, 2, 5, 9, tzinfo=UTC)
NAMES = ("Ada", "Bob", "Cy", "Dee", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jo")
SUNDAY = Event(7, "Sunday", 14, buy_in=10_00, fee=1_00)
STAKES = Stakes(5, 10, rake=Rake(300, 20))


def user_id(seat):
    return 987_000 + seat


def scripted(stacks, *moves, stakes=STAKES, posting=(), nonce=0, straddle=None, **options):
    """Seats count from 1 and the last has the button. A number bets or raises to that much."""
    seats = range(1, len(stacks) + 1)
    placement = place_button(seats[-2], set(seats) - set(posting), posting)
    placement = placement._replace(straddle=straddle)
    script = ((move, 0) if isinstance(move, Verb) else (Verb.RAISE, move) for move in moves)
    return _play(
        nonce, stakes, placement, dict(enumerate(stacks, 1)), lambda turn: next(script), **options
    )


@cache
def house_records(is_sealed=False):
    """The game that the tables deal."""
    chance = random.Random(1)
    return [_simulated(chance, number, NO_LIMIT_HOLDEM, [0], is_sealed) for number in range(520)]


@cache
def other_records(is_sealed=False):
    """Antes, Omaha and fixed limit."""
    chance = random.Random(2)
    games = (NO_LIMIT_HOLDEM, POT_LIMIT_OMAHA, FIXED_LIMIT_HOLDEM)
    return [_simulated(chance, 600 + n, games[n % 3], [0, 2, 3], is_sealed) for n in range(90)]


@cache
def option_records(is_sealed=False):
    """Every game with straddles, bomb pots and second boards. Every fifth is a tournament's."""
    chance, games = random.Random(3), list(GAMES.values())
    return [
        _simulated(chance, 1000 + n, games[n % 4], [0, 0, 3], is_sealed, has_options=True)
        for n in range(200)
    ]


@cache
def big_blind_ante_records():
    """With the same options, and antes of up to a big blind."""
    chance, games = random.Random(4), list(GAMES.values())
    return [
        _simulated(chance, 2000 + n, games[n % 4], [5, 10], True, True, big_blind_ante=True)
        for n in range(160)
    ]


@cache
def more_game_records(is_sealed=True):
    """Every game with those options, and with two boards in most bomb pots that have the cards."""
    chance, games = random.Random(5), list(GAMES.values())
    while gcd(len(games), 4 * 5) > 1:  # or an option of every fourth or fifth hand would miss some
        games.append(NO_LIMIT_HOLDEM)
    return [
        _simulated(chance, number, game, [0, 0, 3], is_sealed, True, double_boards=True)
        for number, game in enumerate(games * 50, 3000)
    ]


@cache
def records_of(code, how_many):
    chance = random.Random(6)
    return [_simulated(chance, 6000 + n, GAMES[code], [0, 0, 3], False) for n in range(how_many)]


@cache
def double_board_records(is_sealed=True):
    """Of every game: ended on the flop, turn and river with any rabbit hunted, and shown down."""
    records, checks = [], [Verb.CHECK] * 3
    for number, (game, streets) in enumerate(product(GAMES.values(), range(4)), 4000):
        stakes = STAKES._replace(game=game, ante=31, is_bomb_pot=True, boards=2)
        moves = [*checks * streets, Verb.FOLD, Verb.FOLD]
        record = scripted([500] * 3, *moves, stakes=stakes, nonce=number, is_sealed=is_sealed)
        stub = read_play(record, sealed_deck(number + 1).secret if is_sealed else SEED, ()).stub
        if rabbit := stub[3 + streets : 5] + stub[8 + streets : 10]:
            record = with_cards_shown(record, Showing(Shown.RABBIT, 1, rabbit))
        records.append(record)
    return records


@cache
def seven_deuce_record():
    """Ada shows them once all have folded. Bob pays $1, Cy his last 40¢, and Dee has left."""
    stakes, folds = STAKES._replace(seven_deuce=100), [Verb.FOLD] * 2
    for nonce in count(5000):
        record = scripted([500, 500, 40, 500], *folds, 30, Verb.FOLD, stakes=stakes, nonce=nonce)
        if is_seven_deuce(hole := parse_cards(record["players"][0]["cards"])):
            break
    record = with_cards_shown(record, Showing(Shown.HAND, 1, hole))
    return with_seven_deuce(record, SevenDeuce(1, (Share(2, 100), Share(3, 40))))


def all_records(is_sealed=False):
    return house_records(is_sealed) + other_records(is_sealed)


@cache
def sealed_deck(number, cards=DECK):
    """The one that deals the hand of this number."""
    return SealedDeck.of(sha256(f"{SEED}:{number}"), cards)


def proof_of(hand):
    """What goes with a hand as somebody saw it, once any open seed is revealed."""
    is_sealed = hand.shuffle.commitment.version == 2
    deck = sealed_deck(hand.number, hand.stakes.game.deck)
    return deck.proof_of(hand.cards) if is_sealed else SeedProof(SEED)


def viewer_of(record):
    """The user id of one of the players, from a different position hand by hand."""
    return record["players"][record["number"] % len(record["players"])]["id"]


def _simulated(
    chance,
    number,
    game,
    antes,
    is_sealed,
    has_options=False,
    big_blind_ante=False,
    double_boards=False,
):
    blind = chance.choice([10, 50, 200])
    rake = chance.choice([Rake(), Rake(300, 2 * blind), Rake(475)])
    stakes = Stakes(blind // 2, blind, chance.choice(antes), rake, game, False, big_blind_ante)
    seats = chance.sample(range(1, 10), chance.randint(2, 9))
    posting = [seat for seat in seats[2:] if chance.random() < 0.15]
    placement = place_button(chance.randint(1, 9), set(seats) - set(posting), posting)
    depths = chance.choices([1, 12, 100], weights=[1, 6, 16], k=9)
    stacks = {seat: chance.randint(1, blind * depths[seat - 1]) for seat in placement.dealt_in}
    event = None
    if has_options:
        stakes, placement = _with_options(chance, stakes, placement, stacks)
        fits = len(stacks) <= game.most_players(10)
        if double_boards and stakes.is_bomb_pot and fits and number % 4:
            stakes = stakes._replace(boards=2)
        if number % 5 == 0:
            stakes, event = stakes._replace(rake=Rake()), SUNDAY
    folding, raising = chance.choice([(0.3, 0.1), (0.5, 0.25), (0.75, 0.2)])

    def decide(turn):
        if turn.raise_to and chance.random() < raising:
            least, most = turn.raise_to
            modest = chance.randint(least, min(most, 2 * least))
            return Verb.RAISE, chance.choice([least, modest, modest, most])
        folds = chance.random() < (folding if turn.call else 0.01)
        return Verb.FOLD if folds else turn.call_verb, 0

    runs_twice = has_options and chance.random() < 0.7
    record = _play(number, stakes, placement, stacks, decide, runs_twice, event, is_sealed)
    hidden = [seat for seat in placement.dealt_in if seat not in record["shown"]]
    if showing := [seat for seat in hidden if chance.random() < 0.08]:
        record["shown_by_choice"] = showing
    return _teasing(record, sealed_deck(number + 1).secret if is_sealed else SEED)


def _teasing(record, secret):
    """Now and then with single cards or a rabbit, from a seed that changes no play."""
    chance, play = random.Random(record["number"]), read_play(record, secret, ())
    hidden = [each for each in play.hand.players if each.seat not in record["shown"]]
    for player in (each for each in hidden if chance.random() < 0.08):
        for card in chance.sample(player.hole, chance.randrange(1, len(player.hole))):
            record = with_cards_shown(record, Showing(Shown.ONE_CARD, player.seat, (card,)))
    out = len(record["board"].split())
    to_come = play.stub[out:5] + play.stub[5 + out : 5 * play.hand.stakes.boards]
    if to_come and "tournament" not in record and chance.random() < 0.3:
        hunter = chance.choice(play.hand.players).seat
        record = with_cards_shown(record, Showing(Shown.RABBIT, hunter, to_come))
    return record


def turned_up(record):
    """The single cards and the rabbit's, as text."""
    showings = [*record.get("shown_singly", ()), record.get("rabbit", (0, ""))]
    return " ".join(cards for _, cards in showings)


def _with_options(chance, stakes, placement, stacks):
    if chance.random() < 0.2:
        bomb_pot = stakes._replace(
            ante=3 * stakes.big_blind, is_bomb_pot=True, big_blind_ante=False
        )
        return bomb_pot, placement._replace(entry_posts=())
    if len(stacks) < 4 or stakes.game.is_fixed_limit:
        return stakes, placement
    seat = placement.dealt_in[2]
    can = (
        seat not in placement.entry_posts and stacks[seat] - stakes.ante_each > 2 * stakes.big_blind
    )
    return stakes, placement._replace(straddle=seat if can else None)


def _play(
    nonce,
    stakes,
    placement,
    stacks,
    decide,
    runs_twice=False,
    event=None,
    is_sealed=False,
    shuffle=None,
):
    entrants = {
        seat: Entrant(seat, Person(user_id(seat), NAMES[seat - 1]), stack, f"luck: of {seat} ")
        for seat, stack in stacks.items()
    }
    cards = stakes.game.deck
    usual = sealed_deck(nonce + 1, cards) if is_sealed else OpenSeed("nl10", SEED, nonce, cards)
    shuffle = shuffle or usual
    deal = Deal(nonce + 1, "nl10", stakes, placement, entrants, shuffle.commitment)
    play = Play.start(deal, shuffle)
    while not play.hand.is_over:
        if turn := play.hand.turn:
            play = play.with_hand(play.hand.act(turn.seat, *decide(turn)))
        elif runs_twice and play.hand.may_run_twice:
            play = play.with_hand(play.hand.run_twice())
        else:
            play = play.with_next_street()
    settings = Settings(
        "nl10",
        "Violet",
        max(9, *stacks),
        stakes,
        1,
        100_000,
        Timing(),
        kind=Kind.TOURNAMENT if event else Kind.HOUSE,
        event=event,
    )
    return finished_record(settings, deal, play.hand, settle(play.hand))
