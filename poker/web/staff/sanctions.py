"""The measures that staff can take. Each has a page that says what it does, and asks why."""

from datetime import timedelta
from types import SimpleNamespace

from flask import Response, url_for
from flask.typing import ResponseReturnValue
from wtforms import RadioField, SelectChoice, SelectField

from poker.operations.staff import players
from poker.services.people import pictures
from poker.services.protection.restrictions import Kind
from poker.services.staff import sanctions
from poker.services.staff.directory import Player
from poker.services.staff.roles import STAFF_ROLES, Duty, Role
from poker.text.message import Message
from poker.web.core.access import Area, open_to
from poker.web.core.current import signed_in, site
from poker.web.core.edit_form import EditForm
from poker.web.core.forms import TextForm
from poker.web.core.language import _, lazy_, say
from poker.web.people import serving
from poker.web.staff.pages import ask_then, done, line_field, player_or_404

blueprint = Area("measures", Duty.CONDUCT, "/<int:user_id>")

KINDS = "any(suspension, exclusion, mute, withholding)"
GIVEN_ROLES = {role: Message(f"role_may.{role}") for role in (Role.PLAYER, *STAFF_ROLES)}
LENGTHS = {
    "open": (lazy_("Until it is lifted"), None),
    "hour": (lazy_("1 hour"), timedelta(hours=1)),
    "day": (lazy_("24 hours"), timedelta(days=1)),
    "week": (lazy_("1 week"), timedelta(weeks=1)),
    "month": (lazy_("30 days"), timedelta(days=30)),
    "half-year": (lazy_("6 months"), timedelta(days=184)),
    "year": (lazy_("1 year"), timedelta(days=366)),
}
_IMPOSED = {
    Kind.SUSPENSION: lazy_("The suspension is in force."),
    Kind.EXCLUSION: lazy_("The exclusion is in force."),
    Kind.MUTE: lazy_("The mute is in force."),
    Kind.WITHHOLDING: lazy_("The withholding is in force."),
}
_LIFTED = {
    Kind.SUSPENSION: lazy_("The suspension is lifted."),
    Kind.EXCLUSION: lazy_("The exclusion is lifted."),
    Kind.MUTE: lazy_("The mute is lifted."),
    Kind.WITHHOLDING: lazy_("The withholding is lifted."),
}


class OrderForm(TextForm):
    reason = line_field(lazy_("Reason"), lazy_("Give a reason, for the log."))
    message = line_field(lazy_("Message to the player"))

    def order(self, player: Player) -> sanctions.Order:
        words = self.reason.data or "", self.message.data or ""
        return sanctions.Order(signed_in().person.id, player.id, *words, site().clock.now())


class RestrictionForm(OrderForm):
    length = SelectField(
        # Translators: how long a restriction lasts.
        lazy_("Length"),
        choices=[SelectChoice(key, words) for key, (words, _length) in LENGTHS.items()],
        default="open",
    )


class RoleForm(EditForm, OrderForm):
    role = RadioField(
        lazy_("Role"), choices=[SelectChoice(each.value, each.value) for each in GIVEN_ROLES]
    )


@blueprint.route(f"/impose/<{KINDS}:kind>", methods=["GET", "POST"])
def impose(user_id: int, kind: str) -> ResponseReturnValue:
    player, form = player_or_404(user_id), RestrictionForm()

    def action() -> ResponseReturnValue:
        order, length = form.order(player), LENGTHS[form.length.data][1]
        players.restrict(site(), order, Kind(kind), length)
        return _told(player, str(_IMPOSED[Kind(kind)]))

    return ask_then(action, form, "staff/players/sanction.html", player=player, measure=kind)


@blueprint.route(f"/lift/<{KINDS}:kind>", methods=["GET", "POST"])
def lift(user_id: int, kind: str) -> ResponseReturnValue:
    player, form = player_or_404(user_id), OrderForm()

    def action() -> ResponseReturnValue:
        players.lift(site(), form.order(player), Kind(kind))
        return _told(player, str(_LIFTED[Kind(kind)]))

    return ask_then(
        action, form, "staff/players/sanction.html", player=player, measure="lift", kind=kind
    )


@blueprint.route("/sign-out", methods=["GET", "POST"])
def sign_out(user_id: int) -> ResponseReturnValue:
    player, form = player_or_404(user_id), OrderForm()

    def action() -> ResponseReturnValue:
        players.sign_out(site(), form.order(player))
        return _told(player, _("%(name)s is signed out.", name=player.name))

    return ask_then(action, form, "staff/players/sanction.html", player=player, measure="sign-out")


@blueprint.get("/picture/<key>")
def picture(user_id: int, key: str) -> Response:
    return serving.picture(player_or_404(user_id).id, key)


@blueprint.route("/picture/<key>/remove", methods=["GET", "POST"])
def remove_picture(user_id: int, key: str) -> ResponseReturnValue:
    player, form = player_or_404(user_id), OrderForm()

    def action() -> ResponseReturnValue:
        players.remove_picture(site(), form.order(player), key)
        return _told(player, _("The picture is removed."))

    with site().database.read() as connection:
        is_current = pictures.key_of(connection, user_id) == key
    page = "staff/players/picture.html"
    return ask_then(action, form, page, player=player, key=key, is_current=is_current)


@blueprint.route("/role", methods=["GET", "POST"])
@open_to(Duty.SETTINGS)
def give_role(user_id: int) -> ResponseReturnValue:
    player = player_or_404(user_id)
    form = RoleForm(SimpleNamespace(role=player.role.value))

    def action() -> ResponseReturnValue:
        order, role = form.order(player), Role(form.role.data)
        players.give_role(site(), order, role)
        if user_id == order.staff_id and not role.is_staff:
            return done(_("You have left the staff."), url_for("lobby.lobby"))
        return _told(player, say(Message(f"role_given.{role}", name=player.name)))

    return ask_then(
        action,
        form,
        "staff/players/sanction.html",
        player=player,
        measure="role",
        roles=GIVEN_ROLES,
    )


def _told(player: Player, news: str) -> ResponseReturnValue:
    return done(news, url_for("staff.players.player", user_id=player.id))
