"""The forms of the Branding page and of house news."""

from types import SimpleNamespace

from flask import request
from wtforms import Field, StringField

from poker.services.branding import links, news
from poker.services.branding.palette import read_colour
from poker.services.staff.site_settings import SiteSettings
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.web.core.edit_form import EditForm
from poker.web.core.forms import passes, trimmed
from poker.web.core.language import lazy_, lazy_say, say
from poker.web.staff.pages import line_field, long_text_field

LONGEST_WELCOME = 600
SPARE_LINKS = 2  # empty rows


class BrandingForm(EditForm):
    accent = StringField(lazy_("Accent colour"), [passes(read_colour)], [trimmed])
    welcome = long_text_field(lazy_("Welcome text"), LONGEST_WELCOME)

    def __init__(self, settings: SiteSettings) -> None:
        stored = {"accent": settings.accent, "welcome": settings.welcome}
        for place, (label, address) in enumerate(settings.links):
            stored |= {f"label_{place}": label, f"address_{place}": address}
        super().__init__(SimpleNamespace(**stored))

    def is_submitted(self) -> bool:
        """Not when it is drawn beside a logo that was refused."""
        return request.endpoint == "branding.page" and bool(super().is_submitted())

    @property
    def link_rows(self) -> list[tuple[Field, Field]]:
        """Those in use, and a few more."""
        rows = [(self[f"label_{x}"], self[f"address_{x}"]) for x in range(links.MOST)]
        used = [place + 1 for place, row in enumerate(rows) if any(each.data for each in row)]
        return rows[: max(used, default=0) + SPARE_LINKS]

    @property
    def chosen_links(self) -> list[list[str]]:
        filled = ((label.data, address.data) for label, address in self.link_rows if label.data)
        return [[label, links.read_address(address)] for label, address in filled]

    def validate(self, extra_validators: object = None) -> bool:
        super().validate(extra_validators)
        for label, address in self.link_rows:
            if address.data and not label.data:
                label.errors = [say(Message("link_needs_label"))]
            try:
                if label.data or address.data:
                    links.read_address(address.data)
            except Refusal as refusal:
                address.errors = [say(refusal.message)]
        return not self.errors


for _place in range(links.MOST):  # as fields of their own, which an `EditForm` can tell apart
    _label = lazy_say(Message("link_label", number=_place + 1))
    _address = lazy_say(Message("link_address", number=_place + 1))
    setattr(BrandingForm, f"label_{_place}", line_field(_label, longest=links.LONGEST_LABEL))
    setattr(BrandingForm, f"address_{_place}", StringField(_address, filters=[trimmed]))


class PostForm(EditForm):
    title = line_field(lazy_("Headline"), lazy_("Give the post a headline."), news.LONGEST_TITLE)
    text = long_text_field(lazy_("Text"), news.LONGEST_TEXT)

    @property
    def written(self) -> tuple[str, str]:
        return self.title.data or "", self.text.data or ""
