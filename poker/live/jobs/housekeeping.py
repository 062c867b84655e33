"""Small jobs that forget what is old, or look through what is new."""

from contextlib import suppress
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from poker.services.accounts import emails, guests, links, sign_ins
from poker.services.api import answers
from poker.services.applications import queue
from poker.services.cash_nights import attendance
from poker.services.home_games import claims
from poker.services.integrity import addresses, chip_flow
from poker.services.members import importing
from poker.services.messages import inbox
from poker.services.notifications import subscriptions
from poker.services.webhooks import deliveries
from poker.store.database import ReaderBusy

if TYPE_CHECKING:
    from poker.live.site import Site


def forget_old(site: "Site") -> None:
    watching = {viewer.sign_in for viewer in site.online.viewers}

    def forget(connection: Connection) -> None:
        now, steady_now = site.clock.now(), site.steady_time.read(connection)
        sign_ins.keep_alive(connection, watching, now)
        sign_ins.forget_addresses(connection, now)
        sign_ins.forget_old(connection, steady_now)
        emails.forget_old(connection, steady_now)
        links.forget_old(connection, now)
        queue.forget_old(connection, steady_now)
        importing.forget_abandoned(connection, now)
        addresses.forget_old(connection, now)
        inbox.delete_old(connection, now)
        subscriptions.forget_signed_out(connection)
        attendance.forget_old(connection, steady_now)
        answers.forget_old(connection, steady_now)
        deliveries.forget_old(connection, steady_now)

    site.database.write(forget)
    site.chat.forget_old()


def forget_guests(site: "Site") -> None:
    site.database.write(lambda db: guests.sweep(db, site.steady_time.read(db)))


def remind_to_confirm_addresses(site: "Site") -> None:
    if site.mailer.is_set_up:
        site.database.write(lambda db: emails.remind_to_confirm(db, site.clock.now()))


def lapse_claims(site: "Site") -> None:
    site.database.write(lambda db: claims.sweep(db, site.clock.now()))


def look_for_chip_flows(site: "Site") -> None:
    with suppress(ReaderBusy):  # the next round goes on from the same place
        chip_flow.look_through_new_hands(site.database, site.clock.now(), chip_flow.REST)
