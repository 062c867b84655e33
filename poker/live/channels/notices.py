"""What someone is told when their money moves by itself, or a request is answered."""

from poker.home_game import facts
from poker.home_game.state import HomeGame
from poker.services.money.sittings import where_it_went
from poker.table.facts import CameBack, CashedOut, Fact, TopUpReturned
from poker.table.reasons import Reason
from poker.table.settings import Settings
from poker.text.message import Message, sentences


def notice_of(table: Settings, fact: Fact) -> tuple[int, Message] | None:
    """Whom to tell, and what."""
    match fact:
        case CashedOut(seat, amount, Reason.LEFT):  # any other reason goes to their inbox
            return seat.person.id, sentences(Message("you_left"), where_it_went(table, amount))
        case CameBack(person):
            return person.id, Message("you_were_offline")
        case TopUpReturned(seat, amount):
            return seat.person.id, sentences(
                Message("top_up_did_not_fit"), where_it_went(table, amount)
            )
        case _:
            return None


def notices_in_game(game: HomeGame, fact: facts.Fact) -> list[tuple[int, Message]]:
    match fact:
        case facts.Declined(person):
            return [(person.id, Message("request_declined"))]
        case facts.ApprovedWhileAway(person):
            text = Message("approved_while_away", name=person.name)
            return [(host.id, text) for host in game.hosts]
        case _:
            return []
