"""The site and the person behind the request in hand."""

from dataclasses import dataclass, field

from flask import current_app, request
from flask_login import UserMixin, current_user

from poker.live.site import Site
from poker.rules.units import Unit
from poker.services.accounts.sign_ins import SignIn
from poker.services.staff.roles import Role
from poker.table.seat import Person


@dataclass
class SignedIn(UserMixin):  # type: ignore[misc]
    sign_in: SignIn
    token: str = field(repr=False)

    @property
    def person(self) -> Person:
        return self.sign_in.person

    @property
    def role(self) -> Role:
        return self.sign_in.role

    @property
    def is_guest(self) -> bool:
        return self.role is Role.GUEST

    def get_id(self) -> str:
        """The cookie holds the sign-in rather than the user, so that signing out ends it."""
        return self.token


def site() -> Site:
    running: Site = current_app.extensions["site"]
    return running


def currency() -> Unit:
    return site().settings.unit


def signed_in() -> SignedIn:
    """For views that admit only the signed-in."""
    user: SignedIn = current_user._get_current_object()
    return user


def is_socket_request() -> bool:
    return request.url_rule is not None and request.url_rule.websocket
