"""Getting back into an account whose password is lost, or into one that has none yet."""

from datetime import datetime

from sqlalchemy import Connection

from poker.live import hiding
from poker.live.site import Site
from poker.operations.writing import write
from poker.services import events
from poker.services.accounts import age, emails, links, second_factor, sign_ins, users
from poker.services.accounts.devices import Device
from poker.services.accounts.links import Purpose
from poker.services.events import Change
from poker.services.hands import masks
from poker.services.messages import inbox, mail_log
from poker.text.message import Message

_MASKED = Message("cards_hidden_after_reset")


def ask_for_link(site: Site, name_or_address: str) -> bool:
    """False if mail is not working. It says nothing of whether there is such an account."""
    if not (site.mailer.is_working() and site.mailer.has_room(mail_log.Kind.RESET)):
        return False
    asked = events.ResetAsked(name_or_address[: emails.LONGEST + 1])
    write(site, lambda db, now: events.add(db, asked))
    return True


def reset_password(
    site: Site, token: str, password: str, code: str, device: Device, is_adult: bool = False
) -> str:
    """Returns a sign-in's token, and ends all others. A wrong code leaves the link unused.

    `is_adult` is needed of someone who has yet to confirm their age.
    """
    password_hash = _prepare(site, Purpose.RESET, token, password)

    def job(db: Connection, now: datetime) -> str:
        link = links.use(db, Purpose.RESET, token, now)
        if second_factor.is_on(db, link.user_id):
            second_factor.take_code(db, site.cipher, link.user_id, code, now)
        if is_adult:
            age.confirm(db, link.user_id)
        _take_over(db, link, password_hash, now)
        if emails.staff_could_hold(db, link):
            inbox.tell(db, link.user_id, _MASKED, now)
        emails.warn(db, link.user_id, Change.PASSWORD_RESET)
        return sign_ins.start(db, link.user_id, now, device)

    return write(site, job)


def accept_welcome(site: Site, token: str, password: str, device: Device) -> str:
    """The same for a first password, from someone who has said that they are an adult."""
    password_hash = _prepare(site, Purpose.WELCOME, token, password)

    def job(db: Connection, now: datetime) -> str:
        link = links.use(db, Purpose.WELCOME, token, now)
        age.confirm(db, link.user_id)
        if link.email:  # it has reached them there
            emails.confirm(db, link.user_id, link.email, now)
        _take_over(db, link, password_hash, now)
        if masks.would_cover_any(db, link.user_id):
            inbox.tell(db, link.user_id, _MASKED, now)
        return sign_ins.start(db, link.user_id, now, device)

    return write(site, job)


def _prepare(site: Site, purpose: Purpose, token: str, password: str) -> str:
    """Returns the password's hash."""
    with site.database.read() as connection:
        found = links.find(connection, purpose, token, site.clock.now())
        if found and emails.staff_could_hold(connection, found):
            hiding.check_can_hide(site.tables, found.user_id)
    users.check_password(password)
    return site.passwords.hash(password)


def _take_over(db: Connection, link: links.Link, password_hash: str, now: datetime) -> None:
    users.set_password(db, link.user_id, password_hash, now)
    if emails.staff_could_hold(db, link):
        masks.put_on(db, link.user_id, now)
    events.add(db, events.PasswordReset(link.user_id))
