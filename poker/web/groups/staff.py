"""The console's pages for groups."""

import re

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import TextAreaField
from wtforms.validators import DataRequired

from poker.operations.staff import groups
from poker.services.groups import changing, membership
from poker.services.groups.membership import Group
from poker.services.staff.roles import Duty
from poker.text.message import Message
from poker.text.refusal import Refusal
from poker.web.core.access import Area
from poker.web.core.current import signed_in, site
from poker.web.core.forms import TextForm
from poker.web.core.language import lazy_, say
from poker.web.staff.pages import (
    A_PAGE_AND_ONE,
    ask_then,
    done,
    line_field,
    paged,
    player_or_404,
    storable,
)

blueprint = Area("groups", Duty.MEMBERS, "/staff/groups")


class NameForm(TextForm):
    name = line_field(lazy_("Name"), lazy_("Give the group a name."), longest=changing.LONGEST_NAME)


class MembersForm(TextForm):
    names = TextAreaField(lazy_("Usernames"), [DataRequired(lazy_("Type at least one username."))])

    @property
    def typed(self) -> list[str]:
        """Not split at spaces, which older names have."""
        pieces = re.split(r"[\r\n\t,;\uff0c\u3001\u060c]", self.names.data or "")
        return [name for each in pieces if (name := each.strip())]


@blueprint.app_template_global()
def groups_with(user_id: int) -> list[tuple[Group, bool]]:
    """Every group, and whether this player is in it."""
    own = site().groups.of(user_id)
    return [(group, group.id in own) for group in every_group()]


@blueprint.app_template_global()
def every_group() -> list[Group]:
    with site().database.read() as connection:
        return membership.every(connection)


@blueprint.route("", methods=["GET", "POST"])
def listing() -> ResponseReturnValue:
    form = NameForm()

    def create() -> ResponseReturnValue:
        return redirect(_page_of(groups.create(site(), _me(), form.name.data or "")), 303)

    return ask_then(create, form, "groups/list.html")


@blueprint.route("/<int:id>", methods=["GET", "POST"])
def group(id: int) -> ResponseReturnValue:
    form = MembersForm()
    _find(id)
    if form.validate_on_submit():
        try:
            added = groups.add_named(site(), _me(), id, form.typed)
            news = Message("members_added", count=added.new)
            if not added.not_found:
                return done(say(news), _page_of(id))
            form.names.data = "\n".join(added.not_found)  # to be put right
            form["names"].errors = [Message("names_not_found", added=news, names=added.not_found)]
        except Refusal as refusal:
            form["names"].errors = [refusal.message]
    with site().database.read() as connection:
        members = membership.members(connection, id, request.args.get("after", ""), A_PAGE_AND_ONE)
        in_use = changing.uses(connection, id)
    page = paged(members, "after", lambda member: member.folded_name)
    shown = render_template("groups/group.html", group=_find(id), form=form, page=page, uses=in_use)
    return shown, 422 if form.errors else 200


@blueprint.route("/<int:id>/rename", methods=["GET", "POST"])
def rename(id: int) -> ResponseReturnValue:
    form = NameForm(found := _find(id))

    def save() -> ResponseReturnValue:
        groups.rename(site(), _me(), id, form.name.data or "")
        return redirect(_page_of(id), 303)

    return ask_then(save, form, "groups/rename.html", group=found)


@blueprint.route("/<int:id>/delete", methods=["GET", "POST"])
def delete(id: int) -> ResponseReturnValue:
    found = _find(id)

    def go_ahead() -> ResponseReturnValue:
        groups.delete(site(), _me(), id)
        return done(say(Message("group_deleted", group=found.name)), url_for(".listing"))

    return ask_then(go_ahead, TextForm(), "groups/delete.html", group=found)


@blueprint.post("/<int:id>/members/<int:user_id>/add")
def add(id: int, user_id: int) -> ResponseReturnValue:
    found, player = _find(id), player_or_404(user_id)
    news = Message("now_in_group", name=player.name, group=found.name)
    try:
        groups.add(site(), _me(), id, user_id)
    except Refusal as refusal:
        news = refusal.message
    return done(say(news), url_for("staff.players.player", user_id=user_id))


@blueprint.route("/<int:id>/members/<int:user_id>/remove", methods=["GET", "POST"])
def remove(id: int, user_id: int) -> ResponseReturnValue:
    found, player, back = _find(id), player_or_404(user_id), _page_of(id)
    if request.args.get("from") == "player":
        back = url_for("staff.players.player", user_id=user_id)

    def go_ahead() -> ResponseReturnValue:
        groups.remove(site(), _me(), id, user_id)
        return done(say(Message("now_out_of_group", name=player.name, group=found.name)), back)

    context = {"group": found, "player": player, "way_back": back}
    return ask_then(go_ahead, TextForm(), "groups/remove.html", **context)


def _find(id: int) -> Group:
    with site().database.read() as connection:
        return membership.find(connection, storable(id)) or abort(404)


def _page_of(id: int) -> str:
    return url_for(".group", id=id)


def _me() -> int:
    return signed_in().person.id
