"""A player's own picture, and their notes on others."""

from typing import IO

from poker.live.site import Site
from poker.operations.writing import write_own
from poker.services.accounts.sign_ins import SignIn
from poker.services.people import avatars, pictures, player_notes
from poker.table.seat import Person
from poker.table.views.faces import Drawing


def choose_drawing(site: Site, me: SignIn, drawing: Drawing) -> None:
    write_own(site, me, lambda db, now: avatars.choose(db, me.person.id, drawing))


def upload_picture(site: Site, me: SignIn, upload: IO[bytes]) -> None:
    image = site.darkroom.crop(upload)
    write_own(site, me, lambda db, now: pictures.store(db, me.person.id, image, now))


def show_picture(site: Site, me: SignIn) -> None:
    write_own(site, me, lambda db, now: pictures.show(db, me.person.id))


def remove_picture(site: Site, me: SignIn) -> None:
    write_own(site, me, lambda db, now: pictures.remove(db, me.person.id))


def keep_note(site: Site, me: SignIn, about: Person, typed: str, colour: str) -> None:
    note = player_notes.clean(typed, colour)
    write_own(site, me, lambda db, now: player_notes.save(db, me.person.id, about, note, now))
