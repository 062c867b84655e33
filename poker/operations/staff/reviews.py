"""Looking into hands, reports and chat."""

from poker.live.site import Site
from poker.operations.writing import check_staff, write_as_staff
from poker.services.integrity import hand_review, review
from poker.services.staff.roles import Duty
from poker.services.tables import chat
from poker.table.commands import VoidHand
from poker.text.refusal import Refusal


def open_hand(site: Site, by: int, number: int) -> hand_review.Review:
    """With every card that they may see. That is logged."""
    return write_as_staff(
        site, by, Duty.CONDUCT, lambda db, now: hand_review.open_for_review(db, number, by, now)
    )


def void_hand(
    site: Site, by: int, hand: hand_review.Summary, reason: str, shortfall: str | None
) -> None:
    """`shortfall` is that of the preview of a finished hand, in cents.

    A void decides who has a pot, so looking into hands is not enough.
    """
    if hand.is_in_play:
        check_staff(site, by, Duty.TABLES)
        site.tables[hand.table.id].ask(VoidHand(hand.number, reason, by))
    elif shortfall is None:
        raise Refusal("void_hand_finished")
    else:
        write_as_staff(
            site,
            by,
            Duty.TABLES,
            lambda db, now: hand_review.void_as_previewed(
                db, hand.number, reason, shortfall, by, now
            ),
        )


def close_case(site: Site, by: int, case: review.Case, note: str) -> None:
    write_as_staff(site, by, Duty.CONDUCT, lambda db, now: review.close(db, case, note, by, now))


def remove_message(site: Site, by: int, table_id: str, message_id: int) -> None:
    write_as_staff(
        site, by, Duty.CONDUCT, lambda db, now: chat.remove(db, table_id, message_id, by, now)
    )
