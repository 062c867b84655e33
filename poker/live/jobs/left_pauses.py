"""How long each home game's tournament has been paused, and its host away."""

from poker.live.channels.online import Online
from poker.live.runners.home_games import HomeGames
from poker.live.runners.tournaments import Tournaments
from poker.services.clock import Clock
from poker.table.settings import Seconds
from poker.tournament.state import Stage

# After which any player who is still in may resume a pause.
HOST_AWAY = 300.0
LONGEST_PAUSE = 3600.0  # since a page can be left open with nobody at it


class LeftPauses:
    def __init__(
        self, clock: Clock, online: Online, games: HomeGames, tournaments: Tournaments
    ) -> None:
        self._clock, self._online = clock, online
        self._games, self._tournaments = games, tournaments
        self._pauses: dict[int, tuple[Seconds, Seconds]] = {}  # began, and the host last seen

    def look(self) -> None:
        now, pauses = self._clock.seconds(), {}
        for id, runner in self._tournaments.runners.items():
            if runner.tournament.game_id and runner.tournament.stage is Stage.PAUSED:
                began, seen = self._pauses.get(id, (now, now))
                game = self._games.find(runner.tournament.game_id)
                is_hosted = game and any(self._online.viewers_of(x.id) for x in game.hosts)
                pauses[id] = began, now if is_hosted else seen
        self._pauses = pauses

    def wait_to_resume(self, id: int) -> Seconds:
        """For a player other than the host, supposing that the host does not come back."""
        self.look()
        now = self._clock.seconds()
        began, seen = self._pauses.get(id, (now, now))
        return max(0, min(began + LONGEST_PAUSE, seen + HOST_AWAY) - now)
