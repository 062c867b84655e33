"""Creating tournaments."""

from poker.live.site import Site
from poker.operations.writing import write, write_as_staff
from poker.services.home_games.games import Game
from poker.services.staff.roles import Duty
from poker.services.tournaments import creating
from poker.services.tournaments.creating import Made, Plan
from poker.table.seat import Person
from poker.text.refusal import Refusal


def create_for_the_house(site: Site, by: int, plan: Plan) -> Made:
    return write_as_staff(
        site, by, Duty.TOURNAMENTS, lambda db, now: creating.for_the_house(db, plan, by, now)
    )


def create_private(site: Site, host: Person, plan: Plan, game: Game | None) -> Made:
    """In a new game, if none is given."""
    running = site.home_games.find(game_id := game.id if game else None)
    if game and not game.is_open and running and not running.is_over:
        raise Refusal("game_still_closing")
    return write(site, lambda db, now: creating.private(db, plan, host, game_id, now))
