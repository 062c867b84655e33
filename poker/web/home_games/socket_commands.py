"""What a home game is told with one tap, over the socket of one of its tables."""

from poker.operations import claims, home_games, hosting
from poker.store.database import WriteFailed
from poker.table.seat import Person
from poker.text.refusal import Refusal
from poker.web.core.current import site
from poker.web.sockets.messages import Received


def obey(game_id: str, person: Person, message: Received) -> bool:
    """False if the message is not for the game, but for the table."""
    word, by = message.word, person.id
    try:
        match word:
            case "play":
                hosting.play(site(), game_id, by)
            case "pause":
                hosting.pause(site(), game_id, by)
            case "approval-on" | "approval-off":
                hosting.require_approval(site(), game_id, by, word == "approval-on")
            case "bomb-pot" | "no-bomb-pot":
                hosting.call_bomb_pot(site(), game_id, by, word == "bomb-pot")
            case "end-time":
                hosting.end_time(site(), game_id, by, message.count("hand"), message.count("turn"))
            case "approve" | "decline":
                hosting.answer_request(site(), game_id, by, message.text("key"), word == "approve")
            case "approve-claim" | "decline-claim":
                claim_id = message.count("claim")
                claims.answer(site(), game_id, person, claim_id, word == "approve-claim")
            case "take-hosting-back":
                home_games.take_hosting_back(site(), game_id, person)
            case "move-to":
                home_games.move_to(site(), game_id, by, message.count("table"))
            case "call-off-move":
                home_games.call_off_move(site(), game_id, by)
            case "balance":
                hosting.balance(site(), game_id, by)
            case "merge":
                hosting.merge(site(), game_id, by, message.count("table"))
            case "take-seat":
                home_games.take_approved_seat(site(), game_id, by)
            case "withdraw-request":
                home_games.withdraw_request(site(), game_id, by)
            case _:
                return False
    except WriteFailed:
        raise Refusal("cannot_save_try_again") from None
    return True
