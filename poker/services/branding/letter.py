"""An e-mail's words as HTML, under the club's logo and in its colour."""

import re
from importlib.resources import files
from typing import NamedTuple

from jinja2 import Environment
from sqlalchemy import Connection

from poker.services.branding import logo
from poker.services.branding.palette import palette_of
from poker.services.messages.mail_log import Kind
from poker.services.staff import site_settings
from poker.text.language import ENGLISH, Language
from poker.text.message import Message
from poker.text.words import words

LOGO_ID = "logo@letter.invalid"  # it travels in the e-mail, so that reading one fetches nothing
_LOGO_HEIGHT, _LOGO_WIDTH = 48, 200  # at most
_LINKS = ("link", "settings", "address")  # the values that the site wrote, and nobody typed
_BUTTONS = {
    Kind.RESET: Message("mail_button_reset"),
    Kind.CONFIRMATION: Message("mail_button_confirm"),
    Kind.REMINDER: Message("mail_button_tournament"),
    Kind.WELCOME: Message("mail_button_welcome"),
}
_TEMPLATE = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True).from_string(
    files(__package__).joinpath("letter.html").read_text("utf-8")
)


class Letter(NamedTuple):
    site_name: str
    subject: str
    text: str
    html: str
    logo: bytes | None  # a PNG
    language: str  # its tag


def write(
    connection: Connection,
    kind: Kind,
    subject: Message,
    text: Message,
    language: Language = ENGLISH,
) -> Letter:
    settings, mark = site_settings.load(connection), logo.image(connection, "mark")
    height = min(_LOGO_HEIGHT, _LOGO_WIDTH / settings.logo_shape)
    links = [value for name in _LINKS if isinstance(value := text.values.get(name), str)]
    heading, body = words(subject, language), words(text, language)
    button = _BUTTONS.get(kind, Message("mail_button_open", site=settings.name))
    html = _TEMPLATE.render(
        language=language.tag,
        name=settings.name,
        subject=heading,
        colours=palette_of(settings.accent).light,
        logo=mark and {"id": LOGO_ID, "height": height, "width": height * settings.logo_shape},
        paragraphs=[_split(each, links) for each in body.strip().split("\n\n")],
        links=links,
        main_link=text.values.get("link"),
        button=words(button, language),
    )
    return Letter(settings.name, heading, body, html, mark, language.tag)


def _split(paragraph: str, links: list[str]) -> list[str]:
    """So that each link is a piece by itself."""
    if not links:
        return [paragraph]
    any_link = "|".join(map(re.escape, sorted(links, key=len, reverse=True)))
    return [piece for piece in re.split(f"({any_link})", paragraph) if piece]
