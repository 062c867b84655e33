"""The e-mail that the site sends."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from poker.services.accounts import emails, links, preferences, sign_ins
from poker.services.events import ApplicationEnded, SecurityChanged
from poker.services.members.waiting import Welcome
from poker.services.members.welcome import LASTS_DAYS
from poker.services.messages.mail import Email
from poker.services.messages.mail_log import Failure, Kind
from poker.services.reminders import asking
from poker.services.reminders.giving import Due
from poker.table.seat import Person
from poker.text.language import ENGLISH, Language, language_of
from poker.text.message import Message

if TYPE_CHECKING:
    from poker.live.site import Site


def post_resets(site: "Site", name_or_address: str) -> None:
    """The look-up comes later, so that the time of the answer names no account."""

    def write() -> Iterator[Email]:
        now = site.clock.now()
        for reset in site.database.write(lambda db: emails.make_resets(db, name_or_address, now)):
            link = f"{site.address}/reset/{reset.token}"
            subject = Message("reset_subject", site=site.settings.name)
            text = Message("reset_mail", name=reset.name, link=link)
            email = Email(
                Kind.RESET, reset.address, _language_for(site, reset.user_id), subject, text
            )
            yield _with_link(site, email, reset.token)

    site.mailer.post(write, Kind.RESET)


def post_warning(site: "Site", event: SecurityChanged) -> None:
    change = Message(f"security_change.{event.change}")
    subject = Message("warning_subject", site=site.settings.name, change=change)
    text = Message("warning_mail", name=event.name, change=change, address=site.address)
    email = Email(
        Kind.WARNING, event.address, language_of(event.language) or ENGLISH, subject, text
    )
    site.mailer.post(lambda: [email])


def post_outcome(site: "Site", event: ApplicationEnded) -> None:
    subject = Message("application_subject", site=site.settings.name)
    outcome = Message(f"application_is.{event.state}")
    text = Message("application_mail", name=event.name, outcome=outcome, address=site.address)
    email = Email(
        Kind.APPLICATION, event.address, language_of(event.language) or ENGLISH, subject, text
    )
    site.mailer.post(lambda: [email])


def send_confirmation(site: "Site", person: Person, address: str, token: str) -> Failure | None:
    """At once, and by no event, since whoever asked is told how it went."""
    link = f"{site.address}/confirm-email/{token}"
    subject = Message("confirmation_subject", site=site.settings.name)
    text = Message("confirmation_mail", name=person.name, link=link)
    email = Email(Kind.CONFIRMATION, address, _language_for(site, person.id), subject, text)
    return site.mailer.send(_with_link(site, email, token))


def send_applicants_confirmation(
    site: "Site", address: str, language: Language, token: str
) -> Failure | None:
    """Likewise. It has no word of the applicant's, since anyone can have it sent to anyone."""
    link = f"{site.address}/application/confirm/{token}"
    subject = Message("confirmation_subject", site=site.settings.name)
    text = Message("applicants_confirmation_mail", site=site.settings.name, link=link)
    return site.mailer.send(Email(Kind.CONFIRMATION, address, language, subject, text))


def send_test(site: "Site", staff_id: int, address: str) -> Failure | None:
    """Likewise."""
    subject = Message("test_subject", site=site.settings.name)
    text = Message("test_mail", address=site.address)
    return site.mailer.send(Email(Kind.TEST, address, _language_for(site, staff_id), subject, text))


def send_reminder(site: "Site", due: Due, address: str) -> Failure | None:
    """At once, since its job has just found that it is still right to send."""
    subject = Message("reminder_subject", site=site.settings.name, name=due.name, start=due.start)
    text = Message(
        "reminder_mail",
        player=due.player,
        name=due.name,
        start=due.start,
        standing=due.standing,
        link=site.address + asking.page_of(due.tournament_id),
        settings=f"{site.address}/account/reminders",
    )
    language = _language_for(site, due.user_id)
    return site.mailer.send(Email(Kind.REMINDER, address, language, subject, text))


def send_welcome(site: "Site", welcome: Welcome) -> Failure | None:
    """Likewise."""
    link, club = f"{site.address}/welcome/{welcome.token}", site.settings.name
    subject = Message("welcome_subject", site=club)
    text = Message("welcome_mail", name=welcome.name, site=club, days=LASTS_DAYS, link=link)
    language = _language_for(site, welcome.asked_by)  # the member has never been here
    email = Email(Kind.WELCOME, welcome.address or "", language, subject, text)
    return site.mailer.send(_with_link(site, email, welcome.token))


def _language_for(site: "Site", user_id: int | None) -> Language:
    with site.database.read() as connection:
        return preferences.language_for(connection, user_id)


def _with_link(site: "Site", email: Email, token: str) -> Email:
    def void() -> None:
        """Or links that never arrived would use up the few that may be open."""
        now, token_hash = site.clock.now(), sign_ins.id_of(token)
        site.database.write(lambda db: links.void(db, now, token_hash=token_hash))

    return email._replace(if_lost=void)
