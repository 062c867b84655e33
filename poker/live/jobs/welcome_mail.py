"""Mailing imported members their links, slowly enough that a mail server takes them."""

from functools import partial
from typing import TYPE_CHECKING

from poker.live import mail
from poker.services.members import waiting
from poker.services.messages.mail_log import Failure, Fault

if TYPE_CHECKING:
    from poker.live.site import Site

EVERY, MOST_A_ROUND = 15, 10


def send_some(site: "Site") -> None:
    if not site.mailer.is_set_up:
        return
    with site.database.read() as connection:
        due = waiting.due_mail(connection, MOST_A_ROUND, site.clock.now())
    for user_id in due:
        if site.is_stopping:
            return
        take = partial(waiting.take_mail, user_id=user_id, now=site.clock.now())
        if not (welcome := site.database.write(take)):
            continue
        if (failure := mail.send_welcome(site, welcome)) and not _is_final(failure):
            return  # the rest would fare no better
        site.database.write(partial(waiting.end_mail, user_id=user_id))


def _is_final(failure: Failure) -> bool:
    """The server works, and has refused this e-mail for good."""
    is_refusal = failure.fault in (Fault.RECIPIENT, Fault.REFUSED)
    return is_refusal and (failure.code or 0) >= 500
