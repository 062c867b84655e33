"""The keys and values that each format of a JSON download has, for msgspec to check."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from poker.history.formats.download import DOWNLOAD_FORMAT
from poker.history.seen import STREETS
from poker.rules.actions import Forced, Verb
from poker.rules.cards import DECK, RANKS, SUITS
from poker.rules.games import GAMES, MOST_PLAYERS
from poker.rules.open_seed import DealId
from poker.rules.sealed_deck import Seal

_LARGEST = 2**53  # beyond this, a browser would read another number


def _matching(pattern: str) -> Meta:
    return Meta(pattern=rf"^{pattern}\Z")


Whole = Annotated[int, Meta(ge=-_LARGEST, le=_LARGEST)]
Count = Annotated[int, Meta(ge=0, le=_LARGEST)]
Card = Annotated[str, _matching(f"[{RANKS}][{SUITS}]")]
Hash = Annotated[str, _matching("[0-9a-f]{64}")]
TableId = Annotated[str, _matching("[ -~]+")]
ClientSeeds = dict[
    Annotated[str, _matching("(?:[1-9]|10)")], Annotated[str, _matching("[ -~]{1,64}")]
]


class _Object(Struct, forbid_unknown_fields=True):
    """A key that this version does not know would be a claim that went unchecked."""


class Table(_Object):
    id: TableId
    name: str
    seats: Annotated[int, Meta(ge=2, le=MOST_PLAYERS)]


class Stakes(_Object):
    game: Annotated[str, _matching(f"({'|'.join(GAMES)})")]
    small_blind: Count
    big_blind: Annotated[int, Meta(ge=1, le=_LARGEST)]
    ante: Count
    rake_basis_points: Annotated[int, Meta(ge=0, le=10_000)]
    rake_cap: Count | None


class StakesWithOptions(Stakes):
    bomb_pot: bool


class StakesWithMoreOptions(StakesWithOptions):
    big_blind_ante: bool = False
    double_board: bool = False
    seven_deuce: Count = 0


class Placement(_Object):
    button: Whole
    small_blind: Whole
    big_blind: Whole
    entry_posts: list[Whole]


class PlacementWithOptions(Placement):
    straddle: Whole | None


class Player(_Object):
    seat: Whole
    name: str
    stack: Whole
    finishing_stack: Whole
    cards: list[Card] | None


class Share(_Object):
    seat: Whole
    amount: Whole


class Post(Share):
    kind: Forced


class Action(Share):
    street: Annotated[str, _matching(f"({'|'.join(STREETS)})")]
    verb: Verb
    all_in: bool


class Part(_Object):
    amount: Whole
    rake: Whole
    paid: list[Share]


class Pot(Part):
    seats: list[Whole]


class Halves(_Object):
    high: Part
    low: Part


class SplitPot(Pot):
    halves: Halves | None = None


class SevenDeuce(_Object):
    seat: Whole
    paid: list[Share]


class Tournament(_Object):
    id: Count
    name: str
    level: Count
    buy_in: Count
    fee: Count


class SingleCard(_Object):
    seat: Whole
    card: Card


class Rabbit(_Object):
    seat: Whole
    cards: list[Card]


class _OpenSeed(_Object):
    table: TableId
    seed_hash: Hash
    nonce: Count
    seed: Hash | None
    client_seeds: ClientSeeds | None


class OpenSeed(_OpenSeed, tag_field="version", tag=DealId.version):
    pass


class SoleOpenSeed(_OpenSeed):
    """For formats with no other shuffle. Outside a union, msgspec lets a tag be left out."""

    version: Literal[1]


class Opening(_Object):
    place: Annotated[int, Meta(ge=0, lt=len(DECK))]
    card: Card
    salt: Annotated[str, _matching("[0-9a-f]{32}")]


class SealedDeck(_Object, tag_field="version", tag=Seal.version):
    seal: Hash
    client_seeds: ClientSeeds
    openings: list[Opening]
    leaves: list[Hash]


class _Hand(_Object):
    format: int
    number: Count
    dealt_at: str
    table: Table
    viewer: Whole | None
    players: list[Player]
    posts: list[Post]
    actions: list[Action]
    board: list[Card]
    returned: Share | None
    pots: list[Pot]
    shown: list[Whole]
    shown_by_choice: list[Whole]


class Format1(_Hand):
    unit: Literal["cents"]
    stakes: Stakes
    placement: Placement
    shuffle: SoleOpenSeed


class Format2(Format1):
    void: bool


class _HandWithOptions(_Hand):
    void: bool
    unit: Literal["cents", "chips"]
    stakes: StakesWithOptions
    placement: PlacementWithOptions
    second_board: list[Card]
    pots_by_board: list[list[Pot]]
    tournament: Tournament | None


class Format3(_HandWithOptions):
    shuffle: SoleOpenSeed


class Format4(_HandWithOptions):
    stakes: StakesWithMoreOptions
    pots: list[SplitPot]  # type: ignore[assignment]
    pots_by_board: list[list[SplitPot]]  # type: ignore[assignment]
    shuffle: OpenSeed | SealedDeck
    shown_singly: tuple[SingleCard, ...] = ()
    rabbit: Rabbit | None = None
    seven_deuce: SevenDeuce | None = None


# Only the last is written now. People hold files of the others.
FORMATS: dict[int, type[Struct]] = {1: Format1, 2: Format2, 3: Format3, DOWNLOAD_FORMAT: Format4}
