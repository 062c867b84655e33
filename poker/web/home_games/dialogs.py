"""What a running game's dialogs share. Each is empty once its order has been carried out."""

from collections.abc import Callable, Iterator
from typing import Any

from flask import abort, render_template, request
from flask.typing import ResponseReturnValue

from poker.home_game.state import HomeGame
from poker.table.seat import Person
from poker.text.refusal import Refusal
from poker.tournament.state import Tournament
from poker.web.core.current import site
from poker.web.core.language import _
from poker.web.guests.access import member_or_404


def running(game_id: str) -> HomeGame:
    if (game := site().home_games.find(game_id)) is None or game.is_over:
        abort(409, _("This game has ended."))
    return game


def hosted(game_id: str) -> tuple[HomeGame, Person]:
    """With whoever is asking, who is its host or a co-host. The game checks again, as it obeys."""
    person, game = member_or_404(game_id), running(game_id)
    if not game.is_hosted_by(person.id):
        abort(403, _("Only the host can do that."))
    return game, person


def dialog(
    game: HomeGame, template: str, do: Callable[[], ResponseReturnValue | None], **context: Any
) -> ResponseReturnValue:
    refusal = None
    if request.method == "POST":
        try:
            return do() or ""
        except Refusal as refused:
            refusal, game = refused, site().home_games.find(game.id) or game
    if person := context.get("person"):
        context["table"], context["seat"] = game.seat_of(person.id) or (None, None)
        context["tournaments"] = _entered_in(game.id, person.id)
    return render_template(template, game=game, refusal=refusal, **context), 422 if refusal else 200


def _entered_in(game_id: str, person_id: int) -> Iterator[Tournament]:
    for tournament in (each.tournament for each in site().tournaments.of_game(game_id)):
        if (own := tournament.entries_of(person_id)) and own[-1].exit is None:
            yield tournament
