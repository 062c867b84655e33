"""Chat and reactions, and putting away what the site has told someone."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

from sqlalchemy import Connection

from poker.live.site import Site
from poker.operations.writing import write
from poker.services.hands import past_sittings
from poker.services.messages import inbox
from poker.services.tables import chat, mutes, reactions
from poker.store.database import WriteFailed
from poker.table.seat import Person
from poker.text.refusal import Refusal


def say(site: Site, table_id: str, sender: Person, typed: str) -> None:
    text = chat.clean(typed)
    site.chat.spend(sender.id)
    try:
        write(site, lambda db, now: chat.store(db, table_id, sender, text, now))
    except WriteFailed:
        raise Refusal("chat_not_saved") from None


def react(site: Site, table_id: str, sender: Person, reaction: str) -> None:
    reactions.check(reaction)
    site.chat.spend(sender.id)
    with site.database.read() as connection:
        chat.check_may_speak(connection, sender.id, site.clock.now())
    site.chat.show_reaction(table_id, sender, reaction)


def set_muted(site: Site, user_id: int, other: Person, is_muted: bool) -> None:
    _save(site, lambda db, now: mutes.set_muted(db, user_id, other, is_muted))


def mute_name(site: Site, user_id: int, name: str, table_id: str = "") -> None:
    _save(site, lambda db, now: mutes.mute_name(db, user_id, name, table_id))


def unmute_name(site: Site, user_id: int, name: str) -> None:
    _save(site, lambda db, now: mutes.unmute_name(db, user_id, name))


def _save(site: Site, change: Callable[[Connection, datetime], None]) -> None:
    try:
        write(site, change)
    except WriteFailed:
        raise Refusal("cannot_save") from None


def put_sitting_away(site: Site, user_id: int, sitting: past_sittings.Sitting) -> None:
    """Its summary has done its work."""
    if sitting.ended_at and not sitting.is_put_away:
        with suppress(WriteFailed):
            write(site, lambda db, now: past_sittings.put_away(db, user_id, sitting))


def dismiss(site: Site, user_id: int, what: str, notice_id: int) -> None:
    if what == "reality":
        site.online.dismiss_reminder(user_id)
    elif what == "announcement":
        site.online.dismiss_announcement(user_id)
    elif what == "sitting":
        with suppress(WriteFailed):
            write(site, lambda db, now: past_sittings.put_away(db, user_id))
    else:
        with suppress(WriteFailed):  # it stays up, and can be dismissed again
            write(site, lambda db, now: inbox.dismiss(db, user_id, notice_id))
