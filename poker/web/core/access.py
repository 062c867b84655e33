"""Who may use each route. Every route says, or the site does not start."""

from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import Any, NoReturn, TypeVar

from flask import (
    Blueprint,
    Flask,
    Response,
    abort,
    after_this_request,
    current_app,
    redirect,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue
from flask_login import current_user
from werkzeug.exceptions import Forbidden, ServiceUnavailable

from poker.services.accounts import second_factor
from poker.services.staff.roles import STAFF_ROLES, Duty, Role
from poker.table.reasons import Reason
from poker.web.core.current import is_socket_request, signed_in, site
from poker.web.core.language import _, lazy_

View = TypeVar("View", bound=Callable[..., Any])


class Who(IntEnum):
    """Each may also use all that is open to those before."""

    DOOR = 0  # anyone, even while the site is closed
    ANYONE = 1
    GUESTS = 2
    PLAYERS = 3
    STAFF = 4  # in any role


Access = Who | Duty | frozenset[Duty]  # any one of several duties will do


_BY_ROLE = {
    Role.GUEST: Who.GUESTS,
    Role.PLAYER: Who.PLAYERS,
    **dict.fromkeys(STAFF_ROLES, Who.STAFF),
}
_OFF_DUTY = {
    Reason.SUSPENSION: lazy_("You cannot use the console while your account is suspended."),
    Reason.EXCLUSION: lazy_("You cannot use the console while you are excluded."),
    Reason.SELF_EXCLUSION: lazy_("You cannot use the console during your self-exclusion."),
    Reason.BREAK: lazy_("You cannot use the console during your break."),
}
_TWO_STEP_SET_UP = "safety.two_step.turn_on"

# A player can always set a limit or exclude themselves. The socket carries those pages' banners.
_OPEN_WHILE_CLOSED = {"limits.page", "limits.change", "limits.time_away", "account.updates"}


class SiteClosed(ServiceUnavailable):
    description = lazy_("The site is closed for now. Staff will open it again.")


class NeedsAccount(Forbidden):
    """For a guest, who is offered one."""


class Area(Blueprint):
    """A blueprint whose routes are open to these people, unless one says otherwise."""

    def __init__(self, name: str, open_to: Access, url_prefix: str | None = None) -> None:
        super().__init__(name, __name__, url_prefix=url_prefix)
        self.open_to = open_to


def open_to(who: Access) -> Callable[[View], View]:
    def mark(view: View) -> View:
        view.open_to = who  # type: ignore[attr-defined]
        return view

    return mark


def guard(app: Flask) -> None:
    """Call it once all routes are in. It checks before the view, and so before a handshake."""
    for endpoint in app.view_functions:
        access_of(app, endpoint)
    app.before_request(_admit)
    app.add_template_global(has_duty)


def access_of(app: Flask, endpoint: str) -> Who:
    """Whatever duty it needs besides."""
    return stated if isinstance(stated := _stated(app, endpoint), Who) else Who.STAFF


def _stated(app: Flask, endpoint: str) -> Access:
    if endpoint == "static":
        return Who.DOOR
    for holder in app.view_functions[endpoint], app.blueprints.get(endpoint.rpartition(".")[0]):
        stated: Access | None = getattr(holder, "open_to", None)
        if stated is not None:
            return stated
    raise LookupError(f"{endpoint} does not say who may use it")


def has_duty(*duties: str) -> bool:
    """Whether whoever is asking has any of these."""
    return current_user.is_authenticated and any(
        Duty(each) in signed_in().role.duties for each in duties
    )


def require(*duties: Duty) -> None:
    """Any of these. A view calls it when its route is for hosts as well as staff."""
    if has_duty(*duties):
        return
    if duties == (Duty.SETTINGS,):
        _forbid(Forbidden(_("This page is for the operator.")))
    if signed_in().role.is_staff:
        _forbid(Forbidden(_("This page is for staff with another role.")))
    _forbid(Forbidden(_("This page is for staff.")))


def ask_to_sign_in() -> ResponseReturnValue:
    if is_socket_request():
        abort(401)
    if "HX-Request" in request.headers:
        return "", 204, {"HX-Refresh": "true"}
    return redirect(url_for("auth.sign_in", next=request.path))


def lacks_second_factor() -> bool:
    """Whether this is staff who must have one, and have none."""
    if not (site().settings.staff_need_totp and signed_in().role.is_staff):
        return False
    with site().database.read() as connection:
        return not second_factor.is_on(connection, signed_in().person.id)


def _send_to_set_up() -> ResponseReturnValue:
    if is_socket_request():
        abort(403, _("Staff must turn on two-step sign-in first."))
    if "HX-Request" in request.headers:
        return "", 204, {"HX-Redirect": url_for(_TWO_STEP_SET_UP)}
    return redirect(url_for(_TWO_STEP_SET_UP), 303)


def _forbid(error: Forbidden) -> NoReturn:
    if "HX-Request" in request.headers:
        after_this_request(_reload)
    if reason := signed_in().sign_in.off_duty_because:
        abort(403, _OFF_DUTY[reason])
    raise error


def _reload(response: Response) -> Response:
    """Or a console that polls would stay on the screen, and look current."""
    response.headers["HX-Refresh"] = "true"
    return response


def _duties_in(stated: Access) -> Iterable[Duty]:
    if isinstance(stated, Who):
        return Duty
    return [stated] if isinstance(stated, Duty) else stated


def _admit() -> ResponseReturnValue | None:
    if request.endpoint is None or (needed := access_of(current_app, request.endpoint)) is Who.DOOR:
        return None
    asker = _BY_ROLE[signed_in().role] if current_user.is_authenticated else Who.ANYONE
    if asker is Who.ANYONE and needed > asker:
        return ask_to_sign_in()
    if needed is Who.STAFF:
        require(*_duties_in(_stated(current_app, request.endpoint)))
    elif needed > asker:
        _forbid(NeedsAccount(_("This page is for players with an account.")))
    is_shut = not site().settings.is_open and request.endpoint not in _OPEN_WHILE_CLOSED
    if asker < Who.STAFF and is_shut:
        raise SiteClosed
    is_set_up = request.endpoint in (_TWO_STEP_SET_UP, "account.updates")  # and its socket
    if needed > Who.ANYONE and not is_set_up and lacks_second_factor():
        return _send_to_set_up()
    return None
