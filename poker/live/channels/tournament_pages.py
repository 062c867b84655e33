"""Keeping every page that shows a tournament current.

They are brought up to date once a second rather than after each command. So an action at a table
costs nothing here, and a tournament that nobody watches costs nothing at all.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache
from weakref import WeakValueDictionary

from poker.live.channels import tournament_cards
from poker.live.channels.channel import Parts, Render, Viewer, nothing
from poker.live.channels.polled import PolledChannel
from poker.live.channels.table import Trouble
from poker.live.channels.tournament_cards import Card, CardsView, StartView, start_of
from poker.live.runners.tournaments import Tournaments
from poker.text.language import Language
from poker.tournament.views.offers import offers
from poker.tournament.views.own import own_entry
from poker.tournament.views.page import FieldView, page_parts
from poker.tournament.views.snapshot import Snapshot
from poker.tournament.views.table import own_table_parts, table_parts


class TournamentPages:
    def __init__(self, tournaments: Tournaments, render: Render) -> None:
        self._tournaments, self._render = tournaments, render
        self._render_once = lru_cache(maxsize=16)(render)
        # Each lasts as long as a request or a socket holds it.
        self._channels: WeakValueDictionary[Hashable, PolledChannel] = WeakValueDictionary()
        self._snapshots: WeakValueDictionary[int, Snapshot] = WeakValueDictionary()

    @property
    def channels(self) -> list[PolledChannel]:
        return list(self._channels.values())

    def refresh(self) -> None:
        for channel in self.channels:
            channel.refresh()

    def viewers_of(self, id: int) -> list[Viewer]:
        channel = self._channels.get(("page", id))
        return list(channel.viewers) if channel else []

    def lobby(self, group_ids: frozenset[int] = frozenset()) -> PolledChannel:
        return self._channel(
            ("lobby", group_ids),
            lambda: tournament_cards.lobby_parts(self._cards({None}, group_ids)),
        )

    def listing(self, group_ids: frozenset[int] = frozenset()) -> PolledChannel:
        return self._channel(
            ("list", group_ids), lambda: tournament_cards.list_parts(self._cards({None}, group_ids))
        )

    def private_listing(self, game_ids: frozenset[str]) -> PolledChannel:
        return self._channel(game_ids, lambda: {"own": CardsView("own", self._cards({*game_ids}))})

    def page(self, id: int) -> PolledChannel:
        latest = self._follow(id)
        return self._channel(
            ("page", id),
            lambda: page_parts(latest()) | {"start": StartView(start_of(latest().tournament))},
            lambda person_id: {"own": own_entry(latest(), person_id)} | offers(latest(), person_id),
            of=latest,
        )

    def table(self, id: int, table_id: str) -> PolledChannel:
        latest = self._follow(id)
        return self._channel(
            ("table", table_id),
            lambda: table_parts(latest(), table_id),
            lambda person_id: own_table_parts(latest(), table_id, person_id),
            of=latest,
        )

    def _channel(
        self,
        key: Hashable,
        public: Callable[[], Parts],
        private: Callable[[int], Parts] = nothing,
        of: Callable[[], Snapshot] | None = None,
    ) -> PolledChannel:
        def draw(view: object, language: Language) -> str:
            # The long list has no countdown, so one drawing serves all who come later too.
            render = self._render_once if isinstance(view, FieldView) else self._render
            return render(view, language, of().tournament.structure.currency if of else None)

        return self._channels.setdefault(key, PolledChannel(draw, public, private))

    def _follow(self, id: int) -> Callable[[], Snapshot]:
        """The function holds on to its last answer, for other channels to share."""
        held: Snapshot | None = None

        def latest() -> Snapshot:
            nonlocal held
            return (held := self._snapshot(id))

        return latest

    def _snapshot(self, id: int) -> Snapshot:
        known, runner = self._snapshots.get(id), self._tournaments.runners.get(id)
        if runner:
            tournament, is_halted = runner.tournament, runner.trouble is Trouble.HALTED
            if known is None or known.tournament is not tournament or known.is_halted != is_halted:
                known = self._snapshots[id] = Snapshot(tournament, is_halted)
        elif known is None or not known.tournament.is_over:
            if (stored := self._tournaments.find(id)) is None:
                raise LookupError(f"there is no tournament {id}")
            known = self._snapshots[id] = Snapshot(stored)
        return known

    def _cards(
        self, game_ids: set[str | None], group_ids: frozenset[int] = frozenset()
    ) -> tuple[Card, ...]:
        """The house's have None."""
        every = (runner.tournament for runner in self._tournaments.runners.values())
        for_whom = {None, *group_ids}
        ids = [x.id for x in every if x.game_id in game_ids and x.structure.group_id in for_whom]
        return tournament_cards.cards(map(self._snapshot, ids))
